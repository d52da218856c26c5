// The viewshed: all the ground on which a body would be in line of sight from a point. It is only for drawing, since
// the server decides what a player is told.
import { TILE } from '../../net/terrain.js';
import { FULL_TURN } from '../../net/units.js';
import { HALF_SEEN, MAX_SPANS, SightRay, UNSEEN } from './sight-ray.js';
/** @import { MapLayout } from './map-layout.js' */
/** @import { Point3 } from '../../net/terrain.js' */
/** @import { Scene, SceneEntity } from '../../scene.js' */

/** Enough evenly spaced rays for a limited range to look round. */
const EVEN_RAYS = 72;
const RAYS_ACROSS_SMOKE = 12;
/** A ray passes this far, in radians, to each side of a corner. */
const CORNER_OFFSET = 1e-5;
/** Room for the rays round smokes and barriers, beside the two for each corner of the map. */
const EXTRA_RAYS = 2048;
/** Between two rays whose spans differ, more are cast until they are this close, in radians. */
const FINEST_GAP = 0.004;

/** How far the player can see, ignoring walls. @param {Scene} scene */
export function sightRange({ view, rules }) {
  if (view.me.blind > 0) return 0;
  return view.me.nearsighted > 0 ? rules.nearsight_range / rules.unit : Infinity;
}

/** A ray that has been cast. */
class Profile {
  angle = 0.5;
  cos = 0.5;
  sin = 0.5;
  /** Where its last span starts. Nothing further is seen. */
  reach = 0.5;
  starts = new Float64Array(MAX_SPANS);
  /** A bit for each span of a kind, leaving out the last span. */
  unseen = 0;
  halfSeen = 0;
}

export class Visibility {
  #ray;
  #angles;
  #angleCount = 0;
  /** Clockwise. Only the first `#count` are in use. @type {Profile[]} */
  #profiles = [];
  #count = 0;
  /** Profiles to reuse. @type {Profile[]} */
  #spare = [];

  /** @param {MapLayout} layout */
  constructor(layout) {
    this.layout = layout;
    this.#ray = new SightRay(layout);
    this.#angles = new Float64Array(EVEN_RAYS + 2 * layout.corners.length + EXTRA_RAYS);
    /** For each tile, 1 if it is a building or a pillar whose side is seen. */
    this.hitTiles = this.#ray.hitTiles;
  }

  /**
   * Prepares for `distanceAlong`, without the cost of computing the viewshed.
   * @param {Point3} eye @param {SceneEntity[]} entities Its smokes and barriers block.
   */
  setOrigin(eye, entities) {
    this.#ray.setOrigin(eye, entities);
  }

  /**
   * @param {Point3} eye @param {number} range @param {SceneEntity[]} entities
   * @param {number} lowest @param {number} highest Only ground between these heights is included.
   */
  compute(eye, range, entities, lowest = -Infinity, highest = Infinity) {
    const ray = this.#ray;
    ray.setOrigin(eye, entities);
    ray.range = range;
    ray.lowest = lowest;
    ray.highest = highest;
    this.#angleCount = this.#count = 0;
    for (let index = 0; index < EVEN_RAYS; index++) this.#addAngle((index * FULL_TURN) / EVEN_RAYS);
    for (const { x, y } of this.layout.corners) this.#addCorner(x, y);
    for (const smoke of ray.smokes) this.#addSmoke(smoke);
    for (const entity of entities) if (entity.kind === 'barrier' && !entity.preview) this.#addBarrier(entity);
    const angles = this.#angles.subarray(0, this.#angleCount).sort();
    for (let at = 0; at < angles.length; at++) this.#sweepTo(angles[at]);
    this.#sweepTo(FULL_TURN);
  }

  /**
   * How far a level line goes in a direction, from the eye of the last `compute` or `setOrigin`.
   * @param {number} cos @param {number} sin @param {number} range
   */
  distanceAlong(cos, sin, range) {
    Object.assign(this.#ray, { cos, sin, range }).cast();
    return this.#ray.levelRange;
  }

  /**
   * Adds to a path the ground on which a standing body would be seen. Dead ground is a hole by either fill rule.
   * @param {CanvasPath} path
   */
  trace(path) {
    for (let at = 0; at < this.#count; at++) outline.add(this.#profiles[at], this.#profiles[at].reach);
    outline.close(path, this.#ray);
    this.#traceSpans(path, 'unseen');
  }

  /** Adds to a path the part of that ground on which a crouched body would be hidden. @param {CanvasPath} path */
  traceHalfSeen(path) {
    this.#traceSpans(path, 'halfSeen');
  }

  /**
   * Neighbouring rays with as many spans of a kind are joined, span to span, into strips.
   * @param {CanvasPath} path @param {'unseen' | 'halfSeen'} kind
   */
  #traceSpans(path, kind) {
    const profiles = this.#profiles;
    for (let first = 0, end = 0; first < this.#count; first = end) {
      const strips = countBits(profiles[first][kind]);
      while (end < this.#count && countBits(profiles[end][kind]) === strips) end++;
      // A strip starts at the ray before its first, so that no gap is left between strips.
      const before = profiles[Math.max(0, first - 1)];
      for (let strip = 0; strip < strips; strip++) {
        const firstSpan = nthBit(profiles[first][kind], strip);
        outline.add(before, profiles[first].starts[firstSpan]);
        for (let at = first; at < end; at++)
          outline.add(profiles[at], profiles[at].starts[nthBit(profiles[at][kind], strip)]);
        for (let at = end - 1; at >= first; at--)
          outline.add(profiles[at], profiles[at].starts[nthBit(profiles[at][kind], strip) + 1]);
        outline.add(before, profiles[first].starts[firstSpan + 1]);
        outline.close(path, this.#ray);
      }
    }
  }

  /** Casts a ray, and first any that are needed to find where its spans began to differ. @param {number} angle */
  #sweepTo(angle) {
    const ray = this.#ray;
    const profile = this.#spare.pop() ?? new Profile();
    profile.angle = angle;
    profile.cos = ray.cos = Math.cos(angle);
    profile.sin = ray.sin = Math.sin(angle);
    ray.cast();
    profile.unseen = profile.halfSeen = 0;
    for (let span = 0; span < ray.count; span++) {
      profile.starts[span] = ray.starts[span];
      if (ray.kinds[span] === HALF_SEEN) profile.halfSeen |= 1 << span;
      if (ray.kinds[span] === UNSEEN && span < ray.count - 1) profile.unseen |= 1 << span;
    }
    profile.reach = ray.starts[ray.count - 1];
    while (this.#count > 0) {
      const last = this.#profiles[this.#count - 1];
      if (angle - last.angle < FINEST_GAP || (last.unseen === profile.unseen && last.halfSeen === profile.halfSeen))
        break;
      this.#sweepTo((last.angle + angle) / 2);
    }
    if (this.#count < this.#profiles.length) this.#spare.push(this.#profiles[this.#count]);
    this.#profiles[this.#count++] = profile;
  }

  /** @param {number} angle */
  #addAngle(angle) {
    if (this.#angleCount < this.#angles.length) this.#angles[this.#angleCount++] = (angle + FULL_TURN) % FULL_TURN;
  }

  /** @param {number} x @param {number} y */
  #addCorner(x, y) {
    const [east, south] = [x - this.#ray.x, y - this.#ray.y];
    if (east * east + south * south > this.#ray.range ** 2) return;
    const angle = Math.atan2(south, east);
    this.#addAngle(angle - CORNER_OFFSET);
    this.#addAngle(angle + CORNER_OFFSET);
  }

  /** @param {SceneEntity} smoke */
  #addSmoke(smoke) {
    const distance = Math.hypot(smoke.x - this.#ray.x, smoke.y - this.#ray.y);
    if (distance <= smoke.size) return;
    const middle = Math.atan2(smoke.y - this.#ray.y, smoke.x - this.#ray.x);
    const half = Math.asin(smoke.size / distance);
    this.#addAngle(middle - half - CORNER_OFFSET);
    this.#addAngle(middle + half + CORNER_OFFSET);
    for (let ray = 0; ray <= RAYS_ACROSS_SMOKE; ray++) {
      this.#addAngle(middle + (half - CORNER_OFFSET) * Math.cos((ray * Math.PI) / RAYS_ACROSS_SMOKE));
    }
  }

  /** @param {SceneEntity} barrier */
  #addBarrier(barrier) {
    const column = Math.floor(barrier.x / TILE);
    const row = Math.floor(barrier.y / TILE);
    for (let corner = 0; corner < 4; corner++)
      this.#addCorner((column + (corner & 1)) * TILE, (row + (corner >> 1)) * TILE);
  }
}

/** One closed outline, as offsets from the eye. */
const outline = {
  points: new Float64Array(4096),
  length: 0,

  /** @param {Profile} profile @param {number} distance */
  add({ cos, sin }, distance) {
    if (this.length === this.points.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.points);
      this.points = larger;
    }
    this.points[this.length++] = cos * distance;
    this.points[this.length++] = sin * distance;
  },

  /**
   * Adds it to a path, leaving out points along straight lines, and starts another.
   * @param {CanvasPath} path @param {{ x: number, y: number }} eye
   */
  close(path, { x, y }) {
    const { points, length } = this;
    let kept = 0;
    path.moveTo(x + points[0], y + points[1]);
    for (let at = 2; at < length; at += 2) {
      const next = (at + 2) % length;
      const east = points[at] - points[kept];
      const south = points[at + 1] - points[kept + 1];
      const turn = east * (points[next + 1] - points[at + 1]) - south * (points[next] - points[at]);
      if (Math.abs(turn) < 1e-7) continue;
      path.lineTo(x + points[at], y + points[at + 1]);
      kept = at;
    }
    path.closePath();
    this.length = 0;
  },
};

/** @param {number} bits */
function countBits(bits) {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The position of a set bit, counting them from the lowest. @param {number} bits @param {number} index */
function nthBit(bits, index) {
  let rest = bits;
  for (let skipped = 0; skipped < index; skipped++) rest &= rest - 1;
  return 31 - Math.clz32(rest & -rest);
}
