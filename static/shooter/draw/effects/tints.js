// The figures' colours, in the byte order of a pixel.
import { fromRgb } from '../colour.js';
import { FRIEND, abilityPaint, foePaint } from '../figures/colours.js';
/** @import { DrawOptions, SceneEntity } from '../../scene.js' */

export const WHITE = 0xffffff;
export const SOOT = fromRgb(0x3a3648);

/** @param {SceneEntity} thing */
export function colourOf({ ability }) {
  return ability ? fromRgb(abilityPaint(ability)) : WHITE;
}

/** @param {SceneEntity} thing @param {DrawOptions} options */
export function sideColour({ friendly }, options) {
  return fromRgb(friendly ? FRIEND : foePaint(options));
}
