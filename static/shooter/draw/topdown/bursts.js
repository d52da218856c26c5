// One-shot effects for abilities going off, from above. Each is drawn about its centre.
import { FULL_TURN } from '../../net/units.js';
import { clamp01 } from '../objects/easing.js';
import { hash01 } from '../../numbers.js';
import { easeOut } from './graphics.js';
/** @import { Effect } from '../../net/messages.js' */
/** @import { SceneEntity } from '../../scene.js' */
/** @import { DrawContext } from './draw-context.js' */
/** @typedef {(drawing: DrawContext, entity: SceneEntity, colour: string, progress: number) => void} PaintFunction */

/** Effects that are not listed here are drawn as a wave. @type {Partial<Record<Effect['kind'], PaintFunction>>} */
const PAINTERS = { flash, shock, blink, heal, revive: heal, recon: pulse, beams: beam };

/** @param {DrawContext} drawing @param {SceneEntity} entity @param {string} colour */
export function drawBurst(drawing, entity, colour) {
  const progress = clamp01(entity.age / entity.life);
  drawing.gfx.fade(1 - progress ** 2);
  (entity.effect ? (PAINTERS[entity.effect] ?? wave) : debris)(drawing, entity, colour, progress);
}

/**
 * Lights the floor that is in an entity's line of sight.
 * @param {DrawContext} drawing @param {SceneEntity} entity @param {string} colour @param {number} opacity
 */
function lightFloor(drawing, entity, colour, opacity) {
  const { context } = drawing.gfx.push(0, 0).fade(opacity);
  context.fillStyle = colour;
  context.fill(drawing.visibleAreaOf(entity));
  drawing.gfx.pop();
}

/** @type {PaintFunction} */
function flash(drawing, entity, colour, progress) {
  const size = 30 + easeOut(progress * 2) * 50;
  lightFloor(drawing, entity, drawing.options.darkFlash ? colour : '#ffffff', 0.6 * (1 - progress));
  drawing.gfx
    .glow(0, 0, size * 1.4, colour)
    .star(8, size, size * 0.16, entity.id)
    .fill('#ffffff');
}

/** @type {PaintFunction} */
function pulse(drawing, entity, colour, progress) {
  lightFloor(drawing, entity, colour, 0.2);
  wave(drawing, entity, colour, progress);
}

/** @type {PaintFunction} */
function wave({ gfx }, entity, colour, progress) {
  const radius = Math.max(36, entity.size) * easeOut(progress);
  gfx.glow(0, 0, 44, colour, 1 - progress);
  gfx
    .circle(0, 0, radius)
    .stroke(colour, 12, 0.35)
    .stroke('#ffffff', 2)
    .circle(0, 0, radius * 0.72)
    .stroke(colour, 2.5);
}

/** The pieces of a destroyed device. @type {PaintFunction} */
function debris({ gfx }, entity, colour, progress) {
  for (let piece = 0; piece < 9; piece++) {
    const flown = easeOut(progress) * (12 + hash01(piece, entity.id) * 24);
    gfx
      .push(0, 0, (piece * FULL_TURN) / 9)
      .shape([flown, -2, flown + 6, 0, flown + 1, 3])
      .fillOutlined(colour, 0.5)
      .pop();
  }
}

/** @type {PaintFunction} */
function shock({ gfx }, entity, colour, progress) {
  gfx
    .glow(0, 0, entity.size * 1.3, colour)
    .circle(0, 0, entity.size)
    .stroke(colour, 2);
  gfx.context.beginPath();
  for (let bolt = 0; bolt < 9; bolt++) {
    gfx.context.moveTo(0, 0);
    for (let kink = 1; kink <= 4; kink++) {
      const angle = (bolt * FULL_TURN) / 9 + (hash01(bolt * 5 + kink, Math.floor(progress * 6)) - 0.5) * 0.7;
      gfx.context.lineTo((Math.cos(angle) * entity.size * kink) / 4, (Math.sin(angle) * entity.size * kink) / 4);
    }
  }
  gfx.stroke(colour, 4.5).stroke('#ffffff', 1.6);
}

/** @type {PaintFunction} */
function beam({ gfx }, entity, colour, progress) {
  gfx.context.rotate(entity.yaw);
  gfx
    .line(0, 0, entity.size, 0)
    .stroke(colour, 44, 0.5)
    .stroke('#ffffff', 24 * (1 - progress) + 1);
}

/** @type {PaintFunction} */
function blink({ gfx }, _thing, colour, progress) {
  const radius = 34 * (1 - easeOut(progress)) + 6;
  gfx
    .glow(0, 0, 40, colour)
    .star(5, radius, radius * 0.4, progress * 4)
    .fill('#2a2158', 0.8)
    .stroke(colour, 2);
}

/** @type {PaintFunction} */
function heal({ gfx, viewport }, entity, colour, progress) {
  const radius = (entity.effect === 'revive' ? 48 : 30) * (0.4 + 0.6 * easeOut(progress));
  gfx
    .glow(0, 0, radius * 1.5, colour, 0.8)
    .circle(0, 0, radius)
    .stroke(colour, 2);
  for (let spark = 0; spark < 6; spark++) {
    const angle = (spark * FULL_TURN) / 6 + progress;
    gfx.push(Math.cos(angle) * radius, Math.sin(angle) * radius, -viewport.turn);
    gfx.box(-4.5, -1.5, 9, 3).fill('#ffffff').box(-1.5, -4.5, 3, 9).fill('#ffffff').pop();
  }
}
