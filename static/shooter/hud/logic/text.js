// Text formatting. Rich text is a sentence with keys in it: each is named by its action, and drawn as the key bound to it.

/** @import { Key } from '../../net/messages.js' */
/** @typedef {(string | { action: string })[]} RichText */

/** @param {string} action */
export const key = (action) => ({ action });

/** @param {Key} slot */
export const abilityAction = (slot) => `ability${slot.toUpperCase()}`;

/**
 * A template tag: richText`Hold ${key('interact')} to plant`.
 * @param {TemplateStringsArray} strings
 * @param {RichText} values
 * @returns {RichText}
 */
export function richText(strings, ...values) {
  return strings.flatMap((text, index) => [text, values[index]]).filter(Boolean);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const pluralise = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} credits */
export const creditsText = (credits) => String(credits).replace(/\B(?=\d{3}$)/, ',');

/** @param {number} seconds */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
