// The big map beside the scoreboard.
import { Chart } from '../../draw/topdown/index.js';
import { display, div, element, show, span } from '../../../shared/dom.js';
import { pingOnClick } from '../social/pings.js';
import { scoreboard } from './scoreboard.js';

/**
 * Shown while its key is held. A thumb cannot be spared for that, so `toggle` pins it; and a key of its own pins it
 * with the mouse free, to ping or to mute.
 * @param {import('../state.js').Services} services
 * @returns {import('../state.js').Part & { toggle(): void }}
 */
export function overview(services) {
  const { controls, settings } = services;
  const canvas = element('canvas', { class: 'chart', role: 'img', 'aria-label': 'Map' });
  const chart = new Chart(canvas);
  pingOnClick(services, canvas, chart);
  const name = element('h3', 'label');
  const drawName = display(name, (/** @type {string} */ text) => [
    text,
    span('touch-only', ' · Tap the map to ping, or the scores to close'),
    span('mouse-only hint', ' · Click to ping'),
  ]);
  const table = scoreboard();
  const node = div({ class: 'overview screen', hidden: true }, div('big-map', name, canvas), table.node);
  let wanted = false;
  controls.onAction((action, down) => {
    if (action === 'scoreboard') wanted = down;
    if (action !== 'map' || !down) return;
    wanted = !wanted;
    if (wanted) controls.release();
    else controls.capture();
  });
  document.addEventListener('pointerlockchange', () => (wanted &&= !controls.captured));
  addEventListener('keydown', ({ code }) => (wanted &&= code !== 'Escape'));
  node.addEventListener('click', () => (wanted = false));

  return {
    node,
    toggle: () => (wanted = !wanted),
    update(state) {
      const { scene } = state;
      wanted &&= scene !== null;
      show(node, wanted && state.board.round.phase !== 'result');
      if (!scene) return;
      // Even while hidden it must hear the callouts that it marks.
      if (!node.hidden || scene.callouts.length) chart.draw(scene, settings.values, { labels: true });
      if (node.hidden) return;
      node.classList.toggle('captured', state.captured);
      drawName(scene.map.name);
      table.update(state);
    },
  };
}
