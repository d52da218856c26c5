// The map's 2D layout, worked out once for the top-down view and the minimap: walls, corners, streets and buildings.
import { hash01 } from '../../numbers.js';
import { findGates } from '../world/gates.js';
import { SIDE_X, SIDE_Y, TILE, TileMap } from '../world/tile-map.js';
/** @import { Theme } from '../art/themes.js' */
/** @import { GameMap, Place, Rules } from '../../net/messages.js' */

const SIDES = SIDE_X.map((east, side) => [east, SIDE_Y[side]]);

/** @typedef {[fromX: number, fromY: number, x: number, y: number]} Edge */
/** @typedef {{ x: number, y: number, width: number, height: number, theme: Theme, seed: number }} Building */

export class MapLayout {
  /** @param {GameMap} map @param {Rules} rules */
  constructor(map, rules) {
    const tileMap = new TileMap(map);
    this.columns = tileMap.columns;
    this.rows = tileMap.rows;
    this.width = this.columns * TILE;
    this.height = this.rows * TILE;
    /** No two points of the map are further apart. */
    this.diagonal = Math.hypot(this.width, this.height);
    this.places = map.places.map((place) => ({
      ...place,
      x: place.centre.x / rules.unit,
      y: place.centre.y / rules.unit,
    }));
    this.sites = this.places.filter((place) => place.role === 'site');
    this.tiles = [...tileMap.letters].map((letter, index) => ({
      letter,
      column: tileMap.columnOf(index),
      row: tileMap.rowOf(index),
      x: tileMap.columnOf(index) * TILE,
      y: tileMap.rowOf(index) * TILE,
      place: tileMap.places[index],
      theme: tileMap.themes[index],
    }));
    this.solid = Uint8Array.from(this.tiles, (tile) => (tile.place ? 0 : 1));
    /** Where floor meets anything solid. */
    this.walls = this.edges((_, beyond) => !beyond);
    /** The exits from the spawn areas. @type {Edge[]} */
    this.gates = findGates(tileMap).map(({ fromX, fromY, x, y }) => [fromX, fromY, x, y]);
    this.sightInSmoke = rules.sight_in_smoke / rules.unit;
    this.streets = this.#streets();
    this.corners = this.#corners();
  }

  /** @param {number} column @param {number} row */
  at(column, row) {
    return column >= 0 && column < this.columns ? this.tiles[row * this.columns + column] : undefined;
  }

  /**
   * The sides of floor tiles that `wanted` selects, each running clockwise round its tile.
   * @param {(place: Place, beyond: Place | undefined) => boolean} wanted
   * @returns {Edge[]}
   */
  edges(wanted) {
    const half = TILE / 2;
    return this.tiles.flatMap(({ column, row, x, y, place }) =>
      SIDES.filter(([east, south]) => place && wanted(place, this.at(column + east, row + south)?.place)).map(
        ([east, south]) => {
          const [middleX, middleY] = [x + half + east * half, y + half + south * half];
          return /** @type {Edge} */ ([
            middleX + south * half,
            middleY - east * half,
            middleX - south * half,
            middleY + east * half,
          ]);
        },
      ),
    );
  }

  /** The streets, cover included, as rectangles that do not overlap. */
  #streets() {
    /** @type {{ x: number, y: number, width: number, height: number }[]} */
    const boxes = [];
    for (const { x, y, column, row, letter } of this.tiles) {
      if (letter === '#' || (this.at(column - 1, row)?.letter ?? '#') !== '#') continue;
      let width = TILE;
      while ((this.at(column + width / TILE, row)?.letter ?? '#') !== '#') width += TILE;
      const above = boxes.find((box) => box.x === x && box.width === width && box.y + box.height === y);
      if (above) above.height += TILE;
      else boxes.push({ x, y, width, height: TILE });
    }
    return boxes;
  }

  /** Divides the building tiles into house-sized rectangles. @returns {Building[]} */
  buildings() {
    const unclaimed = new Set(this.tiles.filter((tile) => tile.letter === '#'));
    /** @param {number} column @param {number} row @param {number} count */
    const run = (column, row, count) => Array.from({ length: count }, (_, step) => this.at(column + step, row));
    /** @param {MapLayout['tiles'][number] | undefined} tile */
    const isFree = (tile) => !!tile && unclaimed.has(tile);
    const buildings = [];
    for (const { column, row, x, y } of unclaimed) {
      const [widest, deepest] = [3 + hash01(column, row) * 3, 2 + hash01(row, column) * 3];
      let [across, down] = [1, 1];
      while (across < widest && isFree(this.at(column + across, row))) across++;
      while (down < deepest && run(column, row + down, across).every(isFree)) down++;
      for (let step = 0; step < down; step++) {
        for (const tile of run(column, row + step, across)) if (tile) unclaimed.delete(tile);
      }
      const { theme } = this.tiles[(row + (down >> 1)) * this.columns + column + (across >> 1)];
      buildings.push({ x, y, width: across * TILE, height: down * TILE, theme, seed: row * this.columns + column });
    }
    return buildings;
  }

  /** Every point at which a wall turns. */
  #corners() {
    /** @param {number} column @param {number} row */
    const isOpen = (column, row) => !!this.at(column, row)?.place;
    return this.tiles.filter(({ column, row }) => {
      const [here, west, north] = [isOpen(column, row), isOpen(column - 1, row), isOpen(column, row - 1)];
      const northWest = isOpen(column - 1, row - 1);
      return !(here === west && north === northWest) && !(here === north && west === northWest);
    });
  }
}

/** @type {WeakMap<GameMap, MapLayout>} */
const layouts = new WeakMap();

/** @param {{ map: GameMap, rules: Rules }} scene */
export function layoutOf({ map, rules }) {
  const layout = layouts.get(map) ?? new MapLayout(map, rules);
  layouts.set(map, layout);
  return layout;
}
