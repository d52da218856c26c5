// The perspective projection between the world and the canvas's CSS pixels, for one camera pose.
import { add, cross, dot, lerp, scale, smoothstep, subtract, normalize } from './maths.js';
/** @import { Vector } from './maths.js' */

/** Looking at (x, z) from a distance, with north at the top when yaw is 0. */
/** @typedef {{ x: number, z: number, distance: number, yaw: number }} CameraPose */

/** About the height of grass. */
export const LOOK_HEIGHT = 0.5;
/** The focal length, in multiples of the canvas's shorter side. It is long, so the map looks like a miniature. */
const FOCAL = 2.2;

export class Projection {
  /** @param {CameraPose} pose @param {number} width @param {number} height */
  constructor({ x, z, distance, yaw }, width, height) {
    // Close up it looks across the ground, and from afar down on it: more steeply on a tall screen, which has the room.
    const pitch = lerp(0.72, 0.88 + 0.2 * smoothstep(height / width, 0.9, 1.5), smoothstep(distance, 7, 34));
    this.width = width;
    this.height = height;
    this.distance = distance;
    this.focal = FOCAL * Math.min(width, height);
    this.forward = [Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
    this.right = [Math.cos(yaw), 0, Math.sin(yaw)];
    this.up = cross(this.right, this.forward);
    this.target = [x, LOOK_HEIGHT, z];
    this.eye = add(this.target, this.forward, -distance);
  }

  /** `size` is the pixels to a unit there, and negative behind the camera. @param {Vector} point */
  project(point) {
    const offset = subtract(point, this.eye);
    const size = this.focal / dot(offset, this.forward);
    return {
      x: this.width / 2 + dot(offset, this.right) * size,
      y: this.height / 2 - dot(offset, this.up) * size,
      size,
    };
  }

  /** The direction from the eye through a pixel. @param {number} x @param {number} y */
  ray(x, y) {
    return normalize(
      add(add(scale(this.forward, this.focal), this.right, x - this.width / 2), this.up, this.height / 2 - y),
    );
  }

  /** Where a pixel falls on level ground. @param {number} x @param {number} y */
  ground(x, y) {
    const ray = this.ray(x, y);
    return add(this.eye, ray, (LOOK_HEIGHT - this.eye[1]) / Math.min(ray[1], -0.1));
  }

  /** From the world to clip space. */
  matrix() {
    const [near, far] = [this.distance / 8, this.distance * 8];
    const depth = (far + near) / (far - near);
    return columnMajor([
      axisRow(this.right, this.eye, (2 * this.focal) / this.width),
      axisRow(this.up, this.eye, (2 * this.focal) / this.height),
      axisRow(this.forward, this.eye, depth, -near * (depth + 1)),
      axisRow(this.forward, this.eye, 1),
    ]);
  }
}

/** The row of a matrix that measures along an axis. @param {Vector} axis @param {Vector} origin @param {number} times */
export function axisRow(axis, origin, times, plus = 0) {
  return [...scale(axis, times), plus - dot(axis, origin) * times];
}

/** @param {number[][]} rows */
export function columnMajor(rows) {
  return rows.flatMap((_, column) => rows.map((row) => row[column]));
}
