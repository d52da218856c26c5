// One person in the room's lists.
import { element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { muteButton, muted } from '../social/mutes.js';
import { actionButton, roomIcon } from './parts.js';
import { placeName } from './room-view.js';

/** @import { RoomMember } from '../../net/messages.js' */
/** @import { RoomView } from './room.js' */
/** @import { Selection } from './selection.js' */
/** @typedef {ReturnType<typeof describeMember>} Row */

/**
 * All that a row shows, as plain data, so that it is redrawn only when that changes.
 * @param {RoomView} view
 * @param {Selection} selection
 * @param {RoomMember} member
 */
export const describeMember = (view, selection, { id, name, speaker, ready, away, sitting_out, moving }) => ({
  id,
  name,
  speaker,
  ready,
  isOwn: id === view.me.id,
  isHost: id === view.room.host,
  isMuted: muted.has(speaker),
  note: (away && 'Away') || (sitting_out && 'Sitting out'),
  movingTo: moving && placeName(view, moving.team),
  canPick: view.isHost,
  isPicked: id === selection.member,
});

/** @type {(row: Row, selection: Selection) => HTMLElement} */
export function memberRow({ id, name, speaker, ready, isOwn, isHost, note, movingTo, canPick, isPicked }, selection) {
  const content = [
    isHost && span({ class: 'host-mark', role: 'img', 'aria-label': 'Host', title: 'Host' }, roomIcon('host')),
    element('bdi', 'name', name),
    isOwn && span('label', 'You'),
    note && span('label', note),
    ready && span('label ready', icon('tick'), 'Ready'),
    movingTo && span('label moving', 'Next round: ', element('bdi', '', movingTo)),
  ];
  const attributes = { class: 'member', 'aria-pressed': isPicked, 'data-key': id };
  return element(
    'li',
    { 'data-own': isOwn },
    canPick
      ? actionButton(attributes, () => selection.pick(id), ...content, span('more', roomIcon('more')))
      : span('member', ...content),
    !isOwn && muteButton(speaker, name),
  );
}
