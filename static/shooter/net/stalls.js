// Finds the network's stalls, in both directions. A pause of the page's own, such as a slow frame, is not one.

/** @import { SentCommand } from './uplink.js' */

/** Messages come one a tick, so a gap of more ticks than this is a stall. The jitter buffers hide a shorter one. */
export const STALL_TICKS = 3;

/** The server stops sending to a page that has frozen for about this long, and takes a round trip to start again. */
const FREEZE_MILLISECONDS = 500;

export class StallDetector {
  #tickMilliseconds;
  #onStall;
  #frameAt = -Infinity;
  #snapshotAt = -Infinity;
  #unfrozenAt = -Infinity;
  /** The longest time between two frames since the last snapshot. */
  #longestPause = 0;
  /** The last command that the server ran, and the number of the snapshot that said so. */
  #lastRun = { sentAt: -Infinity, frame: 0 };

  /**
   * @param {number} tickMilliseconds
   * @param {(now: number, milliseconds: number) => void} onStall Given how far the gap went past `STALL_TICKS`.
   */
  constructor(tickMilliseconds, onStall) {
    this.#tickMilliseconds = tickMilliseconds;
    this.#onStall = onStall;
  }

  /** @param {number} now */
  frame(now) {
    if (now - this.#frameAt > FREEZE_MILLISECONDS) this.#unfrozenAt = now;
    this.#longestPause = Math.max(this.#longestPause, now - this.#frameAt);
    this.#frameAt = now;
  }

  /**
   * @param {number} frame The snapshot's number.
   * @param {SentCommand[]} run The commands that it is the first to acknowledge.
   * @param {number} now
   */
  snapshot(frame, run, now) {
    this.#check(now - this.#snapshotAt, Math.max(this.#longestPause, now - this.#frameAt), now);
    [this.#snapshotAt, this.#longestPause] = [now, 0];
    if (run.length === 0) return;
    // The server reads commands once a tick, which may add one to the gap.
    const ticksWaited = frame - this.#lastRun.frame - 1;
    this.#check(ticksWaited * this.#tickMilliseconds, run[0].sentAt - this.#lastRun.sentAt, now);
    this.#lastRun = { sentAt: run[run.length - 1].sentAt, frame };
  }

  /**
   * @param {number} gap Between two messages.
   * @param {number} pause How much of it the page may have caused. A tick of that is usual.
   * @param {number} now
   */
  #check(gap, pause, now) {
    const excess = gap - Math.max(0, pause - this.#tickMilliseconds) - STALL_TICKS * this.#tickMilliseconds;
    if (Number.isFinite(pause) && excess > 0 && now - this.#unfrozenAt > FREEZE_MILLISECONDS)
      this.#onStall(now, excess);
  }
}
