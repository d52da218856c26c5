// The line of a beam, for its preview, its warning and its burst.
/** @import { SceneEntity } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

/** A beam starts at its caster's eye. It is drawn from this far below, or it would fill the caster's view. */
const START_DROP = 10;

/** Draws it in the current colour. @param {EffectRenderer} effects @param {SceneEntity} beam @param {number} radius */
export function drawBeam(effects, { x, y, z, yaw, pitch, size }, radius) {
  const across = Math.cos(pitch) * size;
  effects
    .moveTo(x, y, z - START_DROP)
    .lineTo(x + Math.cos(yaw) * across, y + Math.sin(yaw) * across, z + Math.sin(pitch) * size, radius);
}
