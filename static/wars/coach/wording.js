// The review in words. The server says what was wrong with a turn, and this only phrases it.
import { capitalise, pluralise } from '../text.js';
/** @import { Fault, GoodTurn, Kind, Mistake, SideReview } from '../net/messages.js' */

/** By the least cost that earns each, in points of the graph. @type {[number, string][]} */
const SEVERITIES = [
  [40, 'Blunder'],
  [15, 'Mistake'],
  [0, 'Slip'],
];
/** @type {[number, string][]} */
const MARGINS = [
  [50, 'far ahead'],
  [20, 'ahead'],
  [8, 'a little ahead'],
];
const COUNTS = ['', '', 'two', 'three', 'four'];

/** @param {Mistake} mistake */
export const severityOf = ({ cost }) => SEVERITIES.find(([least]) => cost >= least)?.[1] ?? '';

/** Such as "Kestrel and two Sabres". @param {Kind[]} kinds */
function listUnits(kinds) {
  const names = [...new Set(kinds)].map((kind) => {
    const count = kinds.filter((each) => each === kind).length;
    return count === 1 ? kind : `${COUNTS[count] ?? count} ${kind}${kind.endsWith('x') ? 'es' : 's'}`;
  });
  return new Intl.ListFormat('en-GB').format(names);
}

/** @param {Fault} fault @param {string} who "you", or a colour. */
function describeFault(fault, who) {
  const [Who, whose] = [capitalise(who), who === 'you' ? 'your' : `${who}’s`];
  const units = 'units' in fault ? listUnits(fault.units) : '';
  switch (fault.fault) {
    case 'missed_win':
      return `${Who} could have won in this turn.`;
    case 'allowed_defeat':
      return 'This gave the enemy a way to win at once.';
    case 'threw_away':
      return `This threw away ${whose} ${units} before the enemy had even moved.`;
    case 'exposed':
      return `This left ${whose} ${units} open to attack, and the enemy ${fault.were_lost ? 'took' : 'could have taken'} ${fault.units.length > 1 ? 'them' : 'it'}.`;
    case 'missed_kill':
      return `${Who} could have destroyed the enemy’s ${units}.`;
    case 'missed_capture':
      return `${Who} could have captured a building.`;
    case 'allowed_capture':
      return 'This let the enemy capture a building.';
    case 'dealt_less':
      return `This deals about ${fault.played} damage, where ${fault.better} was on offer.`;
    case 'took_more':
      return `This lets the enemy deal about ${fault.played} damage, instead of ${fault.better}.`;
    case 'stranded':
      return `This left ${whose} ${units} too weak or too far from help to last.`;
  }
}

/** @param {Mistake} mistake @param {string} who */
export function describeMistake({ faults, shares_start }, who) {
  const reasons = faults.map((fault) => describeFault(fault, who));
  if (reasons.length === 0) reasons.push('The better turn stands more strongly for the fight that follows.');
  return [shares_start && 'The turn began well, but the rest did not suit how it fell.', ...reasons]
    .filter(Boolean)
    .join(' ');
}

/** @param {GoodTurn} turn @param {string} who */
export function describeGoodTurn({ destroyed, captured }, who) {
  const feats = [
    destroyed.length > 0 && `destroyed the enemy’s ${listUnits(destroyed)}`,
    captured && 'captured a building',
  ];
  return `${capitalise(who)} ${feats.filter(Boolean).join(', and ')}. The coach found nothing clearly better.`;
}

/** @param {SideReview} review */
export function describeSide({ turns_played, turns_judged, mistake_count, mistakes }) {
  if (turns_played === 0) return 'There was no whole turn to judge.';
  const turns =
    turns_judged < turns_played
      ? `the ${turns_judged} busiest of ${turns_played} turns`
      : pluralise(turns_played, 'turn');
  if (mistake_count === 0) return `The coach found no costly turn in ${turns}.`;
  const shown = mistake_count > mistakes.length ? ' These cost the most:' : '';
  return `Of ${turns}, ${mistake_count} ${mistake_count === 1 ? 'was' : 'were'} costly.${shown}`;
}

/** @param {number} lead The first player's. @param {string[]} names Of the two players. */
export function describeLead(lead, names) {
  const margin = MARGINS.find(([least]) => Math.abs(lead) >= least)?.[1];
  const name = names[lead > 0 ? 0 : 1];
  return margin ? `${name} ${name === 'You' ? 'were' : 'was'} ${margin}.` : 'The game was even.';
}
