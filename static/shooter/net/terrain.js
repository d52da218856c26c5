// The map's heights: the one reader of its `heights` and `cover` grids. Lengths are world units, and z is 0 at the
// lowest ground.

/** @import { GameMap, Point } from './messages.js' */
/** @typedef {{ x: number, y: number, z: number }} Point3 */
/**
 * Where a ray stops. `face` is the axis of the side that it hit, or `top` for a floor or stair.
 * @typedef {Point3 & { fraction: number, tile: number, face: 'x' | 'y' | 'top' }} RayHit
 */

export const TILE = 40;
/** One step of `map.heights`: 1.2 m. */
export const LEVEL = 24;
/** How far a Barrier block stands above the highest point of its tile. */
export const BARRIER_HEIGHT = 2 * LEVEL;

/** The direction, east and south, in which each kind of stair rises. @type {Record<string, [number, number]>} */
const STAIRS = { '^': [0, -1], v: [0, 1], '<': [-1, 0], '>': [1, 0] };

/** Tiles are numbered row by row. Tile -1, which is everything outside the map, is endlessly high. */
export class Terrain {
  /** @param {Pick<GameMap, 'heights' | 'cover'>} map */
  constructor({ heights, cover }) {
    this.columns = heights[0].length;
    this.rows = heights.length;
    const levels = [...heights.join('')];
    const covers = [...cover.join('')];
    /** Each tile's top, cover included: the low end of a stair, and Infinity for a building or a pillar. */
    this.tops = Float32Array.from(levels, (level) => (level === '#' ? Infinity : Number(level) * LEVEL));
    /** The same without the crate, container or low wall. */
    this.grounds = this.tops.map((top, tile) => top - (Number(covers[tile]) || 0) * LEVEL);
    /** The direction in which a stair rises: -1, 0 or 1 along each axis. Both are 0 on a level tile. */
    this.risesEast = Int8Array.from(covers, (mark) => STAIRS[mark]?.[0] ?? 0);
    this.risesSouth = Int8Array.from(covers, (mark) => STAIRS[mark]?.[1] ?? 0);
  }

  /** @param {number} column @param {number} row */
  tile(column, row) {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows ? row * this.columns + column : -1;
  }

  /** @param {number} x @param {number} y */
  tileAt(x, y) {
    return this.tile(Math.floor(x / TILE), Math.floor(y / TILE));
  }

  /** @param {number} tile */
  isStair(tile) {
    return tile >= 0 && (this.risesEast[tile] !== 0 || this.risesSouth[tile] !== 0);
  }

  /** The top of a Barrier block that stands on a tile. @param {number} tile */
  barrierTop(tile) {
    return this.tops[tile] + (this.isStair(tile) ? LEVEL : 0) + BARRIER_HEIGHT;
  }

  /** The height of the surface at a point. A stair is a smooth ramp. @param {number} x @param {number} y */
  heightAt(x, y) {
    return this.heightIn(this.tileAt(x, y), x, y);
  }

  /**
   * The height of one tile's surface at a point in it or on its edge.
   * @param {number} tile @param {number} x @param {number} y
   */
  heightIn(tile, x, y) {
    if (tile < 0) return Infinity;
    if (!this.isStair(tile)) return this.tops[tile];
    const eastOfCentre = x / TILE - (tile % this.columns) - 0.5;
    const southOfCentre = y / TILE - Math.floor(tile / this.columns) - 0.5;
    return (
      this.tops[tile] + LEVEL * (0.5 + this.risesEast[tile] * eastOfCentre + this.risesSouth[tile] * southOfCentre)
    );
  }

  /**
   * The first surface on the way from one point to another, or null if there is none.
   * @param {Point3} from
   * @param {Point3} to
   * @param {Point[]} [barriers] Each is a point of a tile that has a Barrier block.
   * @returns {RayHit | null}
   */
  raycast(from, to, barriers = []) {
    const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
    let [column, row] = [Math.floor(from.x / TILE), Math.floor(from.y / TILE)];
    /** @type {RayHit['face']} */
    let face = 'top';
    for (let enters = 0; ;) {
      const tile = this.tile(column, row);
      const leavesX = dx ? ((column + Number(dx > 0)) * TILE - from.x) / dx : Infinity;
      const leavesY = dy ? ((row + Number(dy > 0)) * TILE - from.y) / dy : Infinity;
      const leaves = Math.min(leavesX, leavesY, 1);
      const hasBarrier = barriers.some(({ x, y }) => this.tileAt(x, y) === tile);
      /** @type {(fraction: number) => number} */
      const clearanceAt = (fraction) =>
        from.z +
        dz * fraction -
        (hasBarrier ? this.barrierTop(tile) : this.heightIn(tile, from.x + dx * fraction, from.y + dy * fraction));
      const [entering, leaving] = [clearanceAt(enters), clearanceAt(leaves)];
      if (entering < 0 || leaving < 0) {
        const fraction = entering < 0 ? enters : enters + ((leaves - enters) * entering) / (entering - leaving);
        const [x, y, z] = [from.x + dx * fraction, from.y + dy * fraction, from.z + dz * fraction];
        return { x, y, z, fraction, tile, face: entering < 0 ? face : 'top' };
      }
      if (leaves === 1) return null;
      face = leavesX < leavesY ? 'x' : 'y';
      if (face === 'x') column += Math.sign(dx);
      else row += Math.sign(dy);
      enters = leaves;
    }
  }

  /** @param {Point3} from @param {Point3} to @param {Point[]} [barriers] */
  isClear(from, to, barriers) {
    return this.raycast(from, to, barriers) === null;
  }
}

/** @type {WeakMap<object, Terrain>} */
const terrains = new WeakMap();

/** A map's terrain, made once. @param {ConstructorParameters<typeof Terrain>[0]} map */
export function terrainOf(map) {
  const terrain = terrains.get(map) ?? new Terrain(map);
  terrains.set(map, terrain);
  return terrain;
}
