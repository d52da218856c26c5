// Paints the top-down view's static background once for each map: the ground, shadows and roofs.
import { TILE, letterOf } from '../world/tile-map.js';
import { hash01 } from '../../numbers.js';
import { GOLD, INK, SHADOW } from './colours.js';
import { paintPillar } from './cover.js';
import { addShadow, paintRelief } from './relief.js';
import { MARGIN, SEA, paintHarbour } from './harbour.js';
import { Graphics } from './graphics.js';
import { paintRoof } from './roofs.js';
/** @import { MapLayout } from './map-layout.js' */

/** Pixels per unit, unless the map is too large for that. */
const MAX_RESOLUTION = 1.5;
/** Safari allows no larger canvas. */
const MAX_CANVAS_PIXELS = 4096 * 4096;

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
  const pillars = layout.tiles.filter((tile) => tile.letter === '=');
  paintRelief(gfx, layout, resolution);
  paintSites(gfx, layout);
  gfx.context.beginPath();
  for (const building of buildings) addShadow(gfx, building, building.storeyHeight);
  for (const { x, y } of pillars) addShadow(gfx, { x, y, width: TILE, height: TILE }, 30);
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
  for (const { x, y } of pillars) paintPillar(gfx.push(x + TILE / 2, y + TILE / 2)).pop();
  gfx.context.lineCap = 'square';
  gfx.lines(layout.walls).stroke(INK, 2, 0.85).pop();
  return gfx.canvas;
}

/** @param {Graphics} gfx @param {MapLayout} layout */
function paintSites(gfx, layout) {
  const thresholds = layout.edges(({ place, level }, beyond) => {
    return place?.role === 'site' && !!beyond?.place && beyond.place !== place && Math.abs(beyond.level - level) < 1;
  });
  gfx
    .lines(thresholds)
    .stroke(INK, 6, 0.45)
    .dashed(GOLD, 6, TILE / 3.4);
  for (const site of layout.sites) {
    const { x, y } = mostOpenTile(layout, site);
    gfx.push(x + TILE / 2, y + TILE / 2).fade(0.55);
    gfx.circle(0, 0, 50).fill('#56627c').stroke(GOLD, 5);
    gfx.circle(0, 0, 60).dashed('#56627c', 2.5, 13.85).text(letterOf(site), 0, 4, 68, GOLD).pop();
  }
}

/**
 * The tile nearest a site's centre with open floor all round it.
 * @param {MapLayout} layout @param {MapLayout['sites'][number]} site
 */
function mostOpenTile(layout, site) {
  /** @param {MapLayout['tiles'][number]} tile */
  const crowding = ({ column, row, x, y, level }) => {
    const around = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => layout.at(column + east, row + south)));
    const blocked = around.filter((tile) => tile?.letter !== site.letter || tile.level !== level).length;
    return blocked * layout.diagonal + Math.hypot(x + TILE / 2 - site.x, y + TILE / 2 - site.y);
  };
  const tiles = layout.tiles.filter((tile) => tile.letter === site.letter);
  return tiles.reduce((best, tile) => (crowding(tile) < crowding(best) ? tile : best));
}
