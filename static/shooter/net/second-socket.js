// Decides when a connection has a second socket: from when it stalls often, until that has not helped for a while.

/** @import { NetReport } from '../scene.js' */
/** @import { ClientMessage, ServerMessage } from './messages.js' */
/** @import { SocketPair } from './socket-pair.js' */

/** This many recent stalls are a lossy link, and not one hiccup. */
const FREQUENT_STALLS = 3;
/** A socket that is this many messages ahead has covered for a stall of the other. */
const HELPFUL_LEAD = 3;
/** A socket that is this many messages behind, about four seconds, is given up. */
const MAX_LEAD = 256;
/** A second socket that has not helped for this long is closed. */
const UNNEEDED_MILLISECONDS = 30_000;
/** The wait from one request to the next. It doubles each time, until a second socket helps. */
const FIRST_RETRY_MILLISECONDS = 5000;
const MAX_RETRY_MILLISECONDS = 300_000;

export class SecondSocket {
  #sockets;
  #open;
  #retryAt = 0;
  #retryDelay = FIRST_RETRY_MILLISECONDS;
  #neededAt = 0;
  #stallsOften = false;

  /**
   * @param {SocketPair} sockets
   * @param {(path: string) => WebSocket} open
   */
  constructor(sockets, open) {
    this.#sockets = sockets;
    this.#open = open;
  }

  /**
   * Call it with each frame in which the player has a seat. The sockets are compared here and not as messages come,
   * because a busy page reads all of one socket's before the other's.
   * @param {NetReport} net
   * @param {number} now
   */
  frame({ stalls }, now) {
    const { size, lead } = this.#sockets;
    this.#stallsOften = stalls.count >= FREQUENT_STALLS;
    if (lead !== null && lead > MAX_LEAD) {
      this.#sockets.closeSlower();
    } else if (lead !== null && lead >= HELPFUL_LEAD) {
      this.#neededAt = now;
      this.#resetRetry();
    } else if (size === 1 && this.#stallsOften && now >= this.#retryAt) {
      /** @type {ClientMessage} */
      const request = { type: 'second_socket' };
      this.#sockets.send(JSON.stringify(request));
      this.#retryAt = now + this.#retryDelay;
      this.#retryDelay = Math.min(2 * this.#retryDelay, MAX_RETRY_MILLISECONDS);
    }
  }

  /**
   * Call it with each message, which a hidden tab gets too.
   * @param {ServerMessage | null} notice Null for a binary one.
   * @param {number} now
   */
  received(notice, now) {
    if (this.#sockets.size === 2) {
      if (now - this.#neededAt <= UNNEEDED_MILLISECONDS) return;
      this.#sockets.closeSlower();
      // With no stalls left, it may have been covering for lost commands, which the page cannot see.
      if (this.#stallsOften) this.#retryAt = now + UNNEEDED_MILLISECONDS + this.#retryDelay;
      else this.#resetRetry();
    } else if (notice?.type === 'second_socket' && notice.path) {
      this.#sockets.addSecond(this.#open(notice.path));
      this.#neededAt = now;
    }
  }

  #resetRetry() {
    [this.#retryAt, this.#retryDelay] = [0, FIRST_RETRY_MILLISECONDS];
  }
}
