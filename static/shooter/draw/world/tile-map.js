// The map as the renderers see it: what is on each tile, its height and its theme.
import { pick, hash01 } from '../../numbers.js';
import { themeNamed } from '../art/themes.js';
/** @import { GameMap, Place } from '../../net/messages.js' */

export const TILE = 40;
/** The outward direction of each side of a tile: east, south, west, north. */
export const SIDE_X = [1, 0, -1, 0];
export const SIDE_Y = [0, 1, 0, -1];

export const GROUND_STOREY = 64;
export const UPPER_STOREY = 48;
export const ROOF = 24;
/** The top of a roof texture is kept for battlements, chimneys and leaves, which cast no shadow. */
export const ROOF_ORNAMENT = 12;
/** The height of one step of `map.heights`. */
const HEIGHT_STEP = 24;
export const PILLAR_HEIGHT = 104;
const LOT_TILES = 4;

export class TileMap {
  /** @param {GameMap} map */
  constructor(map) {
    this.map = map;
    this.columns = map.rows[0].length;
    this.rows = map.rows.length;
    this.letters = map.rows.join('');
    /** The place of each floor tile. */
    this.places = [...this.letters].map((letter) => map.places.find((place) => place.letter === letter));
    const { nearest, steps } = this.#findNearestPlaces();
    this.themes = nearest.map((place) => themeNamed(place.theme));
    /** A value from 0 to 1 shared by the tiles of one building, which chooses its height and colour. */
    this.lots = nearest.map((_, tile) => this.#lotOf(tile));
    this.heights = Float32Array.from(steps, (stepsFromFloor, tile) => this.#heightOf(tile, stepsFromFloor));
    this.maxHeight = Math.max(...this.heights) + ROOF_ORNAMENT;
  }

  /** @param {number} tile */
  columnOf(tile) {
    return tile % this.columns;
  }

  /** @param {number} tile */
  rowOf(tile) {
    return Math.floor(tile / this.columns);
  }

  /** A tile's index, or -1 off the map. @param {number} column @param {number} row */
  tileAt(column, row) {
    return column < 0 || row < 0 || column >= this.columns || row >= this.rows ? -1 : row * this.columns + column;
  }

  /** @param {number} x @param {number} y */
  tileUnder(x, y) {
    return this.tileAt(Math.floor(x / TILE), Math.floor(y / TILE));
  }

  /** @param {number} tile @param {number} side */
  neighbour(tile, side) {
    return tile < 0 ? -1 : this.tileAt(this.columnOf(tile) + SIDE_X[side & 3], this.rowOf(tile) + SIDE_Y[side & 3]);
  }

  /** @param {number} tile */
  isFloor(tile) {
    return tile >= 0 && this.places[tile] !== undefined;
  }

  /** The walking distance in tiles from a place to every tile; Infinity for solid tiles. @param {Place} place */
  distancesFrom(place) {
    const steps = this.places.map((here) => (here === place ? 0 : Infinity));
    const queue = [...steps.keys()].filter((tile) => steps[tile] === 0);
    for (const tile of queue) {
      for (let side = 0; side < 4; side++) {
        const next = this.neighbour(tile, side);
        if (!this.isFloor(next) || steps[next] !== Infinity) continue;
        steps[next] = steps[tile] + 1;
        queue.push(next);
      }
    }
    return steps;
  }

  /** For every tile, the nearest place and the distance to it in tiles. */
  #findNearestPlaces() {
    const nearest = this.places.map((place) => place ?? this.map.places[0]);
    /** @type {number[]} */
    const steps = this.places.map((place) => (place ? 0 : -1));
    const queue = [...steps.keys()].filter((tile) => steps[tile] === 0);
    for (const tile of queue) {
      for (let side = 0; side < 4; side++) {
        const next = this.neighbour(tile, side);
        if (next < 0 || steps[next] >= 0) continue;
        steps[next] = steps[tile] + 1;
        nearest[next] = nearest[tile];
        queue.push(next);
      }
    }
    return { nearest, steps };
  }

  /** @param {number} tile */
  #lotOf(tile) {
    const row = Math.floor(this.rowOf(tile) / LOT_TILES);
    return hash01(Math.floor((this.columnOf(tile) + (row % 2) * 2) / LOT_TILES), row);
  }

  /** @param {number} tile @param {number} stepsFromFloor steps from the nearest floor */
  #heightOf(tile, stepsFromFloor) {
    if (stepsFromFloor === 0) return 0;
    if (this.letters[tile] === 'x')
      return Number(this.map.heights[this.rowOf(tile)][this.columnOf(tile)]) * HEIGHT_STEP;
    if (this.letters[tile] === '=') return PILLAR_HEIGHT;
    const lot = this.lots[tile];
    // Taller buildings stand back from the street, so that they show above the front row without shading it.
    const storeys = stepsFromFloor > 2 ? pick([1, 2, 2, 3], lot) : pick(this.themes[tile].storeys, lot);
    return GROUND_STOREY + storeys * UPPER_STOREY + ROOF - ROOF_ORNAMENT;
  }
}
