import { clamp, ramp } from '../../numbers.js';

/** @param {number} value */
export function clamp01(value) {
  return clamp(value, 0, 1);
}

/** From 0 to 1, starting and ending at rest. @param {number} share */
export function ease(share) {
  return ramp(0, 1, share);
}

/**
 * Eases through key frames.
 * @param {number[][]} keys Each is a time and then its values, in order of time.
 * @param {number} time @param {Float64Array} out
 */
export function sample(keys, time, out) {
  let next = 1;
  while (next < keys.length - 1 && keys[next][0] < time) next++;
  const from = keys[next - 1];
  const to = keys[next];
  const share = ramp(from[0], to[0], time);
  for (let i = 1; i < from.length; i++) out[i - 1] = from[i] + (to[i] - from[i]) * share;
  return out;
}
