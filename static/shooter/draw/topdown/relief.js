// Paints the ground from above so that its heights can be read: low ground is cool and dark, and high ground warm and
// light. A ledge has a bright lip, and hachures and a shadow on its low side. Chevrons point up the stairs.
import { LEVEL, TILE } from '../../net/terrain.js';
import { INK, PAPER, SHADOW } from './colours.js';
import { paintCover } from './cover.js';
import { floorPainter } from './floors.js';
/** @import { Graphics } from './graphics.js' */
/** @import { Ledge, MapLayout, Tile } from './map-layout.js' */

const LOW_TINT = { colour: '#34407a', opacity: 0.3 };
const HIGH_TINT = { colour: '#fff6dc', opacity: 0.34 };
const STEPS = 5;

/** @param {Graphics} gfx @param {MapLayout} layout @param {number} resolution Pixels a unit. */
export function paintRelief(gfx, layout, resolution) {
  const paintFloor = floorPainter(gfx, resolution);
  const levels = [...new Set(layout.tiles.map((tile) => tile.level))].filter(Number.isFinite).sort((a, b) => a - b);
  // From the bottom up, so that each level's shadows fall only on what is lower.
  for (const level of levels) {
    const ledges = layout.ledges.filter(({ tile }) => tile.level === level);
    paintDrops(gfx, ledges);
    for (const tile of layout.tiles.filter((tile) => tile.level === level)) {
      if (tile.place) paintFloor(tile);
      gfx.push(tile.x + TILE / 2, tile.y + TILE / 2, tile.uphill ?? 0);
      if (!tile.place) paintCover(gfx, tile);
      else if (tile.uphill === null) paintTint(gfx, layout, level, -TILE / 2, TILE);
      else paintStair(gfx, layout, tile);
      gfx.pop();
    }
    paintLips(gfx, ledges);
  }
}

/**
 * Adds to a path the shadow of a box.
 * @param {Graphics} gfx @param {{ x: number, y: number, width: number, height: number }} box @param {number} length
 */
export function addShadow({ context }, { x, y, width, height }, length) {
  const [east, south] = [SHADOW.x * length, SHADOW.y * length];
  context.moveTo(x, y);
  context.lineTo(x + east, y + south);
  context.lineTo(x + width + east, y + south);
  context.lineTo(x + width + east, y + height + south);
  context.lineTo(x + width, y + height);
  context.lineTo(x, y + height);
  context.closePath();
}

/**
 * Tints a strip across the tile at the origin by its height.
 * @param {Graphics} gfx @param {MapLayout} layout @param {number} level @param {number} x @param {number} width
 */
function paintTint(gfx, layout, level, x, width) {
  const lightness = 2 * layout.relativeHeight(level) - 1;
  const { colour, opacity } = lightness < 0 ? LOW_TINT : HIGH_TINT;
  gfx.box(x, -TILE / 2, width, TILE).fill(colour, opacity * Math.abs(lightness));
}

/** A stair about the origin, rising to the east. @param {Graphics} gfx @param {MapLayout} layout @param {Tile} tile */
function paintStair(gfx, layout, tile) {
  const [half, tread] = [TILE / 2, TILE / STEPS];
  gfx.box(-half, -half, TILE, TILE).fill('#cdbfa6', 0.75);
  for (let step = 0; step < STEPS; step++) {
    const x = step * tread - half;
    paintTint(gfx, layout, tile.level - 0.5 + (step + 0.5) / STEPS, x, tread);
    gfx.box(x, -half, 1.6, TILE).fill(PAPER, 0.6);
    gfx.box(x + tread - 2.4, -half, 2.4, TILE).fill(SHADOW.colour, 0.38);
  }
  gfx.line(-4, -8, 5, 0).context.lineTo(-4, 8);
  gfx.stroke(INK, 5.4, 0.55).stroke(PAPER, 2.8);
}

/** What ledges and cover leave on the ground below them. @param {Graphics} gfx @param {Ledge[]} ledges */
function paintDrops(gfx, ledges) {
  gfx.context.beginPath();
  for (const { tile, drop } of ledges) addShadow(gfx, { ...tile, width: TILE, height: TILE }, SHADOW.perHeight * drop);
  gfx.fill(SHADOW.colour, 0.28);
  const edges = ledges.map(({ edge }) => edge);
  for (const width of [14, 7]) gfx.lines(edges).stroke(SHADOW.colour, width, 0.12);
  gfx.context.beginPath();
  for (const ledge of ledges.filter(({ tile }) => tile.place))
    addHachures(gfx, ledge, 4, 5 + 4 * Math.min(3, ledge.drop / LEVEL));
  gfx.fill(INK, 0.62);
}

/**
 * Adds to a path a row of teeth that point down from a ledge.
 * @param {Graphics} gfx @param {Pick<Ledge, 'edge' | 'east' | 'south'>} ledge @param {number} count @param {number} length
 */
export function addHachures({ context }, { edge: [fromX, fromY], east, south }, count, length) {
  const spacing = TILE / count;
  const half = 0.36 * spacing;
  for (let along = spacing / 2; along < TILE; along += spacing) {
    const [x, y] = [fromX - south * along, fromY + east * along];
    context.moveTo(x + half * south, y - half * east);
    context.lineTo(x + east * length, y + south * length);
    context.lineTo(x - half * south, y + half * east);
  }
}

/** @param {Graphics} gfx @param {Ledge[]} ledges */
function paintLips(gfx, ledges) {
  const kerbs = ledges.filter(({ tile }) => tile.place);
  gfx.lines(
    kerbs.map(({ edge: [fromX, fromY, x, y], east, south }) => [
      fromX - 2 * east,
      fromY - 2 * south,
      x - 2 * east,
      y - 2 * south,
    ]),
  );
  gfx.stroke('#fff6dc', 4, 0.85).context.lineCap = 'square';
  gfx.lines(ledges.filter(({ tile }) => tile.cover < 2).map(({ edge }) => edge)).stroke(INK, 1.3, 0.8);
  gfx.lines(ledges.filter(({ tile }) => tile.cover >= 2).map(({ edge }) => edge)).stroke(INK, 3, 0.9);
  gfx.context.lineCap = 'butt';
}
