// The static part of the minimap and the full map. Higher ground is lighter, and tall cover is darker than low.
import { TILE } from '../../net/terrain.js';
import { letterOf } from '../world/tile-map.js';
import { GOLD, INK, PAPER, blend } from './colours.js';
import { drawLevelMark } from './elevation.js';
import { Graphics } from './graphics.js';
import { addHachures } from './relief.js';
/** @import { MapLayout, Tile } from './map-layout.js' */

/** Each kind of floor's colour at the map's lowest level and at its highest. */
const SPAWN_ZONE = ['#36455a', '#7a8ca0'];
const FLOORS = {
  lane: ['#3e4e62', '#8c9eb1'],
  site: ['#675d42', '#bcb08a'],
  'attack-pen': SPAWN_ZONE,
  'defence-pen': SPAWN_ZONE,
};
/** Each kind of cover's colour when it is low and when it is tall. @type {Record<string, string[]>} */
const COVER = { x: ['#c99555', '#6e4420'], '%': ['#5aa0c8', '#1f5878'], '+': ['#c9c4ba', '#5c5a58'] };
/** @type {Parameters<typeof addHachures>[1]} */
const SAMPLE_LEDGE = { edge: [TILE / 2, -6, -TILE / 2, -6], east: 0, south: 1 };
const PILLAR = '#1b242f';
const OUTLINE = '#c5d0da';
/** The key is left out of a map on which a tile is fewer CSS pixels high than this. */
const MIN_KEY_HEIGHT = 8;

/**
 * @param {MapLayout} layout @param {number} scale Canvas pixels a unit. @param {number} unitsPerPixel Units a CSS pixel.
 * @param {boolean} labels
 */
export function paintFloorPlan(layout, scale, unitsPerPixel, labels) {
  const gfx = Graphics.offscreen(Math.ceil(layout.width * scale), Math.ceil(layout.height * scale));
  const line = unitsPerPixel * (labels ? 1.4 : 0.8);
  gfx.push(0, 0, 0, scale);
  // Each tile is rounded to whole pixels, so that there are no seams.
  const snap = (/** @type {number} */ place) => Math.round(place * scale) / scale;
  for (const tile of layout.tiles.filter(({ letter }) => letter !== '#')) {
    const [x, y] = [snap(tile.x), snap(tile.y)];
    gfx.box(x, y, snap(tile.x + TILE) - x, snap(tile.y + TILE) - y).fill(colourOf(layout, tile));
    if (tile.uphill !== null) paintStair(gfx.push(tile.x + TILE / 2, tile.y + TILE / 2, tile.uphill), line).pop();
  }
  gfx.context.lineCap = 'square';
  const ledges = layout.ledges.filter(({ tile }) => tile.place);
  gfx.lines(layout.ledges.filter(({ tile }) => !tile.place).map(({ edge }) => edge)).stroke(INK, line * 0.7, 0.7);
  paintLedges(gfx, ledges, line);
  gfx.lines(layout.walls).stroke(OUTLINE, line);
  if (labels && TILE / unitsPerPixel >= MIN_KEY_HEIGHT) paintKey(gfx, layout, line);
  gfx.pop();
  const ratio = scale * unitsPerPixel;
  for (const { x, y, name, role } of layout.places) {
    gfx.push(x * scale, y * scale, 0, ratio);
    if (role === 'site') gfx.text(letterOf({ name }), 0, 0, Math.max(14, 110 / unitsPerPixel), GOLD, 1.2);
    else if (labels) gfx.text(name.toUpperCase(), 0, 0, Math.min(13, Math.max(7, 27 / unitsPerPixel)), PAPER, 1.5);
    gfx.pop();
  }
  return gfx.canvas;
}

/** @param {MapLayout} layout @param {Tile} tile */
function colourOf(layout, { place, level, letter, cover }) {
  if (!place) return cover > 0 ? COVER[letter][Number(cover > 1)] : PILLAR;
  const [low, high] = FLOORS[place.role];
  return blend(low, high, layout.relativeHeight(level));
}

/** A chevron that points up a stair, which rises to the east here. @param {Graphics} gfx @param {number} line */
function paintStair(gfx, line) {
  gfx.line(-7, -13, 7, 0).context.lineTo(-7, 13);
  return gfx.stroke(PAPER, line, 0.85);
}

/**
 * Teeth that point the way down.
 * @param {Graphics} gfx @param {Parameters<typeof addHachures>[1][]} ledges @param {number} line
 */
function paintLedges(gfx, ledges, line) {
  gfx.context.beginPath();
  for (const ledge of ledges) addHachures(gfx, ledge, 2, 16);
  gfx
    .fill(INK)
    .lines(ledges.map(({ edge }) => edge))
    .stroke(INK, line);
}

/** The key, along the map's bottom row, which is all buildings. @param {Graphics} gfx @param {MapLayout} layout @param {number} line */
function paintKey(gfx, layout, line) {
  const half = 0.3 * TILE;
  /** @type {(left: string, right: string) => Graphics} */
  const swatch = (left, right) => {
    gfx.box(-2 * half, -half, 2 * half, 2 * half).fill(left);
    return gfx.box(0, -half, 2 * half, 2 * half).fill(right);
  };
  /** @type {[string, () => unknown][]} */
  const entries = [
    ['Low, high ground', () => swatch(FLOORS.lane[0], FLOORS.lane[1])],
    ['Stairs up', () => paintStair(gfx, line)],
    ['Drop', () => paintLedges(swatch(FLOORS.lane[1], FLOORS.lane[1]), [SAMPLE_LEDGE], line)],
    ['Low, tall wood', () => swatch(COVER.x[0], COVER.x[1])],
    ['Metal, stone', () => swatch(COVER['%'][1], COVER['+'][0])],
    ['Above you', () => drawLevelMark(gfx, 1, -half / 2, half)],
    ['Below you', () => drawLevelMark(gfx, -1, -half / 2, half)],
  ];
  const size = Math.min(0.68 * TILE, layout.width / 92);
  let x = TILE + 2 * half;
  for (const [name, paint] of entries) {
    gfx.push(x, layout.height - TILE / 2);
    paint();
    const width = name.length * size * 0.56;
    gfx.text(name, 2.6 * half + width / 2, 1, size, OUTLINE).pop();
    x += width + 6.5 * half;
  }
}
