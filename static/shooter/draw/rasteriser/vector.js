// 3D vector maths for building models. It allocates, so per-frame code does not use it.

/** @typedef {number[]} Vector */

/** `a + b * times`. @param {Vector} a @param {Vector} b */
export function add(a, b, times = 1) {
  return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
}

/** @param {Vector} a @param {Vector} b */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @param {Vector} a @param {Vector} b */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @param {Vector} a */
export function unit(a) {
  return add([0, 0, 0], a, 1 / (Math.sqrt(dot(a, a)) || 1));
}

/** @param {Vector} from @param {Vector} to */
export function direction(from, to) {
  return unit(add(to, from, -1));
}

/** @param {Vector} a @param {Vector} b @param {number} weight */
export function between(a, b, weight) {
  return a.map((value, axis) => value + (b[axis] - value) * weight);
}
