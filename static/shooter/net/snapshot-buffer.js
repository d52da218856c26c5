// The jitter buffer: recent snapshots, and the smooth clock that plays them back with an interpolation delay.
import { clamp } from '../numbers.js';

/** @import { Snapshot } from './records.js' */
/**
 * A point in time between two snapshots. `fraction` exceeds 1 while extrapolating past a late snapshot.
 * @typedef {{ from: Snapshot, to: Snapshot, fraction: number, ticks: number }} Interpolation
 */

const MIN_DELAY_TICKS = 2;
/** More would put an ordinary connection's shots beyond the server's 200 ms of lag compensation. */
const MAX_DELAY_TICKS = 6;
/** The delay is long enough for this share of snapshots to arrive in time; the rest are extrapolated. */
const ON_TIME_PERCENTILE = 0.9;
const MAX_RATE_CHANGE = 0.02;
/** The clock snaps when it is further off than this. */
const MAX_DRIFT_TICKS = 8;
const MAX_SNAPSHOTS = 32;
const JITTER_SAMPLES = 128;

export class SnapshotBuffer {
  /** The fractional tick being drawn. */
  drawn = 0;
  /** The interpolation delay in ticks, measured from the fastest snapshots. */
  delay = MIN_DELAY_TICKS;
  #tickMilliseconds;
  /** @type {Snapshot[]} */
  #snapshots = [];
  /** Each recent snapshot's arrival time minus its tick, in ticks: a constant clock offset, plus its latency. */
  #lags = new Float64Array(JITTER_SAMPLES);
  #sortedLags = new Float64Array(JITTER_SAMPLES);
  #arrivals = 0;
  /** The local time minus the tick to draw, in ticks. */
  #lag = -Infinity;

  /** @param {number} tickMilliseconds */
  constructor(tickMilliseconds) {
    this.#tickMilliseconds = tickMilliseconds;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  add(snapshot, now) {
    if (this.#snapshots.push(snapshot) > MAX_SNAPSHOTS) this.#snapshots.shift();
    this.#lags[this.#arrivals++ % JITTER_SAMPLES] = now / this.#tickMilliseconds - snapshot.round.tick;
  }

  /** Keeps only the newest snapshot, so that nothing is interpolated across a change of viewpoint. */
  discardOld() {
    this.#snapshots = this.#snapshots.slice(-1);
  }

  /**
   * @param {number} now
   * @param {number} elapsed
   * @returns {Interpolation}
   */
  advance(now, elapsed) {
    this.#adjustClock(elapsed);
    const snapshots = this.#snapshots;
    const newest = snapshots[snapshots.length - 1].round.tick;
    this.drawn = clamp(now / this.#tickMilliseconds - this.#lag, snapshots[0].round.tick, newest + 1);

    let index = snapshots.length - 1;
    while (index > 0 && snapshots[index - 1].round.tick >= this.drawn) index--;
    const from = snapshots[Math.max(0, index - 1)];
    const to = snapshots[index];
    const ticks = to.round.tick - from.round.tick;
    return { from, to, fraction: ticks ? (this.drawn - from.round.tick) / ticks : 1, ticks };
  }

  /** @param {number} elapsed */
  #adjustClock(elapsed) {
    const count = Math.min(this.#arrivals, JITTER_SAMPLES);
    this.#sortedLags.set(this.#lags);
    const sorted = this.#sortedLags.fill(Infinity, count).sort();
    const jitter = sorted[Math.floor((count - 1) * ON_TIME_PERCENTILE)] - sorted[0];
    const drift = sorted[0] + clamp(1 + jitter, MIN_DELAY_TICKS, MAX_DELAY_TICKS) - this.#lag;
    const maxChange = (MAX_RATE_CHANGE * elapsed) / this.#tickMilliseconds;
    this.#lag =
      Math.abs(drift) > MAX_DRIFT_TICKS ? sorted[0] + MIN_DELAY_TICKS : this.#lag + clamp(drift, -maxChange, maxChange);
    this.delay = this.#lag - sorted[0];
  }
}
