// Where things are at a moment between two snapshots, in the scene's units.
import { blend, tickMilliseconds, toRadians, turnBetween } from './units.js';

/** @import { SceneEntity, SceneTracer } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Snapshot, Entity, Tracer } from './records.js' */
/** @import { Moment } from './timeline.js' */
/** @typedef {{ x: number, y: number, yaw: number }} Pose */

/** In world units a tick. What goes faster was moved, and is not drawn on the way. */
const FASTEST_TRAVEL = 12;

/**
 * @param {Pose | undefined} before The record in the earlier snapshot, if it was there.
 * @param {Pose} after
 * @param {Moment} moment
 * @param {Rules} rules
 */
export function poseAt(before, after, { fraction, ticks }, { unit, ticks_per_second }) {
  const travelled = before && Math.hypot(after.x - before.x, after.y - before.y) <= FASTEST_TRAVEL * unit * ticks;
  const from = travelled ? before : after;
  const yaw = toRadians(from.yaw);
  const perSecond = ticks_per_second / unit / (ticks || 1);
  return {
    x: blend(from.x, after.x, fraction) / unit,
    y: blend(from.y, after.y, fraction) / unit,
    yaw: yaw + turnBetween(yaw, toRadians(after.yaw)) * Math.min(fraction, 1),
    vx: (after.x - from.x) * perSecond,
    vy: (after.y - from.y) * perSecond,
  };
}

/**
 * @param {Moment} moment
 * @param {Snapshot} newest Previews follow the player's aim, so they are not held back.
 * @param {Rules} rules
 * @returns {SceneEntity[]}
 */
export function entitiesAt(moment, newest, rules) {
  const tick = tickMilliseconds(rules);
  const ticksEarly = (1 - moment.fraction) * moment.ticks;
  /** @type {(thing: Entity, before?: Entity) => SceneEntity} */
  const place = (thing, before) => {
    const { x, y, yaw } = poseAt(before, thing, moment, rules);
    const age = Math.max(0, thing.age - ticksEarly) * tick;
    const effect = rules.abilities.find(({ ability }) => ability === thing.ability)?.effect.kind ?? null;
    return { ...thing, x, y, yaw, age, effect, size: thing.size / rules.unit, life: thing.life * tick || Infinity };
  };
  const things = [];
  for (const thing of moment.to.things) {
    if (thing.preview) continue;
    const before = moment.from.things.find(({ id }) => id === thing.id);
    things.push(place(thing, before));
  }
  for (const thing of newest.things) if (thing.preview) things.push(place(thing));
  return things;
}

/**
 * @param {Tracer} tracer
 * @param {Rules} rules
 * @returns {SceneTracer}
 */
export function sceneTracer({ from_x, from_y, x, y, rise, flesh, seat }, { unit }) {
  return { fromX: from_x / unit, fromY: from_y / unit, x: x / unit, y: y / unit, rise: rise / unit, flesh, seat };
}
