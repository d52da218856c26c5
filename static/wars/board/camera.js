// Where the camera is, and where it is going. Every command moves the goal, which `glide` then approaches.
import { Lens } from './lens.js';
import { between, clamp, mix, swing } from './maths.js';
/** @import { Insets } from './board.js' */
/** @import { Stance } from './lens.js' */
/** @import { Vector } from './maths.js' */

export const NEAREST = 7;
const TRAY_RIM = 0.4;
const GLIDE_SECONDS = 0.11;
/** The turns that a map may be framed at, and how much farther off each may stand and still be chosen. */
const FRAMINGS = [
  { yaw: 0, allowance: 1 },
  { yaw: -0.2, allowance: 1.1 },
  { yaw: -1.1, allowance: 1.06 },
];

export class Camera {
  /** @type {Stance} */
  stance = { x: 0, z: 0, distance: 30, yaw: 0 };
  goal = { ...this.stance };
  /** Whether it has been left showing the whole map, and so should go on doing so when the window changes. */
  framed = true;
  width = 1;
  height = 1;
  /** @type {Insets} */
  insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** The map's west, north, east and south. */
  bounds = [0, 0, 1, 1];
  #farthest = 30;

  lens(stance = this.stance) {
    return new Lens(stance, this.width, this.height);
  }

  get moving() {
    const { stance, goal } = this;
    return stance.x !== goal.x || stance.z !== goal.z || stance.distance !== goal.distance || stance.yaw !== goal.yaw;
  }

  /** @param {number} seconds */
  glide(seconds) {
    const { stance, goal } = this;
    const share = 1 - Math.exp(-seconds / GLIDE_SECONDS);
    for (const key of /** @type {const} */ (['x', 'z', 'distance', 'yaw']))
      stance[key] = mix(stance[key], goal[key], share);
    const left = Math.hypot(stance.x - goal.x, stance.z - goal.z, stance.distance - goal.distance) / goal.distance;
    if (left + Math.abs(stance.yaw - goal.yaw) < 0.001) this.arrive();
  }

  arrive() {
    this.stance = { ...this.goal };
  }

  /** Fits the whole map between the insets. @param {number} yaw Of the edge to look from. */
  frame(yaw) {
    // A narrow screen has none to spare for looks.
    const roomy = this.width > this.height;
    const fits = FRAMINGS.map((framing) => {
      const stance = this.#fit(this.stance.yaw + swing(this.stance.yaw, yaw + framing.yaw));
      return { stance, cost: stance.distance / (roomy ? framing.allowance : 1) };
    });
    this.goal = fits.reduce((best, fit) => (fit.cost < best.cost ? fit : best)).stance;
    this.framed = true;
  }

  /** After the canvas, the insets or the map has changed. @param {number} yaw */
  refit(yaw) {
    this.#farthest = 1.3 * this.#fit(yaw).distance;
    if (this.framed) this.frame(yaw);
  }

  /**
   * Takes hold of the ground under one pixel, turns and zooms, and puts it down under another.
   * @param {number[]} from @param {number[]} to @param {number} [radians] @param {number} [closer]
   */
  drag(from, to, radians = 0, closer = 1) {
    const held = this.lens(this.goal).ground(from[0], from[1]);
    this.goal.yaw += radians;
    this.goal.distance = clamp(this.goal.distance / closer, NEAREST, Math.max(NEAREST, this.#farthest));
    this.#place(this.goal, held, to);
    this.#keepOverMap();
  }

  /** The same, about the middle of the view. @param {number[]} pixels @param {number} radians @param {number} closer */
  nudge([right, down], radians, closer) {
    const [x, y] = this.#middle();
    this.drag([x, y], [x - right, y - down], radians, closer);
  }

  /** Centres on some points unless all are well in view, and says whether it had to. @param {Vector[]} points */
  follow(points) {
    const lens = this.lens(this.goal);
    const margin = 0.1 * Math.min(this.width, this.height);
    if (this.framed || points.every((point) => this.shows(lens.project(point), margin))) return false;
    this.#place(this.goal, between(points[0], points[points.length - 1], 0.5), this.#middle());
    this.#keepOverMap();
    return true;
  }

  /** @param {{ x: number, y: number, size: number }} spot */
  shows({ x, y, size }, margin = 0) {
    const [left, top, right, bottom] = this.#window();
    return size > 0 && x >= left + margin && x <= right - margin && y >= top + margin && y <= bottom - margin;
  }

  /** What the insets leave. However large they are, it is a third of the canvas each way. */
  #window() {
    const { top, right, bottom, left } = this.insets;
    const across = Math.min(1, (this.width * 2) / 3 / (left + right));
    const down = Math.min(1, (this.height * 2) / 3 / (top + bottom));
    return [left * across, top * down, this.width - right * across, this.height - bottom * down];
  }

  #middle() {
    const [left, top, right, bottom] = this.#window();
    return [(left + right) / 2, (top + bottom) / 2];
  }

  /** Slides a stance until a point lies under a pixel. @param {Stance} stance @param {Vector} point @param {number[]} pixel */
  #place(stance, point, [x, y]) {
    const under = this.lens(stance).ground(x, y);
    stance.x += point[0] - under[0];
    stance.z += point[2] - under[2];
  }

  #keepOverMap() {
    const [west, north, east, south] = this.bounds;
    const middle = this.#middle();
    const [x, , z] = this.lens(this.goal).ground(middle[0], middle[1]);
    this.#place(this.goal, [clamp(x, west, east), 0, clamp(z, north, south)], middle);
    this.framed = false;
  }

  /** Steps back or forward, and sideways, until the map's corners just fit. @param {number} yaw */
  #fit(yaw) {
    const [west, north, east, south] = this.bounds;
    const corners = [west - TRAY_RIM, east + TRAY_RIM].flatMap((x) =>
      [north - TRAY_RIM, south + TRAY_RIM].flatMap((z) => [-1.3, 1.2].map((y) => [x, y, z])),
    );
    const [left, top, right, bottom] = this.#window();
    const stance = { x: (west + east) / 2, z: (north + south) / 2, distance: 3 * (east - west + south - north), yaw };
    for (let round = 0; round < 24; round++) {
      const lens = this.lens(stance);
      const spots = corners.map((corner) => lens.project(corner));
      const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
      const [x0, x1, y0, y1] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
      stance.distance *= (1.02 * Math.max((x1 - x0) / (right - left), (y1 - y0) / (bottom - top))) ** 0.6;
      this.#place(stance, lens.ground((x0 + x1) / 2, (y0 + y1) / 2), this.#middle());
    }
    return stance;
  }
}
