// The crosshair, and the marker that confirms a hit.
import { SCOPE_ZOOM } from '../../draw/figures/scope.js';
import { toRadians } from '../../net/units.js';
import { div, show, span, whenChanged } from '../../../shared/dom.js';
import { livingScene } from '../logic/facts.js';

/** @import { Crosshair } from '../../../shared/settings.js' */
/** @import { Part, Services } from '../state.js' */

const fourArms = () => [0, 1, 2, 3].map(() => span(''));

/** A crosshair, for the game or for a preview. `draw` takes its style, and the spread's radius in pixels. */
export function reticle() {
  const dot = div('dot');
  const node = div('reticle', ...fourArms(), dot);
  const draw = whenChanged((/** @type {Crosshair} */ style, /** @type {number} */ spread) => {
    const gap = style.dynamic ? Math.max(style.gap, spread) : style.gap;
    node.style.color = style.colour;
    node.style.setProperty('--gap', `${gap}px`);
    node.style.setProperty('--length', `${style.length}px`);
    node.style.setProperty('--thickness', `${style.thickness}px`);
    node.classList.toggle('armless', style.length === 0);
    show(dot, style.dot || style.length === 0);
  });
  return { node, draw };
}

/** @type {(services: Services) => Part} */
export function crosshair({ settings }) {
  const aim = reticle();
  const marker = div('hit-marker', ...fourArms());

  /** @param {import('../../net/records.js').Hit} hit */
  function confirm({ fatal, zone }) {
    marker.dataset.hit = fatal ? 'kill' : zone === 'head' ? 'head' : 'body';
    const scale = settings.values.reducedMotion ? [1, 1] : [1.4, 1, 1];
    marker.animate({ opacity: [1, 1, 0], scale }, fatal ? 550 : 260);
  }

  return {
    node: div('centre', aim.node, marker),
    update(state) {
      const scene = livingScene(state);
      show(aim.node, scene && !state.topDown && scene.eye.zoom < SCOPE_ZOOM);
      if (scene)
        aim.draw(settings.values.crosshair, Math.round(state.focal * Math.tan(toRadians(scene.view.me.spread))));
      for (const hit of state.scene?.hits ?? []) if (hit.bearing === null) confirm(hit);
    },
  };
}
