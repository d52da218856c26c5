// The colours of the light, and the haze that distance adds.
import { packed } from '../colour.js';

/** What sun and shade multiply red, green and blue by. Sun is the brightest that paint ever gets. */
export const SUNLIGHT = [1, 0.965, 0.885];
export const SHADE = [0.6, 0.625, 0.775];
export const HAZE = '#d9d3d6';
export const HAZE_COLOUR = packed(HAZE);

/** From 0 to 1. @param {number} distance */
export function hazeAt(distance) {
  const beyond = Math.max(0, distance - 100);
  return beyond / (beyond + 2600);
}
