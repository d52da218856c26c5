// The result screen: who won, the best player, the scoreboard, and a link to the match's report.
import { display, div, element, show, span, whenChanged } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { matchBanner } from '../logic/banner-text.js';
import { nameOf, ranked, wholeSeconds } from '../logic/match-info.js';
import { pluralise } from '../logic/text.js';
import { portrait } from '../pictures.js';
import { headline } from '../play/banner.js';
import { lastMatchLink, savePrivateMatch } from '../social/links.js';
import { scoreboard } from './scoreboard.js';

/** @import { PlayerScore } from '../../net/records.js' */
/** @import { BannerText } from '../logic/banner-text.js' */

/** @param {PlayerScore & { name: string }} best */
const bestPlayer = ({ agent, name, kills, assists, damage }) =>
  div(
    'best',
    portrait(agent),
    div(
      '',
      span('label', icon('star'), 'Best player'),
      element('h3', '', name),
      span('muted', `${pluralise(kills, 'kill')} · ${pluralise(assists, 'assist')} · ${damage} damage`),
    ),
  );

/** @type {(services: import('../state.js').Services) => import('../state.js').Widget} */
export function result({ controls }) {
  const header = element('header', '');
  const drawHeader = display(
    header,
    (/** @type {{ outcome: BannerText, best: PlayerScore & { name: string } }} */ { outcome, best }) => [
      headline(outcome),
      bestPlayer(best),
    ],
  );
  const countdown = span('label');
  const report = lastMatchLink('Match report');
  const drawCountdown = display(countdown, (/** @type {string} */ text) => [text]);
  const saveLink = whenChanged(savePrivateMatch);
  const table = scoreboard();
  const node = element(
    'section',
    { class: 'result screen', 'aria-label': 'Result', hidden: true },
    header,
    table.node,
    element('footer', '', countdown, report.node),
  );
  return {
    node,
    update(state) {
      saveLink(state.room && state.lastMatch);
      const outcome = matchBanner(state);
      // The link is of no use to a captured mouse.
      if (outcome && node.hidden) controls.freeMouse();
      show(node, outcome);
      if (!outcome) return;
      const [best] = ranked(state.board.players);
      drawHeader({ outcome, best: { ...best, name: nameOf(state, best.seat) } });
      drawCountdown(`Next match in ${wholeSeconds(state.rules, state.board.round.clock)}`);
      report.update(state);
      table.update(state);
    },
  };
}
