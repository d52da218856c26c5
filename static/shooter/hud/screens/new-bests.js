// The result screen's line of personal bests. It is fetched when a match ends.
import { requestJson } from '../../../shared/api.js';
import { div, element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import sheet from './new-bests.css' with { type: 'css' };

/** @import { Announcement } from '../../../shared/record-messages.js' */

/** The server holds each request for a few seconds while the match is being stored. */
const ATTEMPTS = 3;

document.adoptedStyleSheets.push(sheet);

/** @param {Announcement} best */
const bestItem = ({ title, value, previous }) =>
  span('', `${title} `, element('b', '', value), previous && span('muted', ` was ${previous}`));

/**
 * Null if the match set none.
 * @param {string} matchId
 * @returns {Promise<HTMLElement | null>}
 */
export async function newBests(matchId, attempts = ATTEMPTS) {
  /** @type {{ bests: Announcement[] } | null} */
  const answer = await requestJson(`/api/me/bests?match=${encodeURIComponent(matchId)}`).catch(() => null);
  if (!answer) return attempts > 1 ? newBests(matchId, attempts - 1) : null;
  if (answer.bests.length === 0) return null;
  const title = answer.bests.length === 1 ? 'New personal best' : 'New personal bests';
  return div('new-bests', span('label', icon('star'), title), ...answer.bests.map(bestItem));
}
