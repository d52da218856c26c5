// Cover from above, each about the origin. Wood is brown planks, metal is blue ribs and stone is pale blocks. Low cover is
// light and plain, and tall cover is dark and braced.
import { TILE } from '../../net/terrain.js';
import { hash01 } from '../../numbers.js';
import { INK, SHADOW, shade } from './colours.js';
/** @import { Graphics } from './graphics.js' */
/** @import { Tile } from './map-layout.js' */

const HALF = TILE / 2;
const LOW_WOOD = '#e0b070';
const TALL_WOOD = '#a06a34';
const METAL = '#4f84a6';
const STONE = '#cfc6b6';

/** @param {Graphics} gfx @param {Pick<Tile, 'x' | 'y' | 'letter' | 'cover'>} tile */
export function paintCover(gfx, tile) {
  const variation = hash01(tile.x, tile.y);
  if (tile.letter === '%') paintContainer(gfx, shade(METAL, variation * 0.12));
  else if (tile.letter === '+') paintLowWall(gfx);
  else paintCrate(gfx, shade(tile.cover > 1 ? TALL_WOOD : LOW_WOOD, variation * 0.1), tile.cover);
}

/** @param {Graphics} gfx @param {string} colour @param {number} levels */
function paintCrate(gfx, colour, levels) {
  paintBlock(gfx, colour, levels > 1 ? 3 : 1.5);
  gfx.box(-15, -15, 30, 30).fill(shade(colour, -0.22));
  for (let slat = -1.5; slat < 2; slat++) gfx.box(slat * 7.5 - 3.2, -15, 6.4, 30).fill(shade(colour, -0.03));
  if (levels < 2) return;
  for (const side of [-1, 1]) {
    gfx
      .line(-14, -14 * side, 14, 14 * side)
      .stroke(shade(colour, -0.5), 7)
      .stroke(shade(colour, 0.16), 4.6);
  }
  if (levels < 3) return;
  // A stack shows a smaller crate on top.
  gfx.box(-9, -15, 25, 25).fill(SHADOW.colour, 0.4).push(0, 0, 0, 0.6);
  paintCrate(gfx, colour, 2);
  gfx.box(-HALF, -HALF, TILE, TILE).stroke(INK, 2.5).pop();
}

/** @param {Graphics} gfx @param {string} colour */
function paintContainer(gfx, colour) {
  paintBlock(gfx, colour, 3);
  for (let rib = -2.5; rib < 3; rib++) {
    gfx.box(-15, rib * 5 - 1.8, 30, 1.8).fill(shade(colour, -0.35));
    gfx.box(-15, rib * 5, 30, 1.4).fill(shade(colour, 0.3));
  }
  for (const x of [-17, 13]) for (const y of [-17, 13]) gfx.box(x, y, 4, 4).fill('#d5dde4');
}

/** @param {Graphics} gfx */
function paintLowWall(gfx) {
  paintBlock(gfx, STONE, 1.5);
  gfx.lines([
    [-18, -6.5, 18, -6.5],
    [-18, 6.5, 18, 6.5],
    [0, -18, 0, -6.5],
    [-9, -6.5, -9, 6.5],
    [9, -6.5, 9, 6.5],
    [0, 6.5, 0, 18],
  ]);
  gfx.stroke(shade(STONE, -0.4), 1.4);
}

/** @param {Graphics} gfx */
export function paintPillar(gfx) {
  const stone = '#b9ab98';
  paintBlock(gfx, stone, 4);
  gfx.circle(2, -1.5, 13).fill(SHADOW.colour, 0.3);
  return gfx.star(12, 13.5, 12).fill(shade(stone, 0.55)).circle(0, 0, 7.5).stroke(stone, 1.5);
}

/** A tile-sized block, its sunward bevels bright. @param {Graphics} gfx @param {string} colour @param {number} bevel */
function paintBlock(gfx, colour, bevel) {
  gfx.box(-HALF, -HALF, TILE, TILE).fill(shade(colour, -0.35));
  gfx.shape([-HALF, -HALF, HALF, HALF, -HALF, HALF]).fill(shade(colour, 0.4));
  gfx.box(bevel - HALF, bevel - HALF, TILE - 2 * bevel, TILE - 2 * bevel).fill(colour);
}
