// One-shot effects for abilities going off. Each takes `progress`, which runs from 0 to 1 over the burst's life.
import { packed } from '../colour.js';
import { hash01 } from '../../numbers.js';
import { DEVICE_RADIUS } from '../objects/models/gear.js';
import { drawBeam } from './beam.js';
import { drawLightCylinder } from './light-walls.js';
import { drawFloorDecal } from './floor-decals.js';
import { DISC, GLOW, RING, RISING } from './falloff.js';
import { SOOT, WHITE, colourOf } from './colours.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

/** @typedef {(effects: EffectRenderer, burst: SceneEntity, progress: number) => void} Burst */

const SPARK = packed('#ffd98a');

/** Cubic: fast at first, then slowing. @param {number} progress */
const easeOut = (progress) => 1 - (1 - progress) ** 3;

/** @type {Burst} */
function flash(effects, burst, progress) {
  const { x, y, z } = burst;
  const size = 14 + 34 * easeOut(progress);
  const left = (1 - progress) ** 2;
  effects.setColour(colourOf(burst), left).moveTo(x, y, z).drawOval(GLOW, size);
  effects.setColour(WHITE, left * 1.5).drawOval(GLOW, size * 0.6);
  effects.drawOval(GLOW, size * 2.2, size * 0.07);
  effects.drawOval(GLOW, size * 0.07, size * 1.2);
}

/** @type {Burst} */
function shock(effects, burst, progress) {
  const { x, y, z, size } = burst;
  const colour = colourOf(burst);
  drawFloorDecal(
    effects.setColour(colour, 1 - progress).moveTo(x, y, effects.groundUnder(x, y, z)),
    size * easeOut(Math.min(1, progress * 3 + 0.1)),
    RING,
  );
  effects
    .setColour(colour, (1 - progress) ** 2)
    .moveTo(x, y, z + 12)
    .drawOval(GLOW, size * 0.7);
  const flicker = Math.floor(burst.age / 50) * 8;
  for (let bolt = 0; bolt < 7; bolt++) {
    effects.setColour(bolt % 2 ? WHITE : colour, 1.6 * (1 - progress)).moveTo(x, y, z + 6);
    for (let joint = 1; joint <= 5; joint++) {
      const angle = bolt * 0.9 + hash01(flicker + bolt, joint) * 0.5;
      const up = z + Math.sin((joint / 5) * Math.PI) * (12 + 26 * hash01(flicker + bolt, joint + 5));
      effects.lineTo(x + (Math.cos(angle) * size * joint) / 5, y + (Math.sin(angle) * size * joint) / 5, up, 0.9);
    }
  }
}

/** A ring that races out to the ability's radius. @type {Burst} */
function wave(effects, burst, progress) {
  const colour = colourOf(burst);
  effects.setColour(colour, 1 - progress * progress).moveTo(burst.x, burst.y, burst.z + DEVICE_RADIUS);
  drawLightCylinder(
    effects,
    burst.size * (progress + easeOut(progress)) * 0.5,
    RISING,
    burst.effect === 'recon' ? 30 : 70,
  );
  effects.setColour(colour, (1 - progress) ** 3).drawOval(GLOW, 22);
}

/** Sparks that rise round a body. @type {Burst} */
function sparkles(effects, burst, progress) {
  const { x, y, z } = burst;
  const colour = colourOf(burst);
  drawFloorDecal(
    effects.setColour(colour, 1 - progress).moveTo(x, y, effects.groundUnder(x, y, z)),
    12 + 14 * easeOut(progress),
    RING,
  );
  effects
    .setColour(colour, 0.7 * (1 - progress))
    .moveTo(x, y, z + 20)
    .drawOval(GLOW, 13, 28);
  for (let spark = 0; spark < 14; spark++) {
    const angle = spark * 2.4 + progress * 3;
    const up = z + 20 * hash01(spark, 1) + 30 * easeOut(progress);
    effects
      .setColour(spark % 3 ? colour : WHITE, 1 - progress)
      .moveTo(x + Math.cos(angle) * 14, y + Math.sin(angle) * 14, up);
    effects.drawOval(DISC, 0.6, 2.2);
  }
}

/** A shadow where a body was, which narrows to nothing. @type {Burst} */
function blink(effects, burst, progress) {
  effects
    .setColour(SOOT, 1.2 * (1 - progress))
    .moveTo(burst.x, burst.y, burst.z + 19)
    .drawOval(GLOW, 13 * (1 - progress), 24);
  sparkles(effects, burst, progress);
}

/** @type {Burst} */
function beam(effects, burst, progress) {
  drawBeam(effects.setColour(colourOf(burst), 0.8 * (1 - progress), true), burst, 9 * (1 - progress * progress));
  drawBeam(effects.setColour(WHITE, 1 - progress, true), burst, 3.5 * (1 - progress));
}

/** The pieces of a destroyed device. @type {Burst} */
function debris(effects, { x, y, z, id }, progress) {
  effects
    .setColour(SOOT, 0.7 * (1 - progress))
    .moveTo(x, y, z + DEVICE_RADIUS + 8 * progress)
    .drawOval(GLOW, 8 + 12 * easeOut(progress));
  effects.setColour(SPARK, 1 - progress * 4).drawOval(GLOW, 16);
  for (let piece = 0; piece < 12; piece++) {
    const out = (10 + 22 * hash01(piece, id)) * easeOut(progress);
    const up = z + DEVICE_RADIUS + 60 * hash01(piece, id + 1) * progress - 40 * progress * progress;
    effects
      .setColour(piece % 2 ? SPARK : SOOT, 2 * (1 - progress))
      .moveTo(x + Math.cos(piece) * out, y + Math.sin(piece) * out, Math.max(z, up));
    effects.drawOval(DISC, 0.9);
  }
}

/** @type {Partial<Record<NonNullable<SceneEntity['effect']>, Burst>>} */
const BURSTS = { flash, shock, blink, recon: wave, nearsight: wave, lockdown: wave, beams: beam };

/** @param {EffectRenderer} effects @param {SceneEntity} burst */
export function drawBurst(effects, burst) {
  const draw = burst.effect === null ? debris : (BURSTS[burst.effect] ?? sparkles);
  draw(effects, burst, Math.min(1, burst.age / burst.life));
}
