// Entity interpolation: positions between two snapshots, converted to the scene's units.
import { clamp } from '../numbers.js';
import { lerp, tickMilliseconds, toRadians, turnBetween } from './units.js';

/** @import { SceneEntity, SceneTracer } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Body, Snapshot, Entity, Tracer } from './records.js' */
/** @import { Interpolation } from './snapshot-buffer.js' */
/** @typedef {Pick<Body, 'x' | 'y' | 'z' | 'yaw' | 'pitch'> & Partial<Pick<Body, 'crouch' | 'airborne'>>} Pose */

/** In world units per tick. Anything faster has teleported, and is not interpolated. */
const MAX_INTERPOLATED_SPEED = 12;

/**
 * @param {Pose | undefined} before The record in the earlier snapshot, if it was there.
 * @param {Pose} after
 * @param {Interpolation} interpolation
 * @param {Rules} rules
 */
export function poseAt(before, after, { fraction, ticks }, { unit, ticks_per_second, physics }) {
  const isContinuous =
    before && Math.hypot(after.x - before.x, after.y - before.y) <= MAX_INTERPOLATED_SPEED * unit * ticks;
  const from = isContinuous ? before : after;
  const yaw = toRadians(from.yaw);
  const perSecond = ticks_per_second / unit / (ticks || 1);
  return {
    x: lerp(from.x, after.x, fraction) / unit,
    y: lerp(from.y, after.y, fraction) / unit,
    z: lerp(from.z, after.z, fraction) / unit,
    yaw: yaw + turnBetween(yaw, toRadians(after.yaw)) * Math.min(fraction, 1),
    pitch: toRadians(lerp(from.pitch, after.pitch, Math.min(fraction, 1))),
    crouch: clamp(lerp(from.crouch ?? 0, after.crouch ?? 0, fraction) / physics.full_crouch, 0, 1),
    // A body is in the air from the moment it leaves the ground until it is back on it.
    airborne: Boolean(after.airborne || (from.airborne && fraction < 1)),
    vx: (after.x - from.x) * perSecond,
    vy: (after.y - from.y) * perSecond,
  };
}

/**
 * @param {Interpolation} interpolation
 * @param {Snapshot} newest Previews follow the player's aim, so they are not delayed.
 * @param {Rules} rules
 * @returns {SceneEntity[]}
 */
export function entitiesAt(interpolation, newest, rules) {
  const tick = tickMilliseconds(rules);
  const ticksEarly = (1 - interpolation.fraction) * interpolation.ticks;
  /** @type {(entity: Entity, before?: Entity) => SceneEntity} */
  const toScene = (entity, before) => {
    const { x, y, z, yaw, pitch } = poseAt(before, entity, interpolation, rules);
    const age = Math.max(0, entity.age - ticksEarly) * tick;
    const effect = rules.abilities.find(({ ability }) => ability === entity.ability)?.effect.kind ?? null;
    return {
      ...entity,
      x,
      y,
      z,
      yaw,
      pitch,
      age,
      effect,
      size: entity.size / rules.unit,
      life: entity.life * tick || Infinity,
    };
  };
  const entities = [];
  for (const entity of interpolation.to.things) {
    if (entity.preview) continue;
    const before = interpolation.from.things.find(({ id }) => id === entity.id);
    entities.push(toScene(entity, before));
  }
  for (const entity of newest.things) if (entity.preview) entities.push(toScene(entity));
  return entities;
}

/**
 * @param {Tracer} tracer
 * @param {Rules} rules
 * @returns {SceneTracer}
 */
export function sceneTracer({ from_x, from_y, from_z, x, y, rise, flesh, seat }, { unit }) {
  return {
    fromX: from_x / unit,
    fromY: from_y / unit,
    fromZ: from_z / unit,
    x: x / unit,
    y: y / unit,
    z: (from_z + rise) / unit,
    flesh,
    seat,
  };
}
