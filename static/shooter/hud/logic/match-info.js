// Small look-ups in a match's state, which many widgets need.
import { isFreeForAll, teamOf } from '../../net/teams.js';

/** @import { Ability, Agent, Rules } from '../../net/messages.js' */
/** @import { PlayerScore } from '../../net/records.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { PublicView, State } from '../state.js' */

/**
 * The team that is shown first and in the friendly colour: a spectator's is team 0.
 * @param {State} state
 */
export const ownTeam = ({ board, seat }) => (seat === null ? 0 : teamOf(board, seat));

/** @type {(state: State, team: number) => 'friend' | 'enemy'} */
export function teamTone(state, team) {
  // In a free-for-all the only friend is the player whose view it is, and a spectator has none.
  const home = isFreeForAll(state.board) ? state.scene?.seat : ownTeam(state);
  return team === home ? 'friend' : 'enemy';
}

/** What someone on neither team calls it. @type {(names: State['teamNames'], team: number) => string} */
export const publicTeamName = (names, team) => names?.[team] ?? `Team ${team + 1}`;

/** @type {(state: State, team: number) => string} */
export function teamName({ board, seat, roomState, teamNames = roomState?.team_names }, team) {
  if (teamNames?.[team] || seat === null) return publicTeamName(teamNames, team);
  return team === teamOf(board, seat) ? 'Your team' : 'Enemy team';
}

/**
 * A pause holds a buy phase, and the shop stays open through it.
 * @param {PublicView['round']} round
 */
export const isBuying = ({ phase }) => phase === 'buy' || phase === 'paused';

/** @type {(board: PublicView, team: number) => number} */
export const scoreOf = (board, team) => board.teams.find((entry) => entry.team === team)?.score ?? 0;

/** @type {(board: PublicView, team: number) => PlayerScore[]} */
export const playersOf = (board, team) => board.players.filter((player) => player.team === team && !player.empty);

/** @type {(state: State, seat: number) => string} */
export const nameOf = ({ roster }, seat) => roster[seat]?.name ?? '';

/**
 * The name of whoever plays a body: for a bot, the person who has taken it over, if anyone has.
 * @type {(state: Pick<State, 'roster'>, seat: number) => string}
 */
export const playerNameOf = ({ roster }, seat) => roster[roster[seat]?.played_by ?? seat]?.name ?? '';

/** @type {(rules: Rules, ticks: number) => number} */
export const wholeSeconds = (rules, ticks) => Math.ceil(ticks / rules.ticks_per_second);

/**
 * Finds a row that must exist, because the server named it.
 * @template Row
 * @param {Row[]} table
 * @param {(row: Row) => boolean} test
 */
export function findRequired(table, test) {
  const row = table.find(test);
  if (!row) throw new Error('The server named something that is not in its tables.');
  return row;
}

export const abilitySpec = (/** @type {Rules} */ rules, /** @type {Ability} */ ability) =>
  findRequired(rules.abilities, (spec) => spec.ability === ability);
export const agentSpec = (/** @type {Rules} */ rules, /** @type {Agent} */ agent) =>
  findRequired(rules.agents, (spec) => spec.agent === agent);
export const playerScoreOf = (/** @type {PublicView} */ board, /** @type {number} */ seat) =>
  findRequired(board.players, (player) => player.seat === seat);

/**
 * The scene, while the player that it follows is alive.
 * @param {State} state
 */
export const livingScene = ({ scene }) => (scene && scene.view.me.action !== 'dead' ? scene : null);

/**
 * The name of the area that the camera is in.
 * @param {Scene} scene
 */
export function placeName({ map, rules, eye }) {
  const tile = rules.physics.tile / rules.unit;
  const letter = map.floor[Math.floor(eye.y / tile)]?.[Math.floor(eye.x / tile)];
  return map.places.find((place) => place.letter === letter)?.name ?? '';
}

/**
 * Best first. A kill counts for about the damage that it takes, and an assist for a third of that.
 * @param {PlayerScore[]} players
 */
export function ranked(players) {
  const rating = (/** @type {PlayerScore} */ { kills, assists, damage }) => 150 * kills + 50 * assists + damage;
  return [...players].sort((a, b) => rating(b) - rating(a) || a.deaths - b.deaths);
}
