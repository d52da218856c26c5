// What the client sends on one connection: numbered commands, requests, and the acknowledgements that keep snapshots
// coming.
import { encoder } from './wire.js';

/** @import { ClientMessage, Section } from './messages.js' */
/** @import { Command } from './records.js' */
/** @typedef {(data: string | Uint8Array<ArrayBuffer>) => void} Send */
/** @typedef {{ sequence: number, command: Command, sentAt: number }} SentCommand */

/**
 * With no commands to carry it, an acknowledgement is sent by itself after this many snapshots. The server allows 48.
 */
const MAX_UNACKNOWLEDGED = 12;
/** Four seconds of commands. */
const MAX_PENDING = 256;

export class Uplink {
  /** Commands that the server has not run yet, oldest first. @type {SentCommand[]} */
  pending = [];
  sequence = 0;
  #send;
  #encode;
  #lastReceived = 0;
  #lastAcknowledged = 0;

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
    this.#send(this.#encode({ stamp: { sequence, seen: this.#lastReceived }, command }));
    this.#lastAcknowledged = this.#lastReceived;
    if (this.pending.push({ sequence, command, sentAt: now }) > MAX_PENDING) this.pending.shift();
  }

  /** @param {ClientMessage} request */
  request(request) {
    this.#send(JSON.stringify(request));
  }

  /** @param {number} frame The number of the snapshot that has just been read. */
  receivedSnapshot(frame) {
    this.#lastReceived = frame;
    if (frame - this.#lastAcknowledged < MAX_UNACKNOWLEDGED) return;
    this.request({ type: 'seen', frame });
    this.#lastAcknowledged = frame;
  }

  /**
   * Drops the pending commands that the server has run.
   * @param {number} sequence
   * @returns {SentCommand[]} Those commands.
   */
  acknowledge(sequence) {
    let count = 0;
    while (this.pending[count]?.sequence <= sequence) count++;
    return this.pending.splice(0, count);
  }
}
