// Who has come to a room, or gone from it.
import { teamOf } from '../../net/units.js';
import { allegiance } from '../logic/facts.js';

/** @import { State } from '../state.js' */
/** @typedef {State['roster']} Roster */

/** The seat of a person in `roster` who is not in `other`, or -1. @param {Roster} roster @param {Roster} other */
const onlyIn = (roster, other) =>
  roster.findIndex(({ human, speaker }) => human && !other.some((occupant) => occupant.speaker === speaker));

/**
 * What to say of the change from an earlier roster, if anything. A newcomer has not yet given their name.
 * @param {Roster} before @param {State} state
 */
export function arrivalNews(before, state) {
  const [came, went] = [onlyIn(state.roster, before), onlyIn(before, state.roster)];
  if (came >= 0 && came !== state.seat) {
    return `A friend has joined ${allegiance(state, teamOf(came)) === 'friend' ? 'your' : 'the other'} team.`;
  }
  return went >= 0 ? `${before[went].name} has left.` : null;
}
