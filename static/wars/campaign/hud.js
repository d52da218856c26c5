// Adds what a game with an objective needs to its screen: a mission, or a puzzle.
import medalStyles from '../../shared/medal.css' with { type: 'css' };
import { briefingDialog } from './briefing.js';
import { guidePanel } from './guide.js';
import { objectivePanel } from './objective.js';
import { missionResult } from './result.js';
import campaignStyles from './campaign.css' with { type: 'css' };
import hudStyles from './hud.css' with { type: 'css' };
/** @import { GameContext } from '../screens/context.js' */

/** @param {GameContext} context */
export function addObjective(context) {
  document.adoptedStyleSheets.push(medalStyles, campaignStyles, hudStyles);
  const { game, selection, addPanel } = context;
  if (!game.shown?.mission) return addPanel(objectivePanel(context, null));

  function retry() {
    if (game.connection !== 'open') return;
    // The selected unit may be one that the mission does not start with.
    while (selection.selected !== null) selection.cancel();
    game.skip();
    game.submit({ type: 'retry' });
  }
  const briefing = briefingDialog(context, retry);
  [objectivePanel(context, briefing.open), guidePanel(context), missionResult(context, retry), briefing].forEach(
    addPanel,
  );
}
