// The deathmatch scoreboard: everyone in one table, first place first.
import { display, div, element } from '../../../shared/dom.js';
import { teamTone } from '../logic/match-info.js';
import { playerHeading } from '../screens/scoreboard.js';
import { muted } from '../social/mutes.js';
import { standings } from './standings.js';

/** @import { State, Widget } from '../state.js' */

/** @param {State} state */
function table(state) {
  const { board, seat, rules } = state;
  // Damage is published when the match ends, and by then a streak no longer matters.
  const isOver = board.round.phase === 'result';
  const title = board.round.phase === 'lobby' ? 'Warm-up' : `First to ${rules.kills_to_win}`;
  const heads = [title, 'Kills', 'Deaths', isOver ? 'Damage' : 'Streak'];
  const rows = standings(board).map((player) =>
    element(
      'tr',
      {
        'data-alive': player.alive || isOver,
        'data-own': player.seat === seat,
        'data-tone': seat === null ? 'plain' : teamTone(state, player.team),
      },
      playerHeading(state, player),
      ...[player.kills, player.deaths, isOver ? player.damage : player.streak || '–'].map((count) =>
        element('td', '', count),
      ),
    ),
  );
  return element(
    'table',
    { 'data-tone': 'plain' },
    element('thead', 'label', element('tr', '', ...heads.map((head) => element('th', { scope: 'col' }, head)))),
    element('tbody', '', ...rows),
  );
}

/** @returns {Widget} */
export function scoreboard() {
  const node = div('scoreboard standings');
  /** @type {State} */
  let latest;
  const draw = display(node, () => [table(latest)]);
  return {
    node,
    update(state) {
      latest = state;
      draw([state.board.players, state.board.round.phase, state.roster, state.seat, [...muted.keys()]]);
    },
  };
}
