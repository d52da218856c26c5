// Chat lines that the server has not confirmed yet. They are sent again after a reconnection.
import { nextRequestId } from './text-input.js';

/** @import { Audience, ClientMessage } from '../../net/messages.js' */
/** @import { State } from '../state.js' */
/** @typedef {{ text: string, to: Audience, team: number | null }} Draft */
/** @typedef {Draft & { id: number, sentAt: number }} PendingLine */

/** The server's burst limit. */
const MAX_PENDING = 5;
/** A line that is confirmed sooner than this is never shown as waiting. */
const SHOW_AFTER_MILLISECONDS = 500;
/** Longer than a dead connection takes to be noticed. The server does not answer a line of only invisible characters. */
const GIVE_UP_MILLISECONDS = 15_000;

export class Outbox {
  /** @type {PendingLine[]} */
  #lines = [];
  #request;

  /** @param {(request: ClientMessage) => void} request Does nothing while there is no connection. */
  constructor(request) {
    this.#request = request;
  }

  /**
   * @param {Draft} draft
   * @param {number} now
   * @returns {boolean} False if too many lines are waiting.
   */
  send(draft, now) {
    if (this.#lines.length === MAX_PENDING) return false;
    const line = { ...draft, id: nextRequestId(), sentAt: now };
    this.#lines.push(line);
    this.#transmit(line, now);
    return true;
  }

  /** @param {number} now */
  resend(now) {
    for (const line of this.#lines) this.#transmit(line, now);
  }

  /**
   * Forgets the line that the server has echoed or refused, and returns it.
   * @param {number | undefined} id
   */
  take(id) {
    const line = this.#lines.find((pending) => pending.id === id);
    this.#lines = this.#lines.filter((pending) => pending !== line);
    return line;
  }

  /**
   * The lines to show as waiting.
   * @param {Pick<State, 'now' | 'connection'>} state
   */
  waiting({ now, connection }) {
    if (connection !== 'open' || !this.#lines.length) return this.#lines;
    this.#lines = this.#lines.filter(({ sentAt }) => now - sentAt < GIVE_UP_MILLISECONDS);
    return this.#lines.filter(({ sentAt }) => now - sentAt > SHOW_AFTER_MILLISECONDS);
  }

  /**
   * @param {PendingLine} line
   * @param {number} now
   */
  #transmit(line, now) {
    const { text, to, team, id } = line;
    line.sentAt = now;
    this.#request({ type: 'chat', text, to, team, id });
  }
}
