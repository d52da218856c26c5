// What the views from above need to know of a map, worked out once from its rows.
/** @import { GameMap, Place, Rules } from '../../net/messages.js' */

export const TILE = 40;
const SIDES = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/** @typedef {[fromX: number, fromY: number, x: number, y: number]} Edge */
/** @typedef {{ x: number, y: number, width: number, height: number, theme: string, seed: number }} Building */

/** A number from 0 to 1 that is always the same for these two. @param {number} a @param {number} b */
export function scatter(a, b) {
  const mixed = Math.imul(Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 7, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}

export class Plan {
  /** @param {GameMap} map @param {Rules} rules */
  constructor(map, rules) {
    this.columns = map.rows[0].length;
    this.rows = map.rows.length;
    this.width = this.columns * TILE;
    this.height = this.rows * TILE;
    this.places = map.places.map((place) => ({
      ...place,
      x: place.centre.x / rules.unit,
      y: place.centre.y / rules.unit,
    }));
    this.sites = this.places.filter((place) => place.role === 'site');
    this.tiles = [...map.rows.join('')].map((letter, index) => ({
      letter,
      column: index % this.columns,
      row: Math.floor(index / this.columns),
      x: (index % this.columns) * TILE,
      y: Math.floor(index / this.columns) * TILE,
      place: map.places.find((place) => place.letter === letter),
      theme: '',
    }));
    this.solid = Uint8Array.from(this.tiles, (tile) => (tile.place ? 0 : 1));
    this.#spreadThemes();
    /** Where floor meets anything solid. */
    this.walls = this.edges((_, beyond) => !beyond);
    /** The ways out of the pens. */
    this.gates = this.edges((place, beyond) => place.role.endsWith('pen') && !!beyond && beyond !== place);
    this.streets = this.#streets();
    this.corners = this.#corners();
  }

  /** @param {number} column @param {number} row */
  at(column, row) {
    return column >= 0 && column < this.columns ? this.tiles[row * this.columns + column] : undefined;
  }

  /**
   * The sides of floor tiles that `wanted` picks, each running clockwise round its tile.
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

  /** Cuts the built-up tiles into house-sized rectangles. @returns {Building[]} */
  buildings() {
    const unclaimed = new Set(this.tiles.filter((tile) => tile.letter === '#'));
    /** @param {number} column @param {number} row @param {number} count */
    const run = (column, row, count) => Array.from({ length: count }, (_, step) => this.at(column + step, row));
    /** @param {Plan['tiles'][number] | undefined} tile */
    const isFree = (tile) => !!tile && unclaimed.has(tile);
    const buildings = [];
    for (const { column, row, x, y } of unclaimed) {
      const [widest, deepest] = [3 + scatter(column, row) * 3, 2 + scatter(row, column) * 3];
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

  /** A solid tile takes the theme of the nearest floor. */
  #spreadThemes() {
    const reached = this.tiles.filter((tile) => tile.place);
    for (const tile of reached) {
      if (tile.place) tile.theme = tile.place.theme;
      for (const [east, south] of SIDES) {
        const next = this.at(tile.column + east, tile.row + south);
        if (!next || next.place || next.theme) continue;
        next.theme = tile.theme;
        reached.push(next);
      }
    }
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

/** @type {WeakMap<GameMap, Plan>} */
const plans = new WeakMap();

/** @param {{ map: GameMap, rules: Rules }} scene */
export function planOf({ map, rules }) {
  const plan = plans.get(map) ?? new Plan(map, rules);
  plans.set(map, plan);
  return plan;
}
