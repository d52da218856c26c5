// Aiming and shooting: the aim line, and the tracers and impacts that outlast their frame.
import { clamp01 } from '../figures/easing.js';
import { scatter } from '../../numbers.js';
import { TURN, toRadians, weaponSpec } from '../../net/units.js';
import { muzzleOf } from './bodies.js';
import { INK, PAPER } from './colours.js';
import { easeOut } from './pen.js';
import { sightRange } from './sight.js';
/** @import { Scene, SceneTracer } from '../../scene.js' */
/** @import { Stage } from './stage.js' */

const TRACER_MILLISECONDS = 130;
const SPARK_MILLISECONDS = 320;
const MAX_SHOTS = 48;
const SPREAD_RAYS = 8;

export class Shots {
  /** @type {{ tracer: SceneTracer, time: number }[]} */
  #shots = [];

  /** @param {Stage} stage */
  draw(stage) {
    const { pen, scene } = stage;
    const shots = this.#shots;
    for (const tracer of scene.tracers) shots.push({ tracer, time: scene.now });
    while (shots.length > MAX_SHOTS || (shots.length && scene.now - shots[0].time > SPARK_MILLISECONDS)) shots.shift();
    for (const { tracer, time } of shots) {
      const length = Math.hypot(tracer.x - tracer.fromX, tracer.y - tracer.fromY);
      const flown = (scene.now - time) / TRACER_MILLISECONDS;
      pen.enter(tracer.x, tracer.y, Math.atan2(tracer.fromY - tracer.y, tracer.fromX - tracer.x));
      if (flown < 1 && length > 30) {
        pen.shape([0, -1.5, (length - 26) * (1 - flown ** 2), 0, 0, 1.5]);
        pen.stroke('#ff9d2e', 1.6, 0.8 * (1 - flown)).fill('#fffbe6', 1.4 - flown);
      }
      drawImpact(stage, tracer, (scene.now - time) / SPARK_MILLISECONDS, length > 0);
      pen.leave();
    }
  }
}

/**
 * Sparks fly back along the shot, which is east here; every way if its source is unknown.
 * @param {Stage} stage @param {SceneTracer} tracer @param {number} progress @param {boolean} aimed
 */
function drawImpact({ pen }, { x, y, flesh }, progress, aimed) {
  const flight = easeOut(progress);
  pen.fade(1 - progress).glow(0, 0, 14, flesh ? '#ff5a3c' : '#ffd27a');
  pen.context.beginPath();
  for (let spark = 0; spark < 6; spark++) {
    const angle = (scatter(x + spark, y) - 0.5) * (aimed ? 2.4 : TURN) + (flesh ? Math.PI : 0);
    const far = 4 + flight * (8 + scatter(y, x + spark) * 16);
    pen.context.moveTo(Math.cos(angle) * far * 0.65, Math.sin(angle) * far * 0.65);
    pen.context.lineTo(Math.cos(angle) * far, Math.sin(angle) * far);
  }
  pen.stroke(flesh ? '#d8283c' : '#fff1c0', flesh ? 2.4 : 1.5);
}

/**
 * The nearest living enemy on the aim line within `range`, as a distance.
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

/** The line of the next shot, inside the fan that it may scatter over. @param {Stage} stage */
export function drawAim(stage) {
  const { pen, scene, sight, viewport } = stage;
  const { eye, view, rules } = scene;
  const weapon = weaponSpec(rules, view.me.weapon);
  const range = Math.min(sightRange(scene), weapon.range / rules.unit);
  const clear = sight.reach(Math.cos(eye.yaw), Math.sin(eye.yaw), range);
  const end = distanceToTarget(scene, clear);
  const colour = end < clear ? stage.teamColour(false) : PAPER;
  const start = Math.min(end, muzzleOf(view.me.weapon) * stage.emphasis);
  const spread = toRadians(view.me.spread);
  const pixel = 1 / viewport.scale;

  pen.enter(eye.x, eye.y, eye.yaw).fade(view.me.action === 'idle' ? 1 : 0.35);
  pen.context.beginPath();
  pen.context.moveTo(0, 0);
  for (let ray = 0; ray <= SPREAD_RAYS; ray++) {
    const angle = spread * ((ray * 2) / SPREAD_RAYS - 1);
    const far = sight.reach(Math.cos(eye.yaw + angle), Math.sin(eye.yaw + angle), end < clear ? end : range);
    pen.context.lineTo(Math.cos(angle) * far, Math.sin(angle) * far);
  }
  pen.fill(end < clear ? colour : '#16405a', 0.3 - 0.14 * clamp01(spread * 12));
  pen
    .line(start, 0, end, 0)
    .stroke(INK, 3 * pixel, 0.4)
    .stroke(colour, 1.2 * pixel);
  pen
    .circle(end, 0, 3 * pixel)
    .solid(colour, pixel)
    .leave();
}
