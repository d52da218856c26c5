// Explains each advanced rule once to this browser, in the turn in which it first matters.
import { div } from '../../shared/dom.js';
import { localState, saveLocalState } from '../local-state.js';
import { RULE_HELP } from '../rules-text.js';
import { lesson } from './help.js';
import { flash } from './notifications.js';
/** @import { Rule, State } from '../net/messages.js' */
/** @import { Panel, GameContext } from './context.js' */

/** @type {Record<Rule, (state: State) => boolean>} */
const MATTERS = {
  wounds: ({ advice }) => advice.some(({ wounded_damage }) => wounded_damage),
  'return-fire': ({ advice }) => advice.some(({ targets }) => targets.some(({ forecast }) => forecast.return_fire)),
  fire: ({ position }) => position.fires !== undefined,
  production: ({ position }) => position.buildings.some(({ production }) => production),
  headquarters: ({ position }) => position.units.some(({ kind }) => kind === 'Headquarters'),
};

/** @param {GameContext} context @returns {Panel} */
export function ruleTips({ game }) {
  const node = div({ class: 'rule-tip', role: 'note', 'aria-live': 'polite' });
  let lastTipTurn = 0;
  return {
    node,
    update(state, { rules }) {
      const { turn } = state.position;
      if (turn === lastTipTurn && !state.outcome) return;
      node.replaceChildren();
      // A game with an objective has its own briefing, and the link for a friend is in the same place.
      const hasRoom = !state.objective && !state.awaiting_friend && !document.querySelector('dialog[open]');
      if (!game.myTurn || !localState.taught || !hasRoom) return;
      const rule = rules.on.find((each) => !localState.explainedRules.includes(each) && MATTERS[each](state));
      if (!rule) return;
      lastTipTurn = turn;
      saveLocalState({ explainedRules: [...localState.explainedRules, rule] });
      const help = RULE_HELP[rule];
      flash(node, lesson(help.icon, help.title, help.text(rules)));
    },
  };
}
