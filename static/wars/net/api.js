// The HTTP API. Each request fails with a message that can be shown to the player.
import { requestJson } from '../../shared/api.js';
/** @import { Campaign, Catalogue, DailyPuzzle, MapPreview, GameOptions, UnitInfo, UnitTable } from './messages.js' */

/** @param {string} path @param {string} [method] */
const request = (path, method) => requestJson(`/api/wars${path}`, method);

/** @param {GameOptions} terms */
export const queryOf = (terms) =>
  `?${new URLSearchParams(Object.entries(terms).map(([name, value]) => [name, String(value ?? '')]))}`;

/** @returns {Promise<Catalogue>} */
export const fetchCatalogue = () => request('');

/** @param {GameOptions} terms @returns {Promise<MapPreview>} */
export const fetchPreview = (terms) => request(`/preview${queryOf(terms)}`);

/** @returns {Promise<Campaign>} */
export const fetchCampaign = () => request('/campaign');

/** @param {string} date Empty for today. @returns {Promise<DailyPuzzle>} */
export const fetchPuzzle = (date) => request(`/puzzle?date=${encodeURIComponent(date)}`);

/** @param {string} id */
export const gamePath = (id) => `/wars/g/${encodeURIComponent(id)}`;

/** Returns the new game's path. @param {string} query */
export const createGame = async (query) => gamePath((await request(`/games${query}`, 'POST')).id);

/**
 * The server records a player's games by itself, but a game that is only watched when asked. A failure loses nothing.
 * @param {string} id
 */
export const addWatchedGame = (id) => requestJson('/api/me/import', 'POST', { games: [id] }).catch(() => {});

/** @param {UnitInfo[]} units */
export const unitTable = (units) =>
  /** @type {UnitTable} */ (Object.fromEntries(units.map((stats) => [stats.kind, stats])));
