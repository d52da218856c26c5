// Soft effects that go with meshes: blob shadows and glows. Also a visibility test for culling.
import { NEAR } from '../camera.js';
import { findHiddenRows, highestRow, lowestRow } from '../screen-bounds.js';
import { blend, toPixel } from './material.js';

/** @typedef {import('../surface.js').Surface} Surface */

const SHADOW = toPixel(0x1a1830);
/** A shadow falls on floor that is within this height of its middle. */
const SHADOW_RISE = 12;

/**
 * Darkens an oval of the floor. It follows stairs, and stops at a ledge.
 * @param {Surface} surface @param {import('../surface.js').Camera} camera
 * @param {import('./transform.js').Transform} place Its middle, on the floor.
 * @param {number} length Its radius along x. @param {number} breadth Along y. @param {number} strength
 */
export function drawBlobShadow(surface, camera, { matrix }, length, breadth, strength) {
  const { pixels, width, height, scissor, floorRuns } = surface;
  const { first: firstRuns, next, starts, ends, distances, heights } = floorRuns;
  const z = camera.height + matrix[11];
  const deep = Math.sqrt((matrix[0] * length) ** 2 + (matrix[3] * breadth) ** 2);
  if (matrix[9] + deep < NEAR) return;
  const bottom = lowestRow(camera, matrix[9], deep, z - SHADOW_RISE, height);
  // The squared distance from the centre is a quadratic in the sideways offset, with these coefficients.
  const curve = (matrix[1] / length) ** 2 + (matrix[4] / breadth) ** 2;
  const skew = (matrix[0] * matrix[1]) / length ** 2 + (matrix[3] * matrix[4]) / breadth ** 2;
  const maxOpacity = (strength * 256) | 0;
  for (let y = highestRow(camera, matrix[9], deep, z + SHADOW_RISE, height); y < bottom; y++) {
    for (let run = firstRuns[y]; run >= 0; run = next[run]) {
      const distance = distances[run];
      const inside = 1 - ((distance - matrix[9]) / deep) ** 2;
      if (inside <= 0 || Math.abs(heights[run] - z) > SHADOW_RISE) continue;
      const scale = camera.focal / distance;
      const middle = width / 2 + (matrix[10] - ((distance - matrix[9]) * skew) / curve) * scale - 0.5;
      const half = Math.sqrt(inside / curve) * scale;
      const first = Math.max(starts[run], Math.ceil(middle - half)) | 0;
      const end = (y * width + Math.min(ends[run], middle + half + 1, scissor.right)) | 0;
      if (end <= y * width + scissor.left) continue;
      const peak = 1.5 * 256 * inside;
      const falloff = peak / (half * half);
      // Forward differencing, in 4,096ths. Pixels are drawn in pairs, as the floor's are.
      let dark = ((peak - (first + 0.5 - middle) ** 2 * falloff) * 4096) | 0;
      let change = (-4 * (first + 1.5 - middle) * falloff * 4096) | 0;
      const bend = (8 * falloff * 4096) | 0;
      for (let at = (y * width + first) | 0; at < end; at = (at + 2) | 0) {
        const level = Math.max(0, Math.min(256, dark >> 12));
        const shaded = blend(pixels[at], SHADOW, Math.imul(Math.imul(level, level), maxOpacity) >> 16);
        pixels[at] = pixels[Math.min(at + 1, end - 1)] = shaded;
        dark = (dark + change) | 0;
        change = (change - bend) | 0;
      }
    }
  }
}

/**
 * Draws a round glow at a point.
 * @param {Surface} surface @param {import('./mesh-renderer.js').Projection} projection
 * @param {import('./transform.js').Transform} place @param {number} radius In view-space units.
 * @param {number} material @param {number} strength
 */
export function drawGlow(surface, projection, { matrix }, radius, material, strength, hiddenByWalls = true) {
  if (matrix[9] < NEAR || strength <= 0) return;
  const { pixels, width, height, scissor } = surface;
  const scale = projection.focal / matrix[9];
  const column = width / 2 + matrix[10] * scale - 0.5;
  const row = projection.horizon - matrix[11] * scale - 0.5;
  const reach = Math.min(height / 4, radius * scale);
  const falloff = 1 / (reach * reach);
  const pixel = toPixel(material);
  const left = Math.max(scissor.left, Math.ceil(column - reach)) | 0;
  const right = Math.min(scissor.right, column + reach);
  if (left >= right) return;
  const hiddenRows = findHiddenRows(surface, left, right, hiddenByWalls ? matrix[9] : 0);
  const bottom = Math.min(height, row + reach);
  for (let y = Math.max(0, Math.ceil(row - reach)) | 0; y < bottom; y++) {
    const inside = 1 - (y - row) ** 2 * falloff;
    const half = Math.sqrt(inside) * reach;
    const end = Math.min(right, column + half);
    for (let x = Math.max(left, Math.ceil(column - half)) | 0; x < end; x++) {
      if (y >= hiddenRows[x]) continue;
      const bright = inside - (x - column) * (x - column) * falloff;
      pixels[y * width + x] = blend(pixels[y * width + x], pixel, (bright * bright * bright * strength * 256) | 0);
    }
  }
}

/**
 * Whether any of an upright cylinder, as tall as it is wide, is on the screen and in front of the map.
 * @param {Surface} surface @param {import('./mesh-renderer.js').Projection} projection
 * @param {import('./transform.js').Transform} place Its foot. @param {number} radius
 */
export function isOnScreen(surface, projection, { matrix }, radius, hiddenByWalls = true) {
  if (matrix[9] + radius < NEAR) return false;
  const { width } = surface;
  const near = projection.focal / Math.max(NEAR, matrix[9] - radius);
  const far = projection.focal / (matrix[9] + radius);
  const left = width / 2 + Math.min((matrix[10] - radius) * near, (matrix[10] - radius) * far);
  const right = Math.min(width, width / 2 + Math.max((matrix[10] + radius) * near, (matrix[10] + radius) * far));
  const up = matrix[11] + 2 * radius;
  const top = Math.max(0, projection.horizon - Math.max(up * near, up * far));
  for (let x = Math.max(0, Math.floor(left)); x < right; x++)
    if (top < (hiddenByWalls ? surface.firstHiddenRow(x, matrix[9] - radius) : surface.height)) return true;
  return false;
}
