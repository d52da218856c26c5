// Ways out of this match: to a new room, to the public match, and to the pages of finished matches.
import { withCsrfToken } from '../../../shared/csrf.js';
import { display, element, span } from '../../../shared/dom.js';
import { StoredObject } from '../../../shared/storage.js';
import { icon } from '../icons.js';

/** @import { Child } from '../../../shared/dom.js' */

/**
 * The server answers with the new room's page, or with a page that says why there is none.
 * @param {string} label
 * @param {'primary' | ''} kind
 */
export const newRoomButton = (label, kind = 'primary') =>
  element(
    'form',
    { class: 'new-room', method: 'post', action: withCsrfToken('/r') },
    element('button', `button ${kind}`, icon('friends'), span('', label)),
  );

/** To the page of every mode, public match and listed room. */
export const playLink = () =>
  element(
    'a',
    { class: 'button play-link', href: '/play' },
    icon('modes'),
    span('', 'Modes', span('rest', ' and rooms')),
  );

export const publicMatchLink = () => element('a', { class: 'button', href: '/' }, 'Public match');

/**
 * In a new tab, so that the seat is kept.
 * @type {(href: string, ...words: Child[]) => HTMLElement}
 */
export const sideLink = (href, ...words) =>
  element('a', { class: 'button', href, target: '_blank' }, ...words, icon('leave'));

const history = new StoredObject('val.history');

/**
 * A link to the match that finished last. A room's match is listed nowhere, so the browser keeps its id, and the link
 * outlasts a reload and the room itself.
 * @param {string} label
 * @returns {import('../state.js').Widget}
 */
export function lastMatchLink(label) {
  const node = span('');
  const draw = display(node, (/** @type {string} */ id) => [sideLink(`/matches/${encodeURIComponent(id)}`, label)]);
  const { lastPrivateMatch } = history.read();
  const saved = typeof lastPrivateMatch === 'string' ? lastPrivateMatch : null;
  return { node, update: ({ lastMatch }) => draw(lastMatch ?? saved) };
}

/** @param {string | null} id */
export function savePrivateMatch(id) {
  if (id) history.write({ lastPrivateMatch: id });
}
