// Recent snapshots, and the even clock that plays them back a little in the past.
import { clamp } from '../numbers.js';

/** @import { Snapshot } from './records.js' */
/**
 * A moment between two snapshots. `fraction` passes 1 while a missing snapshot is being carried.
 * @typedef {{ from: Snapshot, to: Snapshot, fraction: number, ticks: number }} Moment
 */

const MIN_DELAY_TICKS = 2;
/** More would put an ordinary connection's shots beyond the 200 ms that the server rewinds. */
const MAX_DELAY_TICKS = 6;
/** The delay is enough for this share of snapshots to come in time; the rest are carried. */
const TIMELY_SHARE = 0.9;
const MAX_RATE_CHANGE = 0.02;
/** The clock is set outright when it is further off than this. */
const MAX_DRIFT_TICKS = 8;
const KEPT_SNAPSHOTS = 32;
const KEPT_ARRIVALS = 128;

export class Timeline {
  /** The tick being drawn, with its fraction. */
  drawn = 0;
  /** How far the clock runs behind the quickest snapshots, in ticks. */
  delay = MIN_DELAY_TICKS;
  #tickMilliseconds;
  /** @type {Snapshot[]} */
  #snapshots = [];
  /** Each recent snapshot's arrival less its tick, in ticks: a constant, plus its time on the way. */
  #lags = new Float64Array(KEPT_ARRIVALS);
  #sortedLags = new Float64Array(KEPT_ARRIVALS);
  #arrivals = 0;
  /** The local time less the tick to draw, in ticks. */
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
    if (this.#snapshots.push(snapshot) > KEPT_SNAPSHOTS) this.#snapshots.shift();
    this.#lags[this.#arrivals++ % KEPT_ARRIVALS] = now / this.#tickMilliseconds - snapshot.round.tick;
  }

  /** Forgets all but the newest snapshot, when those before it were seen from somewhere else. */
  cut() {
    this.#snapshots = this.#snapshots.slice(-1);
  }

  /**
   * @param {number} now
   * @param {number} elapsed
   * @returns {Moment}
   */
  advance(now, elapsed) {
    this.#steer(elapsed);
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
  #steer(elapsed) {
    const count = Math.min(this.#arrivals, KEPT_ARRIVALS);
    this.#sortedLags.set(this.#lags);
    const sorted = this.#sortedLags.fill(Infinity, count).sort();
    const jitter = sorted[Math.floor((count - 1) * TIMELY_SHARE)] - sorted[0];
    const drift = sorted[0] + clamp(1 + jitter, MIN_DELAY_TICKS, MAX_DELAY_TICKS) - this.#lag;
    const most = (MAX_RATE_CHANGE * elapsed) / this.#tickMilliseconds;
    this.#lag = Math.abs(drift) > MAX_DRIFT_TICKS ? sorted[0] + MIN_DELAY_TICKS : this.#lag + clamp(drift, -most, most);
    this.delay = this.#lag - sorted[0];
  }
}
