// The deathmatch top bar: the clock, between the player's kills and their best rival's.
import { display, div, meter, show, span } from '../../../shared/dom.js';
import { nameOf } from '../logic/match-info.js';
import { portrait } from '../pictures.js';
import { matchClock } from '../play/top-bar.js';
import { ordinal, rivals } from './standings.js';

/** @import { PlayerScore } from '../../net/records.js' */
/** @import { Widget } from '../state.js' */
/** @typedef {Pick<PlayerScore, 'agent' | 'rank' | 'kills'> & { name: string, goal: number }} Contender */

/** @param {'friend' | 'enemy'} tone */
function side(tone) {
  const node = div({ class: 'side', 'data-tone': tone });
  const draw = display(node, (/** @type {Contender} */ { agent, rank, kills, name, goal }) => [
    div('contender', portrait(agent), span('name', name), span('label', ordinal(rank)), meter(kills / goal)),
    div({ class: 'score', title: 'Kills' }, kills),
  ]);
  return { node, draw };
}

/** @returns {Widget} */
export function topBar() {
  const sides = [side('friend'), side('enemy')];
  const clock = matchClock(({ board, rules }) =>
    board.round.phase === 'result' ? 'Match over' : `First to ${rules.kills_to_win}`,
  );
  const node = div('top-bar race', sides[0].node, clock.node, sides[1].node);
  return {
    node,
    update(state) {
      show(node, state.board.round.phase !== 'lobby');
      if (node.hidden) return;
      clock.update(state);
      const players = rivals(state.board, state.seat);
      sides.forEach(({ draw }, index) => {
        const player = players[index];
        if (!player) return draw(null);
        const { agent, rank, kills, seat } = player;
        draw({
          agent,
          rank,
          kills,
          name: seat === state.seat ? 'You' : nameOf(state, seat),
          goal: state.rules.kills_to_win,
        });
      });
    },
  };
}
