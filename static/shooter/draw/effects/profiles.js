// How opaque a shape is from its middle outwards, or a curtain from its foot upwards.
import { ramp } from '../../numbers.js';

export const PROFILE_BITS = 10;
export const PROFILE_STEPS = 1 << PROFILE_BITS;

/** @param {(part: number) => number} opacity */
const upright = (opacity) => Uint8Array.from({ length: PROFILE_STEPS }, (_, at) => 255 * opacity(at / PROFILE_STEPS));
/** These are looked up by the square of the distance, which saves a root for every pixel. */
const radial = (/** @type {(radius: number) => number} */ opacity) => upright((square) => opacity(Math.sqrt(square)));

export const GLOW = radial((radius) => (1 - radius * radius) ** 3);
export const DISC = radial((radius) => ramp(1, 0.75, radius));
export const EDGED_CORE = 0.93;
export const EDGED = radial((radius) => ramp(1, EDGED_CORE, radius));
export const RING = radial((radius) => ramp(1, 0.96, radius) * (0.7 * ramp(0.88, 0.92, radius) + 0.3 * radius ** 4));

/** A bright line on the floor, with light rising from it. */
export const RISING = upright((up) => 0.5 * ramp(0.05, 0.03, up) + 0.5 * (1 - up) ** 2);
/** A pane with a bright rail at the top and bottom, and faint lines between. */
export const PANE = upright((up) => {
  const fromEdge = Math.min(up, 1 - up);
  const lines = ramp(0.8, 1, Math.cos(up * 24 * Math.PI));
  return Math.min(1, 0.2 + 0.14 * lines + 0.4 * ramp(0.35, 0, fromEdge) ** 2 + 0.4 * ramp(0.028, 0.018, fromEdge));
});
