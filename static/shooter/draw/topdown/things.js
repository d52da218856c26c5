// Everything that is not a body or the spike, each drawn about its own centre.
import { TURN } from '../../net/units.js';
import { TILE } from '../world/plan.js';
import { clamp01 } from '../figures/easing.js';
import { scatter } from '../../numbers.js';
import { drawGun } from './bodies.js';
import { drawBurst } from './bursts.js';
import { GOLD, INK, PAPER, abilityColour, blend } from './colours.js';
import { easeOut } from './pen.js';
import { SHADOW } from './town.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { Stage } from './stage.js' */
/** @typedef {(stage: Stage, thing: SceneEntity, colour: string) => void} Painter */

/** In the order that they are drawn, lowest first. @type {Record<SceneEntity['kind'], Painter>} */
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

/** @param {Stage} stage */
export function drawThings(stage) {
  const { pen, scene, viewport } = stage;
  for (const kind of KINDS) {
    for (const thing of scene.things) {
      if (thing.kind !== kind || !viewport.shows(thing, thing.size + TILE * 2)) continue;
      pen.enter(thing.x, thing.y);
      (thing.preview ? preview : PAINTERS[thing.kind])(stage, thing, abilityColour(thing.ability));
      pen.leave();
    }
  }
}

/** Whether its `size` is a length along `yaw`, and not a radius. @param {SceneEntity} thing */
export function isLine({ kind, effect }) {
  return kind === 'wire' || effect === 'beams';
}

/** Rises as it appears and falls before it ends. @param {SceneEntity} thing */
function presence({ age, life }) {
  return Math.min(easeOut(age / 250), clamp01((life - age) / 350));
}

/** @type {Painter} */
function preview({ pen, time }, thing, colour) {
  const half = TILE / 2 - 2;
  pen.context.rotate(thing.kind === 'barrier' ? 0 : thing.yaw);
  if (thing.kind === 'barrier') pen.box(-half, -half, half * 2, half * 2).fill(colour, 0.3);
  else if (isLine(thing)) pen.line(0, 0, thing.size, 0);
  else if (thing.kind === 'sentry') pen.wedge(90, 0.8).fill(colour, 0.2);
  else pen.circle(0, 0, Math.max(14, thing.size)).fill(colour, thing.size > 150 ? 0.05 : 0.22);
  pen.stroke(INK, 4, 0.45).dashed(colour, 2.2, 8);
  pen
    .star(2, 5, 5)
    .solid(PAPER)
    .circle(0, 0, 10 + Math.sin(time / 160))
    .stroke(PAPER, 1.5);
}

/** @type {Painter} */
function smoke(stage, thing, colour) {
  const { pen, time } = stage;
  const { size, id } = thing;
  const cloud = blend(colour, '#9a9db4', 0.62);
  pen
    .fade(0.25 + presence(thing) * 0.75)
    .circle(SHADOW.x * 12, SHADOW.y * 12, size)
    .fill(SHADOW.colour, 0.25);
  pen.circle(0, 0, size).fill(blend(cloud, INK, 0.24));
  const shades = [blend(cloud, INK, 0.14), cloud, blend(cloud, PAPER, 0.24)];
  for (let puff = 17; puff >= 0; puff--) {
    const angle = puff * GOLDEN_ANGLE + id + time / (puff % 2 ? 5200 : -7400);
    const out = Math.sqrt(puff / 17) * size * 0.76 * easeOut(0.3 + thing.age / 400);
    const radius = size * (0.38 - puff * 0.006 + Math.sin(time / 700 + puff) * 0.02);
    const [x, y, shade] = [Math.cos(angle) * out, Math.sin(angle) * out, puff < 7 ? 1 : 0];
    pen.circle(x, y, radius).fill(shades[shade]);
    pen.circle(x - radius * 0.16, y + radius * 0.12, radius * 0.76).fill(shades[shade + 1]);
  }
  pen
    .circle(0, 0, size, 0, TURN * clamp01(1 - thing.age / thing.life))
    .stroke(stage.teamColour(thing.friendly), 1.6, 0.8);
}

/** @type {Painter} */
function fire(stage, thing) {
  const { pen, time } = stage;
  const size = thing.size * easeOut(thing.age / 250);
  pen.fade(presence(thing)).context.clip(stage.spreadOf(thing));
  pen
    .circle(0, 0, size)
    .fill('#7a2410', 0.75)
    .stroke('#ff7a2e', 6)
    .glow(0, 0, size * 1.35, '#ff7a2e');
  for (let flame = 0; flame < 30; flame++) {
    const burnt = (time / 620 + scatter(flame, thing.id)) % 1;
    const out = Math.sqrt((flame + 0.5) / 30) * size * 0.88;
    const scale = Math.sin(burnt * Math.PI) * (1.75 - flame / 40);
    pen.enter(Math.cos(flame * GOLDEN_ANGLE) * out, Math.sin(flame * GOLDEN_ANGLE) * out, -stage.viewport.turn, scale);
    pen.shape([0, 8, -7, 3, -5, -6, -2, -3, 1, -16 - burnt * 6, 7, 1]).fill(flame % 3 ? '#ff9a2e' : '#ff6426');
    pen.shape([0, 6, -3.5, 2, 0.5, -7, 3.5, 2]).fill('#ffe98a').leave();
  }
}

/** @type {Painter} */
function frost(stage, thing) {
  const { pen } = stage;
  const size = thing.size * easeOut(thing.age / 300);
  pen.fade(presence(thing)).context.clip(stage.spreadOf(thing));
  pen
    .star(14, size, size * 0.94)
    .fill('#8fdcec', 0.6)
    .stroke('#effcff', 3);
  for (let shard = 0; shard < 22; shard++) {
    const angle = shard * GOLDEN_ANGLE;
    const out = Math.sqrt((shard + 0.5) / 22) * size * 0.84;
    pen.enter(Math.cos(angle) * out, Math.sin(angle) * out, angle, 0.6 + scatter(shard, thing.id) * 0.7);
    pen.shape([-9, 0, -2, -5, 13, 0]).fill('#f4feff', 0.9).shape([-9, 0, -2, 5, 13, 0]).fill('#58b4d8', 0.8).leave();
  }
}

/** @type {Painter} */
function barrier({ pen }, thing, colour) {
  const half = (TILE / 2) * (0.6 + 0.4 * easeOut(thing.age / 200));
  pen.box(-half, -half, half * 2, half * 2).solid(blend(colour, INK, 0.45));
  pen.shape([-half, -half, half, half, -half, half]).fill(blend(colour, PAPER, 0.45));
  pen.box(5 - half, 5 - half, half * 2 - 10, half * 2 - 10).fill(blend(colour, INK, 0.15));
  pen.star(2, half - 8, half - 8).fill(PAPER, 0.3);
  const cracks = Math.ceil((100 - (thing.health ?? 100)) / 17);
  for (let crack = 0; crack < cracks; crack++) {
    pen
      .enter(0, 0, crack * GOLDEN_ANGLE + thing.id)
      .shape([0, 0, 8, -3, 18, 1, 8, -1])
      .fill(INK, 0.8)
      .leave();
  }
}

/** @type {Painter} */
function wire(stage, thing, colour) {
  const { pen } = stage;
  const team = stage.teamColour(thing.friendly);
  pen.context.rotate(thing.yaw);
  pen.line(0, 0, thing.size, 0).stroke(team, 6, 0.25).stroke(INK, 2.6, 0.6).stroke(team, 1.3);
  for (const x of [0, thing.size]) pen.box(x - 3, -4.5, 6, 9).solid(colour);
}

/** @type {Painter} */
function sentry(stage, thing, colour) {
  const { pen } = stage;
  const team = stage.teamColour(thing.friendly);
  pen.enter(0, 0, thing.yaw, stage.emphasis).wedge(46, 0.8).fill(team, 0.18);
  pen.star(3, 12, 3.5, Math.PI).solid('#4a5260').box(2, -2.6, 12, 5.2).solid('#69737f', 0.7);
  pen.box(-5.5, -5, 11, 10).solid(colour).circle(0, 0, 2.6).solid(team, 0.5).leave();
  drawHealth(stage, thing);
}

/** @type {Painter} */
function lockdown(stage, thing, colour) {
  const { pen, time } = stage;
  const team = stage.teamColour(thing.friendly);
  const charged = clamp01(thing.age / thing.life);
  pen
    .circle(0, 0, thing.size)
    .stroke(team, 3, 0.8)
    .circle(0, 0, thing.size * charged)
    .stroke(colour, 8, 0.35);
  pen
    .glow(0, 0, 36, colour, 0.7)
    .star(3, 11, 11)
    .solid('#4a5260')
    .star(3, 8, 3.5, time / 200)
    .fill(colour);
  pen
    .circle(0, 0, 17, 0, TURN * charged)
    .stroke(INK, 5, 0.6)
    .stroke(team, 3);
  drawHealth(stage, thing);
}

/** @param {Stage} stage @param {SceneEntity} thing */
function drawHealth(stage, { health, friendly }) {
  if (health === null || health >= 100) return;
  stage.pen.enter(0, 0, -stage.viewport.turn).box(-12, 21, 24, 3).solid(INK);
  stage.pen
    .box(-12, 21, health * 0.24, 3)
    .fill(stage.teamColour(friendly))
    .leave();
}

/** @type {Painter} */
function dart(stage, thing, colour) {
  const pulse = (stage.time / 600) % 1;
  stage.pen
    .glow(0, 0, 26, colour, 0.8)
    .circle(0, 0, 8 + pulse * 16)
    .stroke(stage.teamColour(thing.friendly), 2, 1 - pulse);
  stage.pen.star(3, 9, 3, thing.yaw).solid(colour).circle(0, 0, 2).fill('#ffffff');
}

/** Where a rekindled body will come back. @type {Painter} */
function anchor(stage, thing, colour) {
  const { pen, time } = stage;
  pen
    .glow(0, 0, 34, colour, 0.7)
    .star(6, 13, 6, time / 600)
    .solid(colour)
    .circle(0, 0, 4)
    .fill('#ffe98a');
  pen.circle(0, 0, 19, 0, TURN * clamp01(1 - thing.age / thing.life)).stroke(stage.teamColour(thing.friendly), 2.5);
}

/** @type {Painter} */
function gun({ pen, emphasis }, thing) {
  if (!thing.weapon) return;
  pen.glow(0, 0, 22, PAPER, 0.7).enter(0, 0, thing.id, emphasis).context.translate(-6, 0);
  pen.shape([0, 0, 3, 0, 2, 6, -1, 6]).solid('#39404f', 0.7);
  drawGun(pen, thing.weapon);
  pen.leave();
}

/** @type {Painter} */
function orb({ pen, time }) {
  pen
    .glow(0, 0, 30 + Math.sin(time / 400) * 3, '#b9a4ff', 0.9)
    .circle(0, 0, 7.5)
    .solid('#3b2f78');
  pen.star(4, 6, 2, time / 900).fill('#ffffff');
  for (const from of [time / 500, time / 500 + Math.PI]) pen.circle(0, 0, 13, from, from + 2).stroke(GOLD, 1.8);
}

/** The warning: its core widens to the edges as the strike comes. @type {Painter} */
function beam(stage, thing, colour) {
  const { pen, scene } = stage;
  const half = (scene.rules.abilities.find(({ ability }) => ability === thing.ability)?.radius ?? 0) / scene.rules.unit;
  const core = half * clamp01(thing.age / thing.life);
  pen.context.rotate(thing.yaw);
  pen
    .box(0, -half, thing.size, half * 2)
    .fill(colour, 0.16)
    .stroke(stage.teamColour(thing.friendly), 1.6, 0.9);
  pen.box(0, -core, thing.size, core * 2).fill(colour, 0.35);
}

/** It seems to rise and fall by leaving its shadow. @type {Painter} */
function projectile(stage, thing, colour) {
  const { pen } = stage;
  const height = 4 + Math.sin(clamp01(thing.age / thing.life) * Math.PI) * 16;
  pen.circle(SHADOW.x * height, SHADOW.y * height, 4).fill(SHADOW.colour, 0.3);
  pen.enter(0, 0, thing.yaw, stage.emphasis).glow(0, 0, 20, colour);
  pen.shape([0, -4, -Math.min(34, thing.age / 4), 0, 0, 4]).fill(colour, 0.6);
  pen
    .circle(0, 0, 4.5)
    .solid(colour)
    .stroke(stage.teamColour(thing.friendly), 1.2)
    .circle(0, 0, 2.2)
    .fill('#ffffff')
    .leave();
}
