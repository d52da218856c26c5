// The first mission's guide. With no words, it points at the unit to pick, then at its target, and then at End turn.
import { div } from '../../shared/dom.js';
/** @import { GameContext, Panel } from '../screens/context.js' */

/** @param {GameContext} context @returns {Panel} */
export function guidePanel({ game, board, selection }) {
  return {
    node: div({ hidden: true }),
    update({ mission, position }) {
      const steps = game.canOrder && !game.busy ? mission?.guide : null;
      const chosen = steps?.find(({ unit }) => unit === selection.selected);
      const pointer = chosen?.at ?? (steps?.[0] && position.units[steps[0].unit].at);
      board.mark(pointer ? { pointer } : {}, 'guide');
      document.body.classList.toggle('points-at-end-turn', steps?.length === 0);
    },
  };
}
