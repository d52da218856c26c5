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
const SWELL_MILLISECONDS = 1500;
const FADE_MILLISECONDS = 1300;

/** @param {EffectRenderer} effects @param {WorldScene} scene @param {DrawOptions} options @param {number} age milliseconds */
export function drawBlast(effects, { view: { spike }, rules }, options, age) {
  const opacity = smoothstep(SWELL_MILLISECONDS + FADE_MILLISECONDS, SWELL_MILLISECONDS, age);
  if (opacity === 0) return;
  const radius = (rules.blast_radius / rules.unit) * (0.02 + 0.98 * Math.min(1, age / SWELL_MILLISECONDS) ** 2);
  const glare = options.darkFlash ? SOOT : GLARE;
  const { distance, right } = effects.setColour(GLARE, opacity).moveTo(spike.x / rules.unit, spike.y / rules.unit, 0);
  const engulfed = smoothstep(radius * 1.5, radius * 1.15, Math.sqrt(distance * distance + right * right));
  drawLightCylinder(effects, radius * 1.5, RISING, 40);
  if (engulfed < 1) drawCloud(effects, radius, FIREBALL, age * 12);
  effects.setColour(glare, Math.max(engulfed * opacity, 0.5 - age / 600)).fillScreen();
}
