// The matches that this room has finished, each linked to its report.
import { display, div, element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';

/** @import { RoomResult } from '../../net/messages.js' */
/** @import { RoomWidget } from './room.js' */

/**
 * It opens in a new tab, so that the seat is kept.
 * @param {RoomResult} result
 */
const resultLink = ({ id, mode, map, standings }) =>
  element(
    'a',
    { href: `/matches/${encodeURIComponent(id)}`, target: '_blank' },
    ...standings.map(({ name, score }) => div('standing', element('bdi', 'name', name), element('b', '', score))),
    span('label muted', mode === 'spike' ? map : `Deathmatch · ${map}`, span('', 'Report', icon('leave'))),
  );

/** @returns {RoomWidget} */
export function results() {
  const node = div('room-results');
  const draw = display(node, (/** @type {RoomResult[]} */ finished) =>
    finished.length
      ? finished.map(resultLink)
      : [element('p', 'muted', 'Each match that this room finishes is listed here, with its report and replay.')],
  );
  return { node, update: ({ room }) => draw(room.results) };
}
