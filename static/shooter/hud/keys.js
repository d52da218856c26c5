// Key caps that follow the player's bindings and keyboard.
import { keyLabel } from '../input/bindings.js';
import { element, span } from '../../shared/dom.js';

/** @import { Settings } from '../../shared/settings.js' */

/**
 * @param {string} action
 * @param {Settings} settings
 */
export const keyCap = (action, settings) => element('kbd', { 'data-action': action }, keyLabel(action, settings));

/**
 * What a sentence says in place of a key, by touch.
 * @type {Record<string, string | undefined>}
 */
const BY_TOUCH = { interact: 'the gold button', pickUp: 'Tap Take', buy: 'Buy' };

/**
 * @param {import('./logic/phrase.js').Phrase} phrase
 * @param {Settings} settings
 */
export function spoken(phrase, settings) {
  const control = (/** @type {string} */ action) => [keyCap(action, settings), span('touch-only', BY_TOUCH[action])];
  return span(
    'phrase',
    ...phrase.flatMap((part) => (typeof part === 'string' ? [span('', part)] : control(part.action))),
  );
}

/**
 * Brings every cap under `root` up to date.
 * @param {HTMLElement} root
 * @param {Settings} settings
 */
export function relabelKeys(root, settings) {
  for (const cap of root.querySelectorAll('kbd')) {
    const label = cap.dataset.action && keyLabel(cap.dataset.action, settings);
    if (label && cap.textContent !== label) cap.textContent = label;
  }
}
