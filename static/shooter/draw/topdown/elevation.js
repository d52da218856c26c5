// How the flat views show a body's height: in the air, or above or below the player.
import { LEVEL } from '../../net/terrain.js';
import { INK, PAPER } from './colours.js';
/** @import { Graphics } from './graphics.js' */
/** @import { MapLayout } from './map-layout.js' */
/** @import { BodyPose, Eye } from '../../scene.js' */

/** Ground that differs by less than this counts as the same level, so that a few stairs make no difference. */
const SAME_LEVEL = 0.75 * LEVEL;

/** How far a point is above the ground. @param {MapLayout} layout @param {{ x: number, y: number, z: number }} point */
export function altitudeOf({ terrain }, { x, y, z }) {
  return Math.max(0, z - terrain.heightAt(x, y));
}

/**
 * 1 if a body is on higher ground than the player, -1 if on lower, and otherwise 0. A jump changes nothing.
 * @param {MapLayout} layout @param {Eye} eye @param {BodyPose} body
 */
export function relativeLevel(layout, eye, body) {
  /** @param {BodyPose} pose @param {number} feet */
  const groundOf = ({ x, y, airborne }, feet) => (airborne ? Math.min(feet, layout.terrain.heightAt(x, y)) : feet);
  const rise = groundOf(body, body.z) - groundOf(eye, eye.feet);
  return Math.abs(rise) < SAME_LEVEL ? 0 : Math.sign(rise);
}

/**
 * A triangle over a symbol for a body that is above the player, or under it for one below.
 * @param {Graphics} gfx @param {number} level What `relativeLevel` gave.
 * @param {number} radius The symbol's. @param {number} size The triangle's.
 */
export function drawLevelMark(gfx, level, radius, size) {
  if (level === 0) return;
  const [base, tip] = [-level * radius, -level * (radius + 1.2 * size)];
  gfx
    .shape([-size, base, size, base, 0, tip])
    .stroke(INK, 0.55 * size)
    .fill(PAPER);
}
