// The readout's figures about the connection.

/** @import { NetFigures } from '../scene.js' */

/** The values noted within a span of time. */
class Recent {
  /** @type {number[]} */
  #times = [];
  /** @type {number[]} */
  #values = [];
  #span;

  /** @param {number} milliseconds */
  constructor(milliseconds) {
    this.#span = milliseconds;
  }

  /** @param {number} now */
  note(now, value = 1) {
    this.values(now).push(value);
    this.#times.push(now);
  }

  /** @param {number} now */
  values(now) {
    while (this.#times[0] <= now - this.#span) {
      this.#times.shift();
      this.#values.shift();
    }
    return this.#values;
  }
}

export class Meters {
  snapshots = new Recent(1000);
  /** From sending a command to reading its answer. */
  roundTrips = new Recent(1000);
  corrected = new Recent(60_000);
  restarted = new Recent(60_000);
  repointed = new Recent(60_000);
  interpolationDelay = 0;
  #ping = 0;

  /**
   * @param {number} now
   * @returns {NetFigures}
   */
  read(now) {
    // The quickest trip is the one that waited least for the server's next tick.
    const trips = this.roundTrips.values(now);
    if (trips.length) this.#ping = Math.min(...trips);
    return {
      snapshotsPerSecond: this.snapshots.values(now).length,
      ping: this.#ping,
      interpolationDelay: this.interpolationDelay,
      jumps: {
        corrected: this.corrected.values(now).length,
        restarted: this.restarted.values(now).length,
        repointed: this.repointed.values(now).length,
      },
    };
  }
}
