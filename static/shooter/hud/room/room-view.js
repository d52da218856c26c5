// What the room's state means for this visitor, and the words for it. It has no DOM.
import { pluralise } from '../logic/text.js';

/** @import { RoomMember } from '../../net/messages.js' */
/** @import { State } from '../state.js' */
/** @import { RoomView } from './room.js' */

/** Team 0 has the first five seats, however small the teams are. */
export const SEATS_PER_TEAM = 5;

/**
 * Null until the server has listed this visitor.
 * @param {State} state
 * @returns {RoomView | null}
 */
export function roomView(state) {
  const room = state.roomState;
  const me = room?.members.find(({ id }) => id === state.room?.member);
  if (!room || !me) return null;
  const inLobby = state.board.round.phase === 'lobby';
  return { state, room, me, isHost: room.host === me.id, inLobby, hasTeams: room.options.mode === 'spike' };
}

/**
 * Null on the bench. A free-for-all's players all count as team 0, as they do in a request.
 * @type {(view: RoomView, member: RoomMember) => number | null}
 */
export function teamOfMember({ hasTeams }, { seat }) {
  if (seat === null) return null;
  return hasTeams ? Math.floor(seat / SEATS_PER_TEAM) : 0;
}

/** @param {RoomView} view */
export const teamsOf = ({ hasTeams }) => (hasTeams ? [0, 1] : [0]);

/** @type {(view: RoomView, team: number) => number[]} */
export function seatsOf({ room, hasTeams }, team) {
  const seats = (/** @type {number} */ half) =>
    Array.from({ length: room.options.team_size }, (_, index) => half * SEATS_PER_TEAM + index);
  return hasTeams ? seats(team) : [...seats(0), ...seats(1)];
}

/** @type {(view: RoomView, team: number) => boolean} */
export const isFull = (view, team) =>
  seatsOf(view, team).every((seat) => view.room.members.some((member) => member.seat === seat));

/** @type {(view: RoomView, team: number | null) => string} */
export function placeName({ room, hasTeams }, team) {
  if (team === null) return 'Bench';
  return hasTeams ? (room.team_names[team] ?? `Team ${team + 1}`) : 'Players';
}

/**
 * The players whom the host is waiting for. The host's own answer is the start button.
 * @param {RoomView} view
 */
export const unready = ({ room }) =>
  room.members.filter(({ id, seat, ready }) => seat !== null && !ready && id !== room.host);

/**
 * What the room is waiting for, or what is about to happen to this visitor. Null when there is nothing to say.
 * @param {RoomView} view
 */
export function statusText(view) {
  const { state, room, me, isHost, inLobby } = view;
  if (inLobby) {
    const waitingFor = unready(view).length;
    if (waitingFor) return `${pluralise(waitingFor, 'player')} not ready`;
    if (!isHost) return 'Waiting for the host to start';
    return room.members.length > 1 ? 'Everyone is ready' : 'Invite friends, or start now';
  }
  const notes = [
    me.moving && `You move to \u2068${placeName(view, me.moving.team)}\u2069 after this round`,
    room.pause && ['live', 'planted', 'over'].includes(state.board.round.phase) && 'Pause after this round',
  ];
  return notes.filter(Boolean).join(' · ') || null;
}

/**
 * The options in a few words, such as "3v3 · Harbour · No bots".
 * @param {RoomView} view
 */
export function summary({ room, hasTeams }) {
  const { team_size: size, bots } = room.options;
  const game = hasTeams ? `${size}v${size}` : `Deathmatch for ${2 * size}`;
  return [game, `\u2068${room.map}\u2069`, bots === 'none' && 'No bots', room.locked && 'Teams locked']
    .filter(Boolean)
    .join(' · ');
}
