// The camera of a body: the local player's own, a followed teammate's, or a replay's.
import { poseAt } from './interp.js';
import { lerp, toRadians, weaponSpec } from './units.js';

/** @import { BodyPose, Eye } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Kick } from './recoil.js' */
/** @import { Interpolation } from './snapshot-buffer.js' */

/** The top of a body's head, in world units. @type {(pose: Pick<BodyPose, 'z' | 'crouch'>, rules: Rules) => number} */
export const topOf = ({ z, crouch }, { physics, unit }) =>
  z + lerp(physics.standing_height, physics.crouched_height, crouch) / unit;

/**
 * @param {BodyPose} pose
 * @param {Kick} kick
 * @param {Pick<Eye, 'speed' | 'zoom'>} state
 * @param {Rules} rules
 * @returns {Eye}
 */
export function eyeOf(pose, kick, { speed, zoom }, rules) {
  const { x, y, crouch, airborne } = pose;
  const z = topOf(pose, rules) - rules.physics.eye_depth / rules.unit;
  const [yaw, pitch] = [pose.yaw + toRadians(kick.yaw), pose.pitch + toRadians(kick.pitch)];
  return { x, y, z, feet: pose.z, yaw, pitch, crouch, airborne, speed, zoom };
}

/** @type {(rules: Rules, weapon: import('./messages.js').Weapon, zoomed: boolean) => number} */
export const magnification = (rules, weapon, zoomed) => (zoomed ? weaponSpec(rules, weapon).zoom_percent / 100 : 1);

/**
 * Follows the snapshots' `me`. `kick` is the recoil that is in the eye's angles.
 * @type {(interpolation: Interpolation, rules: Rules) => { eye: Eye, kick: Kick }}
 */
export function followedEye(interpolation, rules) {
  const [from, to] = [interpolation.from.me, interpolation.to.me];
  const pose = poseAt(from, to, interpolation, rules);
  const fraction = Math.min(interpolation.fraction, 1);
  const kick = {
    yaw: lerp(from.recoil_yaw, to.recoil_yaw, fraction),
    pitch: lerp(from.recoil_pitch, to.recoil_pitch, fraction),
  };
  const state = { speed: Math.hypot(pose.vx, pose.vy), zoom: magnification(rules, to.weapon, to.zoomed) };
  return { eye: eyeOf(pose, kick, state, rules), kick };
}
