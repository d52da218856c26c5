// Whose chat is hidden. It goes by the server's speaker number, which outlasts a new name, seat or cookie.
import { button } from '../../../shared/dom.js';
import { StoredObject } from '../../../shared/storage.js';
import { icon } from '../icons.js';

/** Speaker numbers last only as long as the server's match, so mutes are kept only as long as the tab. */
const stored = new StoredObject('val.mutes', () => window.sessionStorage);

/** The name that each speaker had when they were muted. @type {Map<number, string>} */
export const muted = new Map(Object.entries(stored.read()).map(([speaker, name]) => [Number(speaker), String(name)]));

/**
 * @param {number} speaker
 * @param {string} name
 */
function toggleMute(speaker, name) {
  if (!muted.delete(speaker)) muted.set(speaker, name);
  stored.write({ [speaker]: muted.get(speaker) });
}

/**
 * The caller must redraw it when `muted` changes.
 * @param {number} speaker
 * @param {string} name
 * @param {import('../../../shared/dom.js').Child[]} children
 */
export function muteButton(speaker, name, ...children) {
  const label = `${muted.has(speaker) ? 'Unmute' : 'Mute'} ${name}`;
  const node = button(
    { class: 'mute', 'aria-label': label, title: label, 'data-muted': muted.has(speaker) },
    () => toggleMute(speaker, name),
    icon(muted.has(speaker) ? 'muted' : 'heard'),
    ...children,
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
