// Smokes: a cloud from outside, and full-screen fog from inside.
import { OPAQUE, mix, palette } from '../colour.js';
import { smoothstep } from '../../numbers.js';
import { skipGroups } from '../screen-bounds.js';
import { noiseAt } from './noise.js';
import { FRINGE, drawCloud, addCloudOccluder } from './cloud.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const SHROUD = palette(['#38345e', '#6a63a0', '#a79ed2', '#ece2f2']);
const SCREEN = palette(['#555a76', '#8f8fa2', '#cfc8c2', '#fbf2dc']);
const GROW_MILLISECONDS = 300;
const THIN_MILLISECONDS = 500;
/** The fog is sampled horizontally once every screen height divided by this. */
const FOG_ROWS = 27;

/** @param {SceneEntity} smoke */
const shadesOf = (smoke) => (smoke.ability === 'shroud' ? SHROUD : SCREEN);
/** @param {SceneEntity} smoke */
const radiusOf = (smoke) => smoke.size * (1 - 0.7 * Math.max(0, 1 - smoke.age / GROW_MILLISECONDS) ** 3);
/** @param {SceneEntity} smoke */
const thicknessOf = (smoke) => smoothstep(0, THIN_MILLISECONDS, smoke.life - smoke.age);

/**
 * From 0 outside the cloud to 1 within its radius.
 * @param {EffectRenderer} effects @param {SceneEntity} smoke @param {{x: number, y: number}} point @param {number} z
 */
export function immersion(effects, smoke, { x, y }, z) {
  const radius = radiusOf(smoke);
  const range = Math.sqrt((x - smoke.x) ** 2 + (y - smoke.y) ** 2 + (z - smoke.z - effects.smokeHeight) ** 2);
  return smoothstep(radius * (FRINGE + 0.08), radius, range);
}

/**
 * Records what a smoke will cover, so that it need not be drawn.
 * @param {EffectRenderer} effects @param {SceneEntity} smoke
 */
export function addSmokeOccluder(effects, smoke) {
  const opaque = thicknessOf(smoke) === 1 && immersion(effects, smoke, effects.camera, effects.camera.height) < 1;
  if (opaque) addCloudOccluder(effects.moveTo(smoke.x, smoke.y, smoke.z + effects.smokeHeight), radiusOf(smoke));
}

/** @param {EffectRenderer} effects @param {SceneEntity} smoke */
export function drawSmoke(effects, smoke) {
  const inside = immersion(effects, smoke, effects.camera, effects.camera.height);
  const time = smoke.age + smoke.id * 9000;
  const thickness = thicknessOf(smoke);
  if (inside < 1)
    drawCloud(
      effects.setColour(0, thickness).moveTo(smoke.x, smoke.y, smoke.z + effects.smokeHeight),
      radiusOf(smoke),
      shadesOf(smoke),
      time % 1e6,
    );
  if (inside > 0) fog(effects.setColour(0, inside * thickness), shadesOf(smoke), time % 1e6);
}

/**
 * The view from inside. Its swirls turn with the camera, so that the player keeps a sense of turning.
 * @param {EffectRenderer} effects @param {Int32Array} shades @param {number} time
 */
function fog({ frameBuffer: { pixels, width, height, scissor }, camera, opacity, atmosphere }, shades, time) {
  const span = Math.ceil(height / FOG_ROWS) | 0;
  const first = skipGroups(0, scissor.left, span);
  const noiseScale = (128 * 256) / Math.PI / camera.focal;
  const turn = (camera.yaw * 128 * 256) / Math.PI + time * 0.4;
  const dark = (atmosphere.darkness * 200) | 0;
  for (let row = 0; row < height; row++) {
    const v = ((row - camera.horizon) * noiseScale + time * 0.8) | 0;
    const base = 110 - (((row * 50) / height) | 0);
    let tone = (base << 8) + noiseAt((turn + (first - width / 2) * noiseScale) | 0, v) * 24;
    for (let x = first; x < scissor.right; x += span) {
      const next = (base << 8) + noiseAt((turn + (x + span - width / 2) * noiseScale) | 0, v) * 24;
      const change = ((next - tone) / span) | 0;
      const end = row * width + Math.min(width, x + span);
      for (let at = row * width + x; at < end; at++, tone += change) {
        const colour = dark === 0 ? shades[tone >> 8] : mix(shades[tone >> 8], atmosphere.colour, dark);
        pixels[at] = (opacity === 256 ? colour : mix(pixels[at], colour, opacity)) | OPAQUE;
      }
      tone = next;
    }
  }
}
