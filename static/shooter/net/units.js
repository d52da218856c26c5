// Conversions between the wire's fixed-point units and the scene's, and look-ups in the rules.
import { clamp } from '../numbers.js';

/** @import { Rules, Weapon, WeaponSpec } from './messages.js' */

export const FULL_TURN = 2 * Math.PI;
/** How far up or down a player can look. */
export const MAX_PITCH = FULL_TURN / 8;
const WIRE_FULL_TURN = 1 << 16;
/** Times within a tick are counted in 256ths. */
export const SUBTICKS_PER_TICK = 256;
/** The direction of a sound or a hit is one of this many compass points: 0 is east, and 4 south. */
export const BEARINGS = 16;

/** @type {(angle: number) => number} */
export const toRadians = (angle) => (angle * FULL_TURN) / WIRE_FULL_TURN;
/** @type {(radians: number) => number} */
export const toWireAngle = (radians) => Math.round((radians * WIRE_FULL_TURN) / FULL_TURN) & (WIRE_FULL_TURN - 1);
/** @type {(radians: number) => number} */
export const toWirePitch = (radians) =>
  Math.round((clamp(radians, -MAX_PITCH, MAX_PITCH) * WIRE_FULL_TURN) / FULL_TURN) | 0;
/** The shortest turn in radians; clockwise is positive. @type {(from: number, to: number) => number} */
export const turnBetween = (from, to) => to - from - FULL_TURN * Math.round((to - from) / FULL_TURN);
/** @type {(from: number, to: number, fraction: number) => number} */
export const lerp = (from, to, fraction) => from + (to - from) * fraction;
/** @type {(rules: Rules) => number} */
export const tickMilliseconds = (rules) => 1000 / rules.ticks_per_second;
/** @type {(rules: Rules, weapon: Weapon) => WeaponSpec} */
export const weaponSpec = (rules, weapon) =>
  /** @type {WeaponSpec} */ (rules.weapons.find((spec) => spec.weapon === weapon));
