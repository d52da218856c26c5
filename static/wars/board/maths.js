// Interpolation, noise and vectors. A vector is [x, y, z], and y is up.

/** @typedef {number[]} Vector */

export const TAU = 2 * Math.PI;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @param {number} from @param {number} to @param {number} fraction */
export const lerp = (from, to, fraction) => from + (to - from) * fraction;

/** Eases from 0 at `low` to 1 at `high`. @param {number} value */
export function smoothstep(value, low = 0, high = 1) {
  const fraction = clamp((value - low) / (high - low), 0, 1);
  return fraction * fraction * (3 - 2 * fraction);
}

/** The signed angle from one direction to another, the shorter way round. @param {number} from @param {number} to */
export const angleBetween = (from, to) => to - from - TAU * Math.round((to - from) / TAU);

/** Hashes three integers to a number from 0 to 1. @param {number} a @param {number} b */
export function hash(a, b, c = 0) {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 71, 0x165667b1) ^ Math.imul(c + 13, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Value noise from -1 to 1, with features about one unit apart.
 * @param {number} x @param {number} z @param {number} seed
 */
export function noise(x, z, seed) {
  const west = Math.floor(x);
  const north = Math.floor(z);
  const across = smoothstep(x - west);
  const upper = lerp(hash(west, north, seed), hash(west + 1, north, seed), across);
  const lower = lerp(hash(west, north + 1, seed), hash(west + 1, north + 1, seed), across);
  return 2 * lerp(upper, lower, smoothstep(z - north)) - 1;
}

/** `a` plus so many times `b`. @param {Vector} a @param {Vector} b */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @param {Vector} a @param {Vector} b */
export const subtract = (a, b) => add(a, b, -1);
/** @param {Vector} a @param {number} times */
export const scale = (a, times) => [a[0] * times, a[1] * times, a[2] * times];
/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Vector} a @param {Vector} b */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {Vector} a */
export const length = (a) => Math.sqrt(dot(a, a));
/** @param {Vector} a */
export const normalize = (a) => scale(a, 1 / (length(a) || 1));
/** @param {Vector} a @param {Vector} b @param {number} fraction */
export const lerpVectors = (a, b, fraction) => add(a, subtract(b, a), fraction);
/** The horizontal unit vector at an angle from east towards south. @param {number} angle */
export const heading = (angle) => [Math.cos(angle), 0, Math.sin(angle)];

/** Red, green and blue, from 0 to 1. @param {number} colour As 0xRRGGBB. */
export const rgb = (colour) => [(colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255];
