// The spike going off: a ball of dark fire that swells to the radius that it kills in.
import { packed, palette } from '../colour.js';
import { ramp } from '../../numbers.js';
import { drum } from './curtains.js';
import { dome } from './dome.js';
import { RISING } from './profiles.js';
/** @import { DrawOptions, WorldScene } from '../../scene.js' */
/** @import { Brush } from './brush.js' */

const FIREBALL = palette(['#1c1228', '#4a1f3c', '#d8562c', '#ffc857', '#fff8e0']);
const GLARE = packed('#ffe2b0');
const SOOT = packed('#1c1228');
const SWELL_MILLISECONDS = 1500;
const FADE_MILLISECONDS = 1300;

/** @param {Brush} brush @param {WorldScene} scene @param {DrawOptions} options @param {number} age milliseconds */
export function drawBlast(brush, { view: { spike }, rules }, options, age) {
  const left = ramp(SWELL_MILLISECONDS + FADE_MILLISECONDS, SWELL_MILLISECONDS, age);
  if (left === 0) return;
  const radius = (rules.blast_radius / rules.unit) * (0.02 + 0.98 * Math.min(1, age / SWELL_MILLISECONDS) ** 2);
  const glare = options.darkFlash ? SOOT : GLARE;
  const { distance, right } = brush.ink(GLARE, left).at(spike.x / rules.unit, spike.y / rules.unit, 0);
  const engulfed = ramp(radius * 1.5, radius * 1.15, Math.sqrt(distance * distance + right * right));
  drum(brush, radius * 1.5, RISING, 40);
  if (engulfed < 1) dome(brush, radius, FIREBALL, age * 12);
  brush.ink(glare, Math.max(engulfed * left, 0.5 - age / 600)).wash();
}
