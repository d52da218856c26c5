// Where hexes lie. They are flat-topped with a radius of 1; x runs east, z south, and odd columns sit half a hex south.
/** @import { Hex } from './board.js' */

export const COLUMN_STEP = 1.5;
export const ROW_STEP = Math.sqrt(3);

/** @param {Hex} hex @returns {[number, number]} x and z. */
export function centre([column, row]) {
  return [column * COLUMN_STEP, (row + (column & 1) / 2) * ROW_STEP];
}

/** The hex whose centre is nearest, on the map or off it. @param {number} x @param {number} z @returns {Hex} */
export function hexAt(x, z) {
  const west = Math.floor(x / COLUMN_STEP);
  const westRow = Math.round(z / ROW_STEP - (west & 1) / 2);
  const eastRow = Math.round(z / ROW_STEP - (~west & 1) / 2);
  const toWest = (x - west * COLUMN_STEP) ** 2 + (z - (westRow + (west & 1) / 2) * ROW_STEP) ** 2;
  const toEast = (x - (west + 1) * COLUMN_STEP) ** 2 + (z - (eastRow + (~west & 1) / 2) * ROW_STEP) ** 2;
  // Adding zero turns a negative zero into a plain one.
  return toWest <= toEast ? [west + 0, westRow + 0] : [west + 1, eastRow + 0];
}

/** NW, N, NE, SE, S, SW. @param {Hex} hex @returns {Hex[]} */
export function neighbours([column, row]) {
  const upper = row - 1 + (column & 1);
  return [
    [column - 1, upper],
    [column, row - 1],
    [column + 1, upper],
    [column + 1, upper + 1],
    [column, row + 1],
    [column - 1, upper + 1],
  ];
}

/** @param {Hex | null | undefined} a @param {Hex | null | undefined} b */
export function sameHex(a, b) {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}
