// Draws the map from above, straight from the document, so that the plan never waits for the server.
import { GOLD, INK, PAPER } from '../../draw/topdown/colours.js';
import { Graphics } from '../../draw/topdown/graphics.js';
import { addHachures } from '../../draw/topdown/relief.js';
import { TILE } from '../../net/terrain.js';
import { clamp } from '../../numbers.js';
import { levelAt } from '../model/painting.js';
import { BUILDING, NOTHING, SPAWN, STEPS, connectedTiles, isStairs, neighbour, tileOf } from '../model/tiles.js';
import { BUILDINGS, ROLE_COLOURS, placeColour } from './colours.js';
import { drawObject, drawStairs } from './symbols.js';
/** @import { Edge } from '../../draw/topdown/map-layout.js' */
/** @import { MapFormat } from '../api.js' */
/** @import { MapDocument, Place } from '../editor.js' */

/**
 * The canvas is in the game's units, with the map's corner at the origin.
 * @typedef {object} Drawing
 * @property {Graphics} gfx
 * @property {MapDocument} map
 * @property {number[]} visible The tiles in view that are not building.
 * @property {number} pixel A CSS pixel, in units.
 * @property {number} resolution Canvas pixels a tile. It is a whole number, so that tiles meet with no seam.
 */

/** Detail is left out when a tile is fewer CSS pixels across than this. */
const MIN_PIXELS = { grid: 7, levels: 11, names: 5 };
const MAJOR_GRID_TILES = 5;
const MAX_LABEL_CHARACTERS = 20;

/** @type {(map: MapDocument, index: number) => [number, number]} */
const centreOf = (map, index) => [((index % map.columns) + 0.5) * TILE, (Math.floor(index / map.columns) + 0.5) * TILE];

/** @param {Drawing} drawing @param {MapFormat} format @param {boolean} showsLevels */
export function drawMap(drawing, format, showsLevels) {
  const { gfx, map, pixel } = drawing;
  const places = Object.fromEntries(map.places.map((place) => [place.letter, place]));
  gfx.box(0, 0, map.columns * TILE, map.rows * TILE).fill(BUILDINGS);
  drawFloor(drawing, places);
  if (TILE / pixel >= MIN_PIXELS.grid) drawGrid(drawing);
  drawEdges(drawing, places);
  drawSymbols(drawing, places, format);
  if (showsLevels && TILE / pixel >= MIN_PIXELS.levels) drawLevels(drawing);
  else if (TILE / pixel >= MIN_PIXELS.names) drawNames(drawing);
}

/** @param {Drawing} drawing @param {Record<string, Place>} places */
function drawFloor({ gfx: { context }, map, visible }, places) {
  /** @type {Record<string, string>} */
  const colours = {};
  for (const index of visible) {
    const [letter, level, { column, row }] = [map.floor[index], levelAt(map, index), tileOf(map, index)];
    context.fillStyle = colours[letter + level] ??= placeColour(places[letter], level);
    context.fillRect(column * TILE, row * TILE, TILE, TILE);
  }
}

/** @param {Drawing} drawing */
function drawGrid({ gfx, map: { columns, rows }, pixel }) {
  for (const every of [1, MAJOR_GRID_TILES]) {
    /** @type {Edge[]} */
    const lines = [];
    for (let column = 0; column <= columns; column += every) lines.push([column * TILE, 0, column * TILE, rows * TILE]);
    for (let row = 0; row <= rows; row += every) lines.push([0, row * TILE, columns * TILE, row * TILE]);
    gfx.lines(lines).stroke(PAPER, pixel, 0.06);
  }
}

/** Walls, the borders between places, and ledges with teeth that point down. @param {Drawing} drawing @param {Record<string, Place>} places */
function drawEdges({ gfx, map, visible, pixel }, places) {
  /** @type {Record<'walls' | 'borders' | 'sites', Edge[]>} */
  const { walls, borders, sites } = { walls: [], borders: [], sites: [] };
  const ledges = [];
  for (const index of visible) {
    const [x, y] = centreOf(map, index);
    for (const [direction, [east, south]] of STEPS.entries()) {
      const next = neighbour(map, index, direction);
      const [letter, beyond] = [map.floor[index], map.floor[next] ?? BUILDING];
      const drop = Number(map.heights[index]) - Number(map.heights[next]);
      if (beyond === letter && !(drop > 0)) continue;
      const [middleX, middleY, half] = [x + (east * TILE) / 2, y + (south * TILE) / 2, TILE / 2];
      /** @type {Edge} */
      const edge = [middleX + south * half, middleY - east * half, middleX - south * half, middleY + east * half];
      if (beyond === BUILDING) walls.push(edge);
      else if (drop > 0) ledges.push({ edge, east, south, drop });
      else if (places[letter].role === 'site') sites.push(edge);
      else if (direction < 2) borders.push(edge);
    }
  }
  gfx.lines(borders).stroke(INK, pixel, 0.45);
  gfx.lines(sites).dashed(GOLD, 2 * pixel, TILE / 3.4);
  gfx.context.beginPath();
  for (const ledge of ledges) addHachures(gfx, ledge, 3, ledge.drop > 1 ? 17 : 9);
  gfx.fill(INK, 0.7).context.lineCap = 'square';
  gfx.lines(ledges.map(({ edge }) => edge)).stroke(INK, 1.5 * pixel);
  gfx.lines(walls).stroke('#d5dde4', 1.5 * pixel).context.lineCap = 'butt';
}

/** Each kind is painted once and then copied. @param {Drawing} drawing @param {Record<string, Place>} places @param {MapFormat} format */
function drawSymbols({ gfx, map, visible, resolution }, places, format) {
  /** @type {Record<string, HTMLCanvasElement>} */
  const sprites = {};
  /** @param {number} index @param {string} name @param {(sprite: Graphics) => void} paint */
  function stamp(index, name, paint) {
    if (!sprites[name]) {
      const sprite = Graphics.offscreen(resolution, resolution);
      paint(sprite.push(resolution / 2, resolution / 2, 0, resolution / TILE));
      sprites[name] = sprite.canvas;
    }
    const { column, row } = tileOf(map, index);
    gfx.context.drawImage(sprites[name], column * TILE, row * TILE, TILE, TILE);
  }
  for (const index of visible) {
    const [height, object] = [map.heights[index], map.objects[index]];
    if (isStairs(height)) stamp(index, height, (sprite) => drawStairs(sprite, height));
    const side = object === SPAWN ? ROLE_COLOURS[places[map.floor[index]].role] : undefined;
    if (object !== NOTHING) stamp(index, object + side, (sprite) => drawObject(sprite, object, format, side));
  }
}

/** Level 0 goes unmarked. @param {Drawing} drawing */
function drawLevels({ gfx, map, visible }) {
  for (const index of visible) {
    if (map.objects[index] !== NOTHING || !(Number(map.heights[index]) > 0)) continue;
    gfx.text(map.heights[index], ...centreOf(map, index), 0.65 * TILE, `${INK}cc`);
  }
}

/** @param {Drawing} drawing */
function drawNames({ gfx, map, pixel }) {
  for (const { place, x, y } of labelsOf(map)) {
    const characters = [...place.name.toUpperCase()];
    const text = characters.slice(0, MAX_LABEL_CHARACTERS).join('') + (characters[MAX_LABEL_CHARACTERS] ? '…' : '');
    const isSite = place.role === 'site';
    const size = clamp((0.62 * TILE) / pixel, 8, 13) * (isSite ? 1.3 : 1);
    gfx.push(x, y, 0, pixel).text(text, 0, 0, size, isSite ? GOLD : PAPER, 1.5);
    gfx.pop();
  }
}

/** @type {WeakMap<MapDocument, { place: Place, x: number, y: number }[]>} */
const labels = new WeakMap();

/** Each place's name goes on the bare tile nearest the middle of its largest patch. @param {MapDocument} map */
function labelsOf(map) {
  const known = labels.get(map);
  if (known) return known;
  /** @type {Record<string, number[]>} */
  const largest = {};
  const seen = new Set();
  for (const [start, letter] of [...map.floor].entries()) {
    if (letter === BUILDING || seen.has(start)) continue;
    const patch = [...connectedTiles(map, start, (index) => map.floor[index] === letter)];
    for (const index of patch) seen.add(index);
    if (patch.length > (largest[letter]?.length ?? 0)) largest[letter] = patch;
  }
  const found = map.places.flatMap((place) => {
    const patch = largest[place.letter];
    if (!patch) return [];
    const centres = patch.map((index) => centreOf(map, index));
    const [meanX, meanY] = [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / patch.length);
    const reach = Math.ceil(place.name.length / 4);
    const isCluttered = (/** @type {number} */ index) =>
      [...map.objects.slice(index - reach, index + reach + 1)].some((object) => object !== NOTHING);
    const costs = centres.map(
      ([x, y], at) => Math.hypot(x - meanX, y - meanY) + (isCluttered(patch[at]) ? 3 * TILE : 0),
    );
    const [x, y] = centres[costs.indexOf(Math.min(...costs))];
    return [{ place, x, y }];
  });
  labels.set(map, found);
  return found;
}
