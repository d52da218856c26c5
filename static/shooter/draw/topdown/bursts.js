// The moment that an ability goes off, about its centre.
import { TURN } from '../../net/units.js';
import { clamp01 } from '../figures/easing.js';
import { scatter } from '../../numbers.js';
import { easeOut } from './pen.js';
/** @import { Effect } from '../../net/messages.js' */
/** @import { SceneEntity } from '../../scene.js' */
/** @import { Stage } from './stage.js' */
/** @typedef {(stage: Stage, thing: SceneEntity, colour: string, progress: number) => void} Painter */

/** What has no painter here spreads as a wave. @type {Partial<Record<Effect, Painter>>} */
const PAINTERS = { flash, shock, blink, heal, revive: heal, recon: pulse, beams: strike };

/** @param {Stage} stage @param {SceneEntity} thing @param {string} colour */
export function drawBurst(stage, thing, colour) {
  const progress = clamp01(thing.age / thing.life);
  stage.pen.fade(1 - progress ** 2);
  (thing.effect ? (PAINTERS[thing.effect] ?? wave) : debris)(stage, thing, colour, progress);
}

/**
 * Lights the floor that has a line to a thing.
 * @param {Stage} stage @param {SceneEntity} thing @param {string} colour @param {number} opacity
 */
function flood(stage, thing, colour, opacity) {
  const { context } = stage.pen.enter(0, 0).fade(opacity);
  context.fillStyle = colour;
  context.fill(stage.spreadOf(thing));
  stage.pen.leave();
}

/** @type {Painter} */
function flash(stage, thing, colour, progress) {
  const size = 30 + easeOut(progress * 2) * 50;
  flood(stage, thing, stage.options.darkFlash ? colour : '#ffffff', 0.6 * (1 - progress));
  stage.pen
    .glow(0, 0, size * 1.4, colour)
    .star(8, size, size * 0.16, thing.id)
    .fill('#ffffff');
}

/** @type {Painter} */
function pulse(stage, thing, colour, progress) {
  flood(stage, thing, colour, 0.2);
  wave(stage, thing, colour, progress);
}

/** @type {Painter} */
function wave({ pen }, thing, colour, progress) {
  const radius = Math.max(36, thing.size) * easeOut(progress);
  pen.glow(0, 0, 44, colour, 1 - progress);
  pen
    .circle(0, 0, radius)
    .stroke(colour, 12, 0.35)
    .stroke('#ffffff', 2)
    .circle(0, 0, radius * 0.72)
    .stroke(colour, 2.5);
}

/** Something has been shot to pieces. @type {Painter} */
function debris({ pen }, thing, colour, progress) {
  for (let piece = 0; piece < 9; piece++) {
    const flown = easeOut(progress) * (12 + scatter(piece, thing.id) * 24);
    pen
      .enter(0, 0, (piece * TURN) / 9)
      .shape([flown, -2, flown + 6, 0, flown + 1, 3])
      .solid(colour, 0.5)
      .leave();
  }
}

/** @type {Painter} */
function shock({ pen }, thing, colour, progress) {
  pen
    .glow(0, 0, thing.size * 1.3, colour)
    .circle(0, 0, thing.size)
    .stroke(colour, 2);
  pen.context.beginPath();
  for (let bolt = 0; bolt < 9; bolt++) {
    pen.context.moveTo(0, 0);
    for (let kink = 1; kink <= 4; kink++) {
      const angle = (bolt * TURN) / 9 + (scatter(bolt * 5 + kink, Math.floor(progress * 6)) - 0.5) * 0.7;
      pen.context.lineTo((Math.cos(angle) * thing.size * kink) / 4, (Math.sin(angle) * thing.size * kink) / 4);
    }
  }
  pen.stroke(colour, 4.5).stroke('#ffffff', 1.6);
}

/** @type {Painter} */
function strike({ pen }, thing, colour, progress) {
  pen.context.rotate(thing.yaw);
  pen
    .line(0, 0, thing.size, 0)
    .stroke(colour, 44, 0.5)
    .stroke('#ffffff', 24 * (1 - progress) + 1);
}

/** @type {Painter} */
function blink({ pen }, _thing, colour, progress) {
  const radius = 34 * (1 - easeOut(progress)) + 6;
  pen
    .glow(0, 0, 40, colour)
    .star(5, radius, radius * 0.4, progress * 4)
    .fill('#2a2158', 0.8)
    .stroke(colour, 2);
}

/** @type {Painter} */
function heal({ pen, viewport }, thing, colour, progress) {
  const radius = (thing.effect === 'revive' ? 48 : 30) * (0.4 + 0.6 * easeOut(progress));
  pen
    .glow(0, 0, radius * 1.5, colour, 0.8)
    .circle(0, 0, radius)
    .stroke(colour, 2);
  for (let spark = 0; spark < 6; spark++) {
    const angle = (spark * TURN) / 6 + progress;
    pen.enter(Math.cos(angle) * radius, Math.sin(angle) * radius, -viewport.turn);
    pen.box(-4.5, -1.5, 9, 3).fill('#ffffff').box(-1.5, -4.5, 3, 9).fill('#ffffff').leave();
  }
}
