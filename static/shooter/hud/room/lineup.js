// Everybody in the room: the teams, the bench, observers and bans, with the host's tools for arranging them.
import { display, div, element, show, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { describeMember, memberRow } from './member-row.js';
import { summary } from './observers.js';
import { actionButton, displayKeepingFocus, roomIcon } from './parts.js';
import { teamList } from './team.js';

/** @import { Child } from '../../../shared/dom.js' */
/** @import { BannedMember, ClientMessage } from '../../net/messages.js' */
/** @import { Session } from '../../net/session.js' */
/** @import { Row } from './member-row.js' */
/** @import { RoomWidget } from './room.js' */
/** @import { Selection } from './selection.js' */

/** @type {(session: Session) => RoomWidget} */
function hostTools(session) {
  const node = div('host-tools row');
  /** @type {(request: ClientMessage, ...label: Child[]) => HTMLElement} */
  const tool = (request, ...label) =>
    actionButton({ class: 'button', 'data-key': request.type }, () => session.request(request), ...label);
  const draw = displayKeepingFocus(
    node,
    (/** @type {{ canDeal: boolean, canRotate: boolean, locked: boolean }} */ { canDeal, canRotate, locked }) => {
      const lock = tool({ type: 'lock', locked: !locked }, roomIcon('lock'), 'Lock teams');
      lock.ariaPressed = String(locked);
      return [
        canDeal && tool({ type: 'shuffle' }, roomIcon('shuffle'), 'Shuffle'),
        canDeal && tool({ type: 'swap_sides' }, icon('swap'), 'Swap sides'),
        lock,
        canRotate && tool({ type: 'rotate_bench' }, roomIcon('rotate'), 'Rotate bench'),
      ];
    },
  );
  return {
    node,
    update({ room, isHost, inLobby, hasTeams }) {
      const isWaiting = room.members.some(({ seat, away, sitting_out }) => seat === null && !away && !sitting_out);
      draw(isHost && { canDeal: inLobby && hasTeams, canRotate: inLobby && isWaiting, locked: room.locked });
    },
  };
}

/** @type {(session: Session, selection: Selection) => RoomWidget} */
function bench(session, selection) {
  const sitOut = actionButton('button', () => session.request({ type: 'bench' }), 'Sit out');
  const list = element('ol', '');
  const draw = displayKeepingFocus(list, (/** @type {Row[]} */ rows) =>
    rows.length ? rows.map((row) => memberRow(row, selection)) : [element('li', 'free', 'Nobody is waiting')],
  );
  const title = div('title', element('h3', '', 'Bench'), span('label muted', 'In order of turn'));
  const attributes = { class: 'team bench', 'aria-label': 'Bench', 'data-tone': 'none' };
  return {
    node: element('section', attributes, element('header', '', title, sitOut), list),
    update(view) {
      const { room, me, isHost } = view;
      show(sitOut, !me.sitting_out && (isHost || !room.locked));
      draw(room.members.filter(({ seat }) => seat === null).map((member) => describeMember(view, selection, member)));
    },
  };
}

/**
 * Observers have no names, so they are listed by their number.
 * @returns {RoomWidget}
 */
function observers() {
  const node = element('p', 'observing label');
  const draw = display(node, (/** @type {string} */ text) => [icon('eye'), text]);
  return { node, update: ({ state: { observerLink: link } }) => draw(link && summary(link)) };
}

/** @type {(session: Session) => RoomWidget} */
function bans(session) {
  const node = element('section', { class: 'team bench', 'aria-label': 'Banned', 'data-tone': 'none' });
  const row = (/** @type {BannedMember} */ { id, name }) =>
    element(
      'li',
      '',
      span('member', element('bdi', 'name', name)),
      actionButton('button', () => session.request({ type: 'unban', member: id }), 'Lift ban'),
    );
  const draw = display(node, (/** @type {BannedMember[]} */ banned) => [
    element('header', '', element('h3', '', 'Banned')),
    element('ol', '', ...banned.map(row)),
  ]);
  return { node, update: ({ room, isHost }) => draw(isHost && room.bans.length > 0 && room.bans) };
}

/** @type {(session: Session, selection: Selection) => RoomWidget} */
export function lineup(session, selection) {
  const [first, second] = [0, 1].map((team) => teamList(session, selection, team));
  const rest = [hostTools(session), bench(session, selection), observers(), bans(session)];
  const node = div('lineup', div('sides', first.node, second.node), ...rest.map((part) => part.node));
  return {
    node,
    update(view) {
      show(second.node, view.hasTeams);
      node.classList.toggle('free-for-all', !view.hasTeams);
      node.classList.toggle('swapping', selection.isSwapping);
      for (const part of [first, ...(view.hasTeams ? [second] : []), ...rest]) part.update(view);
    },
  };
}
