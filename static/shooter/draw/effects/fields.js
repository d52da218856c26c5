// Fire and frost: a patch on the floor, and what stands up from it, all well below head height.
import { packed, palette } from '../colour.js';
import { ramp, scatter } from '../../numbers.js';
import { billowingPool, reservePool } from './pools.js';
import { DISC } from './profiles.js';
import { FLAME, SHARD, Tongue } from './tongues.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { Brush } from './brush.js' */

const EMBERS = palette(['#fff0b0', '#ffc24a', '#f7841f', '#d04e1c', '#8c3020']);
const ICE = palette(['#ffffff', '#e2f6ff', '#a8dcf5', '#8cc4ee', '#b5e2f8']);
/** From the outside in. */
const FLAME_LAYERS = ['#f5601c', '#ffa630', '#ffeea0'].map(packed);
const SHARD_LAYERS = ['#5fa4e0', '#a9dcf8', '#f4fcff'].map(packed);
/** The patch's soft edge straddles the edge of what it harms. */
const OVERSPILL = 1.03;
const GOLDEN_ANGLE = 2.39996;
export const SPROUTS_IN_A_FIELD = 30;
/** Spread evenly over a circle of radius 1. */
const SPROUTS = Array.from({ length: SPROUTS_IN_A_FIELD }, (_, index) => {
  const out = 0.94 * Math.sqrt((index + 0.5) / SPROUTS_IN_A_FIELD);
  return { x: Math.cos(index * GOLDEN_ANGLE) * out, y: Math.sin(index * GOLDEN_ANGLE) * out, luck: scatter(index, 0) };
});
const tongue = new Tongue();

/** @param {SceneEntity} field */
const reachOf = (field) => field.size * (0.3 + 0.7 * ramp(0, 220, field.age));
/** @param {SceneEntity} field */
const strengthOf = (field) => ramp(0, 400, field.life - field.age);

/** @param {Brush} brush @param {SceneEntity} field */
const onFloor = (brush, field) =>
  brush.ink(0, (field.kind === 'fire' ? 1 : 0.85) * strengthOf(field)).at(field.x, field.y, 0);

/** Spares the town the drawing of the floor that this will hide. @param {Brush} brush @param {SceneEntity} fire */
export function reserveFire(brush, fire) {
  reservePool(onFloor(brush, fire), reachOf(fire) * OVERSPILL);
}

/** @param {Brush} brush @param {SceneEntity} field */
export function drawFieldFloor(brush, field) {
  billowingPool(onFloor(brush, field), reachOf(field) * OVERSPILL, field.kind === 'fire' ? EMBERS : ICE);
}

/** One flame or shard. Each is sorted by itself, since a field is wide enough for a body or a smoke to stand in. */
export class Sprout {
  x = 0.5;
  y = 0.5;
  #index = 0;
  #field;

  /** @param {SceneEntity} field */
  constructor(field) {
    this.#field = field;
  }

  /** @param {SceneEntity} field @param {number} index below `SPROUTS_IN_A_FIELD` */
  plant(field, index) {
    this.#field = field;
    this.#index = index;
    this.x = field.x + SPROUTS[index].x * reachOf(field);
    this.y = field.y + SPROUTS[index].y * reachOf(field);
    return this;
  }

  /** @param {Brush} brush */
  draw(brush) {
    const field = this.#field;
    const index = this.#index;
    const { luck } = SPROUTS[index];
    const strength = strengthOf(field);
    const burns = field.kind === 'fire';
    const cycle = (field.age / (520 + 300 * luck) + luck * 7) % 1;
    const lick = Math.sin(cycle * 2 * Math.PI);
    const colours = burns ? FLAME_LAYERS : SHARD_LAYERS;
    brush.at(this.x, this.y, 8 + 26 * cycle);
    tongue.radius = (burns ? 4 + 2 * luck : 1.4 + luck) * strength;
    tongue.height = (burns ? 12 + 7 * luck + 4 * lick : 4 + 6 * luck) * strength;
    tongue.bend = burns ? 3.5 * Math.sin(field.age / 110 + index) : 5 * Math.sin(index * 5);
    for (let layer = 0; layer < colours.length; layer++) {
      tongue.draw(brush.ink(colours[layer], 0.9), burns ? FLAME : SHARD);
      tongue.radius *= 0.62;
      tongue.height *= burns ? 0.7 : 0.95;
      tongue.bend *= burns ? 0.6 : 0.9;
    }
    if (burns && index % 2 === 0) brush.ink(FLAME_LAYERS[2], strength - cycle).blob(DISC, 0.5);
  }
}
