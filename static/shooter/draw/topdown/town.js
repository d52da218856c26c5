// The town from above, painted once for each map: floors, sun shadows, roofs and cover.
import { TILE } from '../world/plan.js';
import { carvedBlock, freightCrate, planter } from '../art/blocks.js';
import { pick, scatter } from '../../numbers.js';
import { GOLD, INK, lit } from './colours.js';
import { paintFloors } from './floors.js';
import { MARGIN, SEA, paintHarbour } from './harbour.js';
import { Pen } from './pen.js';
import { paintRoof, paintTree } from './roofs.js';
/** @import { Plan } from './plan.js' */

/** Pixels per unit, unless the map is too large for that. */
const MAX_RESOLUTION = 1.5;
/** Safari allows no larger canvas. */
const MAX_CANVAS_PIXELS = 4096 * 4096;
/** Where the top of something one unit tall throws its shadow: the sun is in the south-west. */
export const SHADOW = { x: 0.8, y: -0.6, colour: '#2c2f6b' };

/** The size of the town's picture, in units and in pixels per unit. A tile is a whole number of pixels. @param {Plan} plan */
export function pictureSize(plan) {
  const [width, height] = [plan.width + 2 * MARGIN, plan.height + 2 * MARGIN];
  const tilePixels = Math.floor(TILE * Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
  return { width, height, resolution: Math.min(MAX_RESOLUTION, tilePixels / TILE) };
}

/**
 * Draws what `paintTown` made, in world units.
 * @param {CanvasRenderingContext2D} context @param {Plan} plan @param {HTMLCanvasElement} picture
 */
export function drawTown(context, plan, picture) {
  context.drawImage(picture, -MARGIN, -MARGIN, plan.width + 2 * MARGIN, plan.height + 2 * MARGIN);
}

/** @param {Plan} plan */
export function paintTown(plan) {
  const { width, height, resolution } = pictureSize(plan);
  const pen = Pen.offscreen(Math.round(width * resolution), Math.round(height * resolution), false);
  pen.box(0, 0, pen.canvas.width, pen.canvas.height).fill(SEA);
  pen.enter(MARGIN * resolution, MARGIN * resolution, 0, resolution);
  paintHarbour(pen, plan);

  const buildings = plan.buildings().map((building) => ({ ...building, tall: 30 + scatter(building.seed, 1) * 34 }));
  const cover = plan.tiles.filter((tile) => !tile.place && tile.letter !== '#');
  paintFloors(pen, plan, resolution);
  paintSites(pen, plan);
  pen.context.beginPath();
  for (const building of buildings) addShadow(pen, building, building.tall);
  for (const { x, y } of cover) addShadow(pen, { x, y, width: TILE, height: TILE }, 20);
  pen.fill(SHADOW.colour, 0.26);
  pen.context.lineCap = 'square';
  for (const width of [20, 12, 6]) pen.lines(plan.walls).stroke(SHADOW.colour, width, 0.07);
  pen.context.lineCap = 'butt';

  for (const building of buildings.sort((a, b) => a.tall - b.tall)) {
    pen.context.beginPath();
    addShadow(pen, building, 9);
    pen.fill(SHADOW.colour, 0.16);
    paintRoof(pen, building);
  }
  for (const tile of cover) {
    pen.enter(tile.x + TILE / 2, tile.y + TILE / 2);
    if (tile.letter === 'x')
      paintCrate(pen, pick(tile.theme.crates, scatter(tile.row * plan.columns + tile.column, 2)), tile);
    else paintPillar(pen);
    pen.leave();
  }
  pen.context.lineCap = 'square';
  pen.lines(plan.walls).stroke(INK, 2, 0.85).leave();
  return pen.canvas;
}

/** @param {Pen} pen @param {{ x: number, y: number, width: number, height: number }} box @param {number} tall */
function addShadow({ context }, { x, y, width, height }, tall) {
  const [east, south] = [SHADOW.x * tall, SHADOW.y * tall];
  context.moveTo(x, y);
  context.lineTo(x + east, y + south);
  context.lineTo(x + width + east, y + south);
  context.lineTo(x + width + east, y + height + south);
  context.lineTo(x + width, y + height);
  context.lineTo(x, y + height);
  context.closePath();
}

/** @param {Pen} pen @param {Plan} plan */
function paintSites(pen, plan) {
  const thresholds = plan.edges((place, beyond) => place.role === 'site' && !!beyond && beyond !== place);
  pen
    .lines(thresholds)
    .stroke(INK, 6, 0.45)
    .dashed(GOLD, 6, TILE / 3.4);
  for (const site of plan.sites) {
    const { x, y } = clearingIn(plan, site);
    pen.enter(x + TILE / 2, y + TILE / 2).fade(0.55);
    pen.circle(0, 0, 50).fill('#56627c').stroke(GOLD, 5);
    pen.circle(0, 0, 60).dashed('#56627c', 2.5, 13.85).text(site.name[0], 0, 4, 68, GOLD).leave();
  }
}

/**
 * The tile nearest a site's centre with open floor all round it.
 * @param {Plan} plan @param {Plan['sites'][number]} site
 */
function clearingIn(plan, site) {
  /** @param {Plan['tiles'][number]} tile */
  const crowding = ({ column, row, x, y }) => {
    const around = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => plan.at(column + east, row + south)));
    const blocked = around.filter((tile) => tile?.letter !== site.letter).length;
    return blocked * plan.diagonal + Math.hypot(x + TILE / 2 - site.x, y + TILE / 2 - site.y);
  };
  const tiles = plan.tiles.filter((tile) => tile.letter === site.letter);
  return tiles.reduce((best, tile) => (crowding(tile) < crowding(best) ? tile : best));
}

/**
 * The top of the block whose side `painter` draws in first person.
 * @param {Pen} pen @param {import('../art/themes.js').Painter} painter @param {Plan['tiles'][number]} tile
 */
function paintCrate(pen, painter, { theme, x, y }) {
  const luck = scatter(x, y);
  if (painter === carvedBlock) {
    paintBlock(pen, theme.plinth, 4);
    pen.star(2, 13, 13).fill(theme.accent).stroke(theme.trim, 2).circle(0, 0, 3).fill(theme.trim);
    return;
  }
  if (painter === planter) {
    paintBlock(pen, theme.plinth, 3);
    pen.box(-15, -15, 30, 30).fill(lit(theme.accent, -0.4));
    paintTree(pen, 0, 0, 17, theme.accent);
    return;
  }
  const steel = painter === freightCrate;
  const colour = lit(steel ? theme.cargo : '#c08a4c', luck * 0.14);
  paintBlock(pen, colour, 3);
  pen.box(-14, -14, 28, 28).fill(lit(colour, -0.16));
  for (let slat = -1.5; slat < 2; slat++) pen.box(slat * 7 - 2.8, -14, 5.6, 28).fill(lit(colour, steel ? 0.08 : -0.04));
  if (steel) pen.box(-8, -4, 16, 8).fill(theme.trim);
  else
    pen
      .line(-13, luck < 0.5 ? -13 : 13, 13, luck < 0.5 ? 13 : -13)
      .stroke(lit(colour, -0.4), 7)
      .stroke(lit(colour, 0.16), 5);
}

/** @param {Pen} pen */
function paintPillar(pen) {
  const stone = '#b9ab98';
  paintBlock(pen, stone, 4);
  pen.circle(2, -1.5, 13).fill(SHADOW.colour, 0.3);
  pen.star(12, 13.5, 12).fill(lit(stone, 0.55)).circle(0, 0, 7.5).stroke(stone, 1.5);
}

/**
 * A tile-sized block about the origin, its sunward bevels bright.
 * @param {Pen} pen @param {string} colour @param {number} bevel
 */
function paintBlock(pen, colour, bevel) {
  const half = TILE / 2;
  pen.box(-half, -half, TILE, TILE).fill(lit(colour, -0.35));
  pen.shape([-half, -half, half, half, -half, half]).fill(lit(colour, 0.4));
  pen.box(bevel - half, bevel - half, TILE - 2 * bevel, TILE - 2 * bevel).fill(colour);
}
