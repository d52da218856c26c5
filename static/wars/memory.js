// What this browser remembers between visits: preferences, the last set-up, and the games that it has seen.
import { StoredObject } from '../shared/storage.js';
/** @import { GameOptions } from './net/messages.js' */

/**
 * @typedef {{ id: string, terms: GameOptions, standing: string, over: boolean, seenAt: number }} SavedGame
 * @typedef {object} Memory
 * @property {number} speed Zero skips every animation.
 * @property {boolean} grid
 * @property {boolean} heights
 * @property {boolean} taught The how-to-play card has been shown.
 * @property {Partial<GameOptions>} terms
 * @property {SavedGame[]} games The latest first.
 */

const MAX_GAMES = 12;
export const SPEEDS = [1, 2, 4, 0];
const store = new StoredObject('val.wars');

/** @returns {Memory} */
function read() {
  const stored = store.read();
  const games = Array.isArray(stored.games) ? stored.games : [];
  return {
    speed: SPEEDS.includes(stored.speed) ? stored.speed : 1,
    grid: stored.grid !== false,
    heights: stored.heights === true,
    taught: stored.taught === true,
    terms: { ...stored.terms },
    games: games.filter((/** @type {SavedGame | null} */ game) => game?.id && game.terms && game.seenAt),
  };
}

export const memory = read();
store.onExternalChange(() => Object.assign(memory, read()));

/** @param {Partial<Memory>} changes */
export function remember(changes) {
  Object.assign(memory, changes);
  store.write(changes);
}

/** @param {string} id */
const otherGames = (id) => read().games.filter((game) => game.id !== id);

/** @param {SavedGame} game */
export const rememberGame = (game) => remember({ games: [game, ...otherGames(game.id)].slice(0, MAX_GAMES) });

/** @param {string} id */
export const forgetGame = (id) => remember({ games: otherGames(id) });
