// What each paint does to the tiles that a tool covers.
import { spreadFloor } from './map-text.js';
import { ARROWS, BUILDING, GROUND, NOTHING, connectedTiles, contains, indexOf, innerArea } from './tiles.js';
import { isMarker, isStairs, neighbour, neighbours, tileOf } from './tiles.js';
/** @import { MapDocument, Paint, Tile } from '../editor.js' */

/** Stairs that find their own direction. */
export const AUTO_STAIRS = 'auto';
/** Not in the palette: the eraser's paint for stairs, which leaves the level of their foot. */
const NO_STAIRS = 'level';

/**
 * @param {MapDocument} map @param {Paint} paint
 * @param {Set<number>} covered In the order that they were drawn.
 * @param {number} [dragDirection] An index of `ARROWS`: uphill for stairs, unless the ground says otherwise.
 * @returns {MapDocument}
 */
export function applyPaint(map, { kind, value }, covered, dragDirection = ARROWS.indexOf('^')) {
  const inner = innerArea(map);
  // Only building may be painted on the outer wall, which is how an imported map's gap is closed.
  const tiles = [...covered].filter((index) => value === BUILDING || contains(inner, tileOf(map, index)));
  if (kind === 'floor') return paintFloor(map, tiles, value);
  const onFloor = tiles.filter((index) => map.floor[index] !== BUILDING);
  if (kind === 'object') return paintObjects(map, value === NOTHING || isMarker(value) ? onFloor : tiles, value);
  if (value === NO_STAIRS) return flattenStairs(map, onFloor);
  return paintHeights(map, onFloor, value === AUTO_STAIRS ? uphillArrow(map, onFloor, dragDirection) : value);
}

/** @param {string} layer @param {number[]} tiles @param {string | ((index: number) => string)} value */
function written(layer, tiles, value) {
  const characters = [...layer];
  for (const index of tiles) characters[index] = typeof value === 'string' ? value : value(index);
  return characters.join('');
}

/** New floor is level with the floor that it is drawn from. @param {MapDocument} map @param {number[]} tiles */
function heightsWithNewFloor(map, tiles) {
  const isLevelFloor = (/** @type {number} */ index) => map.floor[index] !== BUILDING && !isStairs(map.heights[index]);
  const source = tiles.find(isLevelFloor) ?? tiles.flatMap((index) => neighbours(map, index)).find(isLevelFloor);
  const opened = tiles.filter((index) => map.floor[index] === BUILDING);
  return written(map.heights, opened, source === undefined ? GROUND : map.heights[source]);
}

/** A place's floor clears cover, but keeps spawns and orbs. @param {MapDocument} map @param {number[]} tiles @param {string} letter */
function paintFloor(map, tiles, letter) {
  const isBuilding = letter === BUILDING;
  const cleared = tiles.filter((index) => isBuilding || !isMarker(map.objects[index]));
  return {
    ...map,
    floor: written(map.floor, tiles, letter),
    objects: written(map.objects, cleared, NOTHING),
    heights: isBuilding ? written(map.heights, tiles, GROUND) : heightsWithNewFloor(map, tiles),
  };
}

/** Cover may replace a building, as a window does. @param {MapDocument} map @param {number[]} tiles @param {string} object */
function paintObjects(map, tiles, object) {
  const opened = new Set(tiles.filter((index) => map.floor[index] === BUILDING));
  const known = [...map.floor].map((letter, index) => (opened.has(index) ? null : letter));
  const painted = {
    ...map,
    floor: opened.size > 0 ? spreadFloor(map, known, map.places[0].letter) : map.floor,
    objects: written(map.objects, tiles, object),
    heights: heightsWithNewFloor(map, tiles),
  };
  return object === NOTHING || isMarker(object) ? painted : flattenStairs(painted, tiles);
}

/** Stairs clear the cover from their tiles. @param {MapDocument} map @param {number[]} tiles @param {string} height */
function paintHeights(map, tiles, height) {
  const cleared = tiles.filter((index) => isStairs(height) && !isMarker(map.objects[index]));
  return { ...map, heights: written(map.heights, tiles, height), objects: written(map.objects, cleared, NOTHING) };
}

/** @param {MapDocument} map @param {number[]} tiles */
function flattenStairs(map, tiles) {
  const stairs = tiles.filter((index) => isStairs(map.heights[index]));
  return { ...map, heights: written(map.heights, stairs, (index) => String(levelAt(map, index))) };
}

/** The level of a tile's ground. For stairs, it is that at the foot of the flight. @param {MapDocument} map @param {number} index */
export function levelAt(map, index) {
  const arrow = map.heights[index];
  if (!isStairs(arrow)) return Number(arrow);
  let foot = index;
  while (map.heights[foot] === arrow) foot = neighbour(map, foot, ARROWS.indexOf(arrow) + 2);
  return Number(map.heights[foot]) || 0;
}

/**
 * The way that the ground rises from one end of these tiles to the other.
 * @param {MapDocument} map @param {number[]} tiles @param {number} fallback
 */
function uphillArrow(map, tiles, fallback) {
  const flight = new Set(tiles);
  /** The level just beyond the flight, or NaN at a wall. @param {number} index @param {number} direction */
  const levelBeyond = (index, direction) => {
    while (flight.has(index)) index = neighbour(map, index, direction);
    return map.floor[index] === BUILDING ? NaN : Number(map.heights[index]);
  };
  const rises = ARROWS.map((_, direction) =>
    tiles.reduce((sum, index) => sum + (levelBeyond(index, direction) - levelBeyond(index, direction + 2) || 0), 0),
  );
  const steepest = Math.max(...rises);
  return ARROWS[rises[fallback] === steepest ? fallback : rises.indexOf(steepest)];
}

/**
 * The eraser takes off the top layer of the tiles where it starts: objects, then stairs, then the floor.
 * @param {MapDocument} map @param {number[]} tiles
 * @returns {Paint}
 */
export function eraserPaint(map, tiles) {
  if (tiles.some((index) => map.objects[index] !== NOTHING)) return { kind: 'object', value: NOTHING };
  if (tiles.some((index) => isStairs(map.heights[index]))) return { kind: 'height', value: NO_STAIRS };
  return { kind: 'floor', value: BUILDING };
}

/**
 * What the eyedropper finds. While heights are being painted it finds a height.
 * @param {MapDocument} map @param {number} index @param {Paint} current
 * @returns {Paint}
 */
export function paintAt(map, index, current) {
  const [floor, object, height] = [map.floor[index], map.objects[index], map.heights[index]];
  if (object !== NOTHING) return { kind: 'object', value: object };
  if (floor !== BUILDING && (current.kind === 'height' || isStairs(height))) return { kind: 'height', value: height };
  return { kind: 'floor', value: floor };
}

/**
 * What a fill covers: the joined tiles that are like the first. A height also goes under the place's cover.
 * @param {MapDocument} map @param {Tile} tile @param {Paint} paint
 */
export function fillRegion(map, tile, paint) {
  const start = indexOf(map, tile);
  const likeness = (/** @type {number} */ index) =>
    map.floor[index] +
    (paint.kind === 'height' ? map.heights[index] : isMarker(map.objects[index]) ? NOTHING : map.objects[index]);
  const inner = innerArea(map);
  return connectedTiles(
    map,
    start,
    (index) => likeness(index) === likeness(start) && contains(inner, tileOf(map, index)),
  );
}
