// Team and ability colours, in the byte order of a pixel.
import { fromRgb } from '../colour.js';
import { FRIEND, abilityRgb, enemyRgb } from '../objects/colours.js';
/** @import { DrawOptions, SceneEntity } from '../../scene.js' */

export const WHITE = 0xffffff;
export const SOOT = fromRgb(0x3a3648);

/** @param {SceneEntity} entity */
export function colourOf({ ability }) {
  return ability ? fromRgb(abilityRgb(ability)) : WHITE;
}

/** @param {SceneEntity} entity @param {DrawOptions} options */
export function teamColour({ friendly }, options) {
  return fromRgb(friendly ? FRIEND : enemyRgb(options));
}
