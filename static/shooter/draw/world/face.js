// One side of one solid tile: the panels stacked on it, and its light.
import { SHADE, SUNLIGHT } from './air.js';
import { SIDE_X, SIDE_Y, TILE } from './plan.js';
import { shadowHeight } from './sunlight.js';
/** @import { Sheet } from '../art/texture-cache.js' */
/** @import { Panel } from './panel.js' */
/** @import { Plan } from './plan.js' */

/** Light is baked at this many points across a face. */
export const FACE_SAMPLES = 11;
/** By side: how squarely the sun strikes it, and how much light bounces onto it in the shade. */
const SUN_SHARE = [0, 0.82, 1, 0];
const BOUNCE = [1.1, 1.02, 1.06, 0.96];
const CORNER_REACH = 18;
const ALL_SHADOW = 1000;

/** A panel, the height of its lower edge, and how far into a wide panel this face starts. */
/** @typedef {{sheet: Sheet<Panel>, base: number, offset: number}} Tier */

export class Face {
  /** The height of the shadow, from left to right. */
  shadows = new Float32Array(FACE_SAMPLES).fill(ALL_SHADOW);
  /** Below 1 towards an inside corner. */
  openness = new Float32Array(FACE_SAMPLES).fill(1);
  /** @type {Float32Array | null} */
  #outline = null;

  /** @param {number} side @param {Tier[]} tiers lowest first */
  constructor(side, tiers) {
    this.side = side;
    this.tiers = tiers;
    this.shade = Float32Array.from(SHADE, (channel) => channel * BOUNCE[side]);
    this.light = this.shade.map((dim, channel) => dim + (SUNLIGHT[channel] - dim) * SUN_SHARE[side]);
    /** What turns `light` into `shade`, in 256ths. */
    this.dimming = Int32Array.from(this.shade, (dim, channel) => (256 * dim) / this.light[channel]);
  }

  /** The height of the top edge, from left to right. */
  get outline() {
    return (this.#outline ??= this.#traceOutline());
  }

  /** Lights itself, whatever stands around it. */
  glow() {
    this.shade = this.shade.map((_, channel) => (this.light[channel] + 2) / 3);
    return this;
  }

  /** @param {Plan} plan @param {number} tile */
  bake(plan, tile) {
    const { side } = this;
    const front = plan.beside(tile, side);
    const walledLeft = plan.isFloor(front) && plan.letters[plan.beside(front, side + 1)] === '#';
    const walledRight = plan.isFloor(front) && plan.letters[plan.beside(front, side + 3)] === '#';
    for (let sample = 0; sample < FACE_SAMPLES; sample++) {
      const along = (sample / (FACE_SAMPLES - 1)) * TILE;
      const gap = Math.min(walledLeft ? along : TILE, walledRight ? TILE - along : TILE);
      this.openness[sample] = 1 - 0.24 * Math.max(0, 1 - gap / CORNER_REACH) ** 2;
      if (SUN_SHARE[side] === 0) continue;
      const out = TILE / 2 + 0.01;
      const right = (along - TILE / 2) * 0.998;
      const x = (plan.columnOf(tile) + 0.5) * TILE + SIDE_X[side] * out + SIDE_Y[side] * right;
      const y = (plan.rowOf(tile) + 0.5) * TILE + SIDE_Y[side] * out - SIDE_X[side] * right;
      this.shadows[sample] = shadowHeight(plan, x, y);
    }
    return this;
  }

  #traceOutline() {
    const { sheet, base, offset } = this.tiers[this.tiers.length - 1];
    const { outline, density } = sheet.texture;
    return outline.slice(offset * density, (offset + TILE) * density).map((height) => base + height);
  }
}
