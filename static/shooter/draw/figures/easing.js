/** @param {number} value */
export function clamp01(value) {
  return Math.min(1, Math.max(0, value));
}

/** From 0 to 1, starting and ending at rest. @param {number} share */
export function ease(share) {
  const t = clamp01(share);
  return t * t * (3 - 2 * t);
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
  const share = ease((time - from[0]) / (to[0] - from[0]));
  for (let i = 1; i < from.length; i++) out[i - 1] = from[i] + (to[i] - from[i]) * share;
  return out;
}
