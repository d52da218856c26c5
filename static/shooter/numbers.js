// Small numeric helpers.
/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return value < low ? low : value > high ? high : value;
}

/** Eases from 0 at `from` to 1 at `to`. @param {number} from @param {number} to @param {number} value */
export function smoothstep(from, to, value) {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** A repeatable pseudo-random number in [0, 1), from two integers. @param {number} a @param {number} b */
export function hash01(a, b) {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return (bits >>> 8) / 0x1000000;
}

/** @template T @param {readonly T[]} choices @param {number} fraction */
export function pick(choices, fraction) {
  return choices[Math.floor(fraction * choices.length)];
}
