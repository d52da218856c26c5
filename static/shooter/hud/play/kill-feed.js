// Who killed whom, and with what.
import { teamOf } from '../../net/teams.js';
import { div, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { teamTone, playerNameOf, playerScoreOf } from '../logic/match-info.js';
import { gunPicture, portrait } from '../pictures.js';

/** @import { Kill } from '../../net/records.js' */
/** @import { Widget, State } from '../state.js' */

const SHOWN_SECONDS = 7;

/** @param {Pick<Kill, 'weapon' | 'ability' | 'head_shot' | 'fall'>} kill */
export const killCause = ({ weapon, ability, head_shot, fall }) =>
  span(
    'kill-cause',
    weapon ? gunPicture(weapon) : icon(ability ?? (fall ? 'fall' : 'spike')),
    head_shot && icon('headShot'),
  );

/** @type {(state: State, kill: Kill) => HTMLElement} */
function line(state, kill) {
  const player = (/** @type {number} */ seat) =>
    span(
      { class: 'who', 'data-tone': teamTone(state, teamOf(state.board, seat)) },
      portrait(playerScoreOf(state.board, seat).agent),
      span('name', playerNameOf(state, seat)),
    );
  const isOwn = (/** @type {number | null} */ seat) =>
    seat !== null && (state.roster[seat]?.played_by ?? seat) === state.seat;
  const own = isOwn(kill.killer) || isOwn(kill.victim);
  return div(
    { class: 'kill', 'data-own': own },
    kill.killer !== null && player(kill.killer),
    killCause(kill),
    player(kill.victim),
  );
}

/** @returns {Widget} */
export function killFeed() {
  const node = div({ class: 'feed', role: 'log', 'aria-label': 'Kills' });
  /** @type {Map<number, HTMLElement>} */
  const lines = new Map();
  return {
    node,
    update(state) {
      const recent = state.board.feed.filter(({ age }) => age < SHOWN_SECONDS * state.rules.ticks_per_second);
      for (const [id, shown] of lines) {
        if (recent.some((kill) => kill.id === id)) continue;
        shown.remove();
        lines.delete(id);
      }
      for (const kill of recent) if (!lines.has(kill.id)) lines.set(kill.id, node.appendChild(line(state, kill)));
    },
  };
}
