// What this browser stores between visits: preferences, and the last game options.
import { StoredObject } from '../shared/storage.js';
/** @import { GameOptions } from './net/messages.js' */

/**
 * @typedef {object} LocalState
 * @property {number} speed Zero skips every animation.
 * @property {boolean} grid
 * @property {boolean} heights
 * @property {boolean} taught The how-to-play card has been shown.
 * @property {string[]} explainedRules The advanced rules whose tip has been shown.
 * @property {Partial<GameOptions>} terms Only those that the player has chosen.
 */

export const SPEEDS = [1, 2, 4, 0];
const store = new StoredObject('val.wars');

/** @returns {LocalState} */
function read() {
  const stored = store.read();
  return {
    speed: SPEEDS.includes(stored.speed) ? stored.speed : 1,
    grid: stored.grid !== false,
    heights: stored.heights === true,
    taught: stored.taught === true,
    explainedRules: Array.isArray(stored.explainedRules) ? stored.explainedRules : [],
    terms: { ...stored.terms },
  };
}

export const localState = read();
store.onExternalChange(() => Object.assign(localState, read()));

/** @param {Partial<LocalState>} changes */
export function saveLocalState(changes) {
  Object.assign(localState, changes);
  store.write(changes);
}
