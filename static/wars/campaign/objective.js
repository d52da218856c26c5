// The objective, under the score and marked on the board, with the turns used and the best medal still open.
import { button, display, div, span } from '../../shared/dom.js';
import { icon } from '../screens/controls.js';
import { capitalise } from '../text.js';
import { medalIcon, objectiveMarks } from './parts.js';
/** @import { MissionProgress, ObjectiveProgress } from '../net/messages.js' */
/** @import { GameContext, Panel } from '../screens/context.js' */

/** @param {MissionProgress} mission */
function medalChance({ medals, is_assisted }) {
  const best = medals.find(({ is_open }) => is_open);
  const words = best ? `${capitalise(best.medal)}: ${best.target}` : is_assisted && 'No medal after a hint';
  return words && span('chance', medalIcon(best?.medal ?? null), words);
}

/** @param {{ objective: ObjectiveProgress, mission?: MissionProgress }} progress */
const drawProgress = ({ objective: { task, turn, turns }, mission }) => [
  icon('flag'),
  span('aims', span('task', task), mission && medalChance(mission)),
  turns > 1 && span(turn === turns ? 'clock last' : 'clock', span('', 'Turn'), `${turn} of ${turns}`),
];

/** @param {GameContext} context @param {(() => void) | null} showBriefing @returns {Panel} */
export function objectivePanel({ board, replay, result }, showBriefing) {
  const node = showBriefing ? button({ class: 'objective', title: 'Briefing' }, showBriefing) : div('objective');
  const showProgress = display(node, drawProgress);
  return {
    node,
    update({ objective, mission, outcome }) {
      showProgress(objective && !replay.turn && { objective, mission });
      board.mark(objective ? objectiveMarks(objective) : {}, 'objective');
      if (outcome) return;
      // It may have been started again in another window.
      result.close();
      if (replay.turn) replay.stop();
    },
  };
}
