// The scoreboard: both teams' scores, and the history of rounds.
import { display, div, element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { agentSpec, teamTone, ownTeam, nameOf, playersOf, ranked, scoreOf, teamName } from '../logic/match-info.js';
import { byMode } from '../modes.js';
import { credits, portrait } from '../pictures.js';
import { muteButton, muted } from '../social/mutes.js';

/** @import { PlayerScore } from '../../net/records.js' */
/** @import { Widget, State } from '../state.js' */

/** @type {(state: State, seat: number) => HTMLElement | false} */
function muteFor(state, seat) {
  const speaker = state.roster[seat]?.speaker ?? null;
  return speaker !== null && seat !== state.seat && muteButton(speaker, nameOf(state, seat));
}

/** @param {State['roster'][number] | undefined} entry */
function statusOf(entry) {
  if (!entry?.human) return ' · bot';
  return entry.away ? ' · away' : entry.idle && ' · idle';
}

/**
 * A row's heading: who has the seat, their agent, and a button to mute them.
 * @type {(state: State, player: Pick<PlayerScore, 'seat' | 'agent'>) => HTMLElement}
 */
export const playerHeading = (state, { seat, agent }) =>
  element(
    'th',
    { scope: 'row' },
    div(
      'player',
      portrait(agent),
      span('name', nameOf(state, seat)),
      span('label', agentSpec(state.rules, agent).name, statusOf(state.roster[seat])),
      muteFor(state, seat),
    ),
  );

/** @type {(state: State, team: number) => HTMLElement} */
function teamTable(state, team) {
  const players = ranked(playersOf(state.board, team));
  const showsCredits = state.seat !== null && state.board.round.phase !== 'result';
  const heads = ['K', 'D', 'A', 'Damage', ...(showsCredits ? [team === ownTeam(state) && 'Credits'] : [])];
  // Damage is published as each round ends, and a zero beside a kill would look like a fault.
  const hasDamage = state.board.history.length > 0;
  const rows = players.map(({ seat, agent, alive, kills, deaths, assists, damage, credits: balance }) =>
    element(
      'tr',
      { 'data-alive': alive || state.board.round.phase === 'result', 'data-own': seat === state.seat },
      playerHeading(state, { seat, agent }),
      ...[kills, deaths, assists, hasDamage ? damage : '–'].map((count) => element('td', '', count)),
      showsCredits && element('td', '', balance !== null && credits(balance)),
    ),
  );
  const name = element('th', { scope: 'col' }, element('b', '', scoreOf(state.board, team)), teamName(state, team));
  return element(
    'table',
    { 'data-tone': teamTone(state, team) },
    element('thead', 'label', element('tr', '', name, ...heads.map((head) => element('th', { scope: 'col' }, head)))),
    element('tbody', '', ...rows),
  );
}

/** @param {State} state */
function history(state) {
  const { board, rules } = state;
  const rounds = Array.from({ length: 2 * rules.rounds_to_win - 1 }, (_, index) => {
    const number = index + 1;
    const past = board.history.find((round) => round.number === number);
    const marks = { 'data-now': number === board.round.number, 'data-half': number === rules.rounds_in_half };
    if (!past) return element('li', marks, number);
    const title = `Round ${number}: ${teamName(state, past.winner)} won. ${rules.reasons[past.reason]}`;
    return element('li', { ...marks, title, 'data-tone': teamTone(state, past.winner) }, icon(past.reason));
  });
  return element('ol', { class: 'history', 'aria-label': 'Rounds' }, ...rounds);
}

/** The scoreboard of the mode being played. Update it only while it can be seen. */
export const scoreboard = () => byMode(teamScoreboard(), (hud) => hud.scoreboard?.());

/** @returns {Widget} */
function teamScoreboard() {
  const node = div('scoreboard');
  /** @type {State} */
  let latest;
  const draw = display(node, () => {
    const home = ownTeam(latest);
    return [teamTable(latest, home), history(latest), teamTable(latest, 1 - home)];
  });
  return {
    node,
    update(state) {
      const { players, teams, history: past, round } = state.board;
      latest = state;
      draw([players, teams, past, round.number, round.phase, state.roster, state.seat, [...muted.keys()]]);
    },
  };
}
