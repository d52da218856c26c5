// Works out the orders that picking a hex would give, from the server's advice. It holds no rules.
import { hexKey, sameHex } from '../board/hexes.js';
/** @import { Hex, Marks, Position, Side, Unit } from '../board/board.js' */
/** @import { Advice, BurningMove, Forecast, Order, Skill, State, Destination, Wood } from '../net/messages.js' */

/**
 * @typedef {object} Plan
 * @property {Skill | 'move'} verb
 * @property {Order[]} orders
 * @property {Destination} [stop] The move, or the move that comes first.
 * @property {number} [target]
 * @property {BurningMove} [burns] What fire does to the unit on that move.
 * @property {Forecast} [forecast]
 * @property {boolean} [isSafeElsewhere] It draws return fire, but would not from another hex.
 * @property {Wood} [wood] Where the fire that it lights may spread.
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

/** @param {Advice} advice @param {Hex} hex */
const moveTo = ({ reach, burning_moves }, hex) => ({
  stop: reach.find((stop) => sameHex(stop.path.at(-1), hex)),
  burns: burning_moves?.find(({ to }) => sameHex(to, hex)),
});

/** @param {Hex[]} hexes @param {Hex | null} hex */
const includesHex = (hexes, hex) => hexes.some((each) => sameHex(each, hex));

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
    if (!includesHex(skillHexes(state, advice, skill), hex)) return null;
    const wood = advice.skills
      .find((each) => each.skill === skill)
      ?.woods?.find(({ hexes }) => includesHex(hexes, hex));
    if (skill === 'unload' || skill === 'ignite') return { verb: skill, wood, orders: [{ do: skill, unit, to: hex }] };
    return target === null ? null : { verb: skill, target, orders: [{ do: skill, unit, target }] };
  }
  const attackOption = advice.targets.find((each) => each.target === target);
  if (!attackOption) {
    const move = moveTo(advice, hex);
    return move.stop ? { verb: 'move', ...move, orders: [{ do: 'move', unit, to: hex }] } : null;
  }
  const { in_range, from: origins, other_forecasts: others = [] } = attackOption;
  const from = !in_range && approach && includesHex(origins, approach) ? approach : origins[0];
  const { forecast } = others.find((other) => includesHex(other.from, from)) ?? attackOption;
  /** @type {Plan} */
  const shot = {
    verb: 'attack',
    target: attackOption.target,
    forecast,
    isSafeElsewhere: forecast.return_fire && [attackOption, ...others].some((each) => !each.forecast.return_fire),
    orders: [{ do: 'attack', unit, target: attackOption.target }],
  };
  if (in_range) return shot;
  return { ...shot, ...moveTo(advice, from), orders: [{ do: 'move', unit, to: from }, ...shot.orders] };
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
