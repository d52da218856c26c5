// How a sound reaches the ears from a direction and a distance.
/** @import { Placement } from '../../shared/audio.js' */
/** @import { Sound } from '../net/records.js' */

const COMPASS_POINTS = 16;
/** The distance that stands for each band. @type {Record<Sound['band'], number>} */
export const BAND_METRES = { near: 7, middle: 20, far: 42 };
/** Loudness, and the treble, are halved this far away. */
const HALF_GAIN_METRES = 18;
const HALF_TREBLE_METRES = 12;
/** A little stays in the far ear, as it does in life. */
const WIDEST_PAN = 0.85;
/** What is left from straight behind. Two ears cannot tell front from back but by this. */
const BEHIND = { gain: 0.8, treble: 0.25 };
/** Closer than this, a sound comes more and more from all round. */
const ALL_ROUND_METRES = 1.5;

/** For the eye's own sounds, and those that have no place. @type {Placement} */
export const CENTRE = { gain: 1, pan: 0, cutoff: 20_000 };

/** @param {number} angle Clockwise from where the eye faces. @param {number} metres @returns {Placement} */
export function placeAt(angle, metres) {
  const focus = Math.min(1, metres / ALL_ROUND_METRES);
  const behind = Math.max(0, -Math.cos(angle)) * focus;
  return {
    gain: BEHIND.gain ** behind / (1 + metres / HALF_GAIN_METRES),
    pan: Math.sin(angle) * WIDEST_PAN * focus,
    cutoff: (CENTRE.cutoff * BEHIND.treble ** behind) / (1 + (metres / HALF_TREBLE_METRES) ** 1.5),
  };
}

/** @param {number} bearing A compass point: 0 is east and 4 south. @param {Sound['band']} band @param {number} yaw */
export function placeBearing(bearing, band, yaw) {
  return placeAt((bearing / COMPASS_POINTS) * Math.PI * 2 - yaw, BAND_METRES[band]);
}

/** @param {{ x: number, y: number }} point @param {Pick<import('../scene.js').Scene, 'eye' | 'rules'>} scene */
export function placePoint({ x, y }, { eye, rules }) {
  const metres = (Math.hypot(x - eye.x, y - eye.y) * rules.unit) / rules.metre;
  return placeAt(Math.atan2(y - eye.y, x - eye.x) - eye.yaw, metres);
}
