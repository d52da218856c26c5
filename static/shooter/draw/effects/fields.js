// Fire and frost: a patch on the floor, and what stands up from it.
import { packed, palette } from '../colour.js';
import { ramp, scatter } from '../numbers.js';
import { pool } from './pools.js';
import { DISC, EDGED } from './profiles.js';
/** @import { SceneThing } from '../../scene.js' */
/** @import { Brush } from './brush.js' */

const EMBERS = palette(['#ffe9a0', '#ffb43c', '#f0701e', '#b03c1c', '#64281f']);
const ICE = palette(['#ffffff', '#e2f6ff', '#a8dcf5', '#8cc4ee', '#b5e2f8']);
const FLAME = packed('#ff7a1f');
const FLAME_HEART = packed('#ffe58a');
const SHARD = packed('#8fcdf5');
const SHARD_LIGHT = packed('#f4fcff');
const SPROUTS = 30;
const GOLDEN_ANGLE = 2.39996;

/** @param {SceneThing} field */
const reachOf = (field) => field.size * (0.3 + 0.7 * ramp(0, 220, field.age));
/** @param {SceneThing} field */
const strengthOf = (field) => ramp(0, 400, field.life - field.age);

/** @param {Brush} brush @param {SceneThing} field */
export function drawFieldFloor(brush, field) {
  brush.ink(0, 0.88 * strengthOf(field)).at(field.x, field.y, 0);
  pool(brush, reachOf(field) * 1.03, EDGED, field.kind === 'fire' ? EMBERS : ICE);
}

/** Flames or shards, all well below head height. @param {Brush} brush @param {SceneThing} field */
export function drawFieldSprouts(brush, field) {
  const reach = reachOf(field);
  const strength = strengthOf(field);
  for (let sprout = 0; sprout < SPROUTS; sprout++) {
    const out = reach * 0.96 * Math.sqrt((sprout + 0.5) / SPROUTS);
    const x = field.x + Math.cos(sprout * GOLDEN_ANGLE) * out;
    const y = field.y + Math.sin(sprout * GOLDEN_ANGLE) * out;
    const luck = scatter(sprout, field.id);
    if (field.kind === 'fire') {
      const cycle = (field.age / (520 + 300 * luck) + luck * 7) % 1;
      const height = (6 + 5 * luck) * (0.55 + 0.45 * Math.sin(cycle * 2 * Math.PI) ** 2) * strength;
      const sway = Math.sin(field.age / 130 + sprout) * 0.8;
      brush.ink(FLAME, 0.85).at(x, y, height * 0.85).blob(DISC, 6 * strength, height, 0.95, sway);
      brush.ink(FLAME_HEART, 0.95).at(x, y, height * 0.5).blob(DISC, 3.4 * strength, height * 0.55, 0.9, sway * 0.6);
      brush.ink(FLAME_HEART, 1 - cycle).at(x + 5 * cycle * sway, y, 10 + 26 * cycle).blob(DISC, 0.45 * strength);
    } else {
      const height = (2.5 + 3 * luck) * strength;
      const lean = 3 * scatter(sprout, 1) - 1.5;
      brush.ink(SHARD, 0.95).at(x, y, height * 0.8).blob(DISC, 2.6, height, 1, lean);
      brush.ink(SHARD_LIGHT, 0.95).blob(DISC, 1.2, height, 1, lean * 2);
    }
  }
}
