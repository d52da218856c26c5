// The member whom the host has picked out of the lists, and the bar of things to do with them.
import { div, element } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { confirmButton } from '../screens/fields.js';
import { actionButton, displayKeepingFocus } from './parts.js';
import { isFull, placeName, teamOfMember, teamsOf } from './room-view.js';

/** @import { ClientMessage } from '../../net/messages.js' */
/** @import { Session } from '../../net/session.js' */
/** @import { RoomView } from './room.js' */

/**
 * @typedef {object} Actions
 * @property {number} member
 * @property {string} name
 * @property {boolean} isOwn
 * @property {boolean} away
 * @property {boolean} isSwapping
 * @property {{ team: number | null, label: string }[]} moves
 */

/** @type {(view: RoomView, team: number | null) => string} */
function moveLabel(view, team) {
  if (team === null) return 'Bench';
  return view.hasTeams ? `To \u2068${placeName(view, team)}\u2069` : 'Into the match';
}

export class Selection {
  node = div({ class: 'member-actions', role: 'group', 'aria-label': 'Actions' });
  /** @type {number | null} */
  member = null;
  /** The next member to be picked changes places with this one. */
  isSwapping = false;
  #session;
  #draw = displayKeepingFocus(this.node, (/** @type {Actions} */ actions) => this.#bar(actions));

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {number} member */
  pick(member) {
    if (member === this.member) this.clear();
    else if (this.isSwapping && this.member !== null) this.#send({ type: 'swap', members: [this.member, member] });
    else this.member = member;
  }

  clear() {
    this.member = null;
    this.isSwapping = false;
  }

  /** @param {RoomView} view */
  update(view) {
    const member = view.isHost && view.room.members.find(({ id }) => id === this.member);
    if (!member) {
      this.clear();
      return this.#draw(null);
    }
    const here = teamOfMember(view, member);
    const elsewhere = [...teamsOf(view).filter((team) => !isFull(view, team)), null].filter((team) => team !== here);
    const moves = elsewhere.map((team) => ({ team, label: moveLabel(view, team) }));
    if (member.moving) moves.unshift({ team: here, label: 'Cancel move' });
    const { id, name, away } = member;
    this.#draw({ member: id, name, away, isOwn: id === view.me.id, isSwapping: this.isSwapping, moves });
  }

  /** @param {ClientMessage} request */
  #send(request) {
    this.#session.request(request);
    this.clear();
  }

  /** @param {Actions} actions */
  #bar({ member, name, isOwn, away, isSwapping, moves }) {
    const who = element('bdi', 'name', name);
    const close = actionButton({ class: 'button close', 'aria-label': 'Cancel' }, () => this.clear(), icon('close'));
    if (isSwapping) return [element('p', '', 'Choose who changes places with ', who), close];

    const kick = (/** @type {boolean} */ ban) => () => this.#send({ type: 'kick', member, ban });
    const handOver = () => this.#send({ type: 'hand_over', member });
    const buttons = div(
      'row',
      ...moves.map(({ team, label }) =>
        actionButton('button', () => this.#send({ type: 'move', member, team }), label),
      ),
      actionButton('button', () => (this.isSwapping = true), icon('swap'), 'Swap'),
      !isOwn && !away && confirmButton('Make host', 'Hand over?', handOver),
      !isOwn && confirmButton('Kick', 'Kick now?', kick(false)),
      !isOwn && confirmButton('Ban', 'Kick and ban?', kick(true)),
    );
    return [element('p', '', who), buttons, close];
  }
}
