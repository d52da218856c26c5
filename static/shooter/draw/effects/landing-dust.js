// The dust that a body raises when it lands.
import { packed } from '../colour.js';
import { GLOW } from './falloff.js';
/** @import { SceneBody } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const DUST = packed('#efe2cf');
const DUST_MILLISECONDS = 420;
const PUFFS = 7;

/** @param {EffectRenderer} effects @param {SceneBody} body */
export function drawLandingDust(effects, { x, y, z, landedAge, hidden, airborne }) {
  const progress = landedAge / DUST_MILLISECONDS;
  if (progress >= 1 || hidden || airborne) return;
  const spread = 1 - (1 - progress) ** 3;
  effects.setColour(DUST, 0.55 * (1 - progress));
  for (let puff = 0; puff < PUFFS; puff++) {
    const angle = (puff * 2 * Math.PI) / PUFFS;
    const out = 4 + 9 * spread;
    effects.moveTo(x + Math.cos(angle) * out, y + Math.sin(angle) * out, z + 1 + 2 * spread);
    effects.drawOval(GLOW, 3 + 4 * spread, 2 + 2 * spread);
  }
}
