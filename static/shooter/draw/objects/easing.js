// Easing and keyframe interpolation for animations.
import { clamp, smoothstep } from '../../numbers.js';

/** @param {number} value */
export function clamp01(value) {
  return clamp(value, 0, 1);
}

/** Smoothstep from 0 to 1. @param {number} fraction */
export function ease(fraction) {
  return smoothstep(0, 1, fraction);
}

/**
 * Writes the eased values at `time` to `out`.
 * @param {number[][]} keys Each is a time and then its values, in order of time.
 * @param {number} time @param {Float64Array} out
 */
export function sampleKeyframes(keys, time, out) {
  let next = 1;
  while (next < keys.length - 1 && keys[next][0] < time) next++;
  const from = keys[next - 1];
  const to = keys[next];
  const fraction = smoothstep(from[0], to[0], time);
  for (let i = 1; i < from.length; i++) out[i - 1] = from[i] + (to[i] - from[i]) * fraction;
  return out;
}
