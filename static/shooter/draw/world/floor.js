// The floor, a row at a time. A row is all at one distance, so it has one haze and one size of texture.
import { OPAQUE, average, mix } from '../colour.js';
import { clamp } from '../numbers.js';
import { SHADE, SUNLIGHT } from './air.js';
import { TILE } from './plan.js';
import { CELLS_PER_UNIT, OPEN_SHADE } from './sunlight.js';
/** @import { Camera } from '../surface.js' */
/** @import { Viewport } from '../viewport.js' */
/** @import { Air } from './air.js' */
/** @import { Town } from './town.js' */

const SLAB_BITS = 8;
/** A floor tile's texture is this many texels square. */
export const SLAB_TEXELS = 1 << SLAB_BITS;
/** Positions on the floor are integers, with this many bits for the part of a tile. */
const TILE_BITS = 20;
const TILE_MASK = (1 << TILE_BITS) - 1;
const FIXED = (1 << TILE_BITS) / TILE;
const TO_CELLS = (CELLS_PER_UNIT * 256) / FIXED;
/** Columns are tested this many at a time for whether their wall hides a row. */
const BLOCK = 16;

/** What each level of floor light multiplies a channel by, in 256ths. */
const [RED, GREEN, BLUE] = SHADE.map((shade, channel) =>
  Int32Array.from({ length: 256 }, (_, level) => {
    const sun = (level - OPEN_SHADE) / (255 - OPEN_SHADE);
    return 256 * (sun > 0 ? shade + (SUNLIGHT[channel] - shade) * sun : shade * (1 + sun * 0.6));
  }),
);

/** A floor texture at every size, halving down to one texel. @param {Int32Array} texels */
export function slabLevels(texels) {
  const levels = [texels];
  for (let size = SLAB_TEXELS / 2; size >= 1; size /= 2) {
    const large = levels[levels.length - 1];
    const small = new Int32Array(size * size);
    for (let at = 0; at < small.length; at++) {
      const corner = 4 * at - 2 * (at & (size - 1));
      const below = corner + 2 * size;
      // The second average rounds down, so make up for it here.
      small[at] = average(average(large[corner], large[corner + 1]) | 0x010101, average(large[below], large[below + 1]));
    }
    levels.push(small);
  }
  return levels;
}

export class Floor {
  /** For each block of columns, the distance to its farthest wall. */
  #reach = new Float32Array(1024);
  /** The position under the next pixel, and the step from pixel to pixel. */
  #x = 0;
  #y = 0;
  #stepX = 0;
  #stepY = 0;
  /** A pixel is longer than it is wide, so it averages two texels: this far either side of its middle. */
  #tapX = 0;
  #tapY = 0;
  #level = 0;
  #clear = 0;
  #haze = 0;
  /** Pixels between readings of the light. */
  #span = 0;

  /** @param {Viewport} viewport @param {Camera} camera @param {Air} air @param {Town} town */
  draw(viewport, camera, air, town) {
    const { width, height, depth } = viewport;
    const { cos, sin, focal } = camera;
    const blocks = Math.ceil(width / BLOCK);
    const reach = this.#reach.fill(0);
    for (let x = 0; x < width; x++) reach[(x / BLOCK) | 0] = Math.max(reach[(x / BLOCK) | 0], depth[x]);

    for (let row = Math.ceil(camera.horizon); row < height; row++) {
      const distance = (focal * camera.height) / (row + 0.5 - camera.horizon);
      const nearEdge = (focal * camera.height) / (row + 1 - camera.horizon);
      const across = distance / focal;
      const deep = (across * distance) / camera.height;
      const texels = (Math.max(across, deep * 0.42) * SLAB_TEXELS) / TILE;
      this.#level = clamp(Math.ceil(Math.log2(texels) - 0.25), 0, SLAB_BITS) | 0;
      this.#stepX = (-sin * across * FIXED) | 0;
      this.#stepY = (cos * across * FIXED) | 0;
      const tap = clamp(deep, 0.25, TILE) * FIXED * 0.25;
      this.#tapX = ((cos - sin * 0.3) * tap) | 0;
      this.#tapY = ((sin + cos * 0.3) * tap) | 0;
      this.#clear = 256 - air.hazeAt(distance);
      this.#haze = mix(air.colour, 0, this.#clear);
      this.#span = clamp(4 / across, 3, 32) | 0;
      for (let block = 0; block < blocks; block++) {
        if (reach[block] < nearEdge) continue;
        const from = block * BLOCK;
        while (block < blocks && reach[block] >= nearEdge) block++;
        const right = (from + 0.5 - width / 2) * across;
        this.#x = ((camera.x + cos * distance - sin * right) * FIXED) | 0;
        this.#y = ((camera.y + sin * distance + cos * right) * FIXED) | 0;
        this.#drawRun(viewport.words, row * width + from, row * width + Math.min(width, block * BLOCK), town);
      }
    }
  }

  /** @param {Int32Array} words @param {number} at @param {number} end @param {Town} town */
  #drawRun(words, at, end, town) {
    const stepX = this.#stepX;
    const stepY = this.#stepY;
    const tapX = this.#tapX;
    const tapY = this.#tapY;
    const bits = SLAB_BITS - this.#level;
    const shift = TILE_BITS - bits;
    const clear = this.#clear;
    const haze = this.#haze | OPAQUE;
    let x = this.#x;
    let y = this.#y;
    let light = lightAt(town, x, y);
    while (at < end) {
      const tile = town.plan.tileAt(x >> TILE_BITS, y >> TILE_BITS);
      const texels = town.slabs[Math.max(tile, 0)].texture[this.#level];
      const tileEnd = Math.min(end, at + Math.min(stepsInTile(x, stepX), stepsInTile(y, stepY)));
      while (at < tileEnd) {
        const count = Math.min(this.#span, tileEnd - at);
        const next = lightAt(town, (x + count * stepX) | 0, (y + count * stepY) | 0);
        const change = ((next - light) / count) | 0;
        let red = (RED[light >> 8] * clear) >> 8;
        let green = (GREEN[light >> 8] * clear) >> 8;
        let blue = (BLUE[light >> 8] * clear) >> 8;
        for (const spanEnd = at + count; at < spanEnd; at++) {
          if (change !== 0) {
            light = (light + change) | 0;
            red = (RED[light >> 8] * clear) >> 8;
            green = (GREEN[light >> 8] * clear) >> 8;
            blue = (BLUE[light >> 8] * clear) >> 8;
          }
          const paint = average(
            texels[((((y + tapY) & TILE_MASK) >> shift) << bits) | (((x + tapX) & TILE_MASK) >> shift)],
            texels[((((y - tapY) & TILE_MASK) >> shift) << bits) | (((x - tapX) & TILE_MASK) >> shift)],
          );
          words[at] =
            ((Math.imul(paint & 0xff, red) >> 8) |
              ((Math.imul(paint & 0xff00, green) >> 8) & 0xff00) |
              ((Math.imul(paint >> 16, blue) << 8) & 0xff0000)) +
            haze;
          x = (x + stepX) | 0;
          y = (y + stepY) | 0;
        }
        light = next;
      }
    }
  }
}

/** How many steps stay in this tile, on one axis. @param {number} position @param {number} step */
function stepsInTile(position, step) {
  if (step === 0) return TILE_MASK;
  const room = step > 0 ? TILE_MASK - (position & TILE_MASK) : position & TILE_MASK;
  return ((room / Math.abs(step)) | 0) + 1;
}

/** The filtered level of light, in 256ths. @param {Town} town @param {number} x @param {number} y */
function lightAt(town, x, y) {
  const { cells, width, height } = town.light;
  const cellX = clamp(((x * TO_CELLS) | 0) - 128, 0, (width - 2) << 8);
  const cellY = clamp(((y * TO_CELLS) | 0) - 128, 0, (height - 2) << 8);
  const at = (cellY >> 8) * width + (cellX >> 8);
  const upper = (cells[at] << 8) + (cells[at + 1] - cells[at]) * (cellX & 255);
  const lower = (cells[at + width] << 8) + (cells[at + width + 1] - cells[at + width]) * (cellX & 255);
  return upper + (((lower - upper) * (cellY & 255)) >> 8);
}
