// The editor's requests to the server, and why they fail.
import { withCsrfToken } from '../../../shared/csrf.js';
/** @import { Inspection, MapCatalogue, MapSource, Problem, ReportProgress } from '../api.js' */

const TIMEOUT_MILLISECONDS = 15_000;
const NO_ANSWER = 'The server is not answering.';

/** Its message is a sentence for the user. */
export class RequestError extends Error {
  /** @param {string} message @param {number} status 0 if there was no answer. @param {number} [retryAfter] In milliseconds. */
  constructor(message, status, retryAfter = 0) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** @type {(error: unknown) => RequestError} */
export const asRequestError = (error) => (error instanceof RequestError ? error : new RequestError(NO_ANSWER, 0));

/** A proxy's error page is no sentence to show. @param {Response} response */
async function refusalOf(response) {
  const type = response.headers.get('content-type') ?? '';
  if (type.startsWith('text/plain')) return (await response.text()).trim();
  /** @type {Problem[]} */
  const problems = type.startsWith('application/json') ? (await response.json()).problems : [];
  return problems.find((problem) => problem.severity === 'error')?.message ?? NO_ANSWER;
}

/** A GET, or with a map's text a POST. @param {string} path @param {string | Blob} [body] @throws {RequestError} */
async function request(path, body) {
  try {
    const options = { method: body === undefined ? 'GET' : 'POST', body };
    const url = body === undefined ? path : withCsrfToken(path);
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
    if (response.ok) return await response.json();
    const retryAfter = 1000 * (Number(response.headers.get('retry-after')) || 0);
    throw new RequestError(await refusalOf(response), response.status, retryAfter);
  } catch (error) {
    throw asRequestError(error);
  }
}

/** @type {() => Promise<MapCatalogue>} */
export const listMaps = () => request('/api/maps');
/** @type {(id: string) => Promise<MapSource>} */
export const fetchMap = (id) => request(`/api/maps/${encodeURIComponent(id)}`);
/** @type {(text: string | Blob) => Promise<Inspection>} */
export const checkMap = (text) => request('/api/maps/check', text);
/** @type {(text: string) => Promise<{ id: string }>} */
export const publishMap = (text) => request('/api/maps', text);
/** @type {(text: string) => Promise<{ code: string }>} */
export const startPlaytest = (text) => request('/api/maps/playtest', text);
/** @type {(text: string) => Promise<{ id: string }>} */
export const startReport = (text) => request('/api/maps/reports', text);
/** @type {(id: string) => Promise<ReportProgress>} */
export const fetchReport = (id) => request(`/api/maps/reports/${id}`);

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
