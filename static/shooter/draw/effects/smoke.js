import { OPAQUE, mix, palette } from '../colour.js';
import { ramp } from '../../numbers.js';
import { billowAt } from './billows.js';
import { FRINGE, dome, reserveDome } from './dome.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { Brush } from './brush.js' */

const SHROUD = palette(['#38345e', '#6a63a0', '#a79ed2', '#ece2f2']);
const SCREEN = palette(['#555a76', '#8f8fa2', '#cfc8c2', '#fbf2dc']);
const GROW_MILLISECONDS = 300;
const THIN_MILLISECONDS = 500;
/** The view from inside is sampled on a grid of this many rows. */
const FOG_ROWS = 27;

/** @param {SceneEntity} smoke */
const shadesOf = (smoke) => (smoke.ability === 'shroud' ? SHROUD : SCREEN);
/** @param {SceneEntity} smoke */
const radiusOf = (smoke) => smoke.size * (1 - 0.7 * Math.max(0, 1 - smoke.age / GROW_MILLISECONDS) ** 3);
/** @param {SceneEntity} smoke */
const thicknessOf = (smoke) => ramp(0, THIN_MILLISECONDS, smoke.life - smoke.age);

/** From 0 outside the cloud to 1 within its radius. @param {SceneEntity} smoke @param {{x: number, y: number}} point */
export function immersion(smoke, { x, y }) {
  const radius = radiusOf(smoke);
  return ramp(radius * (FRINGE + 0.08), radius, Math.sqrt((x - smoke.x) ** 2 + (y - smoke.y) ** 2));
}

/** Spares the town the drawing of what this smoke will hide. @param {Brush} brush @param {SceneEntity} smoke */
export function reserveSmoke(brush, smoke) {
  const opaque = thicknessOf(smoke) === 1 && immersion(smoke, brush.camera) < 1;
  if (opaque) reserveDome(brush.at(smoke.x, smoke.y, 0), radiusOf(smoke));
}

/** @param {Brush} brush @param {SceneEntity} smoke */
export function drawSmoke(brush, smoke) {
  const inside = immersion(smoke, brush.camera);
  const churn = smoke.age + smoke.id * 9000;
  const thickness = thicknessOf(smoke);
  if (inside < 1) dome(brush.ink(0, thickness).at(smoke.x, smoke.y, 0), radiusOf(smoke), shadesOf(smoke), churn % 1e6);
  if (inside > 0) fog(brush.ink(0, inside * thickness), shadesOf(smoke), churn % 1e6);
}

/**
 * Slow swirls that turn with the look, so that the player keeps a sense of turning.
 * @param {Brush} brush @param {Int32Array} shades @param {number} churn
 */
function fog({ viewport: { words, width, height }, camera, opacity, air }, shades, churn) {
  const span = Math.ceil(height / FOG_ROWS) | 0;
  const grain = (128 * 256) / Math.PI / camera.focal;
  const turn = (camera.yaw * 128 * 256) / Math.PI + churn * 0.4;
  const dark = (air.darkness * 200) | 0;
  for (let row = 0; row < height; row++) {
    const v = ((row - camera.horizon) * grain + churn * 0.8) | 0;
    const base = 110 - (((row * 50) / height) | 0);
    let tone = (base << 8) + billowAt((turn - (width / 2) * grain) | 0, v) * 24;
    for (let x = 0; x < width; x += span) {
      const next = (base << 8) + billowAt((turn + (x + span - width / 2) * grain) | 0, v) * 24;
      const change = ((next - tone) / span) | 0;
      const end = row * width + Math.min(width, x + span);
      for (let at = row * width + x; at < end; at++, tone += change) {
        const colour = dark === 0 ? shades[tone >> 8] : mix(shades[tone >> 8], air.colour, dark);
        words[at] = (opacity === 256 ? colour : mix(words[at], colour, opacity)) | OPAQUE;
      }
      tone = next;
    }
  }
}
