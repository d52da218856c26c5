// Small pieces that the room panel's parts share.
import { button, display, isRepeatClick, lineIcon } from '../../../shared/dom.js';

/** @import { Child } from '../../../shared/dom.js' */

const ICONS = {
  host: 'M4 19h16M4 15L3 6l5 4 4-6 4 6 5-4-1 9z',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  shuffle: 'M3 7h4l10 10h4M3 17h4L17 7h4M18 4l3 3-3 3M18 14l3 3-3 3',
  rotate: 'M20 12a8 8 0 1 1-2.5-5.8M20 3v5h-5',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4l13 8-13 8z',
  edit: 'M4 20l1-5L16 4l4 4L9 19z',
  more: 'M5 12h.1M12 12h.1M19 12h.1',
};

/** @param {keyof typeof ICONS} name */
export const roomIcon = (name) => lineIcon(ICONS[name]);

/**
 * A button that counts a double click as one click. These buttons change, or give way to others, as soon as they are
 * pressed, so the second click would undo the first or do something else.
 * @type {(attributes: Parameters<typeof button>[0], act: () => void, ...children: Child[]) => HTMLButtonElement}
 */
export const actionButton = (attributes, act, ...children) =>
  button(attributes, (event) => isRepeatClick(event) || act(), ...children);

/**
 * Like `display`, but the keyboard's focus stays on the control with the same `data-key` after a redraw.
 * @template Model
 * @param {HTMLElement} node
 * @param {(model: Model) => Child[]} draw
 * @returns {(model: Model | null | false) => void}
 */
export function displayKeepingFocus(node, draw) {
  const redraw = display(node, draw);
  return (model) => {
    const focused = document.activeElement;
    redraw(model);
    if (!(focused instanceof HTMLElement) || focused.isConnected) return;
    const successor = node.querySelector(`[data-key="${focused.dataset.key}"]`);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  };
}
