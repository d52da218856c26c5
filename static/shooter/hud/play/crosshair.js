// The crosshair, and the hit marker.
import { SCOPE_ZOOM } from '../../draw/objects/scope.js';
import { toRadians } from '../../net/units.js';
import { div, show, span, whenChanged } from '../../../shared/dom.js';
import { livingScene } from '../logic/match-info.js';

/** @import { Crosshair } from '../../../shared/settings.js' */
/** @import { Widget, Services } from '../state.js' */

const HIT_MARKER_MILLISECONDS = 260;
const KILL_MARKER_MILLISECONDS = 550;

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
    node.classList.toggle('dot-only', style.length === 0);
    show(dot, style.dot || style.length === 0);
  });
  return { node, draw };
}

/** @type {(services: Services) => Widget} */
export function crosshair({ settings }) {
  const aim = reticle();
  const marker = div('hit-marker', ...fourArms());

  /** @param {import('../../net/records.js').Hit} hit */
  function showHitMarker({ fatal, zone }) {
    marker.dataset.hit = fatal ? 'kill' : zone === 'head' ? 'head' : 'body';
    const scale = settings.values.reducedMotion ? [1, 1] : [1.4, 1, 1];
    marker.animate({ opacity: [1, 1, 0], scale }, fatal ? KILL_MARKER_MILLISECONDS : HIT_MARKER_MILLISECONDS);
  }

  return {
    node: div('centre', aim.node, marker),
    update(state) {
      const scene = livingScene(state);
      show(aim.node, scene && !state.topDown && scene.eye.zoom < SCOPE_ZOOM);
      if (scene) {
        const spreadPixels = Math.round(state.focal * Math.tan(toRadians(scene.view.me.spread)));
        aim.draw(settings.values.crosshair, spreadPixels);
      }
      // A hit with no bearing is one that the player dealt.
      for (const hit of state.scene?.hits ?? []) if (hit.bearing === null) showHitMarker(hit);
    },
  };
}
