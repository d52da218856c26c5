// One team's list: its name, a button to join it, and who has each seat.
import { div, element, show, span, whenChanged } from '../../../shared/dom.js';
import { scoreOf } from '../logic/match-info.js';
import { textInput, textOf } from '../social/text-input.js';
import { describeMember, memberRow } from './member-row.js';
import { actionButton, displayKeepingFocus, roomIcon } from './parts.js';
import { isFull, placeName, seatsOf, teamOfMember } from './room-view.js';

/** @import { Session } from '../../net/session.js' */
/** @import { Row } from './member-row.js' */
/** @import { RoomView, RoomWidget } from './room.js' */
/** @import { Selection } from './selection.js' */

/** @type {(view: RoomView, team: number) => string} */
function caption({ state: { board, rules }, inLobby, hasTeams }, team) {
  if (!hasTeams) return 'Each for themselves';
  if (inLobby) return team === 0 ? 'Attacks first' : 'Defends first';
  const attackers = board.round.number > rules.rounds_in_half ? 1 : 0;
  return `${team === attackers ? 'Attacking' : 'Defending'} · ${scoreOf(board, team)} won`;
}

/**
 * The words on the team's button, and whether it can be pressed.
 * @type {(view: RoomView, team: number) => { label: string, isEnabled: boolean } | null}
 */
function joinOffer(view, team) {
  const { room, me, isHost } = view;
  if (room.locked && !isHost) return null;
  if (teamOfMember(view, me) === team) return me.moving && { label: 'Stay', isEnabled: true };
  if (me.moving?.team === team) return { label: 'Joining', isEnabled: false };
  return isFull(view, team) ? { label: 'Full', isEnabled: false } : { label: 'Join', isEnabled: true };
}

/**
 * The host's box for a team's name. Unless it is being typed in, it holds the name that is in force.
 * @type {(session: Session, team: number) => RoomWidget}
 */
function nameField(session, team) {
  const input = textInput({ 'aria-label': `Name of team ${team + 1}`, autocomplete: 'off', enterkeyhint: 'done' });
  input.addEventListener('focus', () => input.select());
  input.addEventListener('change', () => session.request({ type: 'team_name', team, name: textOf(input) }));
  input.addEventListener('keydown', ({ key, isComposing }) => key === 'Enter' && !isComposing && input.blur());
  return {
    node: element('label', 'team-name', roomIcon('edit'), input),
    update(view) {
      const name = placeName(view, team);
      if (document.activeElement !== input && input.value !== name) input.value = name;
    },
  };
}

/** @type {(session: Session, selection: Selection, team: number) => RoomWidget} */
export function teamList(session, selection, team) {
  const [title, field, note] = [element('h3', 'name'), nameField(session, team), span('label muted')];
  const join = div('join');
  const drawJoin = displayKeepingFocus(join, (/** @type {{ label: string, isEnabled: boolean }} */ offer) => [
    actionButton(
      { class: 'button', 'aria-disabled': !offer.isEnabled, 'data-key': 'join' },
      () => offer.isEnabled && session.request({ type: 'team', team }),
      offer.label,
    ),
  ]);
  const list = element('ol', '');
  const drawList = displayKeepingFocus(list, (/** @type {(Row | string)[]} */ seats) =>
    seats.map((seat) => (typeof seat === 'string' ? element('li', 'free', seat) : memberRow(seat, selection))),
  );
  const node = element('section', 'team', element('header', '', div('title', title, field.node, note), join), list);
  const drawHeading = whenChanged((/** @type {{ name: string, words: string, tone: string }} */ heading) => {
    title.textContent = node.ariaLabel = heading.name;
    note.textContent = heading.words;
    node.dataset.tone = heading.tone;
  });
  return {
    node,
    update(view) {
      const { room, me, isHost, hasTeams } = view;
      const tone = (teamOfMember(view, me) ?? 0) === team ? 'friend' : 'enemy';
      drawHeading({ name: placeName(view, team), words: caption(view, team), tone });
      show(title, !(isHost && hasTeams));
      show(field.node, title.hidden);
      field.update(view);
      drawJoin(joinOffer(view, team));
      const people = room.members.filter((member) => teamOfMember(view, member) === team);
      const freeSeats = seatsOf(view, team).slice(people.length);
      drawList([
        ...people.map((member) => describeMember(view, selection, member)),
        ...freeSeats.map(() => (room.options.bots === 'none' ? 'Empty' : 'Bot')),
      ]);
    },
  };
}
