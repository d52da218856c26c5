// The animations of forest fires: lighting, spreading, burning out, and burning a unit.
import { barrageOf, showDamage } from './combat.js';
import { SOOT } from './effects.js';
import { centre } from './hexes.js';
import { add, heading, smoothstep } from './maths.js';
import { FIRE } from './palette.js';
import { tween } from './timeline.js';
/** @import { AnimationContext, EventOf } from './animation-context.js' */
/** @import { GameEvent } from './board.js' */
/** @import { Coroutine } from './timeline.js' */

const CATCH_SECONDS = 0.6;
const EMBER_SECONDS = 0.4;

/**
 * @param {AnimationContext} context @param {EventOf<'hex_lit'>} event @param {GameEvent[]} upcoming
 * @param {GameEvent | undefined} previous @returns {Coroutine}
 */
export function* hexLit(context, event, upcoming, previous) {
  const { scene, timeline, effects, sound, follow } = context;
  const { at, by } = event;
  const middle = scene.terrain.surface(...centre(at), 0.35);
  const isSpread = by === null && previous?.event !== 'unit_died';
  if (by !== null) {
    const pike = scene.actors[by];
    yield tween(follow([scene.bodyCentre(pike), middle]));
    pike.yaw = Math.atan2(middle[2] - pike.z, middle[0] - pike.x);
    sound('ignite', middle);
    effects.flameJet(add(scene.bodyCentre(pike), heading(pike.yaw), 0.6), middle, 0.5);
    yield tween(0.45, (progress) => (pike.recoil = -Math.sin(Math.PI * progress)));
    pike.unit.action = false;
  }

  const delay = isSpread ? EMBER_SECONDS : 0;
  const source = isSpread && scene.fires.sourceOf(at);
  if (source) effects.embers(scene.terrain.surface(...centre(source), 0.7), middle, EMBER_SECONDS);
  const grow = scene.fires.light(at);
  const seconds = delay + CATCH_SECONDS;
  timeline.inBackground(seconds, (progress) => grow(smoothstep(progress, delay / seconds, 1)));
  effects.ripple(middle, 1.3, FIRE, delay);
  if (!isSpread) effects.flare(middle, 1);

  // A turn's whole spread is shown at once, however many hexes it lights.
  if (isSpread) yield* endOfSpread(context, upcoming);
  else {
    sound('kindle', middle);
    if (!barrageOf(upcoming).length) yield tween(CATCH_SECONDS);
  }
}

/** @param {AnimationContext} context @param {EventOf<'hex_burnt_out'>} event @param {GameEvent[]} upcoming @returns {Coroutine} */
export function* burntOut(context, { at }, upcoming) {
  const { scene, timeline, effects } = context;
  timeline.inBackground(CATCH_SECONDS, scene.fires.putOut(at));
  effects.cloud(scene.terrain.surface(...centre(at)), 0.5, SOOT);
  yield* endOfSpread(context, upcoming);
}

/** @param {AnimationContext} context @param {EventOf<'unit_burned'>} event @returns {Coroutine} */
export function* burned(context, { unit, damage }) {
  const { scene, effects, sound, follow } = context;
  const actor = scene.actors[unit];
  yield tween(follow([scene.bodyCentre(actor)]));
  sound('singe', scene.foot(actor));
  effects.flare(scene.foot(actor), 0.6);
  showDamage(context, actor, damage, { icon: 'flame' });
  yield tween(0.6, (progress) => (actor.ablaze = smoothstep(progress, 0, 0.2) * smoothstep(progress, 1, 0.6)));
}

/**
 * After the last of the fires that start or end with a turn, waits for them all to be seen.
 * @param {AnimationContext} context @param {GameEvent[]} upcoming @returns {Coroutine}
 */
function* endOfSpread({ scene, timeline, sound }, [next]) {
  if (next?.event === 'hex_burnt_out' || (next?.event === 'hex_lit' && next.by === null)) return;
  sound(scene.fires.all.some(({ at }) => scene.fires.isBurning(at)) ? 'crackle' : 'steam');
  yield timeline.waitForAll();
}
