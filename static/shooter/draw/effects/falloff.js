// Opacity look-up tables: from a round shape's centre outwards, or from the foot of a wall of light upwards.
import { smoothstep } from '../../numbers.js';

export const FALLOFF_BITS = 10;
export const FALLOFF_STEPS = 1 << FALLOFF_BITS;

/** @param {(fraction: number) => number} opacity */
const linear = (opacity) => Uint8Array.from({ length: FALLOFF_STEPS }, (_, at) => 255 * opacity(at / FALLOFF_STEPS));
/** Indexed by the squared distance, which saves a square root for every pixel. */
const radial = (/** @type {(radius: number) => number} */ opacity) => linear((square) => opacity(Math.sqrt(square)));

export const GLOW = radial((radius) => (1 - radius * radius) ** 3);
export const DISC = radial((radius) => smoothstep(1, 0.75, radius));
export const EDGED_CORE = 0.93;
export const EDGED = radial((radius) => smoothstep(1, EDGED_CORE, radius));
export const RING = radial(
  (radius) => smoothstep(1, 0.96, radius) * (0.7 * smoothstep(0.88, 0.92, radius) + 0.3 * radius ** 4),
);

/** A bright line on the floor, with light rising from it. */
export const RISING = linear((up) => 0.5 * smoothstep(0.05, 0.03, up) + 0.5 * (1 - up) ** 2);
/** A pane with a bright rail at the top and bottom, and faint lines between. */
export const PANE = linear((up) => {
  const fromEdge = Math.min(up, 1 - up);
  const lines = smoothstep(0.8, 1, Math.cos(up * 24 * Math.PI));
  return Math.min(
    1,
    0.2 + 0.14 * lines + 0.4 * smoothstep(0.35, 0, fromEdge) ** 2 + 0.4 * smoothstep(0.028, 0.018, fromEdge),
  );
});
