// Numbers, noise and vectors. A vector is [x, y, z], and y is up.

/** @typedef {number[]} Vector */

export const TURN = 2 * Math.PI;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @param {number} from @param {number} to @param {number} share */
export const mix = (from, to, share) => from + (to - from) * share;

/** Eases from 0 at `low` to 1 at `high`. @param {number} value */
export function smooth(value, low = 0, high = 1) {
  const share = clamp((value - low) / (high - low), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The shorter way round from one angle to another. @param {number} from @param {number} to */
export const swing = (from, to) => to - from - TURN * Math.round((to - from) / TURN);

/** From 0 to 1, and the same for the same whole numbers. @param {number} a @param {number} b */
export function hash(a, b, c = 0) {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 71, 0x165667b1) ^ Math.imul(c + 13, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** From -1 to 1, with hills about one unit apart. @param {number} x @param {number} z @param {number} seed */
export function noise(x, z, seed) {
  const west = Math.floor(x);
  const north = Math.floor(z);
  const across = smooth(x - west);
  const upper = mix(hash(west, north, seed), hash(west + 1, north, seed), across);
  const lower = mix(hash(west, north + 1, seed), hash(west + 1, north + 1, seed), across);
  return 2 * mix(upper, lower, smooth(z - north)) - 1;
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
export const unit = (a) => scale(a, 1 / (length(a) || 1));
/** @param {Vector} a @param {Vector} b @param {number} share */
export const between = (a, b, share) => add(a, subtract(b, a), share);
/** Level, and turned from the east towards the south. @param {number} angle */
export const heading = (angle) => [Math.cos(angle), 0, Math.sin(angle)];

/** Red, green and blue, from 0 to 1. @param {number} colour As 0xRRGGBB. */
export const rgb = (colour) => [(colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255];
