// Hex geometry. Hexes are flat-topped with a radius of 1; x runs east, z south, and odd columns sit half a hex south.
import { lerp } from './maths.js';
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

/** A quadratic Bézier curve: x and z of its start, its control point and its end. @typedef {number[]} Curve */

/** The curve across a hex, between the edges that it shares with two others. @param {Hex[]} hexes @returns {Curve} */
export function curveAcross(...hexes) {
  const [[fromX, fromZ], [x, z], [toX, toZ]] = hexes.map(centre);
  const [start, end] = [
    [(fromX + x) / 2, (fromZ + z) / 2],
    [(toX + x) / 2, (toZ + z) / 2],
  ];
  const isHalf = sameHex(hexes[0], hexes[1]) || sameHex(hexes[1], hexes[2]);
  return [...start, ...(isHalf ? [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2] : [x, z]), ...end];
}

/** A smooth line from the centre of a path's first hex to that of its last, a curve a hex. @param {Hex[]} path */
export function curvesAlong(path) {
  return path.map((hex, step) => curveAcross(path[step - 1] ?? hex, hex, path[step + 1] ?? hex));
}

/** The point and heading at a fraction of a curve. @param {Curve} curveAcross @param {number} fraction From 0 to 1. */
export function pointOnCurve([fromX, fromZ, viaX, viaZ, toX, toZ], fraction) {
  const [earlyX, earlyZ] = [lerp(fromX, viaX, fraction), lerp(fromZ, viaZ, fraction)];
  const [lateX, lateZ] = [lerp(viaX, toX, fraction), lerp(viaZ, toZ, fraction)];
  return {
    x: lerp(earlyX, lateX, fraction),
    z: lerp(earlyZ, lateZ, fraction),
    yaw: Math.atan2(lateZ - earlyZ, lateX - earlyX),
  };
}

/**
 * A height as players see it. Rounding up makes each tenth one rocket from flooding.
 * @param {number} hundredths
 */
export const formatHeight = (hundredths) => (Math.ceil(hundredths / 10) / 10).toFixed(1);

/** A number for sets and maps, also just off the board. @param {Hex} hex */
export const hexKey = ([column, row]) => row * 256 + column;

/**
 * A hex cut into 6 × detail² triangles, anticlockwise from above. A corner is [i, j] on the lattice whose steps are
 * 1 / detail long, i to the east and j a sixth of a turn south of that.
 * @param {number} detail
 */
export function hexTriangles(detail) {
  /** @type {number[][]} */
  const corners = [];
  /** @param {number[][]} triangle */
  const keepIfInside = (...triangle) => {
    if (triangle.flatMap(([i, j]) => [i, j, i + j]).every((steps) => Math.abs(steps) <= detail)) {
      corners.push(...triangle);
    }
  };
  for (let j = -detail; j < detail; j++) {
    for (let i = -detail; i < detail; i++) {
      keepIfInside([i, j], [i, j + 1], [i + 1, j]);
      keepIfInside([i + 1, j], [i, j + 1], [i + 1, j + 1]);
    }
  }
  return corners;
}
