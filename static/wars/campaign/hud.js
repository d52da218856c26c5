// Adds a mission's panels to its game: the objective, the guide, the result and the briefing.
import medalStyles from '../../shared/medal.css' with { type: 'css' };
import { missionBriefing } from './briefing.js';
import { guidePanel } from './guide.js';
import { adoptObjectiveStyles, objectivePanel, restart } from './objective.js';
import { missionResult } from './result.js';
/** @import { GameContext } from '../screens/context.js' */

/** @param {GameContext} context */
export function addObjective(context) {
  document.adoptedStyleSheets.push(medalStyles);
  adoptObjectiveStyles();
  const retry = () => restart(context, { type: 'retry' });
  const briefing = missionBriefing(context, retry);
  [objectivePanel(context, briefing.open), guidePanel(context), missionResult(context, retry), briefing].forEach(
    context.addPanel,
  );
}
