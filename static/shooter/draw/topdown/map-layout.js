// The map's 2D layout, worked out once for the top-down view and the minimap: walls, ledges, streets and buildings.
import { hash01 } from '../../numbers.js';
import { BARRIER_HEIGHT, LEVEL, terrainOf } from '../../net/terrain.js';
import { findGates } from '../world/gates.js';
import { SIDE_X, SIDE_Y, TILE, TileMap } from '../world/tile-map.js';
/** @import { Theme } from '../art/themes.js' */
/** @import { GameMap, Place, Rules } from '../../net/messages.js' */

const SIDES = SIDE_X.map((east, side) => [east, SIDE_Y[side]]);

/** @typedef {[fromX: number, fromY: number, x: number, y: number]} Edge */
/**
 * A side of a tile with lower ground beyond it. `east` and `south` point that way.
 * @typedef {{ tile: Tile, edge: Edge, east: number, south: number, drop: number }} Ledge
 */
/** @typedef {MapLayout['tiles'][number]} Tile */
/** @typedef {{ x: number, y: number, width: number, height: number, theme: Theme, seed: number }} Building */

export class MapLayout {
  /** @param {GameMap} map @param {Rules} rules */
  constructor(map, rules) {
    const tileMap = new TileMap(map);
    const terrain = (this.terrain = terrainOf(map));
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
      index,
      /** In levels: the top, which is halfway up for a stair and Infinity for a building or a pillar. */
      level: terrain.tops[index] / LEVEL + (terrain.isStair(index) ? 0.5 : 0),
      /** How many of those levels are a crate, container or wall. */
      cover: (terrain.tops[index] - terrain.grounds[index]) / LEVEL || 0,
      /** The direction in which a stair rises. */
      uphill: terrain.isStair(index) ? Math.atan2(terrain.risesSouth[index], terrain.risesEast[index]) : null,
    }));
    /** Each tile's height, or NaN for a stair. */
    this.levelTops = terrain.tops.map((top, tile) => (terrain.isStair(tile) ? NaN : top));
    const floorLevels = this.tiles.filter((tile) => tile.place).map((tile) => tile.level);
    this.lowestLevel = Math.min(...floorLevels);
    this.highestLevel = Math.max(...floorLevels);
    this.standingHeight = rules.physics.standing_height / rules.unit;
    this.crouchedHeight = rules.physics.crouched_height / rules.unit;
    /** No body that is standing on anything reaches higher. */
    this.highestHead = Math.max(...terrain.tops.filter(Number.isFinite)) + LEVEL + BARRIER_HEIGHT + this.standingHeight;
    /** Where anything that can be stood on meets a building or a pillar. */
    this.walls = this.edges((_, beyond) => (beyond?.level ?? Infinity) === Infinity);
    this.ledges = this.#ledges();
    /** The exits from the spawn areas. @type {Edge[]} */
    this.gates = findGates(tileMap).map(({ fromX, fromY, x, y }) => [fromX, fromY, x, y]);
    this.sightInSmoke = rules.sight_in_smoke / rules.unit;
    this.smokeHeight = rules.smoke_centre_height / rules.unit;
    this.streets = this.#streets();
    this.corners = this.#corners();
  }

  /** @param {number} column @param {number} row */
  at(column, row) {
    return column >= 0 && column < this.columns ? this.tiles[row * this.columns + column] : undefined;
  }

  /** Where a level is between the map's lowest floor, 0, and its highest, 1. @param {number} level */
  relativeHeight(level) {
    return this.highestLevel > this.lowestLevel
      ? (level - this.lowestLevel) / (this.highestLevel - this.lowestLevel)
      : 0.5;
  }

  /**
   * The sides that `wanted` selects, of the tiles that can be stood on.
   * @param {(tile: Tile, beyond: Tile | undefined) => boolean} wanted
   * @returns {Edge[]}
   */
  edges(wanted) {
    return this.#sides()
      .filter(({ tile, beyond }) => wanted(tile, beyond))
      .map(({ edge }) => edge);
  }

  /** Each side of each tile that can be stood on. Its edge runs clockwise round the tile. */
  #sides() {
    const half = TILE / 2;
    const standable = this.tiles.filter((tile) => tile.level < Infinity);
    return standable.flatMap((tile) =>
      SIDES.map(([east, south]) => {
        const [x, y] = [tile.x + half + east * half, tile.y + half + south * half];
        const edge = /** @type {Edge} */ ([x + south * half, y - east * half, x - south * half, y + east * half]);
        return { tile, beyond: this.at(tile.column + east, tile.row + south), edge, east, south, x, y };
      }),
    );
  }

  /** The edges of raised ground and of cover. @returns {Ledge[]} */
  #ledges() {
    const { terrain } = this;
    return this.#sides().flatMap(({ tile, beyond, edge, east, south, x, y }) => {
      const drop = terrain.heightIn(tile.index, x, y) - terrain.heightIn(beyond?.index ?? -1, x, y);
      return drop > 0 ? [{ tile, edge, east, south, drop }] : [];
    });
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

  /** Every point at which a wall or a ledge turns. */
  #corners() {
    /** @param {number} column @param {number} row */
    const levelAt = (column, row) => this.at(column, row)?.level ?? Infinity;
    return this.tiles.filter(({ column, row }) => {
      const [here, west, north] = [levelAt(column, row), levelAt(column - 1, row), levelAt(column, row - 1)];
      const northWest = levelAt(column - 1, row - 1);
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
