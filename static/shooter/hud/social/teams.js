// The room panel's two team lists, with buttons to change team, mute and kick.
import { button, display, div, element, span } from '../../../shared/dom.js';
import { teamTone, ownTeam, playersOf, teamName } from '../logic/match-info.js';
import { portrait } from '../pictures.js';
import { confirmButton } from '../screens/fields.js';
import { muteButton, muted } from './mutes.js';

/** @import { PlayerScore } from '../../net/records.js' */
/** @import { Widget, Services, State } from '../state.js' */

/** @type {(state: State, team: number) => string} */
function sideName(state, team) {
  if (!state.scene) return teamName(state, team);
  return (state.scene.view.me.side === 'attack') === (team === ownTeam(state)) ? 'Attackers' : 'Defenders';
}

/** @type {(services: Services, state: State, player: PlayerScore) => HTMLElement} */
function seatRow({ session }, state, { seat, agent }) {
  const { name, human, speaker, away } = state.roster[seat];
  const own = seat === state.seat;
  const isOther = speaker !== null && !own;
  return element(
    'li',
    { 'data-human': human, 'data-own': own },
    portrait(agent),
    span('name', name),
    !isOther && span('label', own ? 'You' : 'Bot'),
    away && span('label', 'Away'),
    isOther && muteButton(speaker, name),
    isOther && state.room?.maker && confirmButton('Kick', 'For good?', () => session.request({ type: 'remove', seat })),
  );
}

/** @type {(services: Services, state: State, team: number) => HTMLElement} */
function teamColumn(services, state, team) {
  const players = playersOf(state.board, team);
  const isFull = players.every(({ seat }) => state.roster[seat].human);
  const join = () => services.session.request({ type: 'team', team });
  return element(
    'section',
    { 'data-tone': teamTone(state, team), 'aria-label': sideName(state, team) },
    element(
      'header',
      '',
      element('h3', '', sideName(state, team)),
      state.scene &&
        team !== ownTeam(state) &&
        button({ class: 'button', 'aria-disabled': isFull }, join, isFull ? 'Full' : 'Join this team'),
    ),
    element('ol', '', ...players.map((player) => seatRow(services, state, player))),
  );
}

/** @type {(services: Services) => Widget} */
export function teams(services) {
  const node = div('teams');
  /** @type {State} */
  let latest;
  const draw = display(node, () => [0, 1].map((team) => teamColumn(services, latest, team)));
  return {
    node,
    update(state) {
      latest = state;
      const agents = state.board.players.map(({ agent }) => agent);
      draw([state.roster, state.seat, agents, sideName(state, 0), state.room?.maker, [...muted.keys()]]);
    },
  };
}
