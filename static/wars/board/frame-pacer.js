// Dynamic resolution and the idle frame rate, both chosen from measured frame times.
import { clamp } from './maths.js';

const SLOW_MILLISECONDS = 42;
const QUICK_MILLISECONDS = 20;
/** The resolution falls after about this many slow frames in a row, and rises after this many quick ones. */
const SLOW_FRAMES = 4;
const QUICK_FRAMES = 120;
const SCALE_STEP = 0.8;
const MIN_SCALE = 0.4;
const IDLE_MILLISECONDS = 32;
/** On a slow machine, the gap between idle frames is this many times their cost. */
const IDLE_BACKOFF = 20;

export class FramePacer {
  /** The fraction of full resolution to draw at while things move. At rest, the picture is always sharp. */
  resolutionScale = 1;
  /** Slow frames count down and quick ones up. */
  #trend = 0;
  /** The last three idle frames. The quickest counts, so that a hitch does not stop the water. */
  #idleCosts = [0, 0, 0];

  /** @param {number} milliseconds From one frame to the next. @param {boolean} moving */
  record(milliseconds, moving) {
    if (!moving) {
      this.#idleCosts = [...this.#idleCosts.slice(1), milliseconds];
      return;
    }
    if (milliseconds > SLOW_MILLISECONDS)
      this.#trend = Math.min(0, this.#trend) - Math.min(2, milliseconds / SLOW_MILLISECONDS);
    else this.#trend = milliseconds < QUICK_MILLISECONDS ? Math.max(0, this.#trend) + 1 : 0;
    if (this.#trend > -SLOW_FRAMES && this.#trend < QUICK_FRAMES) return;
    this.resolutionScale = clamp(this.resolutionScale * (this.#trend < 0 ? SCALE_STEP : 1 / SCALE_STEP), MIN_SCALE, 1);
    this.#trend = 0;
  }

  /** Milliseconds between frames when only the water moves. */
  get idleInterval() {
    const cost = Math.min(...this.#idleCosts);
    return cost < SLOW_MILLISECONDS ? IDLE_MILLISECONDS : IDLE_BACKOFF * cost;
  }
}
