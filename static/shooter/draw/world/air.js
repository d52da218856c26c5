// The colours of the light, and what distance does to it.
import { mix, packed } from '../colour.js';
import { clamp } from '../../numbers.js';

/** What sun and shade multiply red, green and blue by. Sun is the brightest that paint ever gets. */
export const SUNLIGHT = [1, 0.965, 0.885];
export const SHADE = [0.68, 0.665, 0.81];
export const HAZE = '#d9d3d6';
const HAZE_COLOUR = packed(HAZE);
const DARKNESS = packed('#120d24');
const NIGHTFALL_MILLISECONDS = 200;

export class Air {
  /** What distant things fade to. */
  colour = HAZE_COLOUR;
  /** From 0 to 1: how far nearsight has closed in. */
  darkness = 0;
  #range = 1;

  /** @param {import('../../scene.js').WorldScene} scene */
  update({ view, rules, elapsed }) {
    this.darkness = clamp(
      this.darkness + (view.me.nearsighted > 0 ? elapsed : -elapsed) / NIGHTFALL_MILLISECONDS,
      0,
      1,
    );
    this.colour = mix(HAZE_COLOUR, DARKNESS, Math.min(256, this.darkness * 768) | 0);
    this.#range = rules.nearsight_range / rules.unit;
  }

  /** How much of `colour` is seen at this distance, in 256ths. @param {number} distance */
  hazeAt(distance) {
    const beyond = Math.max(0, distance - 100);
    const dark = this.darkness * Math.min(1, (distance / this.#range) ** 2);
    return (256 * Math.max(beyond / (beyond + 2600), dark)) | 0;
  }
}
