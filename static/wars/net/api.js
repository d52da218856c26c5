// The HTTP API. Each request fails with a message that can be shown to the player.
import { withCsrfToken } from '../../shared/csrf.js';
/** @import { Catalogue, MapPreview, GameOptions, UnitInfo, UnitTable } from './messages.js' */

/** @param {string} path @param {string} [method] */
async function request(path, method = 'GET') {
  const response = await fetch(`/api/wars${path}`, { method }).catch(() => {
    throw new Error('The server cannot be reached. Check your connection, and try again.');
  });
  if (response.ok) return response.json();
  // The server's own errors are plain text. Anything else comes from a proxy in front of it.
  const plain = response.headers.get('content-type')?.startsWith('text/plain');
  throw new Error(plain ? await response.text() : `The server is not answering (${response.status}). Try again.`);
}

/** @param {GameOptions} terms */
export const queryOf = (terms) =>
  `?${new URLSearchParams(Object.entries(terms).map(([name, value]) => [name, String(value ?? '')]))}`;

/** @returns {Promise<Catalogue>} */
export const fetchCatalogue = () => request('');

/** @param {GameOptions} terms @returns {Promise<MapPreview>} */
export const fetchPreview = (terms) => request(`/preview${queryOf(terms)}`);

/** @param {string} id */
export const gamePath = (id) => `/wars/g/${encodeURIComponent(id)}`;

/** Returns the new game's path. @param {string} query */
export const createGame = async (query) => gamePath((await request(withCsrfToken(`/games${query}`), 'POST')).id);

/** @param {UnitInfo[]} units */
export const unitTable = (units) =>
  /** @type {UnitTable} */ (Object.fromEntries(units.map((stats) => [stats.kind, stats])));
