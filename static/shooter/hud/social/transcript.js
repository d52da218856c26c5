// The chat history, and who will receive the next line.
import { isFreeForAll } from '../../net/teams.js';
import { teamTone, ownTeam, playerScoreOf } from '../logic/match-info.js';

/** @import { Audience, Chat } from '../../net/messages.js' */
/** @import { State } from '../state.js' */
/** @typedef {Chat & { receivedAt: number, own: boolean, tone: ReturnType<typeof teamTone> | 'none' }} Line */

const MAX_KEPT = 100;
const MAX_RECENT = 6;
export const RECENT_MILLISECONDS = 10_000;

export class Transcript {
  /** @type {Line[]} */
  #lines = [];
  #muted;

  /** @param {{ has(speaker: number): boolean }} muted */
  constructor(muted) {
    this.#muted = muted;
  }

  /**
   * Keeps a frame's new lines, and says whether any is somebody else's. A muted speaker's are dropped, so that they
   * cannot push the others out.
   * @param {State} state
   */
  receive(state) {
    const lines = this.#unmuted(
      state.chat.map((chat) => ({
        ...chat,
        receivedAt: state.now,
        // Only the sender's copy has an id.
        own: chat.id !== undefined,
        tone:
          chat.seat === null
            ? /** @type {const} */ ('none')
            : teamTone(state, playerScoreOf(state.board, chat.seat).team),
      })),
    );
    if (lines.length) this.#lines = [...this.#lines, ...lines].slice(-MAX_KEPT);
    return lines.some(({ own }) => !own);
  }

  all() {
    return this.#unmuted(this.#lines);
  }

  /** @param {number} now */
  recent(now) {
    const isRecent = (/** @type {Line} */ { receivedAt }) => now - receivedAt < RECENT_MILLISECONDS;
    return this.#unmuted(this.#lines.filter(isRecent)).slice(-MAX_RECENT);
  }

  /** @param {Line[]} lines */
  #unmuted(lines) {
    return lines.filter(({ own, speaker }) => own || !this.#muted.has(speaker));
  }
}

/**
 * Who a line would reach now, which is not always who it is meant for.
 * @param {State} state
 * @param {Audience} wanted
 * @returns {{ to: Audience, team: number | null, hint: string }}
 */
export function audienceOf(state, wanted) {
  const { seat, board, touch } = state;
  if (seat === null && state.room) return { to: 'all', team: null, hint: 'To everyone in the room' };
  if (seat === null) return { to: 'spectators', team: null, hint: 'Only spectators hear you' };
  if (isFreeForAll(board)) return { to: 'all', team: null, hint: 'To everyone' };
  const team = ownTeam(state);
  if (['live', 'planted'].includes(board.round.phase) && !playerScoreOf(board, seat).alive) {
    return { to: 'team', team, hint: 'The dead reach only their team' };
  }
  const tip = touch ? '' : ' · Tab switches';
  return wanted === 'all'
    ? { to: 'all', team: null, hint: `To everyone${tip}` }
    : { to: 'team', team, hint: `To your team${tip}` };
}

/**
 * The audience on an open chat box's label, a frame later. It never widens by itself, and a line that has been started
 * is not handed to another team: the server refuses it instead.
 * @param {State} state
 * @param {ReturnType<typeof audienceOf>} shown
 * @param {boolean} hasText
 */
export function nextAudience(state, shown, hasText) {
  return !hasText || shown.to === 'all' ? audienceOf(state, shown.to) : shown;
}
