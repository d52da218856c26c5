// A mission's briefing. It opens by itself at the start, and from the objective at any time.
import { div, element, fill, show } from '../../shared/dom.js';
import { closeButton, dialog, linkButton } from '../screens/controls.js';
import { briefing, medalList } from './parts.js';
/** @import { GameContext, Panel } from '../screens/context.js' */

/** @param {GameContext} context @param {() => void} retry @returns {Panel & { open(): void }} */
export function briefingDialog({ game }, retry) {
  const text = div('mission-details');
  const restart = closeButton('Start again', '', retry);
  const leave = linkButton('/wars/campaign', 'Missions');
  const node = dialog(
    'Briefing',
    text,
    div('row briefing-buttons', closeButton('To battle', 'primary'), restart, leave),
  );
  node.classList.add('briefing-dialog');

  /** @param {boolean} canRestart */
  function open(canRestart) {
    const { mission, objective } = game.shown ?? {};
    if (!mission || !objective) return;
    fill(
      text,
      element('header', '', element('p', 'muted', `Mission ${mission.number}`), element('h2', '', mission.name)),
      briefing(mission.briefing, objective),
      medalList(mission.medals, mission.earned),
    );
    show(restart, canRestart);
    node.showModal();
  }

  let isFirstUpdate = true;
  return {
    node,
    open: () => open(Boolean(game.hello?.sides.length)),
    update({ mission, position, outcome }, { sides }) {
      if (isFirstUpdate && sides.length > 0 && position.turn === 1 && !outcome && !mission?.guide) open(false);
      isFirstUpdate = false;
    },
  };
}
