// Which part of the screen a shape can cover, and from which row the map hides it.
import { clamp } from '../numbers.js';
import { NEAR, rowOf } from './camera.js';
/** @import { Camera, Surface } from './surface.js' */

/**
 * The first row that shows anything up to height `z` and within `radius` of `distance`.
 * @param {Camera} camera @param {number} distance @param {number} radius @param {number} z @param {number} rows The screen's.
 */
export function highestRow(camera, distance, radius, z, rows) {
  const edge = Math.max(NEAR, z > camera.height ? distance - radius : distance + radius);
  return clamp(rowOf(camera, edge, z), 0, rows) | 0;
}

/**
 * The row after the last that shows anything down to height `z` and within `radius` of `distance`.
 * @param {Camera} camera @param {number} distance @param {number} radius @param {number} z @param {number} rows The screen's.
 */
export function lowestRow(camera, distance, radius, z, rows) {
  const edge = Math.max(NEAR, z > camera.height ? distance + radius : distance - radius);
  return clamp(rowOf(camera, edge, z) + 1, 0, rows) | 0;
}

let hiddenRows = new Int32Array(0);

/**
 * For each column from `left` to `right`, the first row in which the map hides a billboard. The next call reuses the
 * array.
 * @param {Surface} surface @param {number} left @param {number} right
 * @param {number} distance 0 for a billboard that nothing hides.
 */
export function findHiddenRows(surface, left, right, distance) {
  if (hiddenRows.length < surface.width) hiddenRows = new Int32Array(surface.width);
  for (let x = left; x < right; x++)
    hiddenRows[x] = distance > 0 ? surface.firstHiddenRow(x, distance) : surface.height;
  return hiddenRows;
}

/**
 * Where to begin a row that is drawn in groups of pixels from `start`: at the last group that is not past `left`.
 * @param {number} start @param {number} left @param {number} groupSize
 */
export function skipGroups(start, left, groupSize) {
  return start >= left ? start : left - ((left - start) % groupSize);
}
