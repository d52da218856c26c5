// What the minimap and the full map show on their floor plan: symbols that stay readable at any scale.
import { FULL_TURN } from '../../net/units.js';
import { TILE } from '../world/tile-map.js';
import { drawCross } from './bodies.js';
import { AGENT_COLOURS, FRIEND, GOLD, INK, PAPER, abilityColour } from './colours.js';
import { drawLevelMark, relativeLevel } from './elevation.js';
import { layoutOf } from './map-layout.js';
import { drawSpikeIcon, spikePosition } from './spike.js';
import { isLine } from './entities.js';
/** @import { Graphics } from './graphics.js' */
/** @import { MapLayout } from './map-layout.js' */
/** @import { Visibility } from './visibility.js' */
/** @import { Callout } from '../../net/records.js' */
/** @import { DrawOptions, Scene, SceneEntity } from '../../scene.js' */

export const CALLOUT_MILLISECONDS = 4000;
/** @type {SceneEntity['kind'][]} */
const AREAS = ['smoke', 'fire', 'frost'];

/** @param {Graphics} gfx @param {Visibility} visibility @param {Scene} scene @param {DrawOptions} options */
export function drawViewCone(gfx, visibility, { eye }, options) {
  const half = Math.atan(Math.tan((options.fieldOfView * Math.PI) / 360) / eye.zoom);
  gfx.push(0, 0).context.beginPath();
  visibility.trace(gfx.context);
  gfx.fill(PAPER, 0.08).context.clip();
  gfx.push(eye.x, eye.y, eye.yaw).wedge(visibility.layout.diagonal, half).fill(PAPER, 0.3).pop();
  gfx.pop();
}

/**
 * @param {Graphics} gfx @param {Scene} scene @param {DrawOptions} options
 * @param {number} symbolScale Units in a pixel of a mark.
 */
export function drawMinimapEntities(gfx, scene, options, symbolScale) {
  for (const entity of scene.entities) {
    const { kind, size } = entity;
    const colour = abilityColour(entity.ability);
    const team = entity.friendly ? FRIEND : options.enemyColour;
    gfx.push(entity.x, entity.y, kind === 'barrier' ? 0 : entity.yaw);
    if (kind === 'barrier') {
      gfx.box(-TILE / 2, -TILE / 2, TILE, TILE).fill(colour, entity.preview ? 0.5 : 1);
    } else if (isLine(entity)) {
      gfx.line(0, 0, size, 0).stroke(entity.preview ? PAPER : team, symbolScale * (kind === 'burst' ? 4 : 1.5));
    } else if (entity.preview) {
      gfx
        .circle(0, 0, Math.max(size, 3 * symbolScale))
        .fill(colour, 0.2)
        .dashed(PAPER, symbolScale, 3 * symbolScale);
    } else if (AREAS.includes(kind)) {
      gfx
        .circle(0, 0, size)
        .fill(kind === 'smoke' ? '#c3c2d6' : colour, 0.75)
        .stroke(team, symbolScale * 0.8);
    } else if (kind === 'burst') {
      const progress = Math.min(1, entity.age / entity.life);
      gfx.circle(0, 0, Math.max(size, 6 * symbolScale) * progress).stroke(colour, symbolScale * 1.5, 1 - progress);
    } else if (kind === 'orb') {
      gfx.star(4, 4.5 * symbolScale, 2 * symbolScale).fillOutlined('#cdbcff', symbolScale * 0.6);
    } else if (kind === 'gun') {
      gfx.box(-2.5 * symbolScale, -0.7 * symbolScale, 5 * symbolScale, 1.4 * symbolScale).fill(PAPER, 0.8);
    } else {
      if (kind === 'lockdown' || kind === 'dart') gfx.circle(0, 0, size).stroke(team, symbolScale, 0.6);
      gfx
        .star(3, 4 * symbolScale, 2 * symbolScale)
        .fillOutlined(colour, symbolScale * 0.6)
        .stroke(team, symbolScale * 0.7);
    }
    gfx.pop();
  }
}

/** @param {Graphics} gfx @param {Scene} scene @param {DrawOptions} options @param {number} symbolScale @param {boolean} labels */
export function drawMinimapBodies(gfx, scene, { enemyColour }, symbolScale, labels) {
  const { eye, view } = scene;
  const layout = layoutOf(scene);
  for (const body of scene.bodies) {
    if (body.action !== 'dead') continue;
    drawCross(gfx.push(body.x, body.y, 0, symbolScale), 2.6, body.friendly ? FRIEND : enemyColour);
    gfx.pop();
  }
  const spike = spikePosition(scene);
  if (spike) {
    drawSpikeIcon(gfx.push(spike.x, spike.y, 0, symbolScale * 0.5), scene);
    gfx.pop();
  }
  for (const { x, y, opacity } of scene.outlines)
    gfx.push(x, y, 0, symbolScale).star(2, 5, 5).stroke(enemyColour, 1.2, opacity).pop();
  for (const body of scene.bodies) {
    if (body.action === 'dead') continue;
    const team = body.friendly ? FRIEND : enemyColour;
    gfx.push(body.x, body.y, 0, symbolScale).fade(body.opacity);
    drawLevelMark(gfx, relativeLevel(layout, eye, body), 6, 2.8);
    gfx.push(0, 0, body.yaw).shape([7.5, 0, 2, 3, 2, -3]).fillOutlined(team, 0.6).pop();
    // A crouched body is squat.
    gfx.push(0, 0).context.scale(1 + 0.15 * body.crouch, 1 - 0.35 * body.crouch);
    (body.friendly ? gfx.circle(0, 0, 3.8) : gfx.star(2, 5.2, 5.2)).fillOutlined(team, 0.8).pop();
    if (labels)
      gfx.circle(0, 0, 2.6).fill(INK).text(body.agent[0].toUpperCase(), 0, 0.3, 4.4, AGENT_COLOURS[body.agent]);
    else if (!body.friendly) gfx.circle(0, 0, 1.4).fill(INK);
    if (view.spike.carrier === body.seat) gfx.circle(0, 0, 5.6).stroke(GOLD, 1.5);
    gfx.pop();
  }
  gfx.push(eye.x, eye.y, eye.yaw, symbolScale);
  if (view.me.action === 'dead') drawCross(gfx, 3, PAPER);
  else
    gfx
      .shape([7, 0, -4.5, 4.8, -2, 0, -4.5, -4.8])
      .fillOutlined(view.spike.carrier === view.me.seat ? GOLD : '#ffffff');
  gfx.pop();
}

/** @param {Graphics} gfx @param {Scene} scene @param {DrawOptions} options @param {number} symbolScale */
export function drawMinimapPings(gfx, { view, rules }, options, symbolScale) {
  for (const { x, y, age } of view.pings) {
    const ripple = options.reducedMotion ? 0.4 : (age / rules.ticks_per_second) % 1;
    gfx.push(x / rules.unit, y / rules.unit, 0, symbolScale);
    gfx.circle(0, 0, 5 + ripple * 11).stroke(GOLD, 1.4, 1 - ripple);
    gfx.star(2, 6, 6).fillOutlined(GOLD, 0.8);
    gfx.star(2, 2.8, 2.8).fill(INK).pop();
  }
}

/**
 * @param {Graphics} gfx @param {MapLayout} layout @param {Callout} callout @param {number} age
 * @param {DrawOptions} options @param {number} symbolScale
 */
export function drawCallout(gfx, layout, { call, place, count }, age, options, symbolScale) {
  const { x, y } = layout.places[place];
  const colour = call === 'enemy' ? options.enemyColour : call === 'spike' ? GOLD : FRIEND;
  const ripple = options.reducedMotion ? 0.4 : (age / 900) % 1;
  gfx.push(x, y, 0, symbolScale).fade((CALLOUT_MILLISECONDS - age) / 600);
  gfx.circle(0, 0, 4 + ripple * 11).stroke(colour, 1.4, 1 - ripple);
  gfx.circle(0, -9, 5, FULL_TURN * 0.4, FULL_TURN * 1.1).context.lineTo(0, 0);
  gfx.context.closePath();
  gfx
    .fillOutlined(colour, 0.7)
    .text(count > 1 ? String(count) : '!', 0, -8.5, 8, INK)
    .pop();
}
