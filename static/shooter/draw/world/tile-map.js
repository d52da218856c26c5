// The map as the renderers see it: what is on each tile, its height and its theme.
import { BARRIER_HEIGHT, LEVEL, TILE, terrainOf } from '../../net/terrain.js';
import { pick, hash01 } from '../../numbers.js';
import { themeNamed } from '../art/themes.js';
/** @import { GameMap, Place } from '../../net/messages.js' */

export { TILE };
/** The outward direction of each side of a tile: east, south, west, north. */
export const SIDE_X = [1, 0, -1, 0];
export const SIDE_Y = [0, 1, 0, -1];

export const GROUND_STOREY = 64;
export const UPPER_STOREY = 48;
export const ROOF = 24;
/** The top of a roof texture is kept for battlements, chimneys and leaves, which cast no shadow. */
export const ROOF_ORNAMENT = 12;
/** A building of one storey. It is also more than a body's height at the top of a jump. */
const BUNGALOW = GROUND_STOREY + ROOF - ROOF_ORNAMENT;
const LOT_TILES = 4;

/** A stair tile has this many steps. The back of each tread is on the ramp that the simulation uses. */
export const STEP_COUNT = 8;
export const RISER = LEVEL / STEP_COUNT;
export const TREAD = TILE / STEP_COUNT;
export const STAIR_SLOPE = LEVEL / TILE;

/** The shape of a tile's top. A `building` has none that can be seen, and neither has a pillar. */
export const SHAPE = { flat: 0, steps: 1, ramp: 2, building: 3 };

/** What is painted for a site: "A Site" gives "A". @param {Pick<Place, 'name'>} site */
export const letterOf = ({ name }) => (/[\p{L}\p{N}]/u.exec(name)?.[0] ?? [...name][0] ?? '?').toUpperCase();

export class TileMap {
  /** @param {GameMap} map */
  constructor(map) {
    const terrain = (this.terrain = terrainOf(map));
    this.map = map;
    this.columns = terrain.columns;
    this.rows = terrain.rows;
    this.letters = map.floor.join('');
    /** The place of each floor tile. */
    this.places = [...this.letters].map((letter) => map.places.find((place) => place.letter === letter));
    const { nearest, steps } = this.#findNearestFloor();
    this.themes = nearest.map((tile) => themeNamed(this.places[tile]?.theme ?? ''));
    /** A value from 0 to 1 shared by the tiles of one building, which chooses its height and colour. */
    this.lots = nearest.map((_, tile) => this.#lotOf(tile));
    /** The side that each stair rises towards; -1 for other tiles. */
    this.upSides = Int8Array.from(nearest, (_, tile) =>
      SIDE_X.findIndex((east, side) => east === terrain.risesEast[tile] && SIDE_Y[side] === terrain.risesSouth[tile]),
    );
    this.shapes = this.#findShapes();
    /** The ground under any cover, or at a stair's low end. A building has that of the nearest floor. */
    this.grounds = Int32Array.from(
      nearest,
      (floor, tile) => terrain.grounds[this.shapes[tile] === SHAPE.building ? floor : tile],
    );

    // Nobody sees over a building in the simulation, so each is drawn higher than a jump from anywhere can reach.
    const standable = [...terrain.tops].map((top, tile) => {
      if (top === Infinity) return 0;
      return this.isFloor(tile) ? top + (terrain.isStair(tile) ? LEVEL : 0) + BARRIER_HEIGHT : top;
    });
    const lowestRoof = Math.max(...standable) + BUNGALOW;
    /** The highest point of each tile, without roof ornaments. */
    this.heights = Int32Array.from(steps, (stepsFromFloor, tile) => this.#heightOf(tile, stepsFromFloor, lowestRoof));
    this.maxHeight = Math.max(lowestRoof, ...this.heights) + ROOF_ORNAMENT;
    /** The heights that cast shadows. Buildings count as low ones, or the lower streets would never see the sun. */
    this.casterHeights = this.heights.map((height, tile) => {
      if (this.shapes[tile] !== SHAPE.building) return height;
      return Math.min(height, this.grounds[tile] + BUNGALOW + this.#storeysOf(tile, steps[tile]) * UPPER_STOREY);
    });
    this.maxCasterHeight = Math.max(...this.casterHeights);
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
    return this.terrain.tile(column, row);
  }

  /** @param {number} x @param {number} y */
  tileUnder(x, y) {
    return this.terrain.tileAt(x, y);
  }

  /** @param {number} tile @param {number} side */
  neighbour(tile, side) {
    return tile < 0 ? -1 : this.tileAt(this.columnOf(tile) + SIDE_X[side & 3], this.rowOf(tile) + SIDE_Y[side & 3]);
  }

  /** @param {number} tile */
  isFloor(tile) {
    return tile >= 0 && this.places[tile] !== undefined;
  }

  /** The lowest point of one edge of a tile's top. @param {number} tile @param {number} side */
  edgeLow(tile, side) {
    return this.upSides[tile] < 0 || this.upSides[tile] === (side & 3) ? this.heights[tile] : this.grounds[tile];
  }

  /** How far the ground falls beyond one edge of a tile; 0 where it runs on or rises. @param {number} tile @param {number} side */
  dropAt(tile, side) {
    const front = this.neighbour(tile, side);
    const up = this.upSides[tile];
    if (
      front < 0 ||
      (up >= 0 && up === this.upSides[front] && this.heights[tile] === this.heights[front] && (up ^ side) & 1)
    )
      return 0;
    const top = up === ((side + 2) & 3) ? this.grounds[tile] : this.heights[tile];
    return Math.max(0, top - this.edgeLow(front, side + 2));
  }

  /** The walking distance in tiles from a place to every tile; Infinity for solid tiles. @param {Place} place */
  distancesFrom(place) {
    const steps = this.places.map((here) => (here === place ? 0 : Infinity));
    const queue = [...steps.keys()].filter((tile) => steps[tile] === 0);
    for (const tile of queue) {
      for (let side = 0; side < 4; side++) {
        const next = this.neighbour(tile, side);
        if (!this.isFloor(next) || steps[next] !== Infinity || this.dropAt(tile, side) > 0) continue;
        steps[next] = steps[tile] + 1;
        queue.push(next);
      }
    }
    return steps;
  }

  /** For every tile, the nearest floor tile (the highest, if several are as near) and the distance to it in tiles. */
  #findNearestFloor() {
    const { grounds } = this.terrain;
    const nearest = [...this.places.keys()];
    /** @type {number[]} */
    const steps = this.places.map((place) => (place ? 0 : -1));
    const queue = nearest.filter((tile) => steps[tile] === 0).sort((a, b) => grounds[b] - grounds[a]);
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

  /** Stair tiles that touch are one flight, which is all steps or all ramp. Only a flight of one level can be a ramp. */
  #findShapes() {
    const { terrain } = this;
    const shapes = Uint8Array.from(terrain.tops, (top) => (top === Infinity ? SHAPE.building : SHAPE.flat));
    shapes.forEach((_, first) => {
      if (!terrain.isStair(first) || shapes[first] !== SHAPE.flat) return;
      const flight = new Set([first]);
      for (const tile of flight) {
        for (let side = 0; side < 4; side++) {
          if (terrain.isStair(this.neighbour(tile, side))) flight.add(this.neighbour(tile, side));
        }
      }
      const isRamp = [...flight].every((tile) => this.themes[tile].ramps && terrain.tops[tile] === terrain.tops[first]);
      for (const tile of flight) shapes[tile] = isRamp ? SHAPE.ramp : SHAPE.steps;
    });
    return shapes;
  }

  /** @param {number} tile */
  #lotOf(tile) {
    const row = Math.floor(this.rowOf(tile) / LOT_TILES);
    return hash01(Math.floor((this.columnOf(tile) + (row % 2) * 2) / LOT_TILES), row);
  }

  /** @param {number} tile @param {number} stepsFromFloor @param {number} lowestRoof */
  #heightOf(tile, stepsFromFloor, lowestRoof) {
    if (this.shapes[tile] !== SHAPE.building) return this.terrain.tops[tile] + (this.upSides[tile] < 0 ? 0 : LEVEL);
    return lowestRoof + (this.letters[tile] === '=' ? 0 : this.#storeysOf(tile, stepsFromFloor) * LEVEL);
  }

  /** @param {number} tile @param {number} stepsFromFloor */
  #storeysOf(tile, stepsFromFloor) {
    if (this.letters[tile] === '=') return 1;
    // Taller buildings stand back from the street, so that they show above the front row without shading it.
    return pick(stepsFromFloor > 2 ? [1, 2, 3, 4] : this.themes[tile].storeys, this.lots[tile]);
  }
}
