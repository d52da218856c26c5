// Between the wire's units and the scene's.

/** @import { Rules, Weapon, WeaponSpec } from './messages.js' */

export const TURN = 2 * Math.PI;
const WIRE_TURN = 1 << 16;
const TEAM_SIZE = 5;
/** Moments within a tick are counted in 256ths. */
export const TICK_PARTS = 256;

/** @type {(angle: number) => number} */
export const toRadians = (angle) => (angle * TURN) / WIRE_TURN;
/** @type {(radians: number) => number} */
export const toWireAngle = (radians) => Math.round((radians * WIRE_TURN) / TURN) & (WIRE_TURN - 1);
/** The shortest turn in radians; clockwise is positive. @type {(from: number, to: number) => number} */
export const turnBetween = (from, to) => to - from - TURN * Math.round((to - from) / TURN);
/** @type {(from: number, to: number, fraction: number) => number} */
export const blend = (from, to, fraction) => from + (to - from) * fraction;
/** @type {(rules: Rules) => number} */
export const tickMilliseconds = (rules) => 1000 / rules.ticks_per_second;
/** @type {(rules: Rules, weapon: Weapon) => WeaponSpec} */
export const weaponSpec = (rules, weapon) =>
  /** @type {WeaponSpec} */ (rules.weapons.find((spec) => spec.weapon === weapon));
/** @type {(seat: number) => number} */
export const teamOf = (seat) => Math.floor(seat / TEAM_SIZE);
/** @type {(one: number, other: number) => boolean} */
export const sameTeam = (one, other) => teamOf(one) === teamOf(other);
