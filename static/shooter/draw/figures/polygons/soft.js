// What has no edges: the shadow under a figure, and the glow round a light.
import { NEAR } from '../../camera.js';
import { blend, toPixel } from './paint.js';

/** @typedef {import('../../surface.js').Surface} Surface */

const SHADOW = toPixel(0x1a1830);

/**
 * Darkens an oval of the floor.
 * @param {Surface} surface @param {import('../../surface.js').Camera} camera
 * @param {import('./transform.js').Transform} place Its middle, on the floor.
 * @param {number} length Its radius along x. @param {number} breadth Along y. @param {number} strength
 */
export function shadow({ words, width, height, depth }, camera, { m }, length, breadth, strength) {
  const drop = camera.focal * camera.height;
  const deep = Math.sqrt((m[0] * length) ** 2 + (m[3] * breadth) ** 2);
  if (m[9] + deep < NEAR) return;
  const top = Math.max(0, Math.ceil(camera.horizon + drop / (m[9] + deep) - 0.5));
  const bottom = Math.min(height, camera.horizon + drop / Math.max(NEAR, m[9] - deep) - 0.5);
  // How far from the middle a point is, squared, as a quadratic in how far to the right it is.
  const curve = (m[1] / length) ** 2 + (m[4] / breadth) ** 2;
  const skew = (m[0] * m[1]) / length ** 2 + (m[3] * m[4]) / breadth ** 2;
  const most = (strength * 256) | 0;
  for (let y = top | 0; y < bottom; y++) {
    const distance = drop / (y + 0.5 - camera.horizon);
    const inside = 1 - ((distance - m[9]) / deep) ** 2;
    const scale = camera.focal / distance;
    const middle = width / 2 + (m[10] - ((distance - m[9]) * skew) / curve) * scale - 0.5;
    const half = Math.sqrt(inside / curve) * scale;
    const end = Math.min(width, middle + half + 1) | 0;
    const peak = 1.5 * 256 * inside;
    const falloff = peak / (half * half);
    const first = Math.max(0, Math.ceil(middle - half)) | 0;
    // The quadratic is stepped by its differences, in 4,096ths. Pixels go in pairs, as the floor's do.
    let dark = ((peak - (first + 0.5 - middle) ** 2 * falloff) * 4096) | 0;
    let change = (-4 * (first + 1.5 - middle) * falloff * 4096) | 0;
    const bend = (8 * falloff * 4096) | 0;
    for (let x = first, at = (y * width + x) | 0; x + 1 < end; x = (x + 2) | 0, at = (at + 2) | 0) {
      const level = Math.min(256, dark >> 12);
      const shaded = blend(words[at], SHADOW, Math.imul(Math.imul(level, level), most) >> 16);
      if (depth[x] >= distance && depth[x + 1] >= distance) words[at] = words[(at + 1) | 0] = shaded;
      dark = (dark + change) | 0;
      change = (change - bend) | 0;
    }
  }
}

/**
 * A halo round a point.
 * @param {Surface} surface @param {import('./painter.js').Lens} lens
 * @param {import('./transform.js').Transform} place @param {number} radius In the eye's units.
 * @param {number} paint @param {number} strength
 */
export function halo({ words, width, height, depth }, lens, { m }, radius, paint, strength, walled = true) {
  if (m[9] < NEAR || strength <= 0) return;
  const scale = lens.focal / m[9];
  const column = width / 2 + m[10] * scale - 0.5;
  const row = lens.horizon - m[11] * scale - 0.5;
  const reach = Math.min(height / 4, radius * scale);
  const falloff = 1 / (reach * reach);
  const pixel = toPixel(paint);
  const hiddenBefore = walled ? m[9] : 0;
  const bottom = Math.min(height, row + reach);
  for (let y = Math.max(0, Math.ceil(row - reach)) | 0; y < bottom; y++) {
    const inside = 1 - (y - row) ** 2 * falloff;
    const half = Math.sqrt(inside) * reach;
    const end = Math.min(width, column + half);
    for (let x = Math.max(0, Math.ceil(column - half)) | 0; x < end; x++) {
      if (depth[x] < hiddenBefore) continue;
      const bright = inside - (x - column) * (x - column) * falloff;
      words[y * width + x] = blend(words[y * width + x], pixel, (bright * bright * bright * strength * 256) | 0);
    }
  }
}

/**
 * Whether any of an upright cylinder is on the screen and in front of the walls.
 * @param {Surface} surface @param {import('./painter.js').Lens} lens
 * @param {import('./transform.js').Transform} place @param {number} radius
 */
export function inSight({ width, depth }, lens, { m }, radius, walled = true) {
  if (m[9] + radius < NEAR) return false;
  const near = lens.focal / Math.max(NEAR, m[9] - radius);
  const far = lens.focal / (m[9] + radius);
  const left = width / 2 + Math.min((m[10] - radius) * near, (m[10] - radius) * far);
  const right = Math.min(width, width / 2 + Math.max((m[10] + radius) * near, (m[10] + radius) * far));
  for (let x = Math.max(0, Math.floor(left)); x < right; x++) if (!walled || depth[x] > m[9] - radius) return true;
  return false;
}
