// The big map beside the scoreboard.
import { Chart } from '../../draw/topdown/index.js';
import { display, div, element, show, span } from '../dom.js';
import { scoreboard } from './scoreboard.js';

/**
 * Shown while its key is held. A thumb cannot be spared for that, so `toggle` pins it.
 * @param {import('../state.js').Services} services
 * @returns {import('../state.js').Part & { toggle(): void }}
 */
export function overview({ controls, settings }) {
  const canvas = element('canvas', { class: 'chart', role: 'img', 'aria-label': 'Map' });
  const chart = new Chart(canvas);
  const name = element('h3', 'label');
  const drawName = display(name, (/** @type {string} */ text) => [text, span('touch-only', ' · Tap to close')]);
  const table = scoreboard();
  const node = div({ class: 'overview screen', hidden: true }, div('big-map', name, canvas), table.node);
  let wanted = false;
  controls.onAction((action, down) => {
    if (action === 'scoreboard') wanted = down;
  });
  node.addEventListener('click', () => (wanted = false));

  return {
    node,
    toggle: () => (wanted = !wanted),
    update(state) {
      const { scene } = state;
      show(node, wanted && scene && state.board.round.phase !== 'result');
      if (!scene) return;
      // Even while hidden it must hear the callouts that it marks.
      if (!node.hidden || scene.callouts.length) chart.draw(scene, settings.values, { labels: true });
      if (node.hidden) return;
      drawName(scene.map.name);
      table.update(state);
    },
  };
}
