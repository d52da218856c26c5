// The moment that an ability goes off. Each takes `part`, which runs from 0 to 1 over the burst's life.
import { packed } from '../colour.js';
import { scatter } from '../../numbers.js';
import { drum } from './curtains.js';
import { pool } from './pools.js';
import { DISC, GLOW, RING, RISING } from './profiles.js';
import { SOOT, WHITE, colourOf } from './tints.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { Brush } from './brush.js' */

/** @typedef {(brush: Brush, burst: SceneEntity, part: number) => void} Burst */

const SPARK = packed('#ffd98a');
export const BEAM_HEIGHT = 22;

/** Fast at first. @param {number} part */
const outwards = (part) => 1 - (1 - part) ** 3;

/** @type {Burst} */
function flash(brush, burst, part) {
  const { x, y } = burst;
  const size = 14 + 34 * outwards(part);
  const left = (1 - part) ** 2;
  brush.ink(colourOf(burst), left).at(x, y, 30).blob(GLOW, size);
  brush.ink(WHITE, left * 1.5).blob(GLOW, size * 0.6);
  brush.blob(GLOW, size * 2.2, size * 0.07);
  brush.blob(GLOW, size * 0.07, size * 1.2);
}

/** @type {Burst} */
function shock(brush, burst, part) {
  const { x, y, size } = burst;
  const colour = colourOf(burst);
  pool(brush.ink(colour, 1 - part).at(x, y, 0), size * outwards(Math.min(1, part * 3 + 0.1)), RING);
  brush
    .ink(colour, (1 - part) ** 2)
    .at(x, y, 12)
    .blob(GLOW, size * 0.7);
  const flicker = Math.floor(burst.age / 50) * 8;
  for (let bolt = 0; bolt < 7; bolt++) {
    brush.ink(bolt % 2 ? WHITE : colour, 1.6 * (1 - part)).at(x, y, 6);
    for (let joint = 1; joint <= 5; joint++) {
      const angle = bolt * 0.9 + scatter(flicker + bolt, joint) * 0.5;
      const z = Math.sin((joint / 5) * Math.PI) * (12 + 26 * scatter(flicker + bolt, joint + 5));
      brush.lineTo(x + (Math.cos(angle) * size * joint) / 5, y + (Math.sin(angle) * size * joint) / 5, z, 0.9);
    }
  }
}

/** A ring that races out to the ability's radius. @type {Burst} */
function wave(brush, burst, part) {
  const colour = colourOf(burst);
  brush.ink(colour, 1 - part * part).at(burst.x, burst.y, 24);
  drum(brush, burst.size * (part + outwards(part)) * 0.5, RISING, burst.effect === 'recon' ? 30 : 70);
  brush.ink(colour, (1 - part) ** 3).blob(GLOW, 22);
}

/** Motes that rise round a body. @type {Burst} */
function blessing(brush, burst, part) {
  const { x, y } = burst;
  const colour = colourOf(burst);
  pool(brush.ink(colour, 1 - part).at(x, y, 0), 12 + 14 * outwards(part), RING);
  brush
    .ink(colour, 0.7 * (1 - part))
    .at(x, y, 20)
    .blob(GLOW, 13, 28);
  for (let mote = 0; mote < 14; mote++) {
    const angle = mote * 2.4 + part * 3;
    const z = 20 * scatter(mote, 1) + 30 * outwards(part);
    brush.ink(mote % 3 ? colour : WHITE, 1 - part).at(x + Math.cos(angle) * 14, y + Math.sin(angle) * 14, z);
    brush.blob(DISC, 0.6, 2.2);
  }
}

/** A shadow where a body was, which narrows to nothing. @type {Burst} */
function blink(brush, burst, part) {
  brush
    .ink(SOOT, 1.2 * (1 - part))
    .at(burst.x, burst.y, 19)
    .blob(GLOW, 13 * (1 - part), 24);
  blessing(brush, burst, part);
}

/** @type {Burst} */
function strike(brush, burst, part) {
  const endX = burst.x + Math.cos(burst.yaw) * burst.size;
  const endY = burst.y + Math.sin(burst.yaw) * burst.size;
  brush.ink(colourOf(burst), 0.8 * (1 - part), true).at(burst.x, burst.y, BEAM_HEIGHT);
  brush.lineTo(endX, endY, BEAM_HEIGHT, 9 * (1 - part * part));
  brush.ink(WHITE, 1 - part, true).lineTo(burst.x, burst.y, BEAM_HEIGHT, 3.5 * (1 - part));
}

/** Something was shot down. @type {Burst} */
function debris(brush, { x, y, id }, part) {
  brush
    .ink(SOOT, 0.7 * (1 - part))
    .at(x, y, 26 + 8 * part)
    .blob(GLOW, 8 + 12 * outwards(part));
  brush.ink(SPARK, 1 - part * 4).blob(GLOW, 16);
  for (let piece = 0; piece < 12; piece++) {
    const out = (10 + 22 * scatter(piece, id)) * outwards(part);
    const z = 26 + 40 * scatter(piece, id + 1) * part - 50 * part * part;
    brush.ink(piece % 2 ? SPARK : SOOT, 2 * (1 - part)).at(x + Math.cos(piece) * out, y + Math.sin(piece) * out, z);
    brush.blob(DISC, 0.9);
  }
}

/** @type {Partial<Record<NonNullable<SceneEntity['effect']>, Burst>>} */
const BURSTS = { flash, shock, blink, recon: wave, nearsight: wave, lockdown: wave, beams: strike };

/** @param {Brush} brush @param {SceneEntity} burst */
export function drawBurst(brush, burst) {
  const draw = burst.effect === null ? debris : (BURSTS[burst.effect] ?? blessing);
  draw(brush, burst, Math.min(1, burst.age / burst.life));
}
