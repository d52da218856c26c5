/**
 * A copy with twice the length.
 * @template {Int32Array | Float32Array | Float64Array} T @param {T} array @returns {T}
 */
export function doubled(array) {
  const larger = new /** @type {new (length: number) => T} */ (array.constructor)(2 * array.length);
  larger.set(array);
  return larger;
}
