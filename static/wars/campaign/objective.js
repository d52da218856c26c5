// The objective, under the score and marked on the board, with the turns used and the best medal still open.
import { button, display, span } from '../../shared/dom.js';
import { icon } from '../screens/controls.js';
import { capitalise } from '../text.js';
import { medalIcon, objectiveMarks } from './parts.js';
import campaignStyles from './campaign.css' with { type: 'css' };
import hudStyles from './hud.css' with { type: 'css' };
/** @import { MissionProgress, ObjectiveProgress, Request } from '../net/messages.js' */
/** @import { GameContext, Panel } from '../screens/context.js' */

export const adoptObjectiveStyles = () => document.adoptedStyleSheets.push(campaignStyles, hudStyles);

/** Sends a request that takes the game back to its opening. @param {GameContext} context @param {Request} request */
export function restart({ game, selection }, request) {
  if (game.connection !== 'open') return;
  // The selected unit may be one that the game does not start with.
  while (selection.selected !== null) selection.cancel();
  game.skip();
  game.submit(request);
}

/** @param {MissionProgress} mission */
function medalChance({ medals, is_assisted }) {
  const best = medals.find(({ is_open }) => is_open);
  const words = best ? `${capitalise(best.medal)}: ${best.target}` : is_assisted && 'No medal after a hint';
  return words && span('chance', medalIcon(best?.medal ?? null), words);
}

/** @param {{ objective: ObjectiveProgress, mission?: MissionProgress, note: string }} progress */
const drawProgress = ({ objective: { task, turn, turns }, mission, note }) => [
  icon('flag'),
  span('aims', span('task', task), mission ? medalChance(mission) : span('chance', note)),
  turns > 1 && span(turn === turns ? 'clock last' : 'clock', span('', 'Turn'), `${turn} of ${turns}`),
];

/**
 * @param {GameContext} context @param {() => void} showBriefing
 * @param {string} note Shown under the task, where there are no medals.
 * @returns {Panel}
 */
export function objectivePanel({ board, replay, result }, showBriefing, note = '') {
  const node = button({ class: 'objective', title: 'Briefing' }, showBriefing);
  const showProgress = display(node, drawProgress);
  return {
    node,
    update({ objective, mission, outcome }) {
      showProgress(objective && !replay.turn && { objective, mission, note });
      board.mark(objective ? objectiveMarks(objective) : {}, 'objective');
      if (outcome) return;
      // It may have been started again in another window.
      result.close();
      if (replay.turn) replay.stop();
    },
  };
}
