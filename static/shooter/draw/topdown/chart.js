// The minimap and the big map: a plain plan, and marks whose size is in pixels whatever its scale.
import { TURN } from '../../net/units.js';
import { TILE } from '../world/plan.js';
import { drawCross } from './bodies.js';
import { AGENT_COLOURS, FRIEND, GOLD, INK, PAPER, abilityColour } from './colours.js';
import { Pen } from './pen.js';
import { drawSpikeMark, spikePlace } from './spike.js';
import { isLine } from './things.js';
/** @import { Plan } from './plan.js' */
/** @import { Sight } from './sight.js' */
/** @import { Callout } from '../../net/records.js' */
/** @import { DrawOptions, Scene, SceneEntity } from '../../scene.js' */

export const CALLOUT_MILLISECONDS = 4000;
const FLOORS = { lane: '#56677a', site: '#8c8160', 'attack-pen': '#465669', 'defence-pen': '#465669' };
/** @type {SceneEntity['kind'][]} */
const AREAS = ['smoke', 'fire', 'frost'];

/**
 * The part that never moves.
 * @param {Plan} plan @param {number} scale Canvas pixels a unit. @param {number} pixel Units a CSS pixel.
 * @param {boolean} labels
 */
export function paintPlan(plan, scale, pixel, labels) {
  const pen = Pen.offscreen(Math.ceil(plan.width * scale), Math.ceil(plan.height * scale));
  pen.enter(0, 0, 0, scale);
  /**
   * One path for them all leaves no seams.
   * @param {(tile: Plan['tiles'][number]) => boolean} wanted @param {string} colour
   */
  const fillTiles = (wanted, colour) => {
    pen.context.beginPath();
    for (const { x, y } of plan.tiles.filter(wanted)) pen.context.rect(x, y, TILE, TILE);
    pen.fill(colour);
  };
  fillTiles((tile) => tile.letter !== '#', '#27323f');
  for (const [role, colour] of Object.entries(FLOORS)) fillTiles((tile) => tile.place?.role === role, colour);
  pen.context.lineCap = 'square';
  pen.lines(plan.walls).stroke('#c5d0da', pixel * (labels ? 1.4 : 0.8));
  pen.leave();
  const ratio = scale * pixel;
  for (const { x, y, name, role } of plan.places) {
    pen.enter(x * scale, y * scale, 0, ratio);
    if (role === 'site') pen.text(name[0], 0, 0, Math.max(14, 110 / pixel), GOLD, 1.2);
    else if (labels) pen.text(name.toUpperCase(), 0, 0, Math.min(13, Math.max(7, 27 / pixel)), PAPER, 1.5);
    pen.leave();
  }
  return pen.canvas;
}

/** @param {Pen} pen @param {Sight} sight @param {Scene} scene @param {DrawOptions} options */
export function drawViewCone(pen, sight, { eye }, options) {
  const half = Math.atan(Math.tan((options.fieldOfView * Math.PI) / 360) / eye.zoom);
  pen.enter(0, 0).context.beginPath();
  sight.trace(pen.context);
  pen.fill(PAPER, 0.1).context.clip();
  pen.enter(eye.x, eye.y, eye.yaw).wedge(sight.plan.diagonal, half).fill(PAPER, 0.34).leave();
  pen.leave();
}

/**
 * @param {Pen} pen @param {Scene} scene @param {DrawOptions} options
 * @param {number} mark Units in a pixel of a mark.
 */
export function drawChartThings(pen, scene, options, mark) {
  for (const thing of scene.things) {
    const { kind, size } = thing;
    const colour = abilityColour(thing.ability);
    const team = thing.friendly ? FRIEND : options.enemyColour;
    pen.enter(thing.x, thing.y, kind === 'barrier' ? 0 : thing.yaw);
    if (kind === 'barrier') {
      pen.box(-TILE / 2, -TILE / 2, TILE, TILE).fill(colour, thing.preview ? 0.5 : 1);
    } else if (isLine(thing)) {
      pen.line(0, 0, size, 0).stroke(thing.preview ? PAPER : team, mark * (kind === 'burst' ? 4 : 1.5));
    } else if (thing.preview) {
      pen
        .circle(0, 0, Math.max(size, 3 * mark))
        .fill(colour, 0.2)
        .dashed(PAPER, mark, 3 * mark);
    } else if (AREAS.includes(kind)) {
      pen
        .circle(0, 0, size)
        .fill(kind === 'smoke' ? '#c3c2d6' : colour, 0.75)
        .stroke(team, mark * 0.8);
    } else if (kind === 'burst') {
      const progress = Math.min(1, thing.age / thing.life);
      pen.circle(0, 0, Math.max(size, 6 * mark) * progress).stroke(colour, mark * 1.5, 1 - progress);
    } else if (kind === 'orb') {
      pen.star(4, 4.5 * mark, 2 * mark).solid('#cdbcff', mark * 0.6);
    } else if (kind === 'gun') {
      pen.box(-2.5 * mark, -0.7 * mark, 5 * mark, 1.4 * mark).fill(PAPER, 0.8);
    } else {
      if (kind === 'lockdown' || kind === 'dart') pen.circle(0, 0, size).stroke(team, mark, 0.6);
      pen
        .star(3, 4 * mark, 2 * mark)
        .solid(colour, mark * 0.6)
        .stroke(team, mark * 0.7);
    }
    pen.leave();
  }
}

/** @param {Pen} pen @param {Scene} scene @param {DrawOptions} options @param {number} mark @param {boolean} labels */
export function drawChartBodies(pen, scene, { enemyColour }, mark, labels) {
  const { eye, view } = scene;
  for (const body of scene.bodies) {
    if (body.action !== 'dead') continue;
    drawCross(pen.enter(body.x, body.y, 0, mark), 2.6, body.friendly ? FRIEND : enemyColour);
    pen.leave();
  }
  const spike = spikePlace(scene);
  if (spike) {
    drawSpikeMark(pen.enter(spike.x, spike.y, 0, mark * 0.5), scene);
    pen.leave();
  }
  for (const { x, y, opacity } of scene.outlines)
    pen.enter(x, y, 0, mark).star(2, 5, 5).stroke(enemyColour, 1.2, opacity).leave();
  for (const body of scene.bodies) {
    if (body.action === 'dead') continue;
    const team = body.friendly ? FRIEND : enemyColour;
    pen.enter(body.x, body.y, 0, mark).fade(body.opacity);
    pen.enter(0, 0, body.yaw).shape([7.5, 0, 2, 3, 2, -3]).solid(team, 0.6).leave();
    (body.friendly ? pen.circle(0, 0, 3.8) : pen.star(2, 5.2, 5.2)).solid(team, 0.8);
    if (labels)
      pen.circle(0, 0, 2.6).fill(INK).text(body.agent[0].toUpperCase(), 0, 0.3, 4.4, AGENT_COLOURS[body.agent]);
    else if (!body.friendly) pen.circle(0, 0, 1.4).fill(INK);
    if (view.spike.carrier === body.seat) pen.circle(0, 0, 5.6).stroke(GOLD, 1.5);
    pen.leave();
  }
  pen.enter(eye.x, eye.y, eye.yaw, mark);
  if (view.me.action === 'dead') drawCross(pen, 3, PAPER);
  else pen.shape([7, 0, -4.5, 4.8, -2, 0, -4.5, -4.8]).solid(view.spike.carrier === view.me.seat ? GOLD : '#ffffff');
  pen.leave();
}

/** @param {Pen} pen @param {Scene} scene @param {DrawOptions} options @param {number} mark */
export function drawChartPings(pen, { view, rules }, options, mark) {
  for (const { x, y, age } of view.pings) {
    const ripple = options.reducedMotion ? 0.4 : (age / rules.ticks_per_second) % 1;
    pen.enter(x / rules.unit, y / rules.unit, 0, mark);
    pen.circle(0, 0, 5 + ripple * 11).stroke(GOLD, 1.4, 1 - ripple);
    pen.star(2, 6, 6).solid(GOLD, 0.8);
    pen.star(2, 2.8, 2.8).fill(INK).leave();
  }
}

/**
 * @param {Pen} pen @param {Plan} plan @param {Callout} callout @param {number} age
 * @param {DrawOptions} options @param {number} mark
 */
export function drawCallout(pen, plan, { call, place, count }, age, options, mark) {
  const { x, y } = plan.places[place];
  const colour = call === 'enemy' ? options.enemyColour : call === 'spike' ? GOLD : FRIEND;
  const ripple = options.reducedMotion ? 0.4 : (age / 900) % 1;
  pen.enter(x, y, 0, mark).fade((CALLOUT_MILLISECONDS - age) / 600);
  pen.circle(0, 0, 4 + ripple * 11).stroke(colour, 1.4, 1 - ripple);
  pen.circle(0, -9, 5, TURN * 0.4, TURN * 1.1).context.lineTo(0, 0);
  pen.context.closePath();
  pen
    .solid(colour, 0.7)
    .text(count > 1 ? String(count) : '!', 0, -8.5, 8, INK)
    .leave();
}
