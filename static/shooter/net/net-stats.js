// Connection statistics for the HUD, and for deciding on a second socket.

/** @import { NetReport } from '../scene.js' */

/** The values added within a recent period. */
class SlidingWindow {
  /** @type {number[]} */
  #times = [];
  /** @type {number[]} */
  #values = [];
  #duration;

  /** @param {number} milliseconds */
  constructor(milliseconds) {
    this.#duration = milliseconds;
  }

  /** @param {number} now */
  add(now, value = 1) {
    this.values(now).push(value);
    this.#times.push(now);
  }

  /** @param {number} now */
  values(now) {
    while (this.#times[0] <= now - this.#duration) {
      this.#times.shift();
      this.#values.shift();
    }
    return this.#values;
  }
}

export class NetStats {
  snapshots = new SlidingWindow(1000);
  /** From sending a command to receiving its acknowledgement. */
  roundTrips = new SlidingWindow(1000);
  /** The length of each, in either direction. */
  stalls = new SlidingWindow(10_000);
  corrected = new SlidingWindow(60_000);
  restarted = new SlidingWindow(60_000);
  repointed = new SlidingWindow(60_000);
  interpolationDelay = 0;
  #ping = 0;

  /**
   * @param {number} now
   * @returns {NetReport}
   */
  read(now, hasSecondSocket = false) {
    // The fastest round trip is the one that waited least for the server's next tick.
    const trips = this.roundTrips.values(now);
    if (trips.length) this.#ping = Math.min(...trips);
    const stalls = this.stalls.values(now);
    return {
      snapshotsPerSecond: this.snapshots.values(now).length,
      ping: this.#ping,
      interpolationDelay: this.interpolationDelay,
      stalls: { count: stalls.length, milliseconds: stalls.reduce((sum, length) => sum + length, 0) },
      hasSecondSocket,
      jumps: {
        corrected: this.corrected.values(now).length,
        restarted: this.restarted.values(now).length,
        repointed: this.repointed.values(now).length,
      },
    };
  }
}
