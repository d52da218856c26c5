// Works out the orders that picking a hex would give, from the server's advice. It holds no rules.
import { hexKey, sameHex } from '../board/hexes.js';
/** @import { Hex, Marks, Position, Side, Unit } from '../board/board.js' */
/** @import { Advice, Forecast, Order, Skill, State, Destination } from '../net/messages.js' */

/**
 * @typedef {object} Plan
 * @property {Skill | 'move'} verb
 * @property {Order[]} orders
 * @property {Destination} [stop] The move, or the move that comes first.
 * @property {number} [target]
 * @property {Forecast} [forecast]
 */

/** @param {Unit} unit */
export const isOnBoard = (unit) => unit.hp > 0 && unit.inside === null;

/** @param {Position} position @param {Hex | null} hex */
export function unitAt({ units }, hex) {
  const id = units.findIndex((unit) => isOnBoard(unit) && sameHex(unit.at, hex));
  return id < 0 ? null : id;
}

/** @param {State} state @param {number | null} id */
export const adviceFor = (state, id) => state.advice.find((advice) => advice.unit === id);

/** @param {Advice} advice @param {Hex | null} hex */
const stopAt = (advice, hex) => advice.reach.find((stop) => sameHex(stop.path.at(-1), hex));

/** Whether a unit has anything left to do this turn. @param {Advice} advice */
export const hasOptions = ({ reach, skills }) =>
  reach.length > 0 || skills.some(({ targets, hexes }) => targets.length + hexes.length > 0);

/** The hexes that a skill other than attack can be used on. @param {State} state @param {Advice} advice @param {Skill} skill */
export function skillHexes({ position }, advice, skill) {
  const found = advice.skills.find((each) => each.skill === skill);
  return found ? [...found.targets.map((id) => position.units[id].at), ...found.hexes] : [];
}

/**
 * @param {State} state
 * @param {Advice} advice Of the selected unit.
 * @param {Skill} skill
 * @param {Hex} hex
 * @param {Hex | null} approach Where the player would rather shoot from, if the unit has to move first.
 * @returns {Plan | null}
 */
export function planFor(state, advice, skill, hex, approach) {
  const { unit } = advice;
  const target = unitAt(state.position, hex);
  if (skill !== 'attack') {
    if (!skillHexes(state, advice, skill).some((each) => sameHex(each, hex))) return null;
    if (skill === 'unload' || skill === 'ignite') return { verb: skill, orders: [{ do: skill, unit, to: hex }] };
    return target === null ? null : { verb: skill, target, orders: [{ do: skill, unit, target }] };
  }
  const attackOption = advice.targets.find((each) => each.target === target);
  if (!attackOption) {
    const stop = stopAt(advice, hex);
    return stop ? { verb: 'move', stop, orders: [{ do: 'move', unit, to: hex }] } : null;
  }
  /** @type {Plan} */
  const shot = {
    verb: 'attack',
    target: attackOption.target,
    forecast: attackOption.forecast,
    orders: [{ do: 'attack', unit, target: attackOption.target }],
  };
  if (attackOption.in_range) return shot;
  const from = attackOption.from.find((each) => sameHex(each, approach)) ?? attackOption.from[0];
  return { ...shot, stop: stopAt(advice, from), orders: [{ do: 'move', unit, to: from }, ...shot.orders] };
}

/** @param {State} state @param {Advice} advice @param {Skill} skill @returns {Marks} */
export function optionMarks(state, advice, skill) {
  if (skill !== 'attack') return { helps: skillHexes(state, advice, skill) };
  return {
    reach: advice.reach.flatMap((stop) => stop.path.slice(-1)),
    targets: advice.targets.map(({ target }) => state.position.units[target].at),
  };
}

/** Every hex that the enemies of `side` can strike next turn. @param {State} state @param {Side} side */
export function threatsTo({ advice, position }, side) {
  const hexes = advice.filter(({ unit }) => position.units[unit].side !== side).flatMap(({ threat }) => threat);
  return [...new Map(hexes.map((hex) => [hexKey(hex), hex])).values()];
}
