// The result screen: who won, the best player, any personal best, the scoreboard, and a link to the match's report.
import { display, div, element, fill, show, span, whenChanged } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { matchBanner } from '../logic/banner-text.js';
import { nameOf, ranked, wholeSeconds } from '../logic/match-info.js';
import { pluralise } from '../logic/text.js';
import { portrait } from '../pictures.js';
import { headline } from '../play/banner.js';
import { lastMatchLink, savePrivateMatch, sideLink } from '../social/links.js';
import { scoreboard } from './scoreboard.js';

/** @import { PlayerScore } from '../../net/records.js' */
/** @import { BannerText } from '../logic/banner-text.js' */
/** @import { Services, State, Widget } from '../state.js' */
/** @typedef {{ outcome: BannerText, best: { agent: PlayerScore['agent'], name: string, title: string, feats: string } }} Summary */

/** @type {(state: State) => Summary | null} */
function spikeSummary(state) {
  const outcome = matchBanner(state);
  if (!outcome) return null;
  const [{ seat, agent, kills, assists, damage }] = ranked(state.board.players.filter(({ empty }) => !empty));
  const feats = `${pluralise(kills, 'kill')} · ${pluralise(assists, 'assist')} · ${damage} damage`;
  return { outcome, best: { agent, name: nameOf(state, seat), title: 'Best player', feats } };
}

/** @param {Summary['best']} best */
const bestPlayer = ({ agent, name, title, feats }) =>
  div(
    'best',
    portrait(agent),
    div('', span('label', icon('star'), title), element('h3', '', name), span('muted', feats)),
  );

/** The personal bests that a match has set. The server knows them once it has stored the result. */
function personalBests() {
  const node = div({ role: 'status', hidden: true });
  /** @type {string | null} */
  let wanted = null;
  const update = whenChanged(async (/** @type {string | null} */ matchId) => {
    wanted = matchId;
    show(node, false);
    if (!matchId) return;
    const line = await import('./new-bests.js').then(({ newBests }) => newBests(matchId)).catch(() => null);
    if (wanted !== matchId) return;
    fill(node, line);
    show(node, line);
  });
  return { node, update };
}

/**
 * @param {Services} services
 * @param {(state: State) => Summary | null} summarise Null until the match is over.
 * @returns {Widget}
 */
export function result({ controls }, summarise = spikeSummary) {
  const header = element('header', '');
  const drawHeader = display(header, (/** @type {Summary} */ { outcome, best }) => [
    headline(outcome),
    bestPlayer(best),
  ]);
  const countdown = span('label');
  const report = lastMatchLink('Match report');
  const drawCountdown = display(countdown, (/** @type {string} */ text) => [text]);
  const saveLink = whenChanged(savePrivateMatch);
  const table = scoreboard();
  const bests = personalBests();
  const node = element(
    'section',
    { class: 'result screen', 'aria-label': 'Result', hidden: true },
    header,
    bests.node,
    table.node,
    element('footer', '', countdown, sideLink('/me', 'Record'), report.node),
  );
  return {
    node,
    update(state) {
      saveLink(state.room && state.lastMatch);
      const summary = summarise(state);
      // The link is of no use to a captured mouse.
      if (summary && node.hidden) controls.freeMouse();
      show(node, summary);
      bests.update(summary && state.lastMatch);
      if (!summary) return;
      drawHeader(summary);
      drawCountdown(
        `${state.roomState?.options.lobby ? 'Back to the lobby' : 'Next match'} in ${wholeSeconds(state.rules, state.board.round.clock)}`,
      );
      report.update(state);
      table.update(state);
    },
  };
}
