// Attacks, deaths and rockets, acted out.
import { EARTH } from './effects.js';
import { centre, sameHex } from './hexes.js';
import { TURN, add, hash, heading, mix, smooth, swing } from './maths.js';
import { GOLD, HARM, INK, LIVERIES } from './palette.js';
import { over } from './timeline.js';
/** @import { GameEvent, Kind } from './board.js' */
/** @import { Happening, Theatre } from './director.js' */
/** @import { Vector } from './maths.js' */
/** @import { Actor } from './stage.js' */
/** @import { Script } from './timeline.js' */

const VOLLEY_HITS = 4;
const ROCKET_GAP_SECONDS = 0.13;
const ROCKET_SECONDS = 0.85;
/** These turn a turret, where the rest turn bodily. @type {Kind[]} */
const TURRETED = ['Bulwark', 'Sabre', 'Lynx', 'Kestrel', 'Mortar', 'Halberd', 'Gunboat'];

/** Whole numbers, as even as they can be, that add up to the damage. @param {number} damage */
export function volleyHits(damage) {
  return Array.from({ length: VOLLEY_HITS }, (_, hit) => Math.floor((damage + hit) / VOLLEY_HITS));
}

/** @param {Theatre} theatre @param {Happening<'unit_attacked'>} event @param {GameEvent[]} later @returns {Script} */
export function* attack(theatre, { unit, target, weapon, damage, splash }, later) {
  const { stage, timeline, effects, sound, follow } = theatre;
  const [gunner, victim] = [stage.actors[unit], stage.actors[target]];
  if (splash) return wound(theatre, victim, damage);

  const to = stage.heart(victim);
  yield over(follow([stage.heart(gunner), to]));
  const bearing = Math.atan2(victim.z - gunner.z, victim.x - gunner.x);
  const [yaw, turning] = [gunner.yaw, swing(gunner.yaw, bearing)];
  const turreted = TURRETED.includes(gunner.unit.kind);
  yield over(0.12 + 0.06 * Math.abs(turning), (share) => {
    if (turreted) gunner.aim = turning * smooth(share);
    else gunner.yaw = yaw + turning * smooth(share);
  });

  const lobbed = weapon === 'barrage' || (weapon === 'missile' && gunner.gait !== 'fly');
  const from = add(add(stage.heart(gunner), heading(bearing), lobbed ? 0.35 : 0.8), [0, lobbed ? 0.5 : 0.12, 0]);
  const fire = (flash = 0.16) => {
    effects.muzzle(from, flash);
    sound(weapon, from);
    timeline.meanwhile(0.3, (share) => (gunner.recoil = (1 - share) ** 2));
  };
  /** @param {number} size */
  const strike = (size) => {
    effects.blast(to, size);
    effects.debris(to, 6, GOLD, 1);
    sound('hit', to);
  };

  if (weapon === 'laser') {
    fire(0.1);
    effects.beam(from, to, LIVERIES[gunner.unit.side].glow, 0.28);
    yield over(0.18);
    strike(0.35);
  } else if (weapon === 'cannon') {
    fire(0.22);
    effects.puff(from, 5);
    effects.shot(from, to, { seconds: 0.14, arc: 0.05 });
    yield over(0.14);
    strike(0.55);
  } else if (weapon === 'missile') {
    fire();
    effects.shot(from, to, { seconds: 0.5, arc: lobbed ? 0.8 : 0.25, smoke: true });
    yield over(0.5);
    strike(0.65);
  } else if (weapon === 'volley') {
    for (const [index, hit] of volleyHits(damage).entries()) {
      fire(0.1);
      effects.shot(add(from, heading(bearing + TURN / 4), index % 2 ? 0.3 : -0.3), to, { seconds: 0.15, arc: 0.03 });
      yield over(0.15);
      strike(0.3);
      wound(theatre, victim, hit, index - (VOLLEY_HITS - 1) / 2);
    }
  } else {
    // The rockets' events come after the damage, so they are read ahead to have each in the air in time.
    const rockets = barrageOf(later).filter((event) => event.event === 'terrain_modified');
    fire();
    effects.shot(from, to, { seconds: ROCKET_SECONDS, arc: 2, smoke: true });
    for (const [index, event] of rockets.entries()) {
      effects.shot(from, impactOf(theatre, event), {
        seconds: ROCKET_SECONDS,
        arc: 2,
        smoke: true,
        delay: (index + 1) * ROCKET_GAP_SECONDS,
      });
    }
    for (let launched = 0; launched < rockets.length; launched++) {
      yield over(ROCKET_GAP_SECONDS);
      fire();
    }
    yield over(Math.max(0, ROCKET_SECONDS - rockets.length * ROCKET_GAP_SECONDS));
    strike(0.6);
  }
  if (weapon !== 'volley') wound(theatre, victim, damage);
  gunner.unit.action = false;
  if (turreted) timeline.meanwhile(0.6, (share) => (gunner.aim = turning * smooth(share, 1, 0.5)));
  if (weapon !== 'barrage') yield over(0.3);
}

/** @param {Theatre} theatre @param {Happening<'unit_died'>} event @param {GameEvent[]} later @returns {Script} */
export function* death({ stage, timeline, effects, sound }, { unit, cause }, later) {
  const actor = stage.actors[unit];
  actor.unit.hp = 0;
  if (cause === 'with_carrier') return;
  const ground = stage.land.surface(actor.x, actor.z);
  const wet = cause === 'drowned' || ground[1] === 0;
  const explode = () => {
    const heart = stage.heart(actor);
    effects.blast(heart, actor.gait === 'walk' ? 0.7 : 1.1);
    effects.debris(heart, 9, LIVERIES[actor.unit.side].body);
    effects.debris(heart, 7, INK);
    sound('wreck', heart);
  };
  const sink = () => {
    const lift = actor.lift;
    effects.splash([actor.x, 0, actor.z], 1.2);
    sound('drown', ground);
    timeline.meanwhile(1.1, (share) => {
      Object.assign(actor, { lift: lift - 1.1 * share ** 2, roll: 0.9 * share, size: share < 1 ? 1 : 0 });
    });
  };
  const end = () => {
    if (cause === 'shot') explode();
    if (wet) return sink();
    stage.burn(ground, 0.9);
    effects.ripple(ground, 1.7, GOLD);
    timeline.meanwhile(0.15, (share) => (actor.size = 1 - share));
  };

  if (actor.gait === 'fly') {
    const [drop, yaw] = [stage.foot(actor)[1] - ground[1], actor.yaw];
    effects.blast(stage.heart(actor), 0.5);
    timeline.meanwhile(0.5, (share) => {
      Object.assign(actor, { lift: -drop * share ** 2, yaw: yaw + 5 * share ** 2, roll: 0.7 * share });
      if (share === 1) end();
    });
  } else end();
  if (!barrageOf(later).length) yield over(actor.gait === 'fly' ? 1 : 0.55);
}

/** @param {Theatre} theatre @param {Happening<'terrain_modified'>} event @param {GameEvent[]} later @returns {Script} */
export function* rocket(theatre, event, later) {
  const { stage, timeline, effects, sound } = theatre;
  const { at, height, flooded } = event;
  const { land } = stage;
  yield over(ROCKET_GAP_SECONDS);
  const impact = impactOf(theatre, event);
  if (land.letter(at) === 'w') {
    effects.splash(impact, 0.8);
    sound('splash', impact);
  } else {
    effects.blast(impact, 0.5);
    effects.debris(impact, 7, EARTH);
    sound('hit', impact);
    stage.burn(impact, 0.55);
    land.dent(impact[0], impact[2]);
    const [from, to] = [land.level(at), land.restingLevel(at, height)];
    if (flooded) {
      flood(theatre, event);
      timeline.meanwhile(0.7, (share) => land.setLevel(at, share < 1 ? mix(from, to, smooth(share)) : to));
    } else land.setLevel(at, to);
  }
  if (!barrageOf(later).length) yield over(0.4);
}

/** @param {Theatre} theatre @param {Happening<'terrain_modified'>} event */
function flood({ stage, effects, sound }, { at }) {
  const middle = stage.land.surface(...centre(at));
  stage.land.flood(at);
  stage.roads = stage.roads.filter((road) => !sameHex(road, at));
  for (const site of stage.sites.filter(({ pieces }) => pieces.some((piece) => sameHex(piece, at)))) {
    site.pieces = site.pieces.filter((piece) => !sameHex(piece, at));
    effects.blast(middle, 1.1);
  }
  effects.splash(middle, 1.6);
  sound('flood', middle);
}

/** @param {Theatre} theatre @param {Actor} actor @param {number} damage @param {number} aside Where its number goes. */
function wound({ stage, timeline, effects }, actor, damage, aside = 0) {
  actor.unit.hp = Math.max(0, actor.unit.hp - damage);
  if (damage || !aside) effects.label(stage.heart(actor), damage ? `-${damage}` : '0', HARM, aside);
  timeline.meanwhile(0.28, (share) => {
    actor.flash = 1 - share;
    actor.roll = 0.16 * Math.sin(1.5 * TURN * share) * (1 - share);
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

/** Somewhere in its hex, and the same each time. @param {Theatre} theatre @param {Happening<'terrain_modified'>} event @returns {Vector} */
function impactOf({ stage }, { at, height }) {
  const [x, z] = centre(at);
  const [east, , south] = heading(TURN * hash(at[0], at[1], height));
  return stage.land.surface(x + 0.42 * east, z + 0.42 * south);
}
