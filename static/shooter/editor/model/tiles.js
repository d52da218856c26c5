// Tiles, areas and the characters of a map's layers.
import { clamp } from '../../numbers.js';
/** @import { Area, Size, Tile } from '../editor.js' */

export const BUILDING = '#';
export const PILLAR = '=';
export const NOTHING = '.';
export const SPAWN = '@';
export const ORB = '*';
export const GROUND = '0';
/** Stairs that rise east, south, west and north, which is clockwise. */
export const ARROWS = ['>', 'v', '<', '^'];
/** A step in each of those directions. */
export const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @type {(character: string) => boolean} */
export const isMarker = (character) => character === SPAWN || character === ORB;
/** @type {(character: string) => boolean} */
export const isStairs = (character) => ARROWS.includes(character);

/** A tile's position in a layer, or -1 outside it. @type {(size: Size, tile: Tile) => number} */
export const indexOf = ({ columns, rows }, { column, row }) =>
  column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
/** @type {(size: Size, index: number) => Tile} */
export const tileOf = ({ columns }, index) => ({ column: index % columns, row: Math.floor(index / columns) });

/** The next tile in one of the four directions, or -1. @param {Size} size @param {number} index @param {number} direction */
export function neighbour(size, index, direction) {
  const { column, row } = tileOf(size, index);
  const [east, south] = STEPS[direction & 3];
  return indexOf(size, { column: column + east, row: row + south });
}

/** @type {(size: Size, index: number) => number[]} */
export const neighbours = (size, index) =>
  STEPS.map((_, direction) => neighbour(size, index, direction)).filter((next) => next >= 0);

/** @type {(size: Size) => Area} */
export const wholeArea = ({ columns, rows }) => ({ column: 0, row: 0, columns, rows });
/** All but the outer wall. @type {(size: Size) => Area} */
export const innerArea = ({ columns, rows }) => ({ column: 1, row: 1, columns: columns - 2, rows: rows - 2 });

/** @type {(area: Area, tile: Tile) => boolean} */
export const contains = (area, { column, row }) =>
  indexOf(area, { column: column - area.column, row: row - area.row }) >= 0;

/** @type {(size: Size, tile: Tile) => Tile} */
export const nearestTile = ({ columns, rows }, { column, row }) => ({
  column: clamp(column, 0, columns - 1),
  row: clamp(row, 0, rows - 1),
});

/** The smallest area that holds some tiles. @param {Tile[]} tiles @returns {Area} */
export function areaAround(tiles) {
  const [columns, rows] = [tiles.map((tile) => tile.column), tiles.map((tile) => tile.row)];
  const [column, row] = [Math.min(...columns), Math.min(...rows)];
  return { column, row, columns: Math.max(...columns) - column + 1, rows: Math.max(...rows) - row + 1 };
}

/** What a square brush covers. @param {Tile} centre @param {number} width @returns {Area} */
export function brushArea({ column, row }, width) {
  const reach = (width - 1) >> 1;
  return { column: column - reach, row: row - reach, columns: width, rows: width };
}

/** The tiles of an area that are on the map. @param {Size} size @param {Area} area */
export function indicesIn(size, area) {
  const indices = [];
  for (let row = area.row; row < area.row + area.rows; row++) {
    for (let column = area.column; column < area.column + area.columns; column++) {
      indices.push(indexOf(size, { column, row }));
    }
  }
  return indices.filter((index) => index >= 0);
}

/** A line with no diagonal step, so that a street drawn along it can be walked. @param {Tile} from @param {Tile} to */
export function lineBetween(from, to) {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const tiles = [from];
  for (let x = 0, y = 0; x < Math.abs(across) || y < Math.abs(down);) {
    if ((x + 0.5) * Math.abs(down) < (y + 0.5) * Math.abs(across)) x++;
    else y++;
    tiles.push({ column: from.column + x * Math.sign(across), row: from.row + y * Math.sign(down) });
  }
  return tiles;
}

/** Flood fill. @param {Size} size @param {number} start @param {(index: number) => boolean} belongs */
export function connectedTiles(size, start, belongs) {
  const found = new Set([start]);
  for (const index of found) for (const next of neighbours(size, index)) if (belongs(next)) found.add(next);
  return found;
}

/** @param {string} layer @param {number} columns */
export function splitRows(layer, columns) {
  return Array.from({ length: layer.length / columns }, (_, row) => layer.slice(row * columns, (row + 1) * columns));
}
