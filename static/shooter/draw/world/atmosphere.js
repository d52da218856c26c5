// The colours of sunlight and shade, distance haze, and the darkness of being nearsighted.
import { mix, packed } from '../colour.js';
import { clamp } from '../../numbers.js';

/** Multipliers for red, green and blue. None is above 1, so lighting cannot overflow. */
export const SUNLIGHT = [1, 0.965, 0.885];
export const SHADE = [0.68, 0.665, 0.81];
export const HAZE = '#d9d3d6';
const HAZE_COLOUR = packed(HAZE);
/** Haze begins at the first distance, and is at half strength the second distance further on. */
const HAZE_START = 100;
const HAZE_HALF_DISTANCE = 2600;
const DARKNESS = packed('#120d24');
const NEARSIGHT_FADE_MILLISECONDS = 200;

export class Atmosphere {
  /** What distant things fade to. */
  colour = HAZE_COLOUR;
  /** The strength of the nearsight effect, from 0 to 1. */
  darkness = 0;
  #range = 1;

  /** @param {import('../../scene.js').WorldScene} scene */
  update({ view, rules, elapsed }) {
    this.darkness = clamp(
      this.darkness + (view.me.nearsighted > 0 ? elapsed : -elapsed) / NEARSIGHT_FADE_MILLISECONDS,
      0,
      1,
    );
    this.colour = mix(HAZE_COLOUR, DARKNESS, Math.min(256, this.darkness * 768) | 0);
    this.#range = rules.nearsight_range / rules.unit;
  }

  /** How much of `colour` to blend in at this distance, in 256ths. @param {number} distance */
  hazeAt(distance) {
    const beyond = Math.max(0, distance - HAZE_START);
    const dark = this.darkness === 0 ? 0 : this.darkness * Math.min(1, (distance / this.#range) ** 2);
    return (256 * Math.max(beyond / (beyond + HAZE_HALF_DISTANCE), dark)) | 0;
  }
}
