// Floors from above, with the same textures as in first person.
import { Brush } from '../art/brush.js';
import { pick, hash01 } from '../../numbers.js';
import { TILE } from '../world/tile-map.js';
import { Graphics } from './graphics.js';
/** @import { Theme } from '../art/themes.js' */
/** @import { MapLayout } from './map-layout.js' */

/** Texture variants, repeated by how common they are. The last has a feature, such as a drain. */
const VARIANTS = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2];

/** @param {Graphics} gfx @param {MapLayout} layout @param {number} resolution Pixels a unit. */
export function paintFloors({ context }, layout, resolution) {
  const floor = layout.tiles.filter((tile) => tile.place);
  for (const theme of new Set(floor.map((tile) => tile.theme))) {
    const floorTextures = [0, 1, 2].map((variant) => paintFloorTile(theme, variant, resolution));
    for (const { x, y } of floor.filter((tile) => tile.theme === theme)) {
      context.drawImage(floorTextures[pick(VARIANTS, hash01(x, y))], x, y, TILE, TILE);
    }
  }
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
