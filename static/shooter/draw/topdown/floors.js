// Floors from above, with the same textures as in first person.
import { Brush } from '../art/brush.js';
import { pick, hash01 } from '../../numbers.js';
import { TILE } from '../world/tile-map.js';
import { Graphics } from './graphics.js';
/** @import { Theme } from '../art/themes.js' */
/** @import { Tile } from './map-layout.js' */

/** Texture variants, repeated by how common they are. The last has a feature, such as a drain. */
const VARIANTS = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2];

/**
 * Returns a function that paints one floor tile.
 * @param {Graphics} gfx @param {number} resolution Pixels a unit.
 * @returns {(tile: Tile) => void}
 */
export function floorPainter({ context }, resolution) {
  /** @type {Map<Theme, HTMLCanvasElement[]>} */
  const texturesByTheme = new Map();
  return ({ x, y, theme }) => {
    const textures =
      texturesByTheme.get(theme) ?? [0, 1, 2].map((variant) => paintFloorTile(theme, variant, resolution));
    texturesByTheme.set(theme, textures);
    context.drawImage(textures[pick(VARIANTS, hash01(x, y))], x, y, TILE, TILE);
  };
}

/** @param {Theme} theme @param {number} variant @param {number} resolution */
function paintFloorTile(theme, variant, resolution) {
  const { canvas, context } = Graphics.offscreen(TILE * resolution, TILE * resolution, false);
  const brush = new Brush(context, TILE, TILE);
  context.scale(resolution, resolution);
  brush.seed(variant);
  theme.paving(brush, variant);
  return canvas;
}
