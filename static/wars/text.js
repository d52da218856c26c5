// The text that describes a game: names, results, the log and matchups.
/** @import { GameEvent, Side, Unit } from './board/board.js' */
/** @import { Hello, Mode, Outcome, State, GameOptions, UnitInfo, UnitTable } from './net/messages.js' */

/** @type {Side[]} */
export const SIDES = ['south', 'north'];
export const COLOUR_NAMES = { south: 'Blue', north: 'Orange' };
/** In the order of a unit's entry costs. */
export const TERRAINS = ['Water', 'Sand', 'Grass', 'Forest', 'Mountain'];

/** @type {Record<Mode, { title: string, about: string }>} */
export const MODES = {
  'human-vs-ai': { title: 'Computer', about: 'You command Blue, and move first.' },
  friend: { title: 'Friend by link', about: 'You get a link. The first to open it commands Orange.' },
  'hot-seat': { title: 'One screen', about: 'Two people take turns on this device.' },
  'ai-vs-ai': { title: 'Watch', about: 'Two computers play, and you can pause them.' },
};

/** @type {Record<Outcome['ending'], string>} */
const ENDINGS = {
  elimination: 'The last unit has fallen.',
  headquarters: 'A headquarters has fallen.',
  objective_met: 'The objective is met.',
  vital_unit_lost: 'A unit that had to survive has fallen.',
  out_of_turns: 'There are no turns left.',
  needed_luck: 'Those orders fail on other rolls of the dice.',
  resignation: 'The game was resigned.',
  agreement: 'The players agreed a draw.',
  abandonment: 'One player left, and the other claimed the game.',
  empty_turns: 'Neither side would move, so the healthier army wins.',
  no_attacks: 'Neither side would attack, so the healthier army wins.',
  turn_limit: 'Time ran out, so the healthier army wins.',
};

const DEATHS = {
  shot: 'is destroyed',
  drowned: 'drowns',
  with_carrier: 'is lost with its carrier',
  burned: 'dies in the fire',
};

/** @param {string} word */
export const capitalise = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} halves */
export const formatMovement = (halves) => (halves === 1 ? '½' : `${halves >> 1}${halves & 1 ? '½' : ''}`);

/** The range of some numbers, such as "3–5". @param {number[]} values */
export const formatRange = (values) => [...new Set([Math.min(...values), Math.max(...values)])].join('–');

/** @param {number} count @param {string} noun */
export const pluralise = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {UnitInfo} stats */
export const className = (stats) => capitalise(stats.class.replace('_', '-'));

/** `level-3` as "Level 3", and `marshal-easy` as "Marshal (easy)". @param {string} engine */
export const engineName = (engine) => capitalise(engine.replace(/-(\d+)$/, ' $1').replace(/-(.+)$/, ' ($1)'));

/** @param {GameOptions} terms @param {Side} side */
function engineOf({ mode, ai, rival, side: person = 'south' }, side) {
  if (mode === 'ai-vs-ai') return side === 'north' ? ai : rival;
  return mode === 'human-vs-ai' && side !== person ? ai : null;
}

/** @param {Hello} hello @param {Side} side */
export function playerName({ terms, sides }, side) {
  const engine = engineOf(terms, side);
  if (engine) return terms.mission || terms.puzzle ? 'Enemy' : engineName(engine);
  if (sides.length !== 1) return COLOUR_NAMES[side];
  return sides[0] === side ? 'You' : 'Your friend';
}

/** A game with an objective is counted in the player's own turns. @param {State} state */
export const turnNumber = ({ objective, position }, turn = position.turn) =>
  objective ? Math.min(Math.ceil(turn / 2), objective.turns) : turn;

/** @param {Hello} hello @param {Outcome} outcome */
export function describeOutcome({ sides }, { winner, ending }) {
  const isByChoice = ending === 'agreement' || ending === 'abandonment';
  if (!winner) return { title: 'Draw', why: isByChoice ? ENDINGS[ending] : 'Neither side came out ahead.' };
  const ours = sides[0] === winner ? 'Victory' : 'Defeat';
  if (sides.length !== 1) return { title: `${COLOUR_NAMES[winner]} wins`, why: ENDINGS[ending] };
  const whose = sides[0] === winner ? 'The enemy’s' : 'Your';
  return { title: ours, why: ending === 'headquarters' ? `${whose} headquarters has fallen.` : ENDINGS[ending] };
}

/** Whose turn it is, or how it ended. @param {Hello} hello @param {State} state */
export function statusText(hello, { outcome, position: { to_move }, awaiting_friend, mover_away }) {
  if (outcome) return describeOutcome(hello, outcome).title;
  if (hello.sides.length !== 1) return `${COLOUR_NAMES[to_move]}’s turn`;
  if (hello.sides[0] === to_move) return 'Your turn';
  if (awaiting_friend) return 'Waiting for a friend';
  if (mover_away) return 'Your friend is away';
  return engineOf(hello.terms, to_move) ? 'Enemy turn' : 'Their turn';
}

/** @param {Hello} hello @param {State} state */
export const isThinking = ({ terms }, { outcome, position }) => !outcome && engineOf(terms, position.to_move) !== null;

/**
 * A line for the log, if the event deserves one.
 * @param {GameEvent} event
 * @param {Pick<Unit, 'kind' | 'side'>[]} units As of the event, since a later unit may take a dead one's number.
 */
export function describeEvent(event, units) {
  if (event.event === 'terrain_modified') return event.flooded ? { side: null, text: 'The sea floods in' } : null;
  if (event.event === 'production_started') return { side: null, text: `Work starts on the next ${event.kind}` };
  const id = event.event === 'hex_lit' ? event.by : 'unit' in event ? event.unit : undefined;
  if (id === undefined) return null;
  if (id === null) return { side: null, text: 'The forest catches fire' };
  const { kind, side } = 'kind' in event ? event : units[id];
  /** @param {string} action */
  const line = (action) => ({ side, text: `${COLOUR_NAMES[side]} ${kind} ${action}` });
  switch (event.event) {
    case 'unit_attacked':
      return line(`${event.splash ? 'splashes' : 'hits'} ${units[event.target].kind} for ${event.damage}`);
    case 'unit_shot_back':
      return line(`shoots back for ${event.damage}`);
    case 'hex_lit':
      return line('sets the forest alight');
    case 'unit_burned':
      return line(`burns for ${event.damage}`);
    case 'unit_built':
      return line('is built');
    case 'unit_died':
      return line(DEATHS[event.cause]);
    case 'unit_repaired':
      return line(`regains ${event.amount}`);
    case 'unit_loaded':
      return line(`boards ${units[event.carrier].kind}`);
    case 'unit_unloaded':
      return line('lands');
    case 'building_captured':
      return line('captures a building');
    case 'prize_released':
      return line('joins the fight');
    default:
      return null;
  }
}

/**
 * The classes that a unit hits harder or softer than usual, and that hit it harder.
 * @param {UnitTable} table @param {UnitInfo} stats
 */
export function matchups(table, { kind, matchup_halves }) {
  if (table[kind].class === 'structure') return [];
  const fighters = Object.values(table).filter((other) => other.class !== 'structure');
  /** @param {(other: UnitInfo) => boolean} test */
  const classes = (test) => [...new Set(fighters.filter(test).map(className))].join(', ');
  const rows = [
    { good: true, label: 'Double against', classes: classes((other) => matchup_halves[other.kind] > 2) },
    { good: false, label: 'Half against', classes: classes((other) => matchup_halves[other.kind] === 1) },
    { good: false, label: 'Cannot hit', classes: classes((other) => matchup_halves[other.kind] === 0) },
    { good: false, label: 'Takes double from', classes: classes((other) => other.matchup_halves[kind] > 2) },
    { good: true, label: 'Safe from', classes: classes((other) => other.matchup_halves[kind] === 0) },
  ];
  return rows.filter((row) => row.classes);
}
