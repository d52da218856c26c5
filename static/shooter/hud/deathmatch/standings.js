// Who is ahead in a deathmatch, and how its result is worded.
import { nameOf, playerScoreOf } from '../logic/match-info.js';
import { pluralise } from '../logic/text.js';

/** @import { PlayerScore } from '../../net/records.js' */
/** @import { Summary } from '../screens/result.js' */
/** @import { PublicView, State } from '../state.js' */

/** For the places of a match, which end at 10th. @param {number} place */
export const ordinal = (place) => `${place}${['st', 'nd', 'rd'][place - 1] ?? 'th'}`;

/**
 * The players, first place first. A warm-up has no ranks, so there they go by kills.
 * @param {PublicView} board
 */
export function standings({ players, round }) {
  /** @type {(a: PlayerScore, b: PlayerScore) => number} */
  const order = round.phase === 'lobby' ? (a, b) => b.kills - a.kills : (a, b) => a.rank - b.rank;
  return players.filter(({ empty }) => !empty).sort(order);
}

/**
 * The two players whom the top bar compares: this seat and its best rival, or for a spectator the two leaders.
 * @param {PublicView} board
 * @param {number | null} seat
 * @returns {(PlayerScore | undefined)[]}
 */
export function rivals(board, seat) {
  const players = standings(board);
  if (seat === null) return players.slice(0, 2);
  return [playerScoreOf(board, seat), players.find((player) => player.seat !== seat)];
}

/** @type {(state: State) => Summary | null} */
export function resultSummary(state) {
  const { board, seat, rules } = state;
  const { winner, reason } = board.round;
  if (winner === null || reason === null) return null;
  const { agent, kills, deaths } = playerScoreOf(board, winner);
  const name = nameOf(state, winner);
  const best = { agent, name, title: 'Winner', feats: `${pluralise(kills, 'kill')} · ${pluralise(deaths, 'death')}` };
  const note = rules.reasons[reason];
  if (seat === null) return { best, outcome: { title: 'Match over', detail: `${name} won`, tone: 'plain', note } };
  const own = playerScoreOf(board, seat);
  const detail = pluralise(own.kills, 'kill');
  if (seat === winner) return { best, outcome: { title: 'Victory', detail, tone: 'friend', note } };
  return { best, outcome: { title: `${ordinal(own.rank)} place`, detail, tone: 'plain', note } };
}
