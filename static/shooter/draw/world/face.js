// One side of one solid tile: its stack of textures, and its baked lighting.
import { SHADE, SUNLIGHT } from './atmosphere.js';
import { SIDE_X, SIDE_Y, TILE } from './tile-map.js';
import { shadowHeight } from './sunlight.js';
/** @import { LazyTexture } from '../art/texture-cache.js' */
/** @import { WallTexture } from './wall-texture.js' */
/** @import { TileMap } from './tile-map.js' */

/** Light is baked at this many points across a face. */
export const FACE_SAMPLES = 11;
/** By side (east, south, west, north): the share of direct sunlight, and the strength of bounced light in the shade. */
const SUNLIGHT_BY_SIDE = [0, 0.82, 1, 0];
const BOUNCE_LIGHT_BY_SIDE = [1.1, 1.02, 1.06, 0.96];
const CORNER_SHADOW_WIDTH = 18;
const CORNER_DARKENING = 0.24;
const ALL_SHADOW = 1000;

/** A texture, the height of its lower edge, and the horizontal offset at which this face starts in it. */
/** @typedef {{lazyTexture: LazyTexture<WallTexture>, base: number, offset: number}} WallSection */

export class Face {
  /** The height of the shadow, from left to right. */
  shadows = new Float32Array(FACE_SAMPLES).fill(ALL_SHADOW);
  /** From left to right. It falls below 1 towards an inside corner. */
  ambientOcclusion = new Float32Array(FACE_SAMPLES).fill(1);
  /** @type {Float32Array | null} */
  #topEdge = null;

  /** @param {number} side @param {WallSection[]} sections lowest first */
  constructor(side, sections) {
    this.side = side;
    this.sections = sections;
    this.shade = Float32Array.from(SHADE, (channel) => channel * BOUNCE_LIGHT_BY_SIDE[side]);
    this.light = this.shade.map((dim, channel) => dim + (SUNLIGHT[channel] - dim) * SUNLIGHT_BY_SIDE[side]);
    /** The multipliers from `light` to `shade`, in 256ths. */
    this.dimming = Int32Array.from(this.shade, (dim, channel) => (256 * dim) / this.light[channel]);
  }

  /** The height of the top edge, from left to right. */
  get topEdge() {
    return (this.#topEdge ??= this.#traceTopEdge());
  }

  /** Makes the face glow, whatever shadows are around it. */
  makeEmissive() {
    this.shade = this.shade.map((_, channel) => (this.light[channel] + 2) / 3);
    return this;
  }

  /** @param {TileMap} tileMap @param {number} tile */
  bake(tileMap, tile) {
    const { side } = this;
    const front = tileMap.neighbour(tile, side);
    const walledLeft = tileMap.isFloor(front) && tileMap.letters[tileMap.neighbour(front, side + 1)] === '#';
    const walledRight = tileMap.isFloor(front) && tileMap.letters[tileMap.neighbour(front, side + 3)] === '#';
    for (let sample = 0; sample < FACE_SAMPLES; sample++) {
      const along = (sample / (FACE_SAMPLES - 1)) * TILE;
      const gap = Math.min(walledLeft ? along : TILE, walledRight ? TILE - along : TILE);
      this.ambientOcclusion[sample] = 1 - CORNER_DARKENING * Math.max(0, 1 - gap / CORNER_SHADOW_WIDTH) ** 2;
      if (SUNLIGHT_BY_SIDE[side] === 0) continue;
      const out = TILE / 2 + 0.01;
      const right = (along - TILE / 2) * 0.998;
      const x = (tileMap.columnOf(tile) + 0.5) * TILE + SIDE_X[side] * out + SIDE_Y[side] * right;
      const y = (tileMap.rowOf(tile) + 0.5) * TILE + SIDE_Y[side] * out - SIDE_X[side] * right;
      this.shadows[sample] = shadowHeight(tileMap, x, y);
    }
    return this;
  }

  #traceTopEdge() {
    const { lazyTexture, base, offset } = this.sections[this.sections.length - 1];
    const { topEdge, texelsPerUnit } = lazyTexture.texture;
    return topEdge.slice(offset * texelsPerUnit, (offset + TILE) * texelsPerUnit).map((height) => base + height);
  }
}
