// One tick of player movement. It mirrors `src/engine/movement.rs`, and `tests/data/movement-vectors.json` holds the
// two identical. Every product stays below 2^53, so doubles are exact, and `| 0` rounds towards zero as Rust's division
// does.
import { clamp } from '../numbers.js';
import { LEVEL } from './terrain.js';

/** @import { Physics, Point, Rules } from './messages.js' */
/** @import { Command, Me } from './records.js' */
/** @import { Point3, Terrain } from './terrain.js' */
/** @typedef {{ position: Point, velocity: Point } & Pick<Me, 'z' | 'vz' | 'airborne' | 'crouch' | 'crouch_fatigue'>} Motion */
/** @typedef {Pick<Command, 'yaw' | 'forward' | 'right' | 'walk' | 'crouch' | 'jump'>} Steering */
/** @typedef {{ column: number, row: number }} Tile */
/** @typedef {(tile: Tile, point: Point) => number} HeightField A tile's height, at a point in it or on its edge. */

const SINE_ONE = 1 << 16;
const QUARTER_TURN = 1 << 14;
const HALF_TURN = 1 << 15;
export const WALL_LEVELS = 255;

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

/** @type {(point: Point, physics: Physics) => Tile} */
export const tileAt = ({ x, y }, { tile }) => ({ column: Math.floor(x / tile), row: Math.floor(y / tile) });
/** @type {(tile: Tile, physics: Physics) => Point} */
const centreOf = ({ column, row }, { tile }) => ({ x: (column + 0.5) * tile, y: (row + 0.5) * tile });
/** @type {(tile: Tile, point: Point, physics: Physics) => Point} */
const nearestPoint = ({ column, row }, { x, y }, { tile }) => ({
  x: clamp(x, column * tile, (column + 1) * tile),
  y: clamp(y, row * tile, (row + 1) * tile),
});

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

/** A body's height, from its feet to the top of its head. @type {(crouch: number, physics: Physics) => number} */
export const bodyHeight = (crouch, { standing_height, crouched_height, full_crouch }) =>
  standing_height - ((((standing_height - crouched_height) * crouch) / full_crouch) | 0);

/** At least half way down. @type {(crouch: number, physics: Physics) => boolean} */
export const isCrouched = (crouch, physics) => 2 * crouch >= physics.full_crouch;

/**
 * Moves a body by one tick at up to `speed`, sliding along walls and round the bodies whose feet are at `blockers`.
 * @param {Motion} motion
 * @param {Steering} steering
 * @param {number} speed
 * @param {HeightField} heightAt
 * @param {Point3[]} blockers
 * @param {Rules} rules
 * @returns {Motion}
 */
export function stepMovement(motion, steering, speed, heightAt, blockers, rules) {
  const crouched = stepCrouch(motion, steering.crouch, rules.physics);
  const moved = stepHorizontally(crouched, steering, speed, heightAt, blockers, rules);
  return stepVertically(moved, steering.jump && speed > 0, heightAt, rules.physics);
}

/** @type {(motion: Motion, wantsCrouch: boolean, physics: Physics) => Motion} */
function stepCrouch(motion, wantsCrouch, physics) {
  const rate = motion.crouch_fatigue > physics.tired_crouch_fatigue ? physics.crouch_rate >> 1 : physics.crouch_rate;
  const crouch = clamp(motion.crouch + (wantsCrouch ? rate : -rate), 0, physics.full_crouch);
  const fatigue = motion.crouch_fatigue + Math.abs(crouch - motion.crouch) - 1;
  return { ...motion, crouch, crouch_fatigue: clamp(fatigue, 0, physics.max_crouch_fatigue) };
}

/** @type {typeof stepMovement} */
function stepHorizontally(motion, steering, speed, heightAt, blockers, rules) {
  const { physics } = rules;
  const creeps = !motion.airborne && (steering.crouch || isCrouched(motion.crouch, physics));
  const percent = creeps ? physics.crouch_percent : steering.walk ? physics.walk_percent : 100;
  const acceleration = motion.airborne ? physics.air_acceleration : physics.acceleration;
  const change = minus(targetVelocity(steering, ((speed * percent) / 100) | 0, rules), motion.velocity);
  const velocity = plus(motion.velocity, clampLength(change, acceleration));
  let position = plus(motion.position, velocity);
  for (const blocker of blockers) {
    if (Math.abs(blocker.z - motion.z) >= physics.standing_height) continue;
    // Two bodies that already overlap may move apart, but are never pushed.
    position = keepAway(position, blocker, Math.min(length(minus(motion.position, blocker)), 2 * physics.radius));
  }
  position = clearOfWalls(position, motion.z, heightAt, physics);
  return { ...motion, position, velocity: clampLength(minus(position, motion.position), length(velocity)) };
}

/** @type {(motion: Motion, wantsJump: boolean, heightAt: HeightField, physics: Physics) => Motion} */
function stepVertically(motion, wantsJump, heightAt, physics) {
  const ground = groundUnder(motion.position, motion.z, heightAt, physics);
  const onGround = { ...motion, z: ground, vz: 0, airborne: false };
  const jumps = wantsJump && !motion.airborne;
  if (!jumps && !motion.airborne && motion.z - ground <= physics.step_height) return onGround;
  const vz = jumps ? physics.jump_speed : motion.vz - physics.gravity;
  return motion.z + vz <= ground ? onGround : { ...motion, z: motion.z + vz, vz, airborne: true };
}

/**
 * @param {Steering} steering
 * @param {number} speed
 * @param {Rules} rules
 */
function targetVelocity({ yaw, forward, right }, speed, { quarter_sine, unit }) {
  const local = resized({ x: forward * unit, y: right * unit }, SINE_ONE);
  const ahead = { x: sine(yaw + QUARTER_TURN, quarter_sine), y: sine(yaw, quarter_sine) };
  const wish = plus(scaled(ahead, local.x, SINE_ONE), scaled({ x: -ahead.y, y: ahead.x }, local.y, SINE_ONE));
  return resized(wish, speed);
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
 * The three other tiles that a body at `position` could touch: east or west, north or south, and the corner between.
 * @type {(position: Point, physics: Physics) => Tile[]}
 */
function adjacentTiles(position, physics) {
  const { column, row } = tileAt(position, physics);
  const offset = minus(position, centreOf({ column, row }, physics));
  const [across, down] = [column + Math.sign(offset.x), row + Math.sign(offset.y)];
  return [
    { column: across, row },
    { column, row: down },
    { column: across, row: down },
  ];
}

/** How high a body's underside is, at this distance from its axis. @type {(distance: number, physics: Physics) => number} */
const underside = (distance, { level, tile }) => ((distance * level) / tile) | 0;

/** @type {(tile: Tile, position: Point, z: number, heightAt: HeightField, physics: Physics) => boolean} */
const isTooHigh = (tile, position, z, heightAt, physics) =>
  heightAt(tile, nearestPoint(tile, position, physics)) > z + underside(physics.radius, physics) + physics.step_height;

/**
 * The nearest point to `position` where a body at height `z` touches nothing that is too high to ride onto. Its own
 * tile must not be.
 * @type {(position: Point, z: number, heightAt: HeightField, physics: Physics) => Point}
 */
export function clearOfWalls(position, z, heightAt, physics) {
  const centre = centreOf(tileAt(position, physics), physics);
  const slack = physics.tile / 2 - physics.radius;
  const [across, down, corner] = adjacentTiles(position, physics);
  const blocks = (/** @type {Tile} */ tile) => isTooHigh(tile, position, z, heightAt, physics);
  // Resolve faces before the corner, so that the seam between two tiles of one wall never catches.
  const clear = {
    x: blocks(across) ? clamp(position.x, centre.x - slack, centre.x + slack) : position.x,
    y: blocks(down) ? clamp(position.y, centre.y - slack, centre.y + slack) : position.y,
  };
  return blocks(corner) ? keepAway(clear, nearestPoint(corner, clear, physics), physics.radius) : clear;
}

/**
 * The height at which a body would come to rest: on its own tile, or on an edge that it overhangs.
 * @type {(position: Point, z: number, heightAt: HeightField, physics: Physics) => number}
 */
function groundUnder(position, z, heightAt, physics) {
  let ground = heightAt(tileAt(position, physics), position);
  for (const tile of adjacentTiles(position, physics)) {
    const edge = nearestPoint(tile, position, physics);
    const distance = length(minus(position, edge));
    if (distance < physics.radius && !isTooHigh(tile, position, z, heightAt, physics)) {
      ground = Math.max(ground, heightAt(tile, edge) - underside(distance, physics));
    }
  }
  return ground;
}

/**
 * A terrain's heights in the wire's units, rounded as the server rounds them.
 * @type {(terrain: Terrain, physics: Physics) => HeightField}
 */
export function heightFieldOf(terrain, physics) {
  return (tile, point) => {
    const index = terrain.tile(tile.column, tile.row);
    if (index < 0 || terrain.tops[index] === Infinity) return WALL_LEVELS * physics.level;
    const foot = (terrain.tops[index] / LEVEL) * physics.level;
    if (!terrain.isStair(index)) return foot;
    const { x, y } = minus(point, centreOf(tile, physics));
    const fromFoot = physics.tile / 2 + terrain.risesEast[index] * x + terrain.risesSouth[index] * y;
    return foot + (((fromFoot * physics.level) / physics.tile) | 0);
  };
}
