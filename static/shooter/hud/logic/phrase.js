// Sentences with keys in them. A key is named by its action, and drawn with whatever that action is bound to.

/** @import { Key } from '../../net/messages.js' */
/** @typedef {(string | { action: string })[]} Phrase */

/** @param {string} action */
export const key = (action) => ({ action });

/** @param {Key} slot */
export const abilityAction = (slot) => `ability${slot.toUpperCase()}`;

/**
 * A template tag: say`Hold ${key('interact')} to plant`.
 * @param {TemplateStringsArray} words
 * @param {Phrase} holes
 * @returns {Phrase}
 */
export function say(words, ...holes) {
  return words.flatMap((text, index) => [text, holes[index]]).filter(Boolean);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} credits */
export const creditsText = (credits) => String(credits).replace(/\B(?=\d{3}$)/, ',');

/** @param {number} seconds */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
