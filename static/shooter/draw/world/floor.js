// Floor casting, a run at a time. A run is one row of one tile, at one distance, so it has one texture, haze value and
// mip level. Texels are wider than pixels nearly everywhere, so odd columns are sampled and even ones are interpolated.
import { OPAQUE, average, mix } from '../colour.js';
import { SHADE, SUNLIGHT } from './atmosphere.js';
import { SLOT_BITS } from './surfaces.js';
import { TILE } from './tile-map.js';
import { CELLS_PER_TILE, LIGHTMAP_SIZE, OPEN_SHADE } from './sunlight.js';
/** @import { LazyTexture } from '../art/texture-cache.js' */
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Atmosphere } from './atmosphere.js' */
/** @import { StaticWorld } from './static-world.js' */

/**
 * The top of one tile.
 * @typedef {object} FloorTile
 * @property {LazyTexture<Int32Array[]>} lazyTexture
 * @property {boolean} repeats Each edge of the texture matches the one opposite, so a sample may wrap round.
 * @property {Uint8Array} lightmap
 * @property {boolean} isEvenlyLit
 */

const FLOOR_TEXEL_BITS = 8;
/** A floor tile's texture is this many texels square. */
export const FLOOR_TEXELS = 1 << FLOOR_TEXEL_BITS;
/** Positions within a tile are fixed-point, with this many bits. */
const TILE_BITS = 20;
const TILE_MASK = (1 << TILE_BITS) - 1;
/** A tile lies between these, a little inside its texture, so that rounding never wraps a sample to the far edge. */
const TILE_START = 1 << (TILE_BITS - 10);
const TILE_END = TILE_MASK - TILE_START;
const FIXED = (TILE_END - TILE_START) / TILE;
/** Runs that touch are blended into each other if their distances differ by less than this share. */
const JOIN_TOLERANCE = 0.05;

/** The colour multiplier for each lightmap value, less the haze's share: 256 of them for each amount of haze. */
const LIGHT = { tints: new Int32Array(257 * 256) };
for (let level = 0; level < 256; level++) {
  const tint = tintOf(level);
  for (let haze = 0; haze <= 256; haze++) LIGHT.tints[haze * 256 + level] = mix(tint, 0, haze);
}
/** The most samples between lightmap look-ups, where the light varies and where it is even. */
const MAX_STRIDE = 24;
const MAX_EVEN_STRIDE = 64;

/** @param {number} level */
function tintOf(level) {
  const sun = (level - OPEN_SHADE) / (255 - OPEN_SHADE);
  const lit = SHADE.map((shade, channel) =>
    sun > 0 ? shade + (SUNLIGHT[channel] - shade) * sun : shade * (1 + sun * 0.6),
  );
  return (lit[0] * 255) | ((lit[1] * 255) << 8) | ((lit[2] * 255) << 16);
}

/** A floor texture's mipmaps, at half brightness so that two samples can be added. @param {Int32Array} texels */
export function floorMipLevels(texels) {
  const levels = [texels];
  for (let size = FLOOR_TEXELS / 2; size >= 1; size /= 2) {
    const large = levels[levels.length - 1];
    const small = new Int32Array(size * size);
    for (let at = 0; at < small.length; at++) {
      const corner = 4 * at - 2 * (at & (size - 1));
      const below = corner + 2 * size;
      // The second average rounds down, so make up for it here.
      small[at] = average(
        average(large[corner], large[corner + 1]) | 0x010101,
        average(large[below], large[below + 1]),
      );
    }
    levels.push(small);
  }
  for (const level of levels) for (let at = 0; at < level.length; at++) level[at] = (level[at] >> 1) & 0x7f7f7f;
  return levels;
}

export class Floor {
  /** The position under the next sample, and the step to the one after. */
  #x = 0;
  #y = 0;
  #stepX = 0;
  #stepY = 0;
  /** Anisotropic filtering: each sample adds two texels, this far apart. */
  #tapX = 0;
  #tapY = 0;
  #level = 0;
  #haze = 0;
  #hazeColour = 0;
  /** The number of samples between lightmap look-ups. */
  #stride = 0;
  /** The last sample's colour, or -1 if the next has no neighbour to be interpolated with. */
  #previous = 0;
  /** The current row's pixels that are inside the scissor. The end is exclusive. */
  #firstPixel = 0;
  #endPixel = 0;

  /** @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere @param {StaticWorld} world */
  draw(frameBuffer, camera, atmosphere, world) {
    const { width, height, scissor, coveredTops, coveredBottoms, decalStarts, decalEnds } = frameBuffer;
    const { first, next, starts, ends, distances } = frameBuffer.tileRuns;
    this.#hazeColour = atmosphere.colour;
    for (let row = 0; row < height; row++) {
      let drawnUntil = -1;
      let drawnDistance = 0.5;
      this.#firstPixel = row * width + scissor.left;
      this.#endPixel = row * width + scissor.right;
      for (let run = first[row]; run >= 0 && starts[run] < scissor.right; run = next[run]) {
        if (ends[run] <= scissor.left) continue;
        let start = starts[run];
        let last = ends[run] - 1;
        while (start <= last && row >= coveredTops[start] && row < coveredBottoms[start]) start++;
        while (start < last && row >= coveredTops[last] && row < coveredBottoms[last]) last--;
        while (start <= last) {
          if (start >= decalStarts[row] && start < decalEnds[row]) {
            start = decalEnds[row];
            continue;
          }
          const end = start < decalStarts[row] ? Math.min(last + 1, decalStarts[row]) : last + 1;
          if (start !== drawnUntil || Math.abs(distances[run] - drawnDistance) > JOIN_TOLERANCE * drawnDistance) {
            this.#previous = -1;
          }
          this.#prepare(frameBuffer, camera, atmosphere, world, run, start, end);
          this.#drawRun(frameBuffer, world.floorOf(frameBuffer.tileRuns.surfaces[run]), row, start, end);
          start = drawnUntil = end;
          drawnDistance = distances[run];
        }
      }
    }
  }

  /**
   * Sets the fields for these columns of a run.
   * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere @param {StaticWorld} world
   * @param {number} run @param {number} start @param {number} end
   */
  #prepare({ width, tileRuns }, camera, atmosphere, { tileMap }, run, start, end) {
    const { cos, sin, focal } = camera;
    const tile = tileRuns.surfaces[run] >> SLOT_BITS;
    const distance = tileRuns.distances[run];
    const tilt = tileRuns.tilts[run];
    const across = distance / focal;
    const deep = tileRuns.gradients[run] * distance * distance;
    const column = Math.min(start | 1, end - 1);
    const rayOffset = (column + 0.5 - width / 2) / focal;
    let forward = distance;
    let stepForward = 0;
    let stepRight = 2 * across;
    if (tilt !== 0) {
      const steps = Math.max(1, (end - 1 - column) >> 1);
      const inverse = 1 / distance + tilt * (column + 0.5 - (tileRuns.starts[run] + tileRuns.ends[run]) / 2);
      const lastForward = 1 / (inverse + tilt * 2 * steps);
      forward = 1 / inverse;
      stepForward = (lastForward - forward) / steps;
      stepRight = stepForward * rayOffset + (2 * lastForward) / focal;
    }
    const x = (camera.x + (cos - sin * rayOffset) * forward - tileMap.columnOf(tile) * TILE) * FIXED;
    const y = (camera.y + (sin + cos * rayOffset) * forward - tileMap.rowOf(tile) * TILE) * FIXED;
    this.#x = Math.min(TILE_START + Math.max(x, 0), TILE_END) | 0;
    this.#y = Math.min(TILE_START + Math.max(y, 0), TILE_END) | 0;
    this.#stepX = ((cos * stepForward - sin * stepRight) * FIXED) | 0;
    this.#stepY = ((sin * stepForward + cos * stepRight) * FIXED) | 0;
    const tap = Math.min(deep / 2, TILE / 4);
    this.#tapX = ((cos * tap + sin * across) * FIXED) | 0;
    this.#tapY = ((sin * tap - cos * across) * FIXED) | 0;
    const texels = (Math.max(across * 0.9, deep * 0.42) * FLOOR_TEXELS) / TILE;
    this.#level = 32 - Math.clz32(Math.min(texels * 1.2, FLOOR_TEXELS - 1));
    this.#haze = atmosphere.hazeAt(distance);
    this.#stride = Math.min(Math.max(2.5 / across, 3), MAX_STRIDE) | 0;
  }

  /** @param {FrameBuffer} frameBuffer @param {FloorTile} floor @param {number} row @param {number} start @param {number} end */
  #drawRun({ pixels, width }, floor, row, start, end) {
    const first = row * width + (start & ~1);
    const after = row * width + end;
    const count = Math.max(1, (after - first) >> 1);
    const isJoined = this.#previous >= 0;
    const pixelBefore = pixels[first];
    const pixelAfter = pixels[after];

    // Unless the texture repeats, the second tap is used only for the samples where it is inside the tile.
    let from = 0;
    let until = count;
    if (!floor.repeats) {
      const tapX = (this.#x + this.#tapX) | 0;
      const tapY = (this.#y + this.#tapY) | 0;
      from = Math.min(count, Math.max(stepsToEnter(tapX, this.#stepX), stepsToEnter(tapY, this.#stepY)));
      until = Math.max(from, Math.min(count, stepsToLeave(tapX, this.#stepX), stepsToLeave(tapY, this.#stepY)));
    }
    if (from > 0) this.#drawSamples(pixels, floor, first, from, false);
    if (until > from) this.#drawSamples(pixels, floor, first + 2 * from, until - from, true);
    if (count > until) this.#drawSamples(pixels, floor, first + 2 * until, count - until, false);

    if (end & 1) pixels[after - 1] = this.#previous | OPAQUE;
    if (!isJoined) pixels[first] = start & 1 ? pixelBefore : pixels[first + 1];
    pixels[after] = pixelAfter;
  }

  /**
   * Draws pairs of pixels.
   * @param {Int32Array} pixels @param {FloorTile} floor @param {number} first @param {number} samples @param {boolean} isFiltered
   */
  #drawSamples(pixels, { lazyTexture, lightmap, isEvenlyLit }, first, samples, isFiltered) {
    const { tints } = LIGHT;
    const stepX = this.#stepX;
    const stepY = this.#stepY;
    const step = packPosition(stepX + 8, stepY + 8);
    const tap = isFiltered ? packPosition(this.#tapX, this.#tapY) : 0;
    const level = this.#level;
    const texels = lazyTexture.texture[level];
    const hazeColour = mix(0, this.#hazeColour, this.#haze);
    // Added to the light, so that it indexes this haze's tints.
    const hazeOffset = this.#haze << 16;
    const stride = isEvenlyLit ? MAX_EVEN_STRIDE : this.#stride;
    const rowShift = 16 + 2 * level;
    const columnShift = 8 + level;
    const columnMask = 255 >> level;
    const rowMask = columnMask << (8 - level);
    let x = this.#x;
    let y = this.#y;
    let light = hazeOffset + (isEvenlyLit ? lightmap[0] << 8 : lightAt(lightmap, x, y));
    let previous = this.#previous;
    const firstPixel = this.#firstPixel;
    const endPixel = this.#endPixel;
    for (let at = first | 0, left = samples | 0; left > 0 && at < endPixel;) {
      const count = Math.min(stride, left);
      let texelPosition = packPosition(x, y);
      left -= count;
      x = (x + Math.imul(count, stepX)) | 0;
      y = (y + Math.imul(count, stepY)) | 0;
      const next = isEvenlyLit ? light : hazeOffset + lightAt(lightmap, x, y);
      const change = next === light ? 0 : ((next - light) / count) | 0;
      const end = Math.min(at + 2 * count, endPixel);
      if (at < firstPixel) {
        const skipped = Math.min(count, (firstPixel - at) >> 1);
        at = (at + 2 * skipped) | 0;
        texelPosition = (texelPosition + Math.imul(skipped, step)) | 0;
        light = (light + Math.imul(skipped, change)) | 0;
      }
      for (; at < end; at = (at + 2) | 0) {
        const other = (texelPosition + tap) | 0;
        const texel =
          (texels[((texelPosition >> rowShift) & rowMask) | ((texelPosition >> columnShift) & columnMask)] +
            texels[((other >> rowShift) & rowMask) | ((other >> columnShift) & columnMask)]) |
          0;
        const tint = tints[light >> 8];
        const lit =
          (Math.imul(texel & 0xff, tint & 0xff) >> 8) |
          ((Math.imul(texel & 0xff00, tint & 0xff00) >>> 16) & 0xff00) |
          ((Math.imul(texel >> 16, tint >> 16) << 8) & 0xff0000);
        const colour = (lit + hazeColour) | 0;
        pixels[at] = average(previous, colour) | OPAQUE;
        pixels[(at + 1) | 0] = colour | OPAQUE;
        previous = colour;
        texelPosition = (texelPosition + step) | 0;
        light = (light + change) | 0;
      }
      light = next;
    }
    this.#x = x;
    this.#y = y;
    this.#previous = previous;
  }
}

/**
 * Packs a position within a tile, or a step, into one integer: 16 bits of y above 16 of x.
 * @param {number} x @param {number} y
 */
function packPosition(x, y) {
  return (((y >> (TILE_BITS - 16)) << 16) + (x >> (TILE_BITS - 16))) | 0;
}

/** How many steps it takes to be inside the tile, on one axis. @param {number} position @param {number} step */
function stepsToEnter(position, step) {
  const gap = Math.max(TILE_START - position, position - TILE_END);
  if (gap <= 0) return 0;
  return step === 0 || position < TILE_START !== step > 0 ? TILE_MASK : ((gap / Math.abs(step)) | 0) + 1;
}

/** How many steps it takes to be past the tile, on one axis. @param {number} position @param {number} step */
function stepsToLeave(position, step) {
  if (step === 0) return TILE_MASK;
  const room = step > 0 ? TILE_END - position : position - TILE_START;
  return room < 0 ? 0 : ((room / Math.abs(step)) | 0) + 1;
}

/** The bilinearly filtered lightmap value, in 256ths. @param {Uint8Array} lightmap @param {number} x @param {number} y */
function lightAt(lightmap, x, y) {
  const cellX = (Math.min(Math.max(x, 0), TILE_MASK) * CELLS_PER_TILE) >> (TILE_BITS - 8);
  const cellY = (Math.min(Math.max(y, 0), TILE_MASK) * CELLS_PER_TILE) >> (TILE_BITS - 8);
  const at = (cellY >> 8) * LIGHTMAP_SIZE + (cellX >> 8);
  const below = at + LIGHTMAP_SIZE;
  const upper = (lightmap[at] << 8) + (lightmap[at + 1] - lightmap[at]) * (cellX & 255);
  const lower = (lightmap[below] << 8) + (lightmap[below + 1] - lightmap[below]) * (cellX & 255);
  return ((upper << 8) + Math.imul(lower - upper, cellY & 255)) >> 8;
}
