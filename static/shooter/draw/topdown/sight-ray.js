// One ray of the top-down view's line of sight. It crosses the height field, keeping the steepest slope that has been
// met so far, and divides itself into spans by how much of a body would show above that slope.
import { BARRIER_HEIGHT, TILE } from '../../net/terrain.js';
/** @import { MapLayout } from './map-layout.js' */
/** @import { SceneEntity } from '../../scene.js' */

/** Who would be seen at a point: anyone, only someone who is standing, or nobody. */
export const SEEN = 0;
export const HALF_SEEN = 1;
export const UNSEEN = 2;
/** Further spans count as unseen. */
export const MAX_SPANS = 24;

export class SightRay {
  /** The distance at which each span starts, and its kind. The last is `UNSEEN`, and has no end. */
  starts = new Float64Array(MAX_SPANS);
  kinds = new Uint8Array(MAX_SPANS);
  count = 0;
  /** How far a level line from the eye goes before it meets the map or a smoke. */
  levelRange = 0.5;
  /** The direction. It is set before `cast`, because V8 would allocate doubles that were passed. */
  cos = 0.5;
  sin = 0.5;
  range = 0.5;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** Ground that is not between these heights counts as unseen. */
  lowest = -Infinity;
  highest = Infinity;
  /** @type {SceneEntity[]} */
  smokes = [];
  #layout;
  /** Each tile's top with the barriers added, and NaN for a stair. */
  #tops;
  /** The steepest slope so far. */
  #slope = 0.5;
  /** Where the ray enters the next smoke, and the slope over that smoke's top. */
  #smokeStart = 0.5;
  #smokeSlope = 0.5;
  /** The stretch of ground being crossed, which is level or one even slope. */
  #ground = { near: 0.5, far: 0.5, nearZ: 0.5, farZ: 0.5 };

  /** @param {MapLayout} layout */
  constructor(layout) {
    this.#layout = layout;
    this.#tops = layout.levelTops.slice();
    /** For each tile, 1 if it is a building or a pillar and a ray has seen its side. */
    this.hitTiles = new Uint8Array(this.#tops.length);
  }

  /** @param {{ x: number, y: number, z: number }} eye @param {SceneEntity[]} entities Its smokes and barriers block. */
  setOrigin({ x, y, z }, entities) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.smokes.length = 0;
    this.#tops.set(this.#layout.levelTops);
    this.hitTiles.fill(0);
    for (const entity of entities) {
      if (entity.preview) continue;
      if (entity.kind === 'smoke') this.smokes.push(entity);
      if (entity.kind === 'barrier')
        this.#tops[this.#layout.terrain.tileAt(entity.x, entity.y)] = entity.z + BARRIER_HEIGHT;
    }
  }

  cast() {
    const { cos, sin, x, y, range } = this;
    const { terrain, highestHead } = this.#layout;
    const tops = this.#tops;
    const ground = this.#ground;
    let column = Math.floor(x / TILE) | 0;
    let row = Math.floor(y / TILE) | 0;
    let toColumn = cos === 0 ? Infinity : ((column + (cos > 0 ? 1 : 0)) * TILE - x) / cos;
    let toRow = sin === 0 ? Infinity : ((row + (sin > 0 ? 1 : 0)) * TILE - y) / sin;
    let tile = terrain.tile(column, row);
    this.count = ground.near = 0;
    this.levelRange = range;
    this.#slope = -Infinity;
    this.#findNextSmoke(-1);
    while (tile >= 0 && tops[tile] !== Infinity) {
      const top = tops[tile];
      const limit = Math.min(range, this.#smokeStart);
      let next = tile;
      do {
        ground.far = Math.min(toColumn, toRow, limit);
        if (ground.far === limit) break;
        if (toColumn < toRow) {
          column += cos > 0 ? 1 : -1;
          toColumn += TILE / Math.abs(cos);
        } else {
          row += sin > 0 ? 1 : -1;
          toRow += TILE / Math.abs(sin);
        }
        next = terrain.tile(column, row);
      } while (next >= 0 && tops[next] === top);
      const isStair = Number.isNaN(top);
      ground.nearZ = isStair ? terrain.heightIn(tile, x + cos * ground.near, y + sin * ground.near) : top;
      ground.farZ = isStair ? terrain.heightIn(tile, x + cos * ground.far, y + sin * ground.far) : top;
      this.#crossGround();
      ground.near = ground.far;
      tile = next;
      if (ground.near === this.#smokeStart) {
        this.#slope = Math.max(this.#slope, this.#smokeSlope);
        if (this.#smokeSlope > 0) this.levelRange = Math.min(this.levelRange, ground.near);
        this.#findNextSmoke(ground.near);
      }
      if (ground.near >= range || (this.#slope > 0 && this.z + this.#slope * ground.near > highestHead)) tile = -1;
    }
    if (tile >= 0 && this.count > 0 && this.kinds[this.count - 1] !== UNSEEN) this.hitTiles[tile] = 1;
    this.levelRange = Math.min(this.levelRange, ground.near);
    this.#addSpan(UNSEEN, ground.near);
  }

  /** Adds the spans over one stretch of ground. */
  #crossGround() {
    const { near, far, nearZ, farZ } = this.#ground;
    const { standingHeight, crouchedHeight } = this.#layout;
    const { z } = this;
    if (far <= near) return;
    if (Math.max(nearZ, farZ) > z) {
      const reached = nearZ > z ? near : near + ((far - near) * (z - nearZ)) / (farZ - nearZ);
      this.levelRange = Math.min(this.levelRange, reached);
    }
    if (near > 0) this.#slope = Math.max(this.#slope, (nearZ - z) / near);
    // How much of a body is hidden, from the feet up, at each end.
    const nearHidden = near > 0 ? z + this.#slope * near - nearZ : 0;
    const farHidden = near > 0 ? z + this.#slope * far - farZ : 0;
    const middleZ = (nearZ + farZ) / 2;
    const isOutOfBand = middleZ < this.lowest || middleZ > this.highest;
    let kind = isOutOfBand ? UNSEEN : Number(nearHidden > crouchedHeight) + Number(nearHidden > standingHeight);
    const farKind = isOutOfBand ? UNSEEN : Number(farHidden > crouchedHeight) + Number(farHidden > standingHeight);
    this.#addSpan(kind, near);
    while (kind !== farKind) {
      const next = kind + Math.sign(farKind - kind);
      const height = Math.max(kind, next) === UNSEEN ? standingHeight : crouchedHeight;
      this.#addSpan((kind = next), near + ((far - near) * (height - nearHidden)) / (farHidden - nearHidden));
    }
    this.#slope = Math.max(this.#slope, (farZ - z) / far);
  }

  /** @param {number} kind @param {number} start */
  #addSpan(kind, start) {
    const { count, kinds } = this;
    if (count > 0 && kinds[count - 1] === kind) return;
    if (count >= MAX_SPANS - 1 && kind !== UNSEEN) return;
    this.starts[count] = start;
    kinds[this.count++] = kind;
  }

  /** Finds the nearest smoke that the ray enters beyond a distance. @param {number} beyond */
  #findNextSmoke(beyond) {
    const { cos, sin } = this;
    const { terrain, standingHeight, sightInSmoke, smokeHeight } = this.#layout;
    this.#smokeStart = Infinity;
    for (const smoke of this.smokes) {
      const east = smoke.x - this.x;
      const south = smoke.y - this.y;
      // The ray's upright plane cuts the sphere in a circle.
      const along = east * cos + south * sin;
      const square = smoke.size ** 2 - (east * sin - south * cos) ** 2;
      if (square <= 0) continue;
      const radius = Math.sqrt(square);
      const centre = smoke.z + smokeHeight;
      const up = centre - this.z;
      const tangent = Math.sqrt(along * along + up * up - square);
      const isInside = Number.isNaN(tangent);
      const ground = terrain.heightAt(this.x + cos * along, this.y + sin * along);
      const head = (ground < Infinity ? ground : smoke.z) + standingHeight;
      if (!isInside && (along <= 0 || centre - radius > Math.max(this.z, head))) continue;
      const start = Math.max(sightInSmoke, along - Math.sqrt(Math.max(0, square - (head - centre) ** 2)));
      const run = along * tangent - up * radius;
      const slope = run > 0 ? (up * tangent + along * radius) / run : Infinity;
      const from = isInside ? sightInSmoke : start;
      if (from <= beyond || from > this.#smokeStart) continue;
      this.#smokeSlope = from === this.#smokeStart ? Math.max(this.#smokeSlope, slope) : slope;
      this.#smokeStart = from;
    }
  }
}
