// The animations of attacks, deaths and rockets.
import { DUST, EARTH, MASONRY } from './effects.js';
import { centre, sameHex } from './hexes.js';
import { TAU, add, hash, heading, lerp, smoothstep, angleBetween } from './maths.js';
import { FIRE, GOLD, HARM, INK, TEAM_COLOURS, WHITE } from './palette.js';
import { tween } from './timeline.js';
/** @import { GameEvent, Kind } from './board.js' */
/** @import { EventOf, AnimationContext } from './animation-context.js' */
/** @import { Icon } from './gl/atlas.js' */
/** @import { Vector } from './maths.js' */
/** @import { Actor } from './scene.js' */
/** @import { Coroutine } from './timeline.js' */

const VOLLEY_HITS = 4;
const ROCKET_GAP_SECONDS = 0.13;
const ROCKET_SECONDS = 0.85;
/** What may come between a barrage's hit and its last rocket. A wreck may light its hex. @type {GameEvent['event'][]} */
const BARRAGE_EVENTS = ['unit_died', 'hex_lit', 'terrain_modified'];
const COLLAPSE_BLASTS = 5;
const COLLAPSE_SECONDS = 0.9;
/** These aim with a turret. The others turn their whole body. @type {Kind[]} */
const TURRETED = ['Bulwark', 'Sabre', 'Lynx', 'Kestrel', 'Mortar', 'Halberd', 'Gunboat'];

/** Whole numbers, as even as they can be, that add up to the damage. @param {number} damage */
export function volleyHits(damage) {
  return Array.from({ length: VOLLEY_HITS }, (_, hit) => Math.floor((damage + hit) / VOLLEY_HITS));
}

/** @param {AnimationContext} context @param {EventOf<'unit_attacked'>} event @param {GameEvent[]} upcoming @returns {Coroutine} */
export function* attack(context, event, upcoming) {
  const { actors } = context.scene;
  if (event.splash) return showDamage(context, actors[event.target], event.damage);
  // The rockets' events come after the damage, so they are read ahead to have each in the air in time.
  const rockets = barrageOf(upcoming).filter((later) => later.event === 'terrain_modified');
  yield* shoot(context, event, rockets);
  actors[event.unit].unit.action = false;
  if (event.weapon !== 'barrage') yield tween(0.3);
}

/**
 * A pause, a sign over the defender and the sound of its gun being cocked set this apart from a new attack.
 * @param {AnimationContext} context @param {EventOf<'unit_shot_back'>} event @returns {Coroutine}
 */
export function* returnFire(context, event) {
  const { scene, timeline, effects, sound } = context;
  const defender = scene.actors[event.unit];
  yield tween(0.2);
  // Beside the damage that it has just taken, which is still showing.
  effects.label(scene.bodyCentre(defender), '', WHITE, { icon: 'reply', aside: -1.1 });
  effects.ripple(scene.foot(defender), 1.5, TEAM_COLOURS[defender.unit.side].glow);
  sound('answer', scene.foot(defender));
  timeline.inBackground(0.25, (progress) => (defender.lift = 0.6 * progress * (1 - progress)));
  yield tween(0.25);
  yield* shoot(context, event, [], 'reply');
  yield tween(0.3);
}

/**
 * Aims, fires and hits.
 * @param {AnimationContext} context @param {EventOf<'unit_attacked' | 'unit_shot_back'>} event
 * @param {EventOf<'terrain_modified'>[]} rockets @param {Icon} [icon] Shown with the damage. @returns {Coroutine}
 */
function* shoot(context, { unit, target, weapon, damage }, rockets, icon) {
  const { scene, timeline, effects, sound, follow } = context;
  const [attacker, victim] = [scene.actors[unit], scene.actors[target]];
  const to = scene.bodyCentre(victim);
  yield tween(follow([scene.bodyCentre(attacker), to]));
  const bearing = Math.atan2(victim.z - attacker.z, victim.x - attacker.x);
  const [yaw, turning] = [attacker.yaw, angleBetween(attacker.yaw, bearing)];
  const turreted = TURRETED.includes(attacker.unit.kind);
  yield tween(0.12 + 0.06 * Math.abs(turning), (progress) => {
    if (turreted) attacker.aim = turning * smoothstep(progress);
    else attacker.yaw = yaw + turning * smoothstep(progress);
  });

  const arcs = weapon === 'barrage' || (weapon === 'missile' && attacker.gait !== 'fly');
  const from = add(add(scene.bodyCentre(attacker), heading(bearing), arcs ? 0.35 : 0.8), [0, arcs ? 0.5 : 0.12, 0]);
  const fire = (flash = 0.16) => {
    effects.muzzle(from, flash);
    sound(weapon, from);
    timeline.inBackground(0.3, (progress) => (attacker.recoil = (1 - progress) ** 2));
  };
  /** @param {number} size */
  const strike = (size) => {
    effects.blast(to, size);
    effects.debris(to, 6, GOLD, 1);
    if (victim.isHeadquarters) effects.debris(to, 10, MASONRY);
    sound('hit', to);
  };

  if (weapon === 'laser') {
    fire(0.1);
    effects.beam(from, to, TEAM_COLOURS[attacker.unit.side].glow, 0.28);
    yield tween(0.18);
    strike(0.35);
  } else if (weapon === 'cannon') {
    fire(0.22);
    effects.puff(from, 5);
    effects.shot(from, to, { seconds: 0.14, arc: 0.05 });
    yield tween(0.14);
    strike(0.55);
  } else if (weapon === 'missile') {
    fire();
    effects.shot(from, to, { seconds: 0.5, arc: arcs ? 0.8 : 0.25, smoke: true });
    yield tween(0.5);
    strike(0.65);
  } else if (weapon === 'volley') {
    for (const [index, hit] of volleyHits(damage).entries()) {
      fire(0.1);
      effects.shot(add(from, heading(bearing + TAU / 4), index % 2 ? 0.3 : -0.3), to, { seconds: 0.15, arc: 0.03 });
      yield tween(0.15);
      strike(0.3);
      showDamage(context, victim, hit, { aside: index - (VOLLEY_HITS - 1) / 2 });
    }
  } else {
    fire();
    effects.shot(from, to, { seconds: ROCKET_SECONDS, arc: 2, smoke: true });
    for (const [index, event] of rockets.entries()) {
      effects.shot(from, impactOf(context, event), {
        seconds: ROCKET_SECONDS,
        arc: 2,
        smoke: true,
        delay: (index + 1) * ROCKET_GAP_SECONDS,
      });
    }
    for (let launched = 0; launched < rockets.length; launched++) {
      yield tween(ROCKET_GAP_SECONDS);
      fire();
    }
    yield tween(Math.max(0, ROCKET_SECONDS - rockets.length * ROCKET_GAP_SECONDS));
    strike(0.6);
  }
  if (weapon !== 'volley') showDamage(context, victim, damage, { icon });
  if (victim.isHeadquarters && victim.unit.hp > 0) sound('alarm', to);
  if (turreted) timeline.inBackground(0.6, (progress) => (attacker.aim = turning * smoothstep(progress, 1, 0.5)));
}

/** @param {AnimationContext} context @param {EventOf<'unit_died'>} event @param {GameEvent[]} upcoming @returns {Coroutine} */
export function* death(context, { unit, cause }, upcoming) {
  const { scene, timeline, effects, sound } = context;
  const actor = scene.actors[unit];
  actor.unit.hp = 0;
  if (cause === 'with_carrier') return;
  const ground = scene.terrain.surface(actor.x, actor.z);
  const wet = cause === 'drowned' || ground[1] === 0;
  if (actor.isHeadquarters && !wet) return yield* collapse(context, actor, barrageOf(upcoming).length > 0);
  const explode = () => {
    const bodyCentre = scene.bodyCentre(actor);
    effects.blast(bodyCentre, actor.gait === 'walk' ? 0.7 : 1.1);
    effects.debris(bodyCentre, 9, TEAM_COLOURS[actor.unit.side].body);
    effects.debris(bodyCentre, 7, INK);
    sound('wreck', bodyCentre);
  };
  const sink = () => {
    const lift = actor.lift;
    effects.splash([actor.x, 0, actor.z], 1.2);
    sound('drown', ground);
    timeline.inBackground(1.1, (progress) => {
      Object.assign(actor, { lift: lift - 1.1 * progress ** 2, roll: 0.9 * progress, size: progress < 1 ? 1 : 0 });
    });
  };
  const end = () => {
    if (cause === 'burned' && actor.isInfantry) effects.puff(scene.bodyCentre(actor), 14, INK);
    else if (cause !== 'drowned') explode();
    if (wet) return sink();
    scene.scorch(ground, 0.9);
    effects.ripple(ground, 1.7, GOLD);
    timeline.inBackground(0.15, (progress) => (actor.size = 1 - progress));
  };

  if (actor.gait === 'fly') {
    const [drop, yaw] = [scene.foot(actor)[1] - ground[1], actor.yaw];
    effects.blast(scene.bodyCentre(actor), 0.5);
    timeline.inBackground(0.5, (progress) => {
      Object.assign(actor, { lift: -drop * progress ** 2, yaw: yaw + 5 * progress ** 2, roll: 0.7 * progress });
      if (progress === 1) end();
    });
  } else end();
  if (!barrageOf(upcoming).length) yield tween(actor.gait === 'fly' ? 1 : 0.55);
}

/**
 * Blasts run up a headquarters, and then it sinks into its own dust and leaves a ruin.
 * @param {AnimationContext} context @param {Actor} actor
 * @param {boolean} underBarrage If so, rockets are already in the air, and their events cannot wait. @returns {Coroutine}
 */
function* collapse({ scene, timeline, effects, sound }, actor, underBarrage) {
  const ground = scene.foot(actor);
  sound('collapse', ground);
  for (let blast = 0; blast < COLLAPSE_BLASTS; blast++) {
    const at = add(add(ground, heading(2.4 * blast), 0.45), [0, 0.3 + 0.22 * blast, 0]);
    timeline.inBackground(COLLAPSE_SECONDS * (blast / COLLAPSE_BLASTS), (progress) => {
      if (progress < 1) return;
      effects.blast(at, 0.7);
      effects.debris(at, 8, MASONRY);
    });
  }
  timeline.inBackground(COLLAPSE_SECONDS, (progress) => {
    actor.roll = 0.05 * progress * Math.sin(6 * TAU * progress);
    if (progress < 1) return;
    effects.blast(scene.bodyCentre(actor), 2);
    for (const colour of [MASONRY, INK, TEAM_COLOURS[actor.unit.side].body])
      effects.debris(scene.top(actor), 14, colour);
    for (const delay of [0, 0.2]) effects.ripple(ground, 4.5, delay ? DUST : GOLD, delay);
    scene.scorch(ground, 1.5);
    timeline.inBackground(0.7, (fallen) => Object.assign(actor, { size: 1 - fallen ** 2, roll: 0.4 * fallen }));
  });
  if (!underBarrage) yield tween(COLLAPSE_SECONDS + 1.1);
}

/** @param {AnimationContext} context @param {EventOf<'terrain_modified'>} event @param {GameEvent[]} upcoming @returns {Coroutine} */
export function* rocket(context, event, upcoming) {
  const { scene, timeline, effects, sound } = context;
  const { at, height, flooded } = event;
  const { terrain } = scene;
  yield tween(ROCKET_GAP_SECONDS);
  const impact = impactOf(context, event);
  if (terrain.letter(at) === 'w') {
    effects.splash(impact, 0.8);
    sound('splash', impact);
  } else {
    effects.blast(impact, 0.5);
    effects.debris(impact, 7, EARTH);
    sound('hit', impact);
    scene.scorch(impact, 0.55);
    terrain.addCrater(impact[0], impact[2]);
    const [from, to] = [terrain.level(at), terrain.restingLevel(at, height)];
    if (flooded) {
      flood(context, event);
      timeline.inBackground(0.7, (progress) =>
        terrain.setLevel(at, progress < 1 ? lerp(from, to, smoothstep(progress)) : to),
      );
    } else terrain.setLevel(at, to);
  }
  if (!barrageOf(upcoming).length) yield tween(0.4);
}

/** @param {AnimationContext} context @param {EventOf<'terrain_modified'>} event */
function flood({ scene, effects, sound }, { at }) {
  const middle = scene.terrain.surface(...centre(at));
  if (scene.fires.isBurning(at)) {
    effects.cloud(middle, 1);
    sound('steam', middle);
  }
  scene.fires.remove(at);
  scene.terrain.flood(at);
  scene.roads = scene.roads.filter((road) => !sameHex(road, at));
  for (const site of scene.buildings.filter(({ pieces }) => pieces.some((piece) => sameHex(piece, at)))) {
    site.pieces = site.pieces.filter((piece) => !sameHex(piece, at));
    effects.blast(middle, 1.1);
  }
  effects.splash(middle, 1.6);
  sound('flood', middle);
}

/**
 * @param {AnimationContext} context @param {Actor} actor @param {number} damage
 * @param {{ aside?: number, icon?: Icon }} [label] Where its number goes, and what caused it.
 */
export function showDamage({ scene, timeline, effects }, actor, damage, label = {}) {
  actor.unit.hp = Math.max(0, actor.unit.hp - damage);
  const colour = label.icon === 'flame' ? FIRE : HARM;
  if (damage || !label.aside) effects.label(scene.bodyCentre(actor), damage ? `-${damage}` : '0', colour, label);
  timeline.inBackground(0.28, (progress) => {
    actor.flash = 1 - progress;
    actor.roll = (actor.isHeadquarters ? 0.04 : 0.16) * Math.sin(1.5 * TAU * progress) * (1 - progress);
  });
}

/** The events at the head of a list that are part of a barrage in progress, up to its last rocket. @param {GameEvent[]} events */
export function barrageOf(events) {
  const end = events.findIndex((event) =>
    event.event === 'unit_attacked' ? !event.splash : !BARRAGE_EVENTS.includes(event.event),
  );
  const aftermath = end < 0 ? events : events.slice(0, end);
  return aftermath.slice(0, 1 + aftermath.findLastIndex(({ event }) => event === 'terrain_modified'));
}

/**
 * Where a rocket lands in its hex: random-looking, but the same in every replay.
 * @param {AnimationContext} context @param {EventOf<'terrain_modified'>} event @returns {Vector}
 */
function impactOf({ scene }, { at, height }) {
  const [x, z] = centre(at);
  const [east, , south] = heading(TAU * hash(at[0], at[1], height));
  return scene.terrain.surface(x + 0.42 * east, z + 0.42 * south);
}
