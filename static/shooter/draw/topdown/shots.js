// Aiming and shooting from above: the aim line, tracers and impacts.
import { clamp01 } from '../objects/easing.js';
import { hash01 } from '../../numbers.js';
import { FULL_TURN, toRadians, weaponSpec } from '../../net/units.js';
import { muzzleDistance } from './bodies.js';
import { INK, PAPER } from './colours.js';
import { easeOut } from './graphics.js';
import { sightRange } from './visibility.js';
/** @import { Scene, SceneTracer } from '../../scene.js' */
/** @import { DrawContext } from './draw-context.js' */

const TRACER_MILLISECONDS = 130;
const SPARK_MILLISECONDS = 320;
const MAX_SHOTS = 48;
const SPREAD_RAYS = 8;

export class Shots {
  /** @type {{ tracer: SceneTracer, time: number }[]} */
  #shots = [];

  /** @param {DrawContext} drawing */
  draw(drawing) {
    const { gfx, scene } = drawing;
    const shots = this.#shots;
    for (const tracer of scene.tracers) shots.push({ tracer, time: scene.now });
    while (shots.length > MAX_SHOTS || (shots.length && scene.now - shots[0].time > SPARK_MILLISECONDS)) shots.shift();
    for (const { tracer, time } of shots) {
      const length = Math.hypot(tracer.x - tracer.fromX, tracer.y - tracer.fromY);
      const flown = (scene.now - time) / TRACER_MILLISECONDS;
      gfx.push(tracer.x, tracer.y, Math.atan2(tracer.fromY - tracer.y, tracer.fromX - tracer.x));
      if (flown < 1 && length > 30) {
        gfx.shape([0, -1.5, (length - 26) * (1 - flown ** 2), 0, 0, 1.5]);
        gfx.stroke('#ff9d2e', 1.6, 0.8 * (1 - flown)).fill('#fffbe6', 1.4 - flown);
      }
      drawImpact(drawing, tracer, (scene.now - time) / SPARK_MILLISECONDS, length > 0);
      gfx.pop();
    }
  }
}

/**
 * Sparks fly back along the shot, which is east here, or in every direction if its source is unknown.
 * @param {DrawContext} drawing @param {SceneTracer} tracer @param {number} progress @param {boolean} aimed
 */
function drawImpact({ gfx }, { x, y, flesh }, progress, aimed) {
  const flight = easeOut(progress);
  gfx.fade(1 - progress).glow(0, 0, 14, flesh ? '#ff5a3c' : '#ffd27a');
  gfx.context.beginPath();
  for (let spark = 0; spark < 6; spark++) {
    const angle = (hash01(x + spark, y) - 0.5) * (aimed ? 2.4 : FULL_TURN) + (flesh ? Math.PI : 0);
    const far = 4 + flight * (8 + hash01(y, x + spark) * 16);
    gfx.context.moveTo(Math.cos(angle) * far * 0.65, Math.sin(angle) * far * 0.65);
    gfx.context.lineTo(Math.cos(angle) * far, Math.sin(angle) * far);
  }
  gfx.stroke(flesh ? '#d8283c' : '#fff1c0', flesh ? 2.4 : 1.5);
}

/**
 * The distance to the nearest living enemy on the aim line, or `range` if there is none.
 * @param {Scene} scene @param {number} range
 */
function distanceToTarget({ eye, bodies, rules }, range) {
  const cos = Math.cos(eye.yaw);
  const sin = Math.sin(eye.yaw);
  for (const body of bodies) {
    if (body.friendly || body.hidden || body.action === 'dead') continue;
    const along = (body.x - eye.x) * cos + (body.y - eye.y) * sin;
    const aside = Math.abs((body.x - eye.x) * sin - (body.y - eye.y) * cos);
    if (along > 0 && aside < rules.physics.radius / rules.unit) range = Math.min(range, along);
  }
  return range;
}

/** Draws the aim line, inside a fan that shows the weapon's spread. @param {DrawContext} drawing */
export function drawAim(drawing) {
  const { gfx, scene, visibility, viewport } = drawing;
  const { eye, view, rules } = scene;
  const weapon = weaponSpec(rules, view.me.weapon);
  const range = Math.min(sightRange(scene), weapon.range / rules.unit);
  const clear = visibility.distanceAlong(Math.cos(eye.yaw), Math.sin(eye.yaw), range);
  // The server aims up or down at an enemy in sight, so the line reaches one who is beyond cover or a ledge.
  const target = distanceToTarget(scene, range);
  const isOnTarget = target < range;
  const end = isOnTarget ? target : clear;
  const colour = isOnTarget ? drawing.teamColour(false) : PAPER;
  const start = Math.min(end, muzzleDistance(view.me.weapon) * drawing.sizeBoost);
  const spread = toRadians(view.me.spread);
  const pixel = 1 / viewport.scale;

  gfx.push(eye.x, eye.y, eye.yaw).fade(view.me.action === 'idle' ? 1 : 0.35);
  gfx.context.beginPath();
  gfx.context.moveTo(0, 0);
  for (let ray = 0; ray <= SPREAD_RAYS; ray++) {
    const angle = spread * ((ray * 2) / SPREAD_RAYS - 1);
    const far = isOnTarget
      ? end
      : visibility.distanceAlong(Math.cos(eye.yaw + angle), Math.sin(eye.yaw + angle), range);
    gfx.context.lineTo(Math.cos(angle) * far, Math.sin(angle) * far);
  }
  gfx.fill(isOnTarget ? colour : '#16405a', 0.3 - 0.14 * clamp01(spread * 12));
  gfx
    .line(start, 0, end, 0)
    .stroke(INK, 3 * pixel, 0.4)
    .stroke(colour, 1.2 * pixel);
  gfx
    .circle(end, 0, 3 * pixel)
    .fillOutlined(colour, pixel)
    .pop();
}
