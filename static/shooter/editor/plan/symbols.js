// What stands on a tile, drawn about the origin at the game's size of a tile. The plan and the palette share these.
import { INK, PAPER } from '../../draw/topdown/colours.js';
import { paintCover, paintPillar } from '../../draw/topdown/cover.js';
import { TILE } from '../../net/terrain.js';
import { ARROWS, ORB, PILLAR, SPAWN } from '../model/tiles.js';
import { ORB_COLOUR } from './colours.js';
/** @import { Graphics } from '../../draw/topdown/graphics.js' */
/** @import { MapFormat } from '../api.js' */

const HALF = TILE / 2;
const TREADS = 4;

/** @param {Graphics} gfx @param {string} object @param {MapFormat} format @param {string} [sideColour] A spawn's. */
export function drawObject(gfx, object, format, sideColour = PAPER) {
  if (object === SPAWN) {
    gfx.circle(0, 0, 15).fillOutlined(sideColour, 2.5);
    gfx.circle(0, -4.5, 4.5).fill(INK).circle(0, 10, 8.5, Math.PI, 0).fill(INK);
  } else if (object === ORB) {
    gfx.star(4, 17, 8.5).fillOutlined(ORB_COLOUR, 2.5).circle(0, 0, 4).fill(PAPER);
  } else if (object === PILLAR) {
    paintPillar(gfx);
  } else {
    const cover = format.solids.find((solid) => solid.character === object)?.levels ?? 1;
    paintCover(gfx, { x: 0, y: 0, letter: object, cover });
  }
}

/** Treads, and a chevron that points uphill. @param {Graphics} gfx @param {string} arrow */
export function drawStairs(gfx, arrow) {
  gfx.push(0, 0, (ARROWS.indexOf(arrow) * Math.PI) / 2);
  for (let tread = 0; tread < TREADS; tread++) {
    const x = (tread * TILE) / TREADS - HALF;
    gfx.box(x, -HALF, TILE / TREADS, TILE).fill(PAPER, 0.08 + 0.09 * tread);
    gfx.box(x, -HALF, 2, TILE).fill(INK, 0.45);
  }
  gfx.line(-5, -10, 6, 0).context.lineTo(-5, 10);
  gfx.stroke(INK, 8, 0.7).stroke(PAPER, 4).pop();
}
