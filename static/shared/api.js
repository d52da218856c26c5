// Requests to the server's JSON routes. Each fails with a message that can be shown to the player.
import { withCsrfToken } from './csrf.js';

/**
 * @param {string} path
 * @param {string} [method]
 * @param {unknown} [body] Sent as JSON.
 * @returns {Promise<any>}
 */
export async function requestJson(path, method = 'GET', body) {
  const address = method === 'GET' ? path : withCsrfToken(path);
  const response = await fetch(address, { method, body: JSON.stringify(body) }).catch(() => {
    throw new Error('The server cannot be reached. Check your connection, and try again.');
  });
  if (response.ok) return response.json();
  // The server's own errors are plain text. Anything else comes from a proxy in front of it.
  const plain = response.headers.get('content-type')?.startsWith('text/plain');
  throw new Error(plain ? await response.text() : `The server is not answering (${response.status}). Try again.`);
}
