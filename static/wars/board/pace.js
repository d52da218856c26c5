// How often and how finely to draw, from how long frames turn out to take.
import { clamp } from './maths.js';

const SLOW_MILLISECONDS = 42;
const QUICK_MILLISECONDS = 20;
const STEP = 0.8;
const COARSEST = 0.4;
const IDLE_MILLISECONDS = 32;
/** A slow machine rests this many times as long as an idle frame took it. */
const IDLE_REST = 20;

export class Pace {
  /** The share of full resolution to draw at while things move. At rest, the picture is always sharp. */
  share = 1;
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
    if (this.#trend > -4 && this.#trend < 120) return;
    this.share = clamp(this.share * (this.#trend < 0 ? STEP : 1 / STEP), COARSEST, 1);
    this.#trend = 0;
  }

  /** Milliseconds between frames when only the water moves. */
  get idleInterval() {
    const cost = Math.min(...this.#idleCosts);
    return cost < SLOW_MILLISECONDS ? IDLE_MILLISECONDS : IDLE_REST * cost;
  }
}
