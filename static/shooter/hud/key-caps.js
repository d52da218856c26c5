// Key caps: `<kbd>` elements that follow the player's bindings and keyboard layout.
import { keyLabel } from '../input/bindings.js';
import { element, span } from '../../shared/dom.js';

/** @import { Settings } from '../../shared/settings.js' */

/**
 * @param {string} action
 * @param {Settings} settings
 */
export const keyCap = (action, settings) => element('kbd', { 'data-action': action }, keyLabel(action, settings));

/**
 * What is shown in place of a key on a touch screen.
 * @type {Record<string, string | undefined>}
 */
const TOUCH_LABELS = { interact: 'the gold button', pickUp: 'Tap Take', buy: 'Buy' };

/**
 * @param {import('./logic/text.js').RichText} text
 * @param {Settings} settings
 */
export function renderRichText(text, settings) {
  const control = (/** @type {string} */ action) => [
    keyCap(action, settings),
    span('touch-only', TOUCH_LABELS[action]),
  ];
  return span(
    'rich-text',
    ...text.flatMap((part) => (typeof part === 'string' ? [span('', part)] : control(part.action))),
  );
}

/**
 * Updates every key cap under `root`.
 * @param {HTMLElement} root
 * @param {Settings} settings
 */
export function relabelKeys(root, settings) {
  for (const cap of root.querySelectorAll('kbd')) {
    const label = cap.dataset.action && keyLabel(cap.dataset.action, settings);
    if (label && cap.textContent !== label) cap.textContent = label;
  }
}
