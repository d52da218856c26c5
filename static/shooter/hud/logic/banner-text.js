// What the banner says: how a round or match ended, which round is starting, a plant, or the player's death.
import { teamTone, ownTeam, scoreOf, teamName } from './match-info.js';

/** @import { State } from '../state.js' */
/** @typedef {{ title: string, detail: string, tone: 'friend' | 'enemy' | 'plain' | 'spike', note?: string }} BannerText */

const BANNER_SECONDS = 3;
const DEATH_SECONDS = 2;

/**
 * Who won the round that has just ended, and why.
 * @param {State} state
 * @returns {BannerText | null}
 */
export function roundBanner(state) {
  const { phase, winner, reason } = state.board.round;
  if (phase !== 'over' || winner === null || reason === null) return null;
  const tone = teamTone(state, winner);
  const verdict = tone === 'friend' ? 'Round won' : 'Round lost';
  const title = state.seat === null ? `${teamName(state, winner)} won the round` : verdict;
  return { title, detail: state.rules.reasons[reason], tone };
}

/**
 * @param {State} state
 * @returns {BannerText | null}
 */
export function matchBanner(state) {
  const { phase, winner } = state.board.round;
  if (phase !== 'result' || winner === null) return null;
  const tone = teamTone(state, winner);
  const verdict = tone === 'friend' ? 'Victory' : 'Defeat';
  const title = state.seat === null ? `${teamName(state, winner)} won` : verdict;
  const home = ownTeam(state);
  return { title, detail: `${scoreOf(state.board, home)} – ${scoreOf(state.board, 1 - home)}`, tone };
}

/**
 * What is special about this round, such as half-time or match point.
 * @param {State} state
 */
function roundNote(state) {
  const { board, rules } = state;
  const onMatchPoint = board.teams.filter(({ score }) => score === rules.rounds_to_win - 1);
  if (onMatchPoint.length === 2) return 'Final round';
  const notes = [
    board.round.number === rules.rounds_in_half && 'Last round of the half',
    board.round.number === rules.rounds_in_half + 1 && 'Half-time: sides swapped',
    onMatchPoint.length === 1 && (onMatchPoint[0].team === ownTeam(state) ? 'Match point' : 'Enemy match point'),
  ];
  return notes.filter(Boolean).join(' · ');
}

/**
 * The round and the side, as the buy phase opens.
 * @param {State} state
 * @returns {BannerText | null}
 */
export function roundStartBanner(state) {
  const { phase, phase_ticks, clock, number } = state.board.round;
  if (!state.scene || phase !== 'buy' || phase_ticks - clock >= BANNER_SECONDS * state.rules.ticks_per_second)
    return null;
  const detail = state.scene.view.me.side === 'attack' ? 'Attack: plant the spike' : 'Defend: hold both sites';
  return { title: `Round ${number}`, detail, tone: 'plain', note: roundNote(state) };
}

/**
 * @param {State} state
 * @returns {BannerText | null}
 */
export function pauseBanner({ board, room, scene }) {
  if (!scene || board.round.phase !== 'paused') return null;
  const detail = room?.maker ? 'Resume from the room’s panel' : 'Until the host resumes';
  return { title: 'Paused', detail, tone: 'spike' };
}

/**
 * Shown for the first seconds after a plant.
 * @param {State} state
 * @returns {BannerText | null}
 */
export function plantBanner({ scene, board, rules }) {
  const { phase, phase_ticks, clock } = board.round;
  if (!scene || phase !== 'planted' || phase_ticks - clock >= BANNER_SECONDS * rules.ticks_per_second) return null;
  return { title: 'Spike planted', detail: scene.view.me.side === 'attack' ? 'Guard it' : 'Defuse it', tone: 'spike' };
}

/**
 * The view cuts to a living teammate's at once, so a quick death is otherwise easy to miss.
 * @param {State} state
 * @returns {BannerText | null}
 */
export function deathBanner({ scene, rules }) {
  if (scene?.view.link.control !== 'dead') return null;
  const justDied = scene.view.feed.some(
    ({ victim, age }) => victim === scene.seat && age < DEATH_SECONDS * rules.ticks_per_second,
  );
  return justDied ? { title: 'You died', detail: 'Following your team', tone: 'enemy' } : null;
}
