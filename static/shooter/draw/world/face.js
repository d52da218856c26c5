// One side of one tile, or one riser of a stair: its stack of textures, and its baked lighting.
import { SHADE, SUNLIGHT } from './atmosphere.js';
import { SHAPE, SIDE_X, SIDE_Y, TILE } from './tile-map.js';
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

/** A texture, the z of its lower edge, and the horizontal offset at which this face starts in it. */
/** @typedef {{lazyTexture: LazyTexture<WallTexture>, base: number, offset: number}} WallSection */

export class Face {
  /** The z of the shadow's top, from left to right. */
  shadows = new Float32Array(FACE_SAMPLES).fill(ALL_SHADOW);
  /** From left to right. It falls below 1 towards an inside corner. */
  ambientOcclusion = new Float32Array(FACE_SAMPLES).fill(1);
  /** @type {Float32Array | null} */
  #topEdge = null;

  /**
   * @param {TileMap} tileMap @param {number} tile @param {number} side @param {WallSection[]} sections lowest first
   * @param {number} inset how far it is behind the tile's edge
   */
  constructor(tileMap, tile, side, sections, inset = 0) {
    /** Its middle, seen from above. */
    this.x = (tileMap.columnOf(tile) + 0.5) * TILE + SIDE_X[side] * (TILE / 2 - inset);
    this.y = (tileMap.rowOf(tile) + 0.5) * TILE + SIDE_Y[side] * (TILE / 2 - inset);
    this.side = side;
    this.sections = sections;
    this.shade = Float32Array.from(SHADE, (channel) => channel * BOUNCE_LIGHT_BY_SIDE[side]);
    this.light = this.shade.map((dim, channel) => dim + (SUNLIGHT[channel] - dim) * SUNLIGHT_BY_SIDE[side]);
    /** The multipliers from `light` to `shade`, in 256ths. */
    this.dimming = Int32Array.from(this.shade, (dim, channel) => (256 * dim) / this.light[channel]);
  }

  /** The z of the top edge, from left to right. */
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
    const front = tileMap.tileUnder(this.x + SIDE_X[side], this.y + SIDE_Y[side]);
    const [walledLeft, walledRight] = [side + 1, side + 3].map((towards) => {
      const beside = tileMap.neighbour(front, towards);
      if (tileMap.shapes[front] === SHAPE.building) return false;
      return tileMap.shapes[beside] === SHAPE.building || tileMap.edgeLow(beside, towards + 2) >= tileMap.heights[tile];
    });
    const foot = this.sections[0].base;
    for (let sample = 0; sample < FACE_SAMPLES; sample++) {
      const along = (sample / (FACE_SAMPLES - 1)) * TILE;
      const gap = Math.min(walledLeft ? along : TILE, walledRight ? TILE - along : TILE);
      this.ambientOcclusion[sample] = 1 - CORNER_DARKENING * Math.max(0, 1 - gap / CORNER_SHADOW_WIDTH) ** 2;
      if (SUNLIGHT_BY_SIDE[side] === 0) continue;
      const right = (along - TILE / 2) * 0.998;
      const x = this.x + SIDE_X[side] * 0.01 + SIDE_Y[side] * right;
      const y = this.y + SIDE_Y[side] * 0.01 - SIDE_X[side] * right;
      this.shadows[sample] = shadowHeight(tileMap, x, y, foot);
    }
    return this;
  }

  #traceTopEdge() {
    const { lazyTexture, base, offset } = this.sections[this.sections.length - 1];
    const { topEdge, texelsPerUnit } = lazyTexture.texture;
    return topEdge.slice(offset * texelsPerUnit, (offset + TILE) * texelsPerUnit).map((height) => base + height);
  }
}
