// Fire and frost: a floor decal with flames or shards on it, all well below head height.
import { packed, palette } from '../colour.js';
import { smoothstep, hash01 } from '../../numbers.js';
import { drawNoiseDecal, addDecalOccluder } from './floor-decals.js';
import { DISC } from './falloff.js';
import { FLAME, SHARD, TaperedShape } from './tapered-shapes.js';
/** @import { SceneEntity } from '../../scene.js' */
/** @import { EffectRenderer } from './effect-renderer.js' */

const EMBERS = palette(['#fff0b0', '#ffc24a', '#f7841f', '#d04e1c', '#8c3020']);
const ICE = palette(['#ffffff', '#e2f6ff', '#a8dcf5', '#8cc4ee', '#b5e2f8']);
/** From the outside in. */
const FLAME_LAYERS = ['#f5601c', '#ffa630', '#ffeea0'].map(packed);
const SHARD_LAYERS = ['#5fa4e0', '#a9dcf8', '#f4fcff'].map(packed);
/** The decal is slightly larger than the area of effect, so that its soft edge straddles the true one. */
const EDGE_SCALE = 1.03;
const GOLDEN_ANGLE = 2.39996;
export const PARTICLES_PER_EFFECT = 30;
/** Spread evenly over a circle of radius 1. */
const PARTICLES = Array.from({ length: PARTICLES_PER_EFFECT }, (_, index) => {
  const out = 0.94 * Math.sqrt((index + 0.5) / PARTICLES_PER_EFFECT);
  return {
    x: Math.cos(index * GOLDEN_ANGLE) * out,
    y: Math.sin(index * GOLDEN_ANGLE) * out,
    variation: hash01(index, 0),
  };
});
const taperedShape = new TaperedShape();

/** @param {SceneEntity} effect */
const radiusOf = (effect) => effect.size * (0.3 + 0.7 * smoothstep(0, 220, effect.age));
/** @param {SceneEntity} effect */
const strengthOf = (effect) => smoothstep(0, 400, effect.life - effect.age);

/** @param {EffectRenderer} effects @param {SceneEntity} effect */
const onFloor = (effects, effect) =>
  effects.setColour(0, (effect.kind === 'fire' ? 1 : 0.85) * strengthOf(effect)).moveTo(effect.x, effect.y, effect.z);

/**
 * Records what floor a fire will cover, so that it need not be drawn.
 * @param {EffectRenderer} effects @param {SceneEntity} fire
 */
export function addFireOccluder(effects, fire) {
  addDecalOccluder(onFloor(effects, fire), radiusOf(fire) * EDGE_SCALE);
}

/** @param {EffectRenderer} effects @param {SceneEntity} effect */
export function drawGroundPatch(effects, effect) {
  drawNoiseDecal(onFloor(effects, effect), radiusOf(effect) * EDGE_SCALE, effect.kind === 'fire' ? EMBERS : ICE);
}

/** One flame or shard. Each is depth-sorted separately, since a body or smoke can stand among them. */
export class GroundParticle {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  #index = 0;
  #effect;

  /** @param {SceneEntity} effect */
  constructor(effect) {
    this.#effect = effect;
  }

  /** @param {SceneEntity} effect @param {number} index below `PARTICLES_PER_EFFECT` */
  place(effect, index) {
    this.#effect = effect;
    this.#index = index;
    this.x = effect.x + PARTICLES[index].x * radiusOf(effect);
    this.y = effect.y + PARTICLES[index].y * radiusOf(effect);
    this.z = effect.z;
    return this;
  }

  /** @param {EffectRenderer} effects */
  draw(effects) {
    const effect = this.#effect;
    const ground = effects.terrain.heightAt(this.x, this.y);
    if (Math.abs(ground - effect.z) > effects.decalRise) return;
    const index = this.#index;
    const { variation } = PARTICLES[index];
    const strength = strengthOf(effect);
    const isFire = effect.kind === 'fire';
    const cycle = (effect.age / (520 + 300 * variation) + variation * 7) % 1;
    const flicker = Math.sin(cycle * 2 * Math.PI);
    const colours = isFire ? FLAME_LAYERS : SHARD_LAYERS;
    effects.moveTo(this.x, this.y, ground);
    taperedShape.radius = (isFire ? 4 + 2 * variation : 1.4 + variation) * strength;
    taperedShape.height = (isFire ? 12 + 7 * variation + 4 * flicker : 4 + 6 * variation) * strength;
    taperedShape.bend = isFire ? 3.5 * Math.sin(effect.age / 110 + index) : 5 * Math.sin(index * 5);
    for (let layer = 0; layer < colours.length; layer++) {
      taperedShape.draw(effects.setColour(colours[layer], 0.9), isFire ? FLAME : SHARD);
      taperedShape.radius *= 0.62;
      taperedShape.height *= isFire ? 0.7 : 0.95;
      taperedShape.bend *= isFire ? 0.6 : 0.9;
    }
    if (!isFire || index % 2) return;
    effects.moveTo(this.x, this.y, ground + 8 + 26 * cycle);
    effects.setColour(FLAME_LAYERS[2], strength - cycle).drawOval(DISC, 0.5);
  }
}
