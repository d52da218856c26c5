// Spatial audio: the gain, stereo pan and filters for a sound's direction and distance.
import { BEARINGS } from '../net/units.js';
/** @import { Placement } from '../../shared/mixer.js' */
/** @import { Sound } from '../net/records.js' */

/**
 * The distance used for each band, since the server does not send an unseen source's position.
 * @type {Record<Sound['band'], number>}
 */
export const BAND_METRES = { near: 7, middle: 20, far: 42 };
/** The distances at which the gain and the cutoff are halved. */
const HALF_GAIN_METRES = 18;
const HALF_TREBLE_METRES = 12;
/** A little stays in the far ear, which sounds more natural. */
const MAX_PAN = 0.85;
/**
 * The outer ear shades the treble of a sound from behind. In stereo this is the only cue for front or back, so it is
 * exaggerated, and starts well below what distance takes away.
 */
const BEHIND_SHELF = { hertz: 1500, decibels: -12 };
/** The outer ear lifts this band of a sound from above, and lowers it from below. A shot has little pitch to shift. */
const ELEVATION_BAND = { hertz: 8000, decibels: 6 };
/** Closer than this, a sound gradually loses its direction. */
const NEAR_FIELD_METRES = 1.5;

/** Stereo has no up or down, but a higher note is heard as coming from higher up. */
const ELEVATION_SIGNS = { above: 1, level: 0, below: -1 };

/** The playback rate that tells a sound's elevation. @type {(elevation: Sound['elevation'], semitones: number) => number} */
export const elevationPitch = (elevation, semitones) => 2 ** ((ELEVATION_SIGNS[elevation] * semitones) / 12);

/** @param {Placement} placement @param {Sound['elevation']} elevation @returns {Placement} */
export function elevate(placement, elevation) {
  const gain = ELEVATION_SIGNS[elevation] * ELEVATION_BAND.decibels;
  if (!gain) return placement;
  const { filters = [] } = placement;
  return { ...placement, filters: [...filters, { type: 'peaking', frequency: ELEVATION_BAND.hertz, Q: 0.7, gain }] };
}

/** For the player's own sounds, and those that have no position. @type {Placement} */
export const CENTRE = { gain: 1, pan: 0, cutoff: 20_000 };

/** @param {number} angle Clockwise from the view direction. @param {number} metres @returns {Placement} */
export function spatialise(angle, metres) {
  const directionality = Math.min(1, metres / NEAR_FIELD_METRES);
  const behind = Math.max(0, -Math.cos(angle)) * directionality;
  return {
    gain: 1 / (1 + metres / HALF_GAIN_METRES),
    pan: Math.sin(angle) * MAX_PAN * directionality,
    cutoff: CENTRE.cutoff / (1 + (metres / HALF_TREBLE_METRES) ** 1.5),
    filters: behind ? [{ type: 'highshelf', frequency: BEHIND_SHELF.hertz, gain: BEHIND_SHELF.decibels * behind }] : [],
  };
}

/** @param {number} bearing A compass point: 0 is east and 4 south. @param {Sound['band']} band @param {number} yaw */
export function spatialiseBearing(bearing, band, yaw) {
  return spatialise((bearing / BEARINGS) * Math.PI * 2 - yaw, BAND_METRES[band]);
}

/** @param {{ x: number, y: number }} point @param {Pick<import('../scene.js').Scene, 'eye' | 'rules'>} scene */
export function spatialisePoint({ x, y }, { eye, rules }) {
  const metres = (Math.hypot(x - eye.x, y - eye.y) * rules.unit) / rules.metre;
  return spatialise(Math.atan2(y - eye.y, x - eye.x) - eye.yaw, metres);
}
