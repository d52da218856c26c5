// Soft effects that go with meshes: blob shadows and glows. Also a visibility test for culling.
import { NEAR } from '../camera.js';
import { blend, toPixel } from './material.js';

/** @typedef {import('../surface.js').Surface} Surface */

const SHADOW = toPixel(0x1a1830);

/**
 * Darkens an oval of the floor.
 * @param {Surface} surface @param {import('../surface.js').Camera} camera
 * @param {import('./transform.js').Transform} place Its middle, on the floor.
 * @param {number} length Its radius along x. @param {number} breadth Along y. @param {number} strength
 */
export function drawBlobShadow({ pixels, width, height, depth }, camera, { matrix }, length, breadth, strength) {
  const drop = camera.focal * camera.height;
  const deep = Math.sqrt((matrix[0] * length) ** 2 + (matrix[3] * breadth) ** 2);
  if (matrix[9] + deep < NEAR) return;
  const top = Math.max(0, Math.ceil(camera.horizon + drop / (matrix[9] + deep) - 0.5));
  const bottom = Math.min(height, camera.horizon + drop / Math.max(NEAR, matrix[9] - deep) - 0.5);
  // The squared distance from the centre is a quadratic in the sideways offset, with these coefficients.
  const curve = (matrix[1] / length) ** 2 + (matrix[4] / breadth) ** 2;
  const skew = (matrix[0] * matrix[1]) / length ** 2 + (matrix[3] * matrix[4]) / breadth ** 2;
  const maxOpacity = (strength * 256) | 0;
  for (let y = top | 0; y < bottom; y++) {
    const distance = drop / (y + 0.5 - camera.horizon);
    const inside = 1 - ((distance - matrix[9]) / deep) ** 2;
    const scale = camera.focal / distance;
    const middle = width / 2 + (matrix[10] - ((distance - matrix[9]) * skew) / curve) * scale - 0.5;
    const half = Math.sqrt(inside / curve) * scale;
    const end = Math.min(width, middle + half + 1) | 0;
    const peak = 1.5 * 256 * inside;
    const falloff = peak / (half * half);
    const first = Math.max(0, Math.ceil(middle - half)) | 0;
    // Forward differencing, in 4,096ths. Pixels are drawn in pairs, as the floor's are.
    let dark = ((peak - (first + 0.5 - middle) ** 2 * falloff) * 4096) | 0;
    let change = (-4 * (first + 1.5 - middle) * falloff * 4096) | 0;
    const bend = (8 * falloff * 4096) | 0;
    for (let x = first, at = (y * width + x) | 0; x + 1 < end; x = (x + 2) | 0, at = (at + 2) | 0) {
      const level = Math.min(256, dark >> 12);
      const shaded = blend(pixels[at], SHADOW, Math.imul(Math.imul(level, level), maxOpacity) >> 16);
      if (depth[x] >= distance && depth[x + 1] >= distance) pixels[at] = pixels[(at + 1) | 0] = shaded;
      dark = (dark + change) | 0;
      change = (change - bend) | 0;
    }
  }
}

/**
 * Draws a round glow at a point.
 * @param {Surface} surface @param {import('./mesh-renderer.js').Projection} projection
 * @param {import('./transform.js').Transform} place @param {number} radius In view-space units.
 * @param {number} material @param {number} strength
 */
export function drawGlow(
  { pixels, width, height, depth },
  projection,
  { matrix },
  radius,
  material,
  strength,
  hiddenByWalls = true,
) {
  if (matrix[9] < NEAR || strength <= 0) return;
  const scale = projection.focal / matrix[9];
  const column = width / 2 + matrix[10] * scale - 0.5;
  const row = projection.horizon - matrix[11] * scale - 0.5;
  const reach = Math.min(height / 4, radius * scale);
  const falloff = 1 / (reach * reach);
  const pixel = toPixel(material);
  const hiddenBefore = hiddenByWalls ? matrix[9] : 0;
  const bottom = Math.min(height, row + reach);
  for (let y = Math.max(0, Math.ceil(row - reach)) | 0; y < bottom; y++) {
    const inside = 1 - (y - row) ** 2 * falloff;
    const half = Math.sqrt(inside) * reach;
    const end = Math.min(width, column + half);
    for (let x = Math.max(0, Math.ceil(column - half)) | 0; x < end; x++) {
      if (depth[x] < hiddenBefore) continue;
      const bright = inside - (x - column) * (x - column) * falloff;
      pixels[y * width + x] = blend(pixels[y * width + x], pixel, (bright * bright * bright * strength * 256) | 0);
    }
  }
}

/**
 * Whether any of an upright cylinder is on the screen and in front of the walls.
 * @param {Surface} surface @param {import('./mesh-renderer.js').Projection} projection
 * @param {import('./transform.js').Transform} place @param {number} radius
 */
export function isOnScreen({ width, depth }, projection, { matrix }, radius, hiddenByWalls = true) {
  if (matrix[9] + radius < NEAR) return false;
  const near = projection.focal / Math.max(NEAR, matrix[9] - radius);
  const far = projection.focal / (matrix[9] + radius);
  const left = width / 2 + Math.min((matrix[10] - radius) * near, (matrix[10] - radius) * far);
  const right = Math.min(width, width / 2 + Math.max((matrix[10] + radius) * near, (matrix[10] + radius) * far));
  for (let x = Math.max(0, Math.floor(left)); x < right; x++)
    if (!hiddenByWalls || depth[x] > matrix[9] - radius) return true;
  return false;
}
