// One tick of player movement. It mirrors `src/engine/movement.rs`, and `tests/data/movement-vectors.json` holds the
// two identical. Every product stays below 2^53, so doubles are exact, and `| 0` rounds towards zero as Rust's division
// does.

/** @import { Physics, Point, Rules } from './messages.js' */
/** @typedef {{ position: Point, velocity: Point }} Motion */
/** @typedef {{ yaw: number, forward: number, right: number, walk: boolean }} Steering */
/** @typedef {(column: number, row: number) => boolean} IsSolid */

const SINE_ONE = 1 << 16;
const QUARTER_TURN = 1 << 14;
const HALF_TURN = 1 << 15;

/** @type {(one: Point, other: Point) => Point} */
const plus = (one, other) => ({ x: one.x + other.x, y: one.y + other.y });
/** @type {(one: Point, other: Point) => Point} */
const minus = (one, other) => ({ x: one.x - other.x, y: one.y - other.y });
/** @type {(vector: Point) => number} */
const length = ({ x, y }) => Math.floor(Math.sqrt(x * x + y * y));
/** @type {(vector: Point, numerator: number, denominator: number) => Point} */
const scaled = ({ x, y }, numerator, denominator) => ({
  x: ((x * numerator) / denominator) | 0,
  y: ((y * numerator) / denominator) | 0,
});
/** @type {(vector: Point, newLength: number) => Point} */
const resized = (vector, newLength) => scaled(vector, newLength, length(vector) || 1);
/** @type {(vector: Point, maxLength: number) => Point} */
const clampLength = (vector, maxLength) => resized(vector, Math.min(length(vector), maxLength));

/**
 * @param {number} angle
 * @param {number[]} quarterSine
 */
function sine(angle, quarterSine) {
  const inHalf = angle % HALF_TURN;
  const inQuarter = Math.min(inHalf, HALF_TURN - inHalf);
  const low = quarterSine[inQuarter >> 6];
  const high = quarterSine[(inQuarter + 63) >> 6];
  const size = low + (((high - low) * (inQuarter % 64)) >> 6);
  return angle & HALF_TURN ? -size : size;
}

/**
 * Moves a disc by one tick at up to `speed`, sliding along solid tiles and round the discs at `blockers`.
 * @param {Motion} motion
 * @param {Steering} steering
 * @param {number} speed
 * @param {IsSolid} isSolid
 * @param {Point[]} blockers
 * @param {Rules} rules
 * @returns {Motion}
 */
export function stepMovement(motion, steering, speed, isSolid, blockers, rules) {
  const { physics } = rules;
  const change = minus(wishVelocity(steering, speed, rules), motion.velocity);
  const velocity = plus(motion.velocity, clampLength(change, physics.acceleration));
  let position = plus(motion.position, velocity);
  for (const blocker of blockers) {
    // Two bodies that already overlap may move apart, but are never pushed.
    position = keepAway(position, blocker, Math.min(length(minus(motion.position, blocker)), 2 * physics.radius));
  }
  position = clearOfWalls(position, isSolid, physics);
  return { position, velocity: clampLength(minus(position, motion.position), length(velocity)) };
}

/**
 * @param {Steering} steering
 * @param {number} speed
 * @param {Rules} rules
 */
function wishVelocity({ yaw, forward, right, walk }, speed, { physics, quarter_sine, unit }) {
  const local = resized({ x: forward * unit, y: right * unit }, SINE_ONE);
  const ahead = { x: sine(yaw + QUARTER_TURN, quarter_sine), y: sine(yaw, quarter_sine) };
  const wish = plus(scaled(ahead, local.x, SINE_ONE), scaled({ x: -ahead.y, y: ahead.x }, local.y, SINE_ONE));
  return resized(wish, walk ? ((speed * physics.walk_percent) / 100) | 0 : speed);
}

/**
 * @param {Point} position
 * @param {Point} obstacle
 * @param {number} gap
 */
function keepAway(position, obstacle, gap) {
  const away = minus(position, obstacle);
  return length(away) < gap ? plus(obstacle, resized(away, gap)) : position;
}

/**
 * The nearest point to `position`, which must be in an open tile, where a disc touches no solid tile.
 * @param {Point} position
 * @param {IsSolid} isSolid
 * @param {Physics} physics
 * @returns {Point}
 */
export function clearOfWalls({ x, y }, isSolid, { tile, radius }) {
  const column = Math.floor(x / tile);
  const row = Math.floor(y / tile);
  const centre = { x: column * tile + tile / 2, y: row * tile + tile / 2 };
  const slack = tile / 2 - radius;
  const across = Math.sign(x - centre.x);
  const down = Math.sign(y - centre.y);
  // Resolve faces before the corner, so that the seam between two tiles of one wall never catches.
  const clear = {
    x: isSolid(column + across, row) ? Math.min(Math.max(x, centre.x - slack), centre.x + slack) : x,
    y: isSolid(column, row + down) ? Math.min(Math.max(y, centre.y - slack), centre.y + slack) : y,
  };
  if (!isSolid(column + across, row + down)) return clear;
  return keepAway(clear, plus(centre, { x: (across * tile) / 2, y: (down * tile) / 2 }), radius);
}
