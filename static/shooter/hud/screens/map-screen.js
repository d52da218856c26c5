// The full map, beside the scoreboard.
import { Minimap } from '../../draw/topdown/minimap.js';
import { display, div, element, show, span } from '../../../shared/dom.js';
import { pingOnClick } from '../social/pings.js';
import { scoreboard } from './scoreboard.js';

/**
 * Shown while the scoreboard key is held. The map key toggles it and frees the mouse, for pinging and muting. `toggle`
 * is for the touch button.
 * @param {import('../state.js').Services} services
 * @returns {import('../state.js').Widget & { toggle(): void }}
 */
export function mapScreen(services) {
  const { controls, settings } = services;
  const canvas = element('canvas', { class: 'chart', role: 'img', 'aria-label': 'Map' });
  const chart = new Minimap(canvas);
  pingOnClick(services, canvas, chart);
  const name = element('h3', 'label');
  const drawName = display(name, (/** @type {string} */ text) => [
    text,
    span('touch-only', ' · Tap the map to ping, or the scores to close'),
    span('mouse-only hint', ' · Click to ping'),
  ]);
  const table = scoreboard();
  const node = div({ class: 'map-screen screen', hidden: true }, div('big-map', name, canvas), table.node);
  let isOpen = false;
  controls.onAction((action, down) => {
    if (action === 'scoreboard') isOpen = down;
    if (action !== 'map' || !down) return;
    isOpen = !isOpen;
    if (isOpen) controls.freeMouse();
    else controls.captureMouse();
  });
  document.addEventListener('pointerlockchange', () => (isOpen &&= !controls.captured));
  addEventListener('keydown', ({ code }) => (isOpen &&= code !== 'Escape'));
  node.addEventListener('click', () => (isOpen = false));

  return {
    node,
    toggle: () => (isOpen = !isOpen),
    update(state) {
      const { scene } = state;
      isOpen &&= scene !== null;
      show(node, isOpen && state.board.round.phase !== 'result');
      if (!scene) return;
      // It records callouts as it draws, so it is drawn for those even while hidden.
      if (!node.hidden || scene.callouts.length) chart.draw(scene, settings.values, { labels: true });
      if (node.hidden) return;
      node.classList.toggle('captured', state.captured);
      drawName(scene.map.name);
      table.update(state);
    },
  };
}
