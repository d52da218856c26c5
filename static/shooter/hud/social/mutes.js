// Whose chat is hidden. It goes by the server's number for a speaker, which a new name or seat does not change.
import { button } from '../../../shared/dom.js';
import { icon } from '../icons.js';

/** The name that each had when they were muted. @type {Map<number, string>} */
export const muted = new Map();

/**
 * Whoever shows one redraws it when `muted` changes.
 * @param {number} speaker
 * @param {string} name
 * @param {import('../../../shared/dom.js').Child[]} words
 */
export function muteButton(speaker, name, ...words) {
  const label = `${muted.has(speaker) ? 'Unmute' : 'Mute'} ${name}`;
  const node = button(
    { class: 'mute', 'aria-label': label, title: label, 'data-muted': muted.has(speaker) },
    () => muted.delete(speaker) || muted.set(speaker, name),
    icon(muted.has(speaker) ? 'muted' : 'heard'),
    ...words,
  );
  // The focus stays with the game or the line being typed, and the card that this is on stays open.
  for (const type of /** @type {const} */ (['mousedown', 'click'])) {
    node.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }
  return node;
}
