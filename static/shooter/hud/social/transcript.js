// What has been said, and who will hear what is said next.
import { teamOf } from '../../net/units.js';
import { allegiance, tallyOf } from '../logic/facts.js';

/** @import { Chat } from '../../net/messages.js' */
/** @import { State } from '../state.js' */
/** @typedef {Chat & { heardAt: number, own: boolean, tone: 'friend' | 'foe' | 'none' }} Line */

const MAX_KEPT = 100;
const MAX_RECENT = 6;
const RECENT_MILLISECONDS = 10_000;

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
  hear(state) {
    const lines = this.#audible(state.chat).map((chat) => ({
      ...chat,
      heardAt: state.now,
      own: chat.seat !== null && chat.seat === state.seat,
      tone: chat.seat === null ? /** @type {const} */ ('none') : allegiance(state, teamOf(chat.seat)),
    }));
    if (lines.length) this.#lines = [...this.#lines, ...lines].slice(-MAX_KEPT);
    return lines.some(({ own }) => !own);
  }

  all() {
    return this.#audible(this.#lines);
  }

  /** @param {number} now */
  recent(now) {
    return this.#audible(this.#lines.filter(({ heardAt }) => now - heardAt < RECENT_MILLISECONDS)).slice(-MAX_RECENT);
  }

  /**
   * @template {Chat} Said
   * @param {Said[]} lines
   */
  #audible(lines) {
    return lines.filter(({ speaker }) => !this.#muted.has(speaker));
  }
}

/**
 * Who the server will pass a line to, which is not always who it is meant for.
 * @param {State} state
 * @param {'team' | 'all'} wanted
 * @returns {{ to: Chat['to'], hint: string }}
 */
export function audienceOf({ seat, board, touch }, wanted) {
  if (seat === null) return { to: 'spectators', hint: 'Only spectators hear you' };
  if (['live', 'planted'].includes(board.round.phase) && !tallyOf(board, seat).alive) {
    return { to: 'team', hint: 'The dead reach only their team' };
  }
  const hint = wanted === 'team' ? 'To your team' : 'To everyone';
  return { to: wanted, hint: touch ? hint : `${hint} · Tab switches` };
}
