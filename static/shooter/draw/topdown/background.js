// Paints the top-down view's static background once for each map: floors, shadows, roofs and cover.
import { TILE } from '../world/tile-map.js';
import { hash01 } from '../../numbers.js';
import { GOLD, INK, shade } from './colours.js';
import { paintFloors } from './floors.js';
import { MARGIN, SEA, paintHarbour } from './harbour.js';
import { Graphics } from './graphics.js';
import { paintRoof, paintTree } from './roofs.js';
/** @import { MapLayout } from './map-layout.js' */

/** Pixels per unit, unless the map is too large for that. */
const MAX_RESOLUTION = 1.5;
/** Safari allows no larger canvas. */
const MAX_CANVAS_PIXELS = 4096 * 4096;
/** The shadow's offset per unit of height. The sun is in the south-west. */
export const SHADOW = { x: 0.8, y: -0.6, colour: '#2c2f6b' };

/** The background's size in units, and its pixels per unit. A tile is a whole number of pixels. @param {MapLayout} layout */
export function pictureSize(layout) {
  const [width, height] = [layout.width + 2 * MARGIN, layout.height + 2 * MARGIN];
  const tilePixels = Math.floor(TILE * Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
  return { width, height, resolution: Math.min(MAX_RESOLUTION, tilePixels / TILE) };
}

/**
 * Draws what `paintBackground` made, in world units.
 * @param {CanvasRenderingContext2D} context @param {MapLayout} layout @param {HTMLCanvasElement} picture
 */
export function drawBackground(context, layout, picture) {
  context.drawImage(picture, -MARGIN, -MARGIN, layout.width + 2 * MARGIN, layout.height + 2 * MARGIN);
}

/** @param {MapLayout} layout */
export function paintBackground(layout) {
  const { width, height, resolution } = pictureSize(layout);
  const gfx = Graphics.offscreen(Math.round(width * resolution), Math.round(height * resolution), false);
  gfx.box(0, 0, gfx.canvas.width, gfx.canvas.height).fill(SEA);
  gfx.push(MARGIN * resolution, MARGIN * resolution, 0, resolution);
  paintHarbour(gfx, layout);

  const buildings = layout
    .buildings()
    .map((building) => ({ ...building, storeyHeight: 30 + hash01(building.seed, 1) * 34 }));
  const cover = layout.tiles.filter((tile) => !tile.place && tile.letter !== '#');
  paintFloors(gfx, layout, resolution);
  paintSites(gfx, layout);
  gfx.context.beginPath();
  for (const building of buildings) addShadow(gfx, building, building.storeyHeight);
  for (const { x, y } of cover) addShadow(gfx, { x, y, width: TILE, height: TILE }, 20);
  gfx.fill(SHADOW.colour, 0.26);
  gfx.context.lineCap = 'square';
  for (const width of [20, 12, 6]) gfx.lines(layout.walls).stroke(SHADOW.colour, width, 0.07);
  gfx.context.lineCap = 'butt';

  for (const building of buildings.sort((a, b) => a.storeyHeight - b.storeyHeight)) {
    gfx.context.beginPath();
    addShadow(gfx, building, 9);
    gfx.fill(SHADOW.colour, 0.16);
    paintRoof(gfx, building);
  }
  for (const tile of cover) {
    gfx.push(tile.x + TILE / 2, tile.y + TILE / 2);
    if (tile.letter === '=') paintPillar(gfx);
    else paintCrate(gfx, tile);
    gfx.pop();
  }
  gfx.context.lineCap = 'square';
  gfx.lines(layout.walls).stroke(INK, 2, 0.85).pop();
  return gfx.canvas;
}

/** @param {Graphics} gfx @param {{ x: number, y: number, width: number, height: number }} box @param {number} storeyHeight */
function addShadow({ context }, { x, y, width, height }, storeyHeight) {
  const [east, south] = [SHADOW.x * storeyHeight, SHADOW.y * storeyHeight];
  context.moveTo(x, y);
  context.lineTo(x + east, y + south);
  context.lineTo(x + width + east, y + south);
  context.lineTo(x + width + east, y + height + south);
  context.lineTo(x + width, y + height);
  context.lineTo(x, y + height);
  context.closePath();
}

/** @param {Graphics} gfx @param {MapLayout} layout */
function paintSites(gfx, layout) {
  const thresholds = layout.edges((place, beyond) => place.role === 'site' && !!beyond && beyond !== place);
  gfx
    .lines(thresholds)
    .stroke(INK, 6, 0.45)
    .dashed(GOLD, 6, TILE / 3.4);
  for (const site of layout.sites) {
    const { x, y } = mostOpenTile(layout, site);
    gfx.push(x + TILE / 2, y + TILE / 2).fade(0.55);
    gfx.circle(0, 0, 50).fill('#56627c').stroke(GOLD, 5);
    gfx.circle(0, 0, 60).dashed('#56627c', 2.5, 13.85).text(site.name[0], 0, 4, 68, GOLD).pop();
  }
}

/**
 * The tile nearest a site's centre with open floor all round it.
 * @param {MapLayout} layout @param {MapLayout['sites'][number]} site
 */
function mostOpenTile(layout, site) {
  /** @param {MapLayout['tiles'][number]} tile */
  const crowding = ({ column, row, x, y }) => {
    const around = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => layout.at(column + east, row + south)));
    const blocked = around.filter((tile) => tile?.letter !== site.letter).length;
    return blocked * layout.diagonal + Math.hypot(x + TILE / 2 - site.x, y + TILE / 2 - site.y);
  };
  const tiles = layout.tiles.filter((tile) => tile.letter === site.letter);
  return tiles.reduce((best, tile) => (crowding(tile) < crowding(best) ? tile : best));
}

/** Paints the top of a crate, a container or a low wall. @param {Graphics} gfx @param {MapLayout['tiles'][number]} tile */
function paintCrate(gfx, { letter, theme, x, y }) {
  const variation = hash01(x, y);
  if (letter === '+' && !theme.lowWall.top) {
    paintBlock(gfx, theme.plinth, 4);
    gfx.star(2, 13, 13).fill(theme.accent).stroke(theme.trim, 2).circle(0, 0, 3).fill(theme.trim);
    return;
  }
  if (letter === '+') {
    paintBlock(gfx, theme.plinth, 3);
    gfx.box(-15, -15, 30, 30).fill(shade(theme.accent, -0.4));
    paintTree(gfx, 0, 0, 17, theme.accent);
    return;
  }
  const steel = letter === '%';
  const colour = shade(steel ? theme.cargo : '#c08a4c', variation * 0.14);
  paintBlock(gfx, colour, 3);
  gfx.box(-14, -14, 28, 28).fill(shade(colour, -0.16));
  for (let slat = -1.5; slat < 2; slat++)
    gfx.box(slat * 7 - 2.8, -14, 5.6, 28).fill(shade(colour, steel ? 0.08 : -0.04));
  if (steel) gfx.box(-8, -4, 16, 8).fill(theme.trim);
  else
    gfx
      .line(-13, variation < 0.5 ? -13 : 13, 13, variation < 0.5 ? 13 : -13)
      .stroke(shade(colour, -0.4), 7)
      .stroke(shade(colour, 0.16), 5);
}

/** @param {Graphics} gfx */
function paintPillar(gfx) {
  const stone = '#b9ab98';
  paintBlock(gfx, stone, 4);
  gfx.circle(2, -1.5, 13).fill(SHADOW.colour, 0.3);
  gfx.star(12, 13.5, 12).fill(shade(stone, 0.55)).circle(0, 0, 7.5).stroke(stone, 1.5);
}

/**
 * A tile-sized block about the origin, its sunward bevels bright.
 * @param {Graphics} gfx @param {string} colour @param {number} bevel
 */
function paintBlock(gfx, colour, bevel) {
  const half = TILE / 2;
  gfx.box(-half, -half, TILE, TILE).fill(shade(colour, -0.35));
  gfx.shape([-half, -half, half, half, -half, half]).fill(shade(colour, 0.4));
  gfx.box(bevel - half, bevel - half, TILE - 2 * bevel, TILE - 2 * bevel).fill(colour);
}
