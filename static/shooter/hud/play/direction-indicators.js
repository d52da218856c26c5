// Direction indicators: arcs round the crosshair that point to unseen sounds and to damage taken, as the player turns.
import { div, whenChanged } from '../../../shared/dom.js';
import { BEARINGS } from '../../net/units.js';

/** @import { Sound } from '../../net/records.js' */

const SOUND_MILLISECONDS = 900;
const DAMAGE_MILLISECONDS = 1500;

/** @type {Record<Sound['band'], number>} */
const OPACITY_BY_DISTANCE = { near: 1, middle: 0.75, far: 0.5 };

/** @param {string} kind */
function ringOfArcs(kind) {
  return Array.from({ length: BEARINGS }, (_, bearing) => {
    const arc = div(`arc ${kind}`);
    arc.style.setProperty('--bearing', `${bearing / BEARINGS}turn`);
    return arc;
  });
}

/** @returns {import('../state.js').Widget} */
export function directionIndicators() {
  const sounds = ringOfArcs('sound');
  const hits = ringOfArcs('hit');
  const node = div('centre indicators', ...sounds, ...hits);
  const rotate = whenChanged((/** @type {number} */ degrees) => node.style.setProperty('--facing', `${degrees}deg`));
  let visibleUntil = 0;

  /** @type {(arc: HTMLElement, opacity: number, now: number, duration: number) => void} */
  function flash(arc, opacity, now, duration) {
    for (const earlier of arc.getAnimations()) earlier.cancel();
    arc.animate({ opacity: [opacity, opacity, 0] }, duration);
    visibleUntil = Math.max(visibleUntil, now + duration);
  }

  return {
    node,
    update({ scene, now, northUp }) {
      if (!scene) return;
      for (const { seat, bearing, band, elevation, noise } of scene.sounds) {
        if (seat !== null) continue;
        Object.assign(sounds[bearing].dataset, { band, elevation, noise });
        flash(sounds[bearing], OPACITY_BY_DISTANCE[band], now, SOUND_MILLISECONDS);
      }
      for (const { bearing } of scene.hits) if (bearing !== null) flash(hits[bearing], 1, now, DAMAGE_MILLISECONDS);
      // Unless north is up, up is the way that the player faces.
      if (now < visibleUntil) rotate(northUp ? -90 : Math.round((scene.eye.yaw * 180) / Math.PI));
    },
  };
}
