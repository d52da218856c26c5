// Picking: finds the hex under a pixel by ray marching.
import { centre, hexAt, neighbours } from './hexes.js';
import { add, dot, length, subtract } from './maths.js';
/** @import { Hex } from './board.js' */
/** @import { Terrain } from './terrain.js' */
/** @import { Projection } from './projection.js' */
/** @import { Vector } from './maths.js' */

const ABOVE_EVERY_PEAK = 4;
const STRIDE = 0.03;
const BODY_RADIUS = 0.4;
/** A ray this near to a hex's centre picks it even through a mountain, so that every hex can be picked. */
const CENTRE_RADIUS = 0.28;

/**
 * Follows the pixel's ray down to the first body, ground or water.
 * @param {Projection} projection @param {Terrain} terrain @param {Vector[]} bodies @param {number} x @param {number} y
 * @returns {Hex | null}
 */
export function pick(projection, terrain, bodies, x, y) {
  const ray = projection.ray(x, y);
  if (ray[1] > -0.05) return null;
  /** How far the ray passes from a point. @param {Vector} point */
  const miss = (point) => {
    const offset = subtract(point, projection.eye);
    return length(add(offset, ray, -dot(offset, ray)));
  };
  /** @param {Hex} struck */
  const aimedAt = (struck) => {
    const around = [struck, ...neighbours(struck)].filter((hex) => terrain.contains(hex));
    const misses = around.map((hex) => miss(terrain.surface(...centre(hex))));
    return around[misses.indexOf(Math.min(CENTRE_RADIUS, ...misses))] ?? struck;
  };

  const crossed = bodies.filter((body) => miss(body) < BODY_RADIUS);
  let point = add(projection.eye, ray, Math.max(0, (ABOVE_EVERY_PEAK - projection.eye[1]) / ray[1]));
  for (; point[1] > -STRIDE; point = add(point, ray, STRIDE)) {
    const body = crossed.find((body) => length(subtract(body, point)) < BODY_RADIUS);
    if (body) return hexAt(body[0], body[2]);
    const hex = hexAt(point[0], point[2]);
    // The ground is taken to be a little thicker, or a stride could step over a summit.
    if (terrain.contains(hex) && point[1] <= terrain.surface(point[0], point[2], 2 * STRIDE)[1]) return aimedAt(hex);
  }
  return null;
}
