// Which hex a pixel shows.
import { hexAt } from './hexes.js';
import { add, dot, length, subtract } from './maths.js';
/** @import { Hex } from './board.js' */
/** @import { Land } from './land.js' */
/** @import { Lens } from './lens.js' */
/** @import { Vector } from './maths.js' */

const ABOVE_EVERY_PEAK = 4;
const STRIDE = 0.03;
const BODY_RADIUS = 0.4;

/**
 * Follows the pixel's ray down to the first body, ground or water.
 * @param {Lens} lens @param {Land} land @param {Vector[]} bodies @param {number} x @param {number} y
 * @returns {Hex | null}
 */
export function pick(lens, land, bodies, x, y) {
  const ray = lens.ray(x, y);
  if (ray[1] > -0.05) return null;
  const struck = bodies.filter((body) => {
    const offset = subtract(body, lens.eye);
    return length(add(offset, ray, -dot(offset, ray))) < BODY_RADIUS;
  });
  let point = add(lens.eye, ray, Math.max(0, (ABOVE_EVERY_PEAK - lens.eye[1]) / ray[1]));
  for (; point[1] > -STRIDE; point = add(point, ray, STRIDE)) {
    const body = struck.find((body) => length(subtract(body, point)) < BODY_RADIUS);
    if (body) return hexAt(body[0], body[2]);
    const hex = hexAt(point[0], point[2]);
    if (land.contains(hex) && point[1] <= land.surface(point[0], point[2])[1]) return hex;
  }
  return null;
}
