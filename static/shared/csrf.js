// Proves to the server that a request comes from its own page, even when a proxy has rewritten the Host header.

/** @param {string} url A path or a whole address, with or without a query. */
export function withCsrfToken(url) {
  const token = document.querySelector('meta[name="csrf-token"]')?.getAttribute('content');
  return token ? `${url}${url.includes('?') ? '&' : '?'}csrf=${token}` : url;
}
