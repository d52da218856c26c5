// The orbit camera. Each command moves its goal, and `update` eases it towards that.
import { Projection } from './projection.js';
import { lerpVectors, clamp, lerp, angleBetween } from './maths.js';
/** @import { Insets } from './board.js' */
/** @import { CameraPose } from './projection.js' */
/** @import { Vector } from './maths.js' */

export const MIN_DISTANCE = 7;
/** How far out the camera may go, in multiples of the distance that shows the whole map. */
const MAX_ZOOM_OUT = 1.3;
const FIT_ITERATIONS = 24;
const TRAY_RIM = 0.4;
const SMOOTHING_SECONDS = 0.11;
/**
 * The yaws at which a map may be framed. One with a higher allowance is chosen even if the map is that much smaller.
 */
const FRAMINGS = [
  { yaw: 0, tolerance: 1 },
  { yaw: -0.2, tolerance: 1.1 },
  { yaw: -1.1, tolerance: 1.06 },
];

export class Camera {
  /** @type {CameraPose} */
  pose = { x: 0, z: 0, distance: 30, yaw: 0 };
  goal = { ...this.pose };
  /** Whether it has been left showing the whole map, and so should go on doing so when the window changes. */
  framed = true;
  width = 1;
  height = 1;
  /** @type {Insets} */
  insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** The map's west, north, east and south. */
  bounds = [0, 0, 1, 1];
  #farthest = 30;

  projection(pose = this.pose) {
    return new Projection(pose, this.width, this.height);
  }

  get moving() {
    const { pose, goal } = this;
    return pose.x !== goal.x || pose.z !== goal.z || pose.distance !== goal.distance || pose.yaw !== goal.yaw;
  }

  /** @param {number} seconds */
  update(seconds) {
    const { pose, goal } = this;
    const fraction = 1 - Math.exp(-seconds / SMOOTHING_SECONDS);
    for (const key of /** @type {const} */ (['x', 'z', 'distance', 'yaw']))
      pose[key] = lerp(pose[key], goal[key], fraction);
    const left = Math.hypot(pose.x - goal.x, pose.z - goal.z, pose.distance - goal.distance) / goal.distance;
    if (left + Math.abs(pose.yaw - goal.yaw) < 0.001) this.snapToGoal();
  }

  snapToGoal() {
    this.pose = { ...this.goal };
  }

  /** Fits the whole map between the insets. @param {number} yaw Of the edge to look from. */
  frame(yaw) {
    // On a portrait screen, the framing that shows the map largest always wins.
    const isLandscape = this.width > this.height;
    const fits = FRAMINGS.map((framing) => {
      const pose = this.#fit(this.pose.yaw + angleBetween(this.pose.yaw, yaw + framing.yaw));
      return { pose, cost: pose.distance / (isLandscape ? framing.tolerance : 1) };
    });
    this.goal = fits.reduce((best, fit) => (fit.cost < best.cost ? fit : best)).pose;
    this.framed = true;
  }

  /** After the canvas, the insets or the map has changed. @param {number} yaw */
  refit(yaw) {
    this.#farthest = MAX_ZOOM_OUT * this.#fit(yaw).distance;
    if (this.framed) this.frame(yaw);
  }

  /**
   * Rotates and zooms, then pans so that the ground that was under `from` is under `to`.
   * @param {number[]} from @param {number[]} to @param {number} [radians] @param {number} [closer]
   */
  drag(from, to, radians = 0, closer = 1) {
    const grabbed = this.projection(this.goal).ground(from[0], from[1]);
    this.goal.yaw += radians;
    this.goal.distance = clamp(this.goal.distance / closer, MIN_DISTANCE, Math.max(MIN_DISTANCE, this.#farthest));
    this.#place(this.goal, grabbed, to);
    this.#keepOverMap();
  }

  /**
   * Pans by some pixels, and rotates and zooms about the middle of the view.
   * @param {number[]} pixels @param {number} radians @param {number} closer
   */
  nudge([right, down], radians, closer) {
    const [x, y] = this.#middle();
    this.drag([x, y], [x - right, y - down], radians, closer);
  }

  /** Centres on some points unless all are well in view, and returns whether it had to. @param {Vector[]} points */
  follow(points) {
    const projection = this.projection(this.goal);
    const margin = 0.1 * Math.min(this.width, this.height);
    if (this.framed || points.every((point) => this.shows(projection.project(point), margin))) return false;
    this.#place(this.goal, lerpVectors(points[0], points[points.length - 1], 0.5), this.#middle());
    this.#keepOverMap();
    return true;
  }

  /** @param {{ x: number, y: number, size: number }} spot */
  shows({ x, y, size }, margin = 0) {
    const [left, top, right, bottom] = this.#viewRect();
    return size > 0 && x >= left + margin && x <= right - margin && y >= top + margin && y <= bottom - margin;
  }

  /** The rectangle inside the insets. It is always at least a third of the canvas each way. */
  #viewRect() {
    const { top, right, bottom, left } = this.insets;
    const across = Math.min(1, (this.width * 2) / 3 / (left + right));
    const down = Math.min(1, (this.height * 2) / 3 / (top + bottom));
    return [left * across, top * down, this.width - right * across, this.height - bottom * down];
  }

  #middle() {
    const [left, top, right, bottom] = this.#viewRect();
    return [(left + right) / 2, (top + bottom) / 2];
  }

  /**
   * Pans a pose until a point lies under a pixel.
   * @param {CameraPose} pose @param {Vector} point @param {number[]} pixel
   */
  #place(pose, point, [x, y]) {
    const under = this.projection(pose).ground(x, y);
    pose.x += point[0] - under[0];
    pose.z += point[2] - under[2];
  }

  #keepOverMap() {
    const [west, north, east, south] = this.bounds;
    const middle = this.#middle();
    const [x, , z] = this.projection(this.goal).ground(middle[0], middle[1]);
    this.#place(this.goal, [clamp(x, west, east), 0, clamp(z, north, south)], middle);
    this.framed = false;
  }

  /** Iterates the distance and position until the map's corners just fit the view. @param {number} yaw */
  #fit(yaw) {
    const [west, north, east, south] = this.bounds;
    const corners = [west - TRAY_RIM, east + TRAY_RIM].flatMap((x) =>
      [north - TRAY_RIM, south + TRAY_RIM].flatMap((z) => [-1.3, 1.2].map((y) => [x, y, z])),
    );
    const [left, top, right, bottom] = this.#viewRect();
    const pose = { x: (west + east) / 2, z: (north + south) / 2, distance: 3 * (east - west + south - north), yaw };
    for (let round = 0; round < FIT_ITERATIONS; round++) {
      const projection = this.projection(pose);
      const spots = corners.map((corner) => projection.project(corner));
      const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
      const [x0, x1, y0, y1] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
      pose.distance *= (1.02 * Math.max((x1 - x0) / (right - left), (y1 - y0) / (bottom - top))) ** 0.6;
      this.#place(pose, projection.ground((x0 + x1) / 2, (y0 + y1) / 2), this.#middle());
    }
    return pose;
  }
}
