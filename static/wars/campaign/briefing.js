// The briefing, which the objective opens at any time. A mission's also opens by itself at the start.
import { div, element, fill, show } from '../../shared/dom.js';
import { closeButton, dialog, linkButton } from '../screens/controls.js';
import { briefing, medalList } from './parts.js';
/** @import { Child } from '../../shared/dom.js' */
/** @import { GameContext, Panel } from '../screens/context.js' */

/** @param {HTMLElement[]} buttons */
export function briefingDialog(...buttons) {
  const text = div('mission-details');
  const node = dialog('Briefing', text, div('row briefing-buttons', ...buttons));
  node.classList.add('briefing-dialog');
  return {
    node,
    /** @param {string} caption @param {string} title @param {Child[]} details */
    open(caption, title, ...details) {
      fill(text, element('header', '', element('p', 'muted', caption), element('h2', '', title)), ...details);
      node.showModal();
    },
  };
}

/** @param {GameContext} context @param {() => void} retry @returns {Panel & { open(): void }} */
export function missionBriefing({ game }, retry) {
  const restart = closeButton('Start again', '', retry);
  const leave = linkButton('/wars/campaign', 'Missions');
  const frame = briefingDialog(closeButton('To battle', 'primary'), restart, leave);

  /** @param {boolean} canRestart */
  function open(canRestart) {
    const { mission, objective } = game.shown ?? {};
    if (!mission || !objective) return;
    show(restart, canRestart);
    frame.open(
      `Mission ${mission.number}`,
      mission.name,
      briefing(mission.briefing, objective),
      medalList(mission.medals, mission.earned),
    );
  }

  let isFirstUpdate = true;
  return {
    node: frame.node,
    open: () => open(Boolean(game.hello?.sides.length)),
    update({ mission, position, outcome }, { sides }) {
      if (isFirstUpdate && sides.length > 0 && position.turn === 1 && !outcome && !mission?.guide) open(false);
      isFirstUpdate = false;
    },
  };
}
