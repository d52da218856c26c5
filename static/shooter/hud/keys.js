// Key caps that follow the player's bindings and keyboard.
import { keyLabel } from '../input/bindings.js';
import { element, span } from './dom.js';

/** @import { Settings } from '../../shared/settings.js' */

/**
 * @param {string} action
 * @param {Settings} settings
 */
export const keyCap = (action, settings) => element('kbd', { 'data-action': action }, keyLabel(action, settings));

/**
 * @param {import('./logic/phrase.js').Phrase} phrase
 * @param {Settings} settings
 */
export const spoken = (phrase, settings) =>
  span('phrase', ...phrase.map((part) => (typeof part === 'string' ? part : keyCap(part.action, settings))));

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
