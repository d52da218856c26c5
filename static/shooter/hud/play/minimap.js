// The minimap, with the name of the player's location, and the list of teammates' callouts.
import { Minimap } from '../../draw/topdown/minimap.js';
import { display, div, element, show, span } from '../../../shared/dom.js';
import { calloutText } from '../logic/callouts.js';
import { nameOf, placeName, playerScoreOf } from '../logic/match-info.js';
import { pingOnClick } from '../social/pings.js';

/** @import { Widget, Services } from '../state.js' */

const CALLOUT_MILLISECONDS = 6000;
const MAX_CALLOUTS = 4;

/** @type {(services: Services) => Widget} */
export function minimap(services) {
  const { settings } = services;
  const canvas = element('canvas', { class: 'chart', role: 'img', 'aria-label': 'Minimap' });
  const chart = new Minimap(canvas);
  pingOnClick(services, canvas, chart);
  const place = div('place label');
  const drawPlace = display(place, (/** @type {string} */ name) => [name]);
  let lastPlace = '';
  const node = div('minimap', canvas, place);
  return {
    node,
    update({ scene }) {
      show(node, scene);
      if (!scene) return;
      chart.draw(scene, settings.values, { labels: false });
      // The top of cover is in no place, so the last name stays.
      lastPlace = placeName(scene) || lastPlace;
      drawPlace(lastPlace);
    },
  };
}

/** @returns {Widget} */
export function callouts() {
  const node = div({ class: 'callouts', role: 'log', 'aria-label': 'Callouts' });
  /** When each line expires, oldest first. @type {number[]} */
  const expiries = [];
  return {
    node,
    update(state) {
      const { scene, now } = state;
      scene?.callouts.forEach((callout) => {
        const name = span(
          { 'data-agent': playerScoreOf(state.board, callout.seat).agent },
          nameOf(state, callout.seat),
        );
        node.append(div('callout', name, ' ', calloutText(callout, scene.map)));
        expiries.push(now + CALLOUT_MILLISECONDS);
      });
      while (expiries.length > (scene ? MAX_CALLOUTS : 0) || expiries[0] < now) {
        expiries.shift();
        node.firstChild?.remove();
      }
    },
  };
}
