// Acts events out. It writes only what they state, and the position that follows them has the last word.
import { attack, death, rocket } from './combat.js';
import { DUST } from './effects.js';
import { along, bends, centre } from './hexes.js';
import { TURN, add, clamp, heading, mix, smooth, swing } from './maths.js';
import { GOLD, HELP, LIVERIES, WHITE } from './palette.js';
import { Actor } from './stage.js';
import { over } from './timeline.js';
/** @import { SoundName } from '../audio/recipes.js' */
/** @import { GameEvent } from './board.js' */
/** @import { Effects } from './effects.js' */
/** @import { Vector } from './maths.js' */
/** @import { Stage } from './stage.js' */
/** @import { Script, Timeline } from './timeline.js' */

/**
 * @typedef {object} Theatre
 * @property {Stage} stage
 * @property {Timeline} timeline
 * @property {Effects} effects
 * @property {(name: SoundName, at?: Vector) => void} sound
 * @property {(points: Vector[]) => number} follow Brings them into view, and gives the seconds to wait for that.
 * @property {(event: GameEvent) => void} announce
 */
/** @template {GameEvent['event']} Name @typedef {Extract<GameEvent, { event: Name }>} Happening */

const SECONDS_A_HEX = { walk: 0.34, roll: 0.22, fly: 0.17, sail: 0.34 };

/** @param {Theatre} theatre @param {GameEvent[]} events @returns {Script} */
export function* perform(theatre, events) {
  for (const [index, event] of events.entries()) {
    yield* scene(theatre, event, events.slice(index + 1));
    theatre.announce(event);
  }
  yield theatre.timeline.rest();
}

/** @param {Theatre} theatre @param {GameEvent} event @param {GameEvent[]} later @returns {Script} */
function scene(theatre, event, later) {
  switch (event.event) {
    case 'turn_started':
      return turn(theatre, event);
    case 'unit_moved':
      return move(theatre, event);
    case 'unit_attacked':
      return attack(theatre, event, later);
    case 'unit_died':
      return death(theatre, event, later);
    case 'terrain_modified':
      return rocket(theatre, event, later);
    case 'unit_repaired':
      return repair(theatre, event);
    case 'unit_loaded':
      return load(theatre, event);
    case 'unit_unloaded':
      return unload(theatre, event);
    case 'building_captured':
      return capture(theatre, event);
    case 'prize_released':
      return prize(theatre, event);
    case 'game_ended':
      return finale(theatre, event);
  }
}

/** @param {Theatre} theatre @param {Happening<'turn_started'>} event @returns {Script} */
function* turn({ stage, timeline, effects, sound }, { side }) {
  yield timeline.rest();
  stage.toMove = side;
  const army = stage.actors.filter(({ unit }) => unit.side === side);
  for (const actor of army) {
    actor.unit.action = true;
    if (actor.size) effects.ripple(stage.foot(actor), 1.3, LIVERIES[side].glow);
  }
  sound(side);
  yield over(0.25);
}

/** @param {Theatre} theatre @param {Happening<'unit_moved'>} event @returns {Script} */
function* move({ stage, effects, sound, follow }, { unit, path, cost_halves }) {
  const actor = stage.actors[unit];
  const end = path[path.length - 1];
  const curves = bends(path);
  const steps = path.length - 1;
  actor.unit.move_halves -= cost_halves;
  actor.unit.at = end;
  if (!steps) return;
  yield over(follow([stage.foot(actor), stage.land.surface(...centre(end))]));
  const [yaw, turning] = [actor.yaw, swing(actor.yaw, along(curves[0], 0).yaw)];
  yield over(0.06 * Math.abs(turning), (share) => (actor.yaw = yaw + turning * smooth(share)));
  const tracks = stage.trail(unit);
  for (const [step, curve] of curves.entries()) {
    // The first and last curves are half as long, and are taken from and to a standstill.
    const ease = (/** @type {number} */ share) =>
      step === 0 ? share ** 2 : step === steps ? 1 - (1 - share) ** 2 : share;
    const bank = clamp(swing(along(curve, 0).yaw, along(curve, 1).yaw), -1, 1);
    if (step < steps) sound(actor.gait, stage.foot(actor));
    yield over(SECONDS_A_HEX[actor.gait] * (step % steps ? 1 : 0.85), (share) => {
      Object.assign(actor, along(curve, ease(share)));
      if (actor.gait === 'fly') actor.roll = 0.6 * bank * Math.sin(Math.PI * share);
      actor.stride = Math.sin(TURN * share);
    });
    const behind = add(stage.foot(actor), heading(actor.yaw), -0.5);
    if (actor.gait === 'sail') effects.ripple(behind, 0.9, WHITE);
    if (actor.gait === 'roll') {
      tracks.push(curve);
      effects.puff(behind, 3, DUST);
    }
  }
}

/** @param {Theatre} theatre @param {Happening<'unit_repaired'>} event @returns {Script} */
function* repair({ stage, effects, sound, follow }, { unit, by, amount }) {
  const patient = stage.actors[unit];
  const heart = stage.heart(stage.actors[patient.unit.inside ?? unit]);
  yield over(follow([heart]));
  if (by !== null) {
    const fitter = stage.actors[by];
    fitter.yaw = Math.atan2(patient.z - fitter.z, patient.x - fitter.x);
    sound('weld', heart);
    for (let weld = 0; weld < 3; weld++) {
      effects.beam(stage.heart(fitter), heart, HELP, 0.1);
      effects.debris(heart, 4, GOLD, 1);
      yield over(0.15, (share) => (fitter.recoil = -Math.sin(Math.PI * share)));
    }
    fitter.unit.action = false;
  }
  patient.unit.hp += amount;
  effects.sparkle(add(heart, [0, -0.3, 0]), HELP, 0.5);
  effects.label(heart, `+${amount}`, HELP);
  sound('heal', heart);
  yield over(0.4);
}

/** A leap, growing from nothing or shrinking to it. @param {Actor} actor @param {number[]} from @param {number[]} to */
function leap(actor, from, to, growing = true) {
  actor.yaw = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return over(0.5, (share) => {
    [actor.x, actor.z] = [mix(from[0], to[0], share), mix(from[1], to[1], share)];
    actor.lift = 3 * share * (1 - share);
    actor.size = smooth(growing ? share : 1 - share, 0, 0.5);
  });
}

/** @param {Theatre} theatre @param {Happening<'unit_loaded'>} event @returns {Script} */
function* load({ stage, sound, follow }, { unit, carrier }) {
  const [rider, truck] = [stage.actors[unit], stage.actors[carrier]];
  yield over(follow([stage.foot(truck)]));
  yield leap(rider, [rider.x, rider.z], [truck.x, truck.z], false);
  rider.unit.inside = carrier;
  sound('hatch', stage.foot(truck));
  yield over(0.25, (share) => (truck.roll = 0.14 * Math.sin(TURN * share) * (1 - share)));
}

/** @param {Theatre} theatre @param {Happening<'unit_unloaded'>} event @returns {Script} */
function* unload({ stage, effects, sound, follow }, { unit, carrier, to }) {
  const [rider, truck] = [stage.actors[unit], stage.actors[carrier]];
  yield over(follow([stage.foot(truck)]));
  Object.assign(rider.unit, { inside: null, at: to });
  sound('hatch', stage.foot(truck));
  yield leap(rider, [truck.x, truck.z], centre(to));
  effects.puff(stage.foot(rider), 5, DUST);
  sound('walk', stage.foot(rider));
}

/** @param {Theatre} theatre @param {Happening<'building_captured'>} event @returns {Script} */
function* capture({ stage, effects, sound, follow }, { building, unit, side }) {
  const site = stage.sites[building];
  const door = stage.foot(stage.actors[unit]);
  yield over(follow([door]));
  sound('capture', door);
  yield over(0.2, (share) => (site.bounce = -0.4 * smooth(share)));
  Object.assign(site, { owner: side, sealed: false });
  effects.ripple(door, 3.5, LIVERIES[side].glow);
  for (const piece of site.pieces) effects.sparkle(stage.land.surface(...centre(piece)), LIVERIES[side].body, 0.7);
  yield over(0.7, (share) => (site.bounce = -0.4 * Math.cos(1.5 * TURN * share) * (1 - share) ** 2));
}

/** @param {Theatre} theatre @param {Happening<'prize_released'>} event @returns {Script} */
function* prize({ stage, effects, sound }, { building, unit, kind, side, at }) {
  // Its health is not among the event's facts, so it has no badge until the position brings one.
  const actor = new Actor({ kind, side, at, hp: 0, move_halves: 0, action: true, cooldown_turns: 0, inside: null });
  stage.actors[unit] = actor;
  const door = centre(stage.sites[building].door ?? at);
  effects.confetti(stage.land.surface(...door, 0.4), LIVERIES[side].body);
  sound('prize', stage.foot(actor));
  yield leap(actor, door, centre(at));
  effects.puff(stage.foot(actor), 8, DUST);
  effects.ripple(stage.foot(actor), 1.5, GOLD);
  yield over(0.3);
}

/** @param {Theatre} theatre @param {Happening<'game_ended'>} event @returns {Script} */
function* finale({ stage, timeline, effects, sound }, { winner }) {
  yield timeline.rest();
  const victors = stage.present.filter(({ unit }) => unit.side === winner);
  for (const actor of victors) effects.confetti(stage.heart(actor), LIVERIES[actor.unit.side].body);
  sound('finale');
  yield over(1.1, (share) => {
    for (const actor of victors) actor.lift = 0.4 * Math.abs(Math.sin(1.5 * TURN * share)) * (1 - share);
  });
}
