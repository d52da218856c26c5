// The animations of attacks, deaths and rockets.
import { EARTH } from './effects.js';
import { centre, sameHex } from './hexes.js';
import { TAU, add, hash, heading, lerp, smoothstep, angleBetween } from './maths.js';
import { GOLD, HARM, INK, TEAM_COLOURS } from './palette.js';
import { tween } from './timeline.js';
/** @import { GameEvent, Kind } from './board.js' */
/** @import { EventOf, AnimationContext } from './animation-context.js' */
/** @import { Vector } from './maths.js' */
/** @import { Actor } from './scene.js' */
/** @import { Coroutine } from './timeline.js' */

const VOLLEY_HITS = 4;
const ROCKET_GAP_SECONDS = 0.13;
const ROCKET_SECONDS = 0.85;
/** These aim with a turret. The others turn their whole body. @type {Kind[]} */
const TURRETED = ['Bulwark', 'Sabre', 'Lynx', 'Kestrel', 'Mortar', 'Halberd', 'Gunboat'];

/** Whole numbers, as even as they can be, that add up to the damage. @param {number} damage */
export function volleyHits(damage) {
  return Array.from({ length: VOLLEY_HITS }, (_, hit) => Math.floor((damage + hit) / VOLLEY_HITS));
}

/** @param {AnimationContext} context @param {EventOf<'unit_attacked'>} event @param {GameEvent[]} upcoming @returns {Coroutine} */
export function* attack(context, { unit, target, weapon, damage, splash }, upcoming) {
  const { scene, timeline, effects, sound, follow } = context;
  const [attacker, victim] = [scene.actors[unit], scene.actors[target]];
  if (splash) return showDamage(context, victim, damage);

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
      showDamage(context, victim, hit, index - (VOLLEY_HITS - 1) / 2);
    }
  } else {
    // The rockets' events come after the damage, so they are read ahead to have each in the air in time.
    const rockets = barrageOf(upcoming).filter((event) => event.event === 'terrain_modified');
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
  if (weapon !== 'volley') showDamage(context, victim, damage);
  attacker.unit.action = false;
  if (turreted) timeline.inBackground(0.6, (progress) => (attacker.aim = turning * smoothstep(progress, 1, 0.5)));
  if (weapon !== 'barrage') yield tween(0.3);
}

/** @param {AnimationContext} context @param {EventOf<'unit_died'>} event @param {GameEvent[]} upcoming @returns {Coroutine} */
export function* death({ scene, timeline, effects, sound }, { unit, cause }, upcoming) {
  const actor = scene.actors[unit];
  actor.unit.hp = 0;
  if (cause === 'with_carrier') return;
  const ground = scene.terrain.surface(actor.x, actor.z);
  const wet = cause === 'drowned' || ground[1] === 0;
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
    if (cause === 'shot') explode();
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
  scene.terrain.flood(at);
  scene.roads = scene.roads.filter((road) => !sameHex(road, at));
  for (const site of scene.buildings.filter(({ pieces }) => pieces.some((piece) => sameHex(piece, at)))) {
    site.pieces = site.pieces.filter((piece) => !sameHex(piece, at));
    effects.blast(middle, 1.1);
  }
  effects.splash(middle, 1.6);
  sound('flood', middle);
}

/** @param {AnimationContext} context @param {Actor} actor @param {number} damage @param {number} aside Where its number goes. */
function showDamage({ scene, timeline, effects }, actor, damage, aside = 0) {
  actor.unit.hp = Math.max(0, actor.unit.hp - damage);
  if (damage || !aside) effects.label(scene.bodyCentre(actor), damage ? `-${damage}` : '0', HARM, aside);
  timeline.inBackground(0.28, (progress) => {
    actor.flash = 1 - progress;
    actor.roll = 0.16 * Math.sin(1.5 * TAU * progress) * (1 - progress);
  });
}

/** The events at the head of a list that are part of a barrage in progress, up to its last rocket. @param {GameEvent[]} events */
function barrageOf(events) {
  const end = events.findIndex((event) =>
    event.event === 'unit_attacked' ? !event.splash : event.event !== 'unit_died' && event.event !== 'terrain_modified',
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
