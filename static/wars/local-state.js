// What this browser stores between visits: preferences, the last game options, and recent games.
import { StoredObject } from '../shared/storage.js';
/** @import { GameOptions } from './net/messages.js' */

/**
 * @typedef {{ id: string, terms: GameOptions, standing: string, over: boolean, seenAt: number }} RecentGame
 * @typedef {object} LocalState
 * @property {number} speed Zero skips every animation.
 * @property {boolean} grid
 * @property {boolean} heights
 * @property {boolean} taught The how-to-play card has been shown.
 * @property {Partial<GameOptions>} terms
 * @property {RecentGame[]} games The latest first.
 */

const MAX_GAMES = 12;
export const SPEEDS = [1, 2, 4, 0];
const store = new StoredObject('val.wars');

/** @returns {LocalState} */
function read() {
  const stored = store.read();
  const games = Array.isArray(stored.games) ? stored.games : [];
  return {
    speed: SPEEDS.includes(stored.speed) ? stored.speed : 1,
    grid: stored.grid !== false,
    heights: stored.heights === true,
    taught: stored.taught === true,
    terms: { ...stored.terms },
    games: games.filter((/** @type {RecentGame | null} */ game) => game?.id && game.terms && game.seenAt),
  };
}

export const localState = read();
store.onExternalChange(() => Object.assign(localState, read()));

/** @param {Partial<LocalState>} changes */
export function saveLocalState(changes) {
  Object.assign(localState, changes);
  store.write(changes);
}

/** @param {string} id */
const otherGames = (id) => read().games.filter((game) => game.id !== id);

/** @param {RecentGame} game */
export const addRecentGame = (game) => saveLocalState({ games: [game, ...otherGames(game.id)].slice(0, MAX_GAMES) });

/** @param {string} id */
export const removeRecentGame = (id) => saveLocalState({ games: otherGames(id) });
