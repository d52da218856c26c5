// Translucent walls of light, straight or cylindrical, drawn a column at a time.
import { NEAR, ahead, aside, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { FALLOFF_STEPS } from './falloff.js';
/** @import { EffectRenderer } from './effect-renderer.js' */

/** @typedef {{fromX: number, fromY: number, x: number, y: number}} Segment */
/** @typedef {Segment & {fromZ: number, z: number}} GroundSegment With the height of the ground at each end. */

/** Projects a line segment on the floor onto screen columns. */
export class SegmentProjection {
  /** The columns that it covers. The end is exclusive. */
  first = 0;
  end = 0;
  /** Set by `project`: the depth, and the position along the segment from 0 to 1. */
  distance = 0.5;
  fraction = 0.5;
  /** The height of the column's foot. */
  z = 0.5;
  #ahead = 0.5;
  #right = 0.5;
  #runAhead = 0.5;
  #runRight = 0.5;

  /** @param {EffectRenderer} effects @param {Segment} segment */
  begin({ camera, frameBuffer: { width, scissor } }, { fromX, fromY, x, y }) {
    const from = (this.#ahead = ahead(camera, fromX, fromY));
    const right = (this.#right = aside(camera, fromX, fromY));
    const run = (this.#runAhead = ahead(camera, x, y) - from);
    const runRight = (this.#runRight = aside(camera, x, y) - right);
    this.first = this.end = 0;
    if (from < NEAR && from + run < NEAR) return;
    const start = from < NEAR ? (NEAR - from) / run : 0;
    const end = from + run < NEAR ? (NEAR - from) / run : 1;
    const a = (camera.focal * (right + runRight * start)) / (from + run * start);
    const b = (camera.focal * (right + runRight * end)) / (from + run * end);
    this.first = clamp(width / 2 + Math.min(a, b) + 0.5, scissor.left, scissor.right) | 0;
    this.end = clamp(width / 2 + Math.max(a, b) + 0.5, scissor.left, scissor.right) | 0;
  }

  /** @param {EffectRenderer} effects @param {number} column */
  project({ camera, frameBuffer }, column) {
    const rayOffset = (column + 0.5 - frameBuffer.width / 2) / camera.focal;
    this.fraction = (this.#ahead * rayOffset - this.#right) / (this.#runRight - this.#runAhead * rayOffset);
    this.distance = this.#ahead + this.#runAhead * this.fraction;
  }
}

const projection = new SegmentProjection();

/**
 * @param {EffectRenderer} effects @param {GroundSegment} segment @param {Uint8Array} falloff @param {number} height
 */
export function drawLightWall(effects, segment, falloff, height) {
  projection.begin(effects, segment);
  for (let column = projection.first; column < projection.end; column++) {
    projection.project(effects, column);
    projection.z = segment.fromZ + (segment.z - segment.fromZ) * projection.fraction;
    drawColumn(effects, column, falloff, height);
  }
}

/**
 * Draws a cylinder round the current position. It stands on the ground, as far as that is within `rise` of the position.
 * @param {EffectRenderer} effects @param {number} radius @param {Uint8Array} falloff @param {number} height whole units
 */
export function drawLightCylinder(effects, radius, falloff, height, rise = Infinity) {
  const { frameBuffer, camera, distance, right, terrain } = effects;
  for (let column = frameBuffer.scissor.left; column < frameBuffer.scissor.right; column++) {
    const rayOffset = (column + 0.5 - frameBuffer.width / 2) / camera.focal;
    const stretch = 1 + rayOffset * rayOffset;
    const middle = (distance + right * rayOffset) / stretch;
    const square = (radius * radius - (right - distance * rayOffset) ** 2 / stretch) / stretch;
    if (square <= 0) continue;
    for (let side = 1; side >= -1; side -= 2) {
      const depth = (projection.distance = middle + side * Math.sqrt(square));
      const ground = terrain.heightAt(
        camera.x + (camera.cos - camera.sin * rayOffset) * depth,
        camera.y + (camera.sin + camera.cos * rayOffset) * depth,
      );
      projection.z = Math.abs(ground - effects.z) < rise ? ground : effects.z;
      drawColumn(effects, column, falloff, height);
    }
  }
}

/**
 * Draws one column, which stands where `projection` says.
 * @param {EffectRenderer} effects @param {number} column @param {Uint8Array} falloff @param {number} height
 */
function drawColumn(effects, column, falloff, height) {
  const { frameBuffer, camera, colour } = effects;
  const { distance, z } = projection;
  if (distance < NEAR) return;
  const { pixels, width } = frameBuffer;
  const opacity = effects.opacityAt(distance);
  const top = rowOf(camera, distance, z + height);
  const foot = rowOf(camera, distance, z);
  const first = Math.max(0, top + 0.5) | 0;
  const end =
    Math.min(foot + 0.5, effects.ignoresWalls ? frameBuffer.height : frameBuffer.firstHiddenRow(column, distance)) | 0;
  const step = (((FALLOFF_STEPS - 1) << 16) / (foot - top)) | 0;
  let up = ((foot - first - 0.5) * step) | 0;
  for (let at = first * width + column; at < end * width; at += width, up -= step) {
    pixels[at] = mix(pixels[at], colour, (falloff[up >> 16] * opacity) >> 8) | OPAQUE;
  }
}
