// Turns game events into animations. The position that follows them then replaces whatever they changed.
import { attack, death, returnFire, rocket } from './combat.js';
import { DUST } from './effects.js';
import { burned, burntOut, hexLit } from './fire-animations.js';
import { pointOnCurve, curvesAlong, centre, sameHex } from './hexes.js';
import { TAU, add, clamp, heading, lerp, smoothstep, subtract, angleBetween } from './maths.js';
import { GOLD, HELP, TEAM_COLOURS, WHITE } from './palette.js';
import { tween } from './timeline.js';
/** @import { AnimationContext, EventOf } from './animation-context.js' */
/** @import { GameEvent } from './board.js' */
/** @import { Actor } from './scene.js' */
/** @import { Coroutine } from './timeline.js' */

const SECONDS_PER_HEX = { walk: 0.34, roll: 0.22, fly: 0.17, sail: 0.34 };

/** @param {AnimationContext} context @param {GameEvent[]} events @returns {Coroutine} */
export function* animateEvents(context, events) {
  for (const [index, event] of events.entries()) {
    yield* animateEvent(context, event, events.slice(index + 1), events[index - 1]);
    context.onEventShown(event);
  }
  yield context.timeline.waitForAll();
}

/**
 * @param {AnimationContext} context @param {GameEvent} event @param {GameEvent[]} upcoming
 * @param {GameEvent | undefined} previous @returns {Coroutine}
 */
function animateEvent(context, event, upcoming, previous) {
  switch (event.event) {
    case 'turn_started':
      return startTurn(context, event);
    case 'unit_moved':
      return move(context, event);
    case 'unit_attacked':
      return attack(context, event, upcoming);
    case 'unit_died':
      return death(context, event, upcoming);
    case 'terrain_modified':
      return rocket(context, event, upcoming);
    case 'unit_repaired':
      return repair(context, event);
    case 'unit_loaded':
      return load(context, event);
    case 'unit_unloaded':
      return unload(context, event);
    case 'building_captured':
      return capture(context, event);
    case 'prize_released':
      return prize(context, event);
    case 'unit_shot_back':
      return returnFire(context, event);
    case 'hex_lit':
      return hexLit(context, event, upcoming, previous);
    case 'hex_burnt_out':
      return burntOut(context, event, upcoming);
    case 'unit_burned':
      return burned(context, event);
    case 'production_started':
      return startProduction(context, event);
    case 'unit_built':
      return rollOut(context, event);
    case 'game_ended':
      return finale(context, event);
    default:
      return animateEvents(context, []);
  }
}

/** @param {AnimationContext} context @param {EventOf<'turn_started'>} event @returns {Coroutine} */
function* startTurn({ scene, timeline, effects, sound }, { side, turn }) {
  yield timeline.waitForAll();
  scene.toMove = side;
  const army = scene.actors.filter(({ unit }) => unit.side === side);
  for (const actor of army) {
    actor.unit.action = true;
    if (actor.size) effects.ripple(scene.foot(actor), 1.3, TEAM_COLOURS[side].glow);
  }
  for (const site of scene.buildings) {
    if (site.owner === side && site.production)
      site.production = { ...site.production, turns_left: Math.max(0, site.production.turns_left - 1) };
  }
  for (const update of scene.fires.startTurn(turn)) timeline.inBackground(0.5, update);
  sound(side);
  yield tween(0.25);
}

/** @param {AnimationContext} context @param {EventOf<'unit_moved'>} event @returns {Coroutine} */
function* move({ scene, effects, sound, follow }, { unit, path, cost_halves }) {
  const actor = scene.actors[unit];
  const end = path[path.length - 1];
  const curves = curvesAlong(path);
  const steps = path.length - 1;
  actor.unit.move_halves -= cost_halves;
  actor.unit.at = end;
  if (!steps) return;
  yield tween(follow([scene.foot(actor), scene.terrain.surface(...centre(end))]));
  const [yaw, turning] = [actor.yaw, angleBetween(actor.yaw, pointOnCurve(curves[0], 0).yaw)];
  yield tween(0.06 * Math.abs(turning), (progress) => (actor.yaw = yaw + turning * smoothstep(progress)));
  const tracks = scene.trail(unit);
  for (const [step, curve] of curves.entries()) {
    // The first and last curves are half as long, and are taken from and to a standstill.
    const ease = (/** @type {number} */ progress) =>
      step === 0 ? progress ** 2 : step === steps ? 1 - (1 - progress) ** 2 : progress;
    const bank = clamp(angleBetween(pointOnCurve(curve, 0).yaw, pointOnCurve(curve, 1).yaw), -1, 1);
    if (step < steps) sound(actor.gait, scene.foot(actor));
    yield tween(SECONDS_PER_HEX[actor.gait] * (step % steps ? 1 : 0.85), (progress) => {
      Object.assign(actor, pointOnCurve(curve, ease(progress)));
      if (actor.gait === 'fly') actor.roll = 0.6 * bank * Math.sin(Math.PI * progress);
      actor.stride = Math.sin(TAU * progress);
    });
    const behind = add(scene.foot(actor), heading(actor.yaw), -0.5);
    if (step > 0 && actor.gait !== 'fly' && scene.fires.isBurning(path[step])) effects.flare(behind, 0.5);
    if (actor.gait === 'sail') effects.ripple(behind, 0.9, WHITE);
    if (actor.gait === 'roll') {
      tracks.push(curve);
      effects.puff(behind, 3, DUST);
    }
  }
}

/** @param {AnimationContext} context @param {EventOf<'unit_repaired'>} event @returns {Coroutine} */
function* repair({ scene, effects, sound, follow }, { unit, by, amount }) {
  const target = scene.actors[unit];
  const bodyCentre = scene.bodyCentre(scene.actors[target.unit.inside ?? unit]);
  yield tween(follow([bodyCentre]));
  if (by !== null) {
    const repairer = scene.actors[by];
    repairer.yaw = Math.atan2(target.z - repairer.z, target.x - repairer.x);
    sound('weld', bodyCentre);
    for (let weld = 0; weld < 3; weld++) {
      effects.beam(scene.bodyCentre(repairer), bodyCentre, HELP, 0.1);
      effects.debris(bodyCentre, 4, GOLD, 1);
      yield tween(0.15, (progress) => (repairer.recoil = -Math.sin(Math.PI * progress)));
    }
    repairer.unit.action = false;
  }
  target.unit.hp += amount;
  effects.sparkle(add(bodyCentre, [0, -0.3, 0]), HELP, 0.5);
  effects.label(bodyCentre, `+${amount}`, HELP);
  sound('heal', bodyCentre);
  yield tween(0.4);
}

/**
 * A jump, during which the unit grows from nothing or shrinks to nothing.
 * @param {Actor} actor @param {number[]} from @param {number[]} to
 */
function leap(actor, from, to, growing = true) {
  actor.yaw = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return tween(0.5, (progress) => {
    [actor.x, actor.z] = [lerp(from[0], to[0], progress), lerp(from[1], to[1], progress)];
    actor.lift = 3 * progress * (1 - progress);
    actor.size = smoothstep(growing ? progress : 1 - progress, 0, 0.5);
  });
}

/** @param {AnimationContext} context @param {EventOf<'unit_loaded'>} event @returns {Coroutine} */
function* load({ scene, sound, follow }, { unit, carrier }) {
  const [passenger, carrierActor] = [scene.actors[unit], scene.actors[carrier]];
  yield tween(follow([scene.foot(carrierActor)]));
  yield leap(passenger, [passenger.x, passenger.z], [carrierActor.x, carrierActor.z], false);
  passenger.unit.inside = carrier;
  sound('hatch', scene.foot(carrierActor));
  yield tween(0.25, (progress) => (carrierActor.roll = 0.14 * Math.sin(TAU * progress) * (1 - progress)));
}

/** @param {AnimationContext} context @param {EventOf<'unit_unloaded'>} event @returns {Coroutine} */
function* unload({ scene, effects, sound, follow }, { unit, carrier, to }) {
  const [passenger, carrierActor] = [scene.actors[unit], scene.actors[carrier]];
  yield tween(follow([scene.foot(carrierActor)]));
  Object.assign(passenger.unit, { inside: null, at: to });
  sound('hatch', scene.foot(carrierActor));
  yield leap(passenger, [carrierActor.x, carrierActor.z], centre(to));
  effects.puff(scene.foot(passenger), 5, DUST);
  sound('walk', scene.foot(passenger));
}

/** @param {AnimationContext} context @param {EventOf<'building_captured'>} event @returns {Coroutine} */
function* capture({ scene, effects, sound, follow }, { building, unit, side }) {
  const site = scene.buildings[building];
  const door = scene.foot(scene.actors[unit]);
  yield tween(follow([door]));
  sound('capture', door);
  yield tween(0.2, (progress) => (site.bounce = -0.4 * smoothstep(progress)));
  Object.assign(site, { owner: side, sealed: false });
  effects.ripple(door, 3.5, TEAM_COLOURS[side].glow);
  for (const piece of site.pieces)
    effects.sparkle(scene.terrain.surface(...centre(piece)), TEAM_COLOURS[side].body, 0.7);
  yield tween(0.7, (progress) => (site.bounce = -0.4 * Math.cos(1.5 * TAU * progress) * (1 - progress) ** 2));
}

/** @param {AnimationContext} context @param {EventOf<'prize_released'>} event @returns {Coroutine} */
function* prize({ scene, effects, sound }, event) {
  const { building, side, at } = event;
  const actor = scene.addActor(event);
  const door = centre(scene.buildings[building].door ?? at);
  effects.confetti(scene.terrain.surface(...door, 0.4), TEAM_COLOURS[side].body);
  sound('prize', scene.foot(actor));
  yield leap(actor, door, centre(at));
  effects.puff(scene.foot(actor), 8, DUST);
  effects.ripple(scene.foot(actor), 1.5, GOLD);
  yield tween(0.3);
}

/** @param {AnimationContext} context @param {EventOf<'production_started'>} event @returns {Coroutine} */
function* startProduction({ scene, effects, sound }, { building }) {
  const site = scene.buildings[building];
  // The new count is not among the event's facts, so there is none until the position brings it.
  site.production = undefined;
  const roof = scene.terrain.surface(...centre(site.door ?? site.pieces[0]), 1);
  effects.label(roof, '', GOLD, { icon: 'hourglass' });
  sound('assemble', roof);
  yield tween(0.45, (progress) => (site.bounce = 0.08 * Math.sin(3 * TAU * progress) * (1 - progress)));
}

/** @param {AnimationContext} context @param {EventOf<'unit_built'>} event @returns {Coroutine} */
function* rollOut({ scene, effects, sound, follow, facing }, event) {
  const { building, side, at } = event;
  const site = scene.buildings[building];
  const door = scene.terrain.surface(...centre(site.door ?? at));
  yield tween(follow([door]));
  sound('rollout', door);
  for (let blow = 0; blow < 2; blow++) {
    effects.debris(add(door, [0, 0.6, 0]), 6, GOLD, 1);
    yield tween(0.18, (progress) => (site.bounce = -0.6 * progress * (1 - progress)));
  }
  site.production = undefined;
  const actor = scene.addActor(event);
  const end = scene.terrain.surface(...centre(at));
  // A building draws back from the player to make room for a unit on its door.
  const start = sameHex(at, site.door) ? add(end, heading(facing), -0.7) : door;
  const [yaw, restingYaw] = [Math.atan2(end[2] - start[2], end[0] - start[0]), actor.yaw];
  actor.yaw = yaw;
  effects.puff(start, 10);
  sound(actor.gait, door);
  yield tween(0.7, (progress) => {
    const [x, , z] = add(end, subtract(start, end), (1 - progress) ** 2);
    Object.assign(actor, { x, z, size: smoothstep(progress, 0, 0.6), stride: Math.sin(2 * TAU * progress) });
  });
  effects.ripple(end, 1.5, TEAM_COLOURS[side].glow);
  effects.sparkle(end, GOLD, 0.6);
  yield tween(0.3, (progress) => (actor.yaw = yaw + angleBetween(yaw, restingYaw) * smoothstep(progress)));
}

/** @param {AnimationContext} context @param {EventOf<'game_ended'>} event @returns {Coroutine} */
function* finale({ scene, timeline, effects, sound }, { winner }) {
  yield timeline.waitForAll();
  const victors = scene.visibleActors.filter(({ unit }) => unit.side === winner);
  for (const actor of victors) effects.confetti(scene.bodyCentre(actor), TEAM_COLOURS[actor.unit.side].body);
  const jumpers = victors.filter(({ isHeadquarters }) => !isHeadquarters);
  sound('finale');
  yield tween(1.1, (progress) => {
    for (const actor of jumpers) actor.lift = 0.4 * Math.abs(Math.sin(1.5 * TAU * progress)) * (1 - progress);
  });
}
