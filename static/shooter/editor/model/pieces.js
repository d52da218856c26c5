// Cuts out, pastes, mirrors, turns and resizes rectangles of tiles.
import { ARROWS, BUILDING, GROUND, NOTHING, areaAround, contains, indexOf, innerArea, tileOf } from './tiles.js';
import { wholeArea } from './tiles.js';
/** @import { Area, Layers, MapDocument, Piece, Size, Tile } from '../editor.js' */

/** @typedef {'mirror-across' | 'mirror-down' | 'rotate'} Transform */

const LAYERS = /** @type {const} */ (['floor', 'objects', 'heights']);
const SOLID = { floor: BUILDING, objects: NOTHING, heights: GROUND };

/**
 * Builds layers tile by tile.
 * @param {Size} size
 * @param {(tile: Tile) => [Layers, Tile] | null} sourceOf Where each is copied from. Null or outside is building.
 * @returns {Layers}
 */
function assemble({ columns, rows }, sourceOf) {
  const layers = { columns, rows, floor: '', objects: '', heights: '' };
  for (let index = 0; index < columns * rows; index++) {
    const source = sourceOf(tileOf(layers, index));
    const from = source ? indexOf(...source) : -1;
    for (const name of LAYERS) layers[name] += source?.[0][name][from] ?? SOLID[name];
  }
  return layers;
}

/** @type {(tile: Tile, by: Tile, sign: number) => Tile} */
const shifted = (tile, by, sign) => ({ column: tile.column + sign * by.column, row: tile.row + sign * by.row });

/** @type {(map: Piece, area: Area) => Piece} */
export const copyPiece = (map, area) => ({
  ...assemble(area, (tile) => [map, shifted(tile, area, 1)]),
  places: map.places,
});

/** @type {(map: MapDocument, area: Area) => MapDocument} */
export const clearArea = (map, area) => ({
  ...map,
  ...assemble(map, (tile) => (contains(area, tile) ? null : [map, tile])),
});

/** What would land on or beyond the outer wall is left off. @param {MapDocument} map @param {Layers} piece @param {Tile} corner */
export function stampPiece(map, piece, corner) {
  const [target, inner] = [{ ...wholeArea(piece), column: corner.column, row: corner.row }, innerArea(map)];
  const isCovered = (/** @type {Tile} */ tile) => contains(target, tile) && contains(inner, tile);
  return { ...map, ...assemble(map, (tile) => (isCovered(tile) ? [piece, shifted(tile, corner, -1)] : [map, tile])) };
}

/**
 * For each transform: the tile that a new one comes from, and what each direction of `ARROWS` becomes.
 * @type {Record<Transform, { sourceOf: (tile: Tile, old: Size) => Tile, directions: number[] }>}
 */
const TRANSFORMS = {
  'mirror-across': {
    sourceOf: ({ column, row }, { columns }) => ({ column: columns - 1 - column, row }),
    directions: [2, 1, 0, 3],
  },
  'mirror-down': {
    sourceOf: ({ column, row }, { rows }) => ({ column, row: rows - 1 - row }),
    directions: [0, 3, 2, 1],
  },
  rotate: {
    sourceOf: ({ column, row }, { rows }) => ({ column: row, row: rows - 1 - column }),
    directions: [1, 2, 3, 0],
  },
};

/**
 * Mirrors, or turns a quarter clockwise. Stairs turn too.
 * @template {Layers} T @param {T} piece @param {Transform} transform @returns {T}
 */
export function transformPiece(piece, transform) {
  const { sourceOf, directions } = TRANSFORMS[transform];
  const size = transform === 'rotate' ? { columns: piece.rows, rows: piece.columns } : piece;
  const layers = assemble(size, (tile) => [piece, sourceOf(tile, piece)]);
  const heights = [...layers.heights].map((height) => ARROWS[directions[ARROWS.indexOf(height)]] ?? height);
  return { ...piece, ...layers, heights: heights.join('') };
}

/** Crops or extends the map to an area of it, with a wall all round. @param {MapDocument} map @param {Area} area */
export function resizeMap(map, area) {
  const inner = innerArea(area);
  return { ...map, ...assemble(area, (tile) => (contains(inner, tile) ? [map, shifted(tile, area, 1)] : null)) };
}

/** The area that holds all the floor and a wall round it. @param {Layers} map @returns {Area} */
export function usedArea(map) {
  const open = [...map.floor].flatMap((letter, index) => (letter === BUILDING ? [] : [tileOf(map, index)]));
  if (open.length === 0) return wholeArea(map);
  const { column, row, columns, rows } = areaAround(open);
  return { column: column - 1, row: row - 1, columns: columns + 2, rows: rows + 2 };
}
