// The visibility polygon: everything in line of sight from a point. It is only for drawing, since the server decides
// what a player is told.
import { FULL_TURN } from '../../net/units.js';
import { TILE } from '../world/tile-map.js';
/** @import { MapLayout } from './map-layout.js' */
/** @import { Scene, SceneEntity } from '../../scene.js' */

/** Enough evenly spaced rays for a limited range to look round. */
const EVEN_RAYS = 72;
const RAYS_ACROSS_SMOKE = 12;
/** A ray passes this far, in radians, to each side of a corner. */
const CORNER_OFFSET = 1e-5;
/** Room for the rays round smokes and barriers, beside the two for each corner of the map. */
const EXTRA_RAYS = 2048;
/** A body's edges are tested this far inside it, so that an edge that touches a wall is not inside the wall. */
const EDGE_INSET = 1 / 8;

/** How far the player can see, ignoring walls. @param {Scene} scene */
export function sightRange({ view, rules }) {
  if (view.me.blind > 0) return 0;
  return view.me.nearsighted > 0 ? rules.nearsight_range / rules.unit : Infinity;
}

export class Visibility {
  /** The polygon's x, y pairs, clockwise. Only the first `count` pairs are in use. */
  points;
  count = 0;
  #angles;
  /** @type {SceneEntity[]} */
  #smokes = [];
  #x = 0;
  #y = 0;
  /** The ray being cast. It is a field because V8 would allocate doubles that were passed and returned. */
  #ray = { cos: 0.5, sin: 0.5, length: 0.5 };

  /** @param {MapLayout} layout */
  constructor(layout) {
    this.layout = layout;
    this.#angles = new Float64Array(EVEN_RAYS + 2 * layout.corners.length + EXTRA_RAYS);
    this.points = new Float64Array(2 * this.#angles.length);
    this.solid = layout.solid.slice();
    /** For each tile, 1 if a ray ended on it. */
    this.hitTiles = new Uint8Array(layout.solid.length);
  }

  /**
   * Prepares for `distanceAlong`, without the cost of computing the polygon.
   * @param {{ x: number, y: number }} from
   * @param {SceneEntity[]} entities Its smokes and barriers block.
   */
  setOrigin({ x, y }, entities) {
    this.#x = x;
    this.#y = y;
    this.count = this.#smokes.length = 0;
    this.solid.set(this.layout.solid);
    this.hitTiles.fill(0);
    for (const entity of entities) {
      if (entity.preview) continue;
      if (entity.kind === 'smoke') this.#addSmoke(entity);
      if (entity.kind === 'barrier') this.#addBarrier(entity);
    }
  }

  /** @param {{ x: number, y: number }} from @param {number} range @param {SceneEntity[]} entities */
  computePolygon(from, range, entities) {
    const { x, y } = from;
    this.setOrigin(from, entities);
    for (let ray = 0; ray < EVEN_RAYS; ray++) this.#addRay((ray * FULL_TURN) / EVEN_RAYS);
    for (const corner of this.layout.corners) this.#addCornerRays(corner.x, corner.y);
    const angles = this.#angles.subarray(0, this.count).sort();
    const ray = this.#ray;
    for (let at = 0; at < this.count; at++) {
      ray.cos = Math.cos(angles[at]);
      ray.sin = Math.sin(angles[at]);
      ray.length = range;
      this.#castRay();
      this.points[at * 2] = x + ray.cos * ray.length;
      this.points[at * 2 + 1] = y + ray.sin * ray.length;
    }
  }

  /**
   * The distance to the first obstacle in a direction, from the point of the last `computePolygon` or `setOrigin`.
   * @param {number} cos @param {number} sin @param {number} range
   */
  distanceAlong(cos, sin, range) {
    Object.assign(this.#ray, { cos, sin, length: range });
    this.#castRay();
    return this.#ray.length;
  }

  /**
   * Whether there is a line of sight to the middle of a body or to either of its edges. It mirrors
   * `World::can_see_body`, and `tests/data/rule-vectors.json` holds the two together.
   * @param {{ x: number, y: number }} centre @param {number} radius @param {number} range
   */
  seesBody({ x, y }, radius, range) {
    const distance = Math.hypot(x - this.#x, y - this.#y);
    const angle = Math.atan2(y - this.#y, x - this.#x);
    const hasLineTo = (/** @type {number} */ side) => {
      const offset = side * (radius - EDGE_INSET);
      const [direction, length] = [angle + Math.atan2(offset, distance), Math.hypot(offset, distance)];
      return this.distanceAlong(Math.cos(direction), Math.sin(direction), length) === length;
    };
    return distance < range && [0, -1, 1].some(hasLineTo);
  }

  #castRay() {
    const ray = this.#ray;
    const { cos, sin } = ray;
    for (const smoke of this.#smokes) {
      const east = smoke.x - this.#x;
      const south = smoke.y - this.#y;
      const along = east * cos + south * sin;
      const halfChord = Math.sqrt(smoke.size ** 2 - (east * sin - south * cos) ** 2);
      if (along + halfChord > 0)
        ray.length = Math.min(ray.length, Math.max(this.layout.sightInSmoke, along - halfChord));
    }
    const { columns, rows } = this.layout;
    let column = Math.floor(this.#x / TILE) | 0;
    let row = Math.floor(this.#y / TILE) | 0;
    let toColumn = cos === 0 ? Infinity : ((column + (cos > 0 ? 1 : 0)) * TILE - this.#x) / cos;
    let toRow = sin === 0 ? Infinity : ((row + (sin > 0 ? 1 : 0)) * TILE - this.#y) / sin;
    for (;;) {
      const distance = Math.min(toColumn, toRow);
      if (distance >= ray.length) return;
      if (toColumn < toRow) {
        column += cos > 0 ? 1 : -1;
        toColumn += TILE / Math.abs(cos);
      } else {
        row += sin > 0 ? 1 : -1;
        toRow += TILE / Math.abs(sin);
      }
      const outside = column < 0 || column >= columns || row < 0 || row >= rows;
      if (!outside && !this.solid[row * columns + column]) continue;
      if (!outside) this.hitTiles[row * columns + column] = 1;
      ray.length = distance;
      return;
    }
  }

  /** Adds the polygon to a path, leaving out points along straight walls. @param {CanvasPath} path */
  trace(path) {
    const { points } = this;
    const end = this.count * 2;
    let kept = 0;
    path.moveTo(points[0], points[1]);
    for (let at = 2; at < end; at += 2) {
      const east = points[at] - points[kept];
      const south = points[at + 1] - points[kept + 1];
      const next = (at + 2) % end;
      const turn = east * (points[next + 1] - points[at + 1]) - south * (points[next] - points[at]);
      if (Math.abs(turn) < 1e-9) continue;
      path.lineTo(points[at], points[at + 1]);
      kept = at;
    }
    path.closePath();
  }

  /** @param {number} angle */
  #addRay(angle) {
    if (this.count < this.#angles.length) this.#angles[this.count++] = (angle + FULL_TURN) % FULL_TURN;
  }

  /** @param {number} x @param {number} y */
  #addCornerRays(x, y) {
    const angle = Math.atan2(y - this.#y, x - this.#x);
    this.#addRay(angle - CORNER_OFFSET);
    this.#addRay(angle + CORNER_OFFSET);
  }

  /** @param {SceneEntity} smoke */
  #addSmoke(smoke) {
    this.#smokes.push(smoke);
    const distance = Math.hypot(smoke.x - this.#x, smoke.y - this.#y);
    if (distance <= smoke.size) return;
    const middle = Math.atan2(smoke.y - this.#y, smoke.x - this.#x);
    const half = Math.asin(smoke.size / distance);
    this.#addRay(middle - half - CORNER_OFFSET);
    this.#addRay(middle + half + CORNER_OFFSET);
    for (let ray = 0; ray <= RAYS_ACROSS_SMOKE; ray++) {
      this.#addRay(middle + (half - CORNER_OFFSET) * Math.cos((ray * Math.PI) / RAYS_ACROSS_SMOKE));
    }
  }

  /** @param {SceneEntity} barrier */
  #addBarrier(barrier) {
    const column = Math.floor(barrier.x / TILE);
    const row = Math.floor(barrier.y / TILE);
    this.solid[row * this.layout.columns + column] = 1;
    for (let corner = 0; corner < 4; corner++)
      this.#addCornerRays((column + (corner & 1)) * TILE, (row + (corner >> 1)) * TILE);
  }
}
