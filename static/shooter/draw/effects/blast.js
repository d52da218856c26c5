// The spike's explosion: a fireball that grows to its lethal radius.
import { packed, palette } from '../colour.js';
import { smoothstep } from '../../numbers.js';
import { drawLightCylinder } from './light-walls.js';
import { drawCloud } from './cloud.js';
import { RISING } from './falloff.js';
/** @import { DrawOptions, WorldScene } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const FIREBALL = palette(['#1c1228', '#4a1f3c', '#d8562c', '#ffc857', '#fff8e0']);
const GLARE = packed('#ffe2b0');
const SOOT = packed('#1c1228');
const CENTRE_HEIGHT = 18;
const SWELL_MILLISECONDS = 1500;
const FADE_MILLISECONDS = 1300;

/** @param {EffectRenderer} effects @param {WorldScene} scene @param {DrawOptions} options @param {number} age milliseconds */
export function drawBlast(effects, { view: { spike }, rules }, options, age) {
  const opacity = smoothstep(SWELL_MILLISECONDS + FADE_MILLISECONDS, SWELL_MILLISECONDS, age);
  if (opacity === 0) return;
  const radius = (rules.blast_radius / rules.unit) * (0.02 + 0.98 * Math.min(1, age / SWELL_MILLISECONDS) ** 2);
  const glare = options.darkFlash ? SOOT : GLARE;
  const [x, y, z] = [spike.x / rules.unit, spike.y / rules.unit, spike.z / rules.unit];
  const { distance, right, camera } = effects.setColour(GLARE, opacity).moveTo(x, y, z);
  const engulfed = smoothstep(
    radius * 1.5,
    radius * 1.15,
    Math.hypot(distance, right, camera.height - z - CENTRE_HEIGHT),
  );
  drawLightCylinder(effects, radius * 1.5, RISING, 40);
  if (engulfed < 1) drawCloud(effects.moveTo(x, y, z + CENTRE_HEIGHT), radius, FIREBALL, age * 12);
  effects.setColour(glare, Math.max(engulfed * opacity, 0.5 - age / 600)).fillScreen();
}
