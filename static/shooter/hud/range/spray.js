// Records a spray at the spray wall, and works out where the same shots would have gone with no recoil control.
import { terrainOf } from '../../net/terrain.js';
import { SUBTICKS_PER_TICK, tickMilliseconds, toRadians, turnBetween, weaponSpec } from '../../net/units.js';

/** @import { Scene, SceneTracer } from '../../scene.js' */
/** @import { Weapon } from '../../net/messages.js' */
/** @typedef {{ right: number, up: number }} Offset Metres from the spray's first shot, as the shooter sees it. */
/**
 * @typedef {object} Spray
 * @property {Weapon} weapon
 * @property {number} metres From the shooter to the wall.
 * @property {Offset[]} shots
 * @property {Offset[]} pattern The gun's recoil over a whole magazine, at that distance.
 */

/** The theme of the place whose walls are painted with targets. */
export const SPRAY_WALL_THEME = 'range';
/** A shot that comes this much later than the gun could have fired it starts a new spray. */
const PAUSE_MILLISECONDS = 400;

/** @type {(scene: Scene, tracer: SceneTracer) => boolean} */
function hitsSprayWall({ map }, { fromX, fromY, x, y, flesh }) {
  const terrain = terrainOf(map);
  const heading = Math.atan2(y - fromY, x - fromX);
  const tileAlong = (/** @type {number} */ units) =>
    terrain.tileAt(x + units * Math.cos(heading), y + units * Math.sin(heading));
  const letter = map.floor.join('')[tileAlong(-2)];
  const place = map.places.find((candidate) => candidate.letter === letter);
  return !flesh && place?.theme === SPRAY_WALL_THEME && terrain.tops[tileAlong(2)] === Infinity;
}

/** @param {SceneTracer} tracer */
function direction({ fromX, fromY, fromZ, x, y, z }) {
  const distance = Math.hypot(x - fromX, y - fromY);
  return { yaw: Math.atan2(y - fromY, x - fromX), pitch: Math.atan2(z - fromZ, distance), distance };
}

/** The mean distance of some shots from the first, in metres. @param {Offset[]} shots */
export const averageMiss = (shots) =>
  shots.reduce((sum, { right, up }) => sum + Math.hypot(right, up), 0) / Math.max(1, shots.length - 1);

export class SprayRecorder {
  /** The latest spray that began on the wall. It is replaced, never changed. @type {Spray | null} */
  spray = null;
  /** When its last shot landed. */
  sprayedAt = -Infinity;
  /** The first shot of the burst being fired, if that hit the wall. @type {ReturnType<typeof direction> | null} */
  #first = null;
  #firedAt = -Infinity;

  /** @param {Scene} scene */
  update(scene) {
    for (const tracer of scene.tracers) if (tracer.seat === scene.view.me.seat) this.#add(scene, tracer);
  }

  /** @param {Scene} scene @param {SceneTracer} tracer */
  #add(scene, tracer) {
    const { rules, now, view } = scene;
    const spec = weaponSpec(rules, view.me.weapon);
    const interval = (spec.interval_parts / SUBTICKS_PER_TICK) * tickMilliseconds(rules);
    const startsBurst = now - this.#firedAt > interval + PAUSE_MILLISECONDS;
    const shot = direction(tracer);
    this.#firedAt = now;
    if (startsBurst) this.#first = hitsSprayWall(scene, tracer) ? shot : null;
    if (!this.#first) return;

    const metres = (this.#first.distance * rules.unit) / rules.metre;
    /** @type {(yaw: number, pitch: number) => Offset} */
    const offset = (yaw, pitch) => ({ right: yaw * metres, up: pitch * metres });
    const earlier = startsBurst || !this.spray ? [] : this.spray.shots;
    this.spray = {
      weapon: spec.weapon,
      metres,
      shots: [...earlier, offset(turnBetween(this.#first.yaw, shot.yaw), shot.pitch - this.#first.pitch)],
      pattern: spec.recoil.map(([yaw, pitch]) => offset(toRadians(yaw), toRadians(pitch))),
    };
    this.sprayedAt = now;
  }
}
