// Entities from above: abilities, orbs and dropped guns. Each is drawn about its own centre.
import { FULL_TURN } from '../../net/units.js';
import { TILE } from '../world/tile-map.js';
import { clamp01 } from '../objects/easing.js';
import { hash01 } from '../../numbers.js';
import { drawGun } from './bodies.js';
import { drawBurst } from './bursts.js';
import { GOLD, INK, PAPER, SHADOW, abilityColour, blend } from './colours.js';
import { altitudeOf } from './elevation.js';
import { easeOut } from './graphics.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { DrawContext } from './draw-context.js' */
/** @typedef {(drawing: DrawContext, entity: SceneEntity, colour: string) => void} PaintFunction */

/** In the order that they are drawn, lowest first. @type {Record<SceneEntity['kind'], PaintFunction>} */
const PAINTERS = {
  frost,
  fire,
  anchor,
  gun,
  wire,
  orb,
  barrier,
  sentry,
  lockdown,
  dart,
  smoke,
  beam,
  projectile,
  burst: drawBurst,
};
const KINDS = Object.keys(PAINTERS);
/** Spreads points evenly over a disc. */
const GOLDEN_ANGLE = 2.39996;

/** @param {DrawContext} drawing */
export function drawEntities(drawing) {
  const { gfx, scene, viewport } = drawing;
  for (const kind of KINDS) {
    for (const entity of scene.entities) {
      if (entity.kind !== kind || !viewport.shows(entity, entity.size + TILE * 2)) continue;
      gfx.push(entity.x, entity.y);
      (entity.preview ? preview : PAINTERS[entity.kind])(drawing, entity, abilityColour(entity.ability));
      gfx.pop();
    }
  }
}

/** Whether its `size` is a length along `yaw`, and not a radius. @param {SceneEntity} entity */
export function isLine({ kind, effect }) {
  return kind === 'wire' || effect === 'beams';
}

/** The opacity: it fades in at the start of its life and out at the end. @param {SceneEntity} entity */
function fadeOf({ age, life }) {
  return Math.min(easeOut(age / 250), clamp01((life - age) / 350));
}

/** @type {PaintFunction} */
function preview({ gfx, time }, entity, colour) {
  const half = TILE / 2 - 2;
  gfx.context.rotate(entity.kind === 'barrier' ? 0 : entity.yaw);
  if (entity.kind === 'barrier') gfx.box(-half, -half, half * 2, half * 2).fill(colour, 0.3);
  else if (isLine(entity)) gfx.line(0, 0, entity.size, 0);
  else if (entity.kind === 'sentry') gfx.wedge(90, 0.8).fill(colour, 0.2);
  else gfx.circle(0, 0, Math.max(14, entity.size)).fill(colour, entity.size > 150 ? 0.05 : 0.22);
  gfx.stroke(INK, 4, 0.45).dashed(colour, 2.2, 8);
  gfx
    .star(2, 5, 5)
    .fillOutlined(PAPER)
    .circle(0, 0, 10 + Math.sin(time / 160))
    .stroke(PAPER, 1.5);
}

/** @type {PaintFunction} */
function smoke(drawing, entity, colour) {
  const { gfx, time } = drawing;
  const { size, id } = entity;
  const cloud = blend(colour, '#9a9db4', 0.62);
  gfx
    .fade(0.25 + fadeOf(entity) * 0.75)
    .circle(SHADOW.x * 12, SHADOW.y * 12, size)
    .fill(SHADOW.colour, 0.25);
  gfx.circle(0, 0, size).fill(blend(cloud, INK, 0.24));
  const shades = [blend(cloud, INK, 0.14), cloud, blend(cloud, PAPER, 0.24)];
  for (let puff = 17; puff >= 0; puff--) {
    const angle = puff * GOLDEN_ANGLE + id + time / (puff % 2 ? 5200 : -7400);
    const out = Math.sqrt(puff / 17) * size * 0.76 * easeOut(0.3 + entity.age / 400);
    const radius = size * (0.38 - puff * 0.006 + Math.sin(time / 700 + puff) * 0.02);
    const [x, y, shade] = [Math.cos(angle) * out, Math.sin(angle) * out, puff < 7 ? 1 : 0];
    gfx.circle(x, y, radius).fill(shades[shade]);
    gfx.circle(x - radius * 0.16, y + radius * 0.12, radius * 0.76).fill(shades[shade + 1]);
  }
  gfx
    .circle(0, 0, size, 0, FULL_TURN * clamp01(1 - entity.age / entity.life))
    .stroke(drawing.teamColour(entity.friendly), 1.6, 0.8);
}

/** @type {PaintFunction} */
function fire(drawing, entity) {
  const { gfx, time } = drawing;
  const size = entity.size * easeOut(entity.age / 250);
  gfx.fade(fadeOf(entity)).context.clip(drawing.visibleAreaOf(entity));
  gfx
    .circle(0, 0, size)
    .fill('#7a2410', 0.75)
    .stroke('#ff7a2e', 6)
    .glow(0, 0, size * 1.35, '#ff7a2e');
  for (let flame = 0; flame < 30; flame++) {
    const burnt = (time / 620 + hash01(flame, entity.id)) % 1;
    const out = Math.sqrt((flame + 0.5) / 30) * size * 0.88;
    const scale = Math.sin(burnt * Math.PI) * (1.75 - flame / 40);
    gfx.push(Math.cos(flame * GOLDEN_ANGLE) * out, Math.sin(flame * GOLDEN_ANGLE) * out, -drawing.viewport.turn, scale);
    gfx.shape([0, 8, -7, 3, -5, -6, -2, -3, 1, -16 - burnt * 6, 7, 1]).fill(flame % 3 ? '#ff9a2e' : '#ff6426');
    gfx.shape([0, 6, -3.5, 2, 0.5, -7, 3.5, 2]).fill('#ffe98a').pop();
  }
}

/** @type {PaintFunction} */
function frost(drawing, entity) {
  const { gfx } = drawing;
  const size = entity.size * easeOut(entity.age / 300);
  gfx.fade(fadeOf(entity)).context.clip(drawing.visibleAreaOf(entity));
  gfx
    .star(14, size, size * 0.94)
    .fill('#8fdcec', 0.6)
    .stroke('#effcff', 3);
  for (let shard = 0; shard < 22; shard++) {
    const angle = shard * GOLDEN_ANGLE;
    const out = Math.sqrt((shard + 0.5) / 22) * size * 0.84;
    gfx.push(Math.cos(angle) * out, Math.sin(angle) * out, angle, 0.6 + hash01(shard, entity.id) * 0.7);
    gfx.shape([-9, 0, -2, -5, 13, 0]).fill('#f4feff', 0.9).shape([-9, 0, -2, 5, 13, 0]).fill('#58b4d8', 0.8).pop();
  }
}

/** @type {PaintFunction} */
function barrier({ gfx }, entity, colour) {
  const half = (TILE / 2) * (0.6 + 0.4 * easeOut(entity.age / 200));
  gfx.box(-half, -half, half * 2, half * 2).fillOutlined(blend(colour, INK, 0.45));
  gfx.shape([-half, -half, half, half, -half, half]).fill(blend(colour, PAPER, 0.45));
  gfx.box(5 - half, 5 - half, half * 2 - 10, half * 2 - 10).fill(blend(colour, INK, 0.15));
  gfx.star(2, half - 8, half - 8).fill(PAPER, 0.3);
  const cracks = Math.ceil((100 - (entity.health ?? 100)) / 17);
  for (let crack = 0; crack < cracks; crack++) {
    gfx
      .push(0, 0, crack * GOLDEN_ANGLE + entity.id)
      .shape([0, 0, 8, -3, 18, 1, 8, -1])
      .fill(INK, 0.8)
      .pop();
  }
}

/** @type {PaintFunction} */
function wire(drawing, entity, colour) {
  const { gfx } = drawing;
  const team = drawing.teamColour(entity.friendly);
  gfx.context.rotate(entity.yaw);
  gfx.line(0, 0, entity.size, 0).stroke(team, 6, 0.25).stroke(INK, 2.6, 0.6).stroke(team, 1.3);
  for (const x of [0, entity.size]) gfx.box(x - 3, -4.5, 6, 9).fillOutlined(colour);
}

/** @type {PaintFunction} */
function sentry(drawing, entity, colour) {
  const { gfx } = drawing;
  const team = drawing.teamColour(entity.friendly);
  gfx.push(0, 0, entity.yaw, drawing.sizeBoost).wedge(46, 0.8).fill(team, 0.18);
  gfx.star(3, 12, 3.5, Math.PI).fillOutlined('#4a5260').box(2, -2.6, 12, 5.2).fillOutlined('#69737f', 0.7);
  gfx.box(-5.5, -5, 11, 10).fillOutlined(colour).circle(0, 0, 2.6).fillOutlined(team, 0.5).pop();
  drawHealth(drawing, entity);
}

/** @type {PaintFunction} */
function lockdown(drawing, entity, colour) {
  const { gfx, time } = drawing;
  const team = drawing.teamColour(entity.friendly);
  const charged = clamp01(entity.age / entity.life);
  gfx
    .circle(0, 0, entity.size)
    .stroke(team, 3, 0.8)
    .circle(0, 0, entity.size * charged)
    .stroke(colour, 8, 0.35);
  gfx
    .glow(0, 0, 36, colour, 0.7)
    .star(3, 11, 11)
    .fillOutlined('#4a5260')
    .star(3, 8, 3.5, time / 200)
    .fill(colour);
  gfx
    .circle(0, 0, 17, 0, FULL_TURN * charged)
    .stroke(INK, 5, 0.6)
    .stroke(team, 3);
  drawHealth(drawing, entity);
}

/** @param {DrawContext} drawing @param {SceneEntity} entity */
function drawHealth(drawing, { health, friendly }) {
  if (health === null || health >= 100) return;
  drawing.gfx.push(0, 0, -drawing.viewport.turn).box(-12, 21, 24, 3).fillOutlined(INK);
  drawing.gfx
    .box(-12, 21, health * 0.24, 3)
    .fill(drawing.teamColour(friendly))
    .pop();
}

/** @type {PaintFunction} */
function dart(drawing, entity, colour) {
  const pulse = (drawing.time / 600) % 1;
  drawing.gfx
    .glow(0, 0, 26, colour, 0.8)
    .circle(0, 0, 8 + pulse * 16)
    .stroke(drawing.teamColour(entity.friendly), 2, 1 - pulse);
  drawing.gfx.star(3, 9, 3, entity.yaw).fillOutlined(colour).circle(0, 0, 2).fill('#ffffff');
}

/** Where a rekindled body will come back. @type {PaintFunction} */
function anchor(drawing, entity, colour) {
  const { gfx, time } = drawing;
  gfx
    .glow(0, 0, 34, colour, 0.7)
    .star(6, 13, 6, time / 600)
    .fillOutlined(colour)
    .circle(0, 0, 4)
    .fill('#ffe98a');
  gfx
    .circle(0, 0, 19, 0, FULL_TURN * clamp01(1 - entity.age / entity.life))
    .stroke(drawing.teamColour(entity.friendly), 2.5);
}

/** @type {PaintFunction} */
function gun({ gfx, sizeBoost }, entity) {
  if (!entity.weapon) return;
  gfx.glow(0, 0, 22, PAPER, 0.7).push(0, 0, entity.id, sizeBoost).context.translate(-6, 0);
  gfx.shape([0, 0, 3, 0, 2, 6, -1, 6]).fillOutlined('#39404f', 0.7);
  drawGun(gfx, entity.weapon);
  gfx.pop();
}

/** @type {PaintFunction} */
function orb({ gfx, time }) {
  gfx
    .glow(0, 0, 30 + Math.sin(time / 400) * 3, '#b9a4ff', 0.9)
    .circle(0, 0, 7.5)
    .fillOutlined('#3b2f78');
  gfx.star(4, 6, 2, time / 900).fill('#ffffff');
  for (const from of [time / 500, time / 500 + Math.PI]) gfx.circle(0, 0, 13, from, from + 2).stroke(GOLD, 1.8);
}

/** A beam's warning. Its core widens until the beam fires. @type {PaintFunction} */
function beam(drawing, entity, colour) {
  const { gfx, scene } = drawing;
  const half =
    (scene.rules.abilities.find(({ ability }) => ability === entity.ability)?.radius ?? 0) / scene.rules.unit;
  const core = half * clamp01(entity.age / entity.life);
  gfx.context.rotate(entity.yaw);
  gfx
    .box(0, -half, entity.size, half * 2)
    .fill(colour, 0.16)
    .stroke(drawing.teamColour(entity.friendly), 1.6, 0.9);
  gfx.box(0, -core, entity.size, core * 2).fill(colour, 0.35);
}

/** The distance from its shadow suggests its height. @type {PaintFunction} */
function projectile(drawing, entity, colour) {
  const { gfx } = drawing;
  const height = SHADOW.perHeight * altitudeOf(drawing.layout, entity);
  gfx.circle(SHADOW.x * height, SHADOW.y * height, 4).fill(SHADOW.colour, 0.3);
  gfx.push(0, 0, entity.yaw, drawing.sizeBoost).glow(0, 0, 20, colour);
  gfx.shape([0, -4, -Math.min(34, entity.age / 4), 0, 0, 4]).fill(colour, 0.6);
  gfx
    .circle(0, 0, 4.5)
    .fillOutlined(colour)
    .stroke(drawing.teamColour(entity.friendly), 1.2)
    .circle(0, 0, 2.2)
    .fill('#ffffff')
    .pop();
}
