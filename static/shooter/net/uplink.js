// What goes up one socket: numbered commands, and the acknowledgements that keep snapshots coming.
import { encoder } from './wire.js';

/** @import { Request, Section } from './messages.js' */
/** @import { Command } from './records.js' */
/** @typedef {(data: string | Uint8Array<ArrayBuffer>) => void} Send */
/** @typedef {{ sequence: number, command: Command, sentAt: number }} Sent */

/** With no commands to carry it, an acknowledgement goes by itself after this many snapshots. The server allows 48. */
const MAX_UNACKNOWLEDGED = 12;
/** Four seconds of commands. */
const MAX_UNANSWERED = 256;

export class Uplink {
  /** Commands that the server has not run yet, oldest first. @type {Sent[]} */
  unanswered = [];
  sequence = 0;
  #send;
  #encode;
  #seen = 0;
  #acknowledged = 0;

  /**
   * @param {Send} send
   * @param {Section[]} table
   */
  constructor(send, table) {
    this.#send = send;
    this.#encode = encoder(table);
  }

  /**
   * @param {Command} command
   * @param {number} now
   */
  command(command, now) {
    const sequence = ++this.sequence;
    this.#send(this.#encode({ stamp: { sequence, seen: this.#seen }, command }));
    this.#acknowledged = this.#seen;
    if (this.unanswered.push({ sequence, command, sentAt: now }) > MAX_UNANSWERED) this.unanswered.shift();
  }

  /** @param {Request} request */
  request(request) {
    this.#send(JSON.stringify(request));
  }

  /** @param {number} frame The number of the snapshot that has just been read. */
  saw(frame) {
    this.#seen = frame;
    if (frame - this.#acknowledged < MAX_UNACKNOWLEDGED) return;
    this.request({ type: 'seen', frame });
    this.#acknowledged = frame;
  }

  /**
   * Forgets the commands that the server has run.
   * @param {number} sequence
   * @returns {Sent | undefined} The newest of them.
   */
  answered(sequence) {
    let newest;
    while (this.unanswered.length && this.unanswered[0].sequence <= sequence) newest = this.unanswered.shift();
    return newest;
  }
}
