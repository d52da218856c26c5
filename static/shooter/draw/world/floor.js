// Floor casting, a row at a time. A row is all at one distance, so it has one haze value and one mip level. Texels are
// wider than pixels nearly everywhere, so every other pixel is sampled and the rest are interpolated.
import { OPAQUE, average, mix } from '../colour.js';
import { SHADE, SUNLIGHT } from './atmosphere.js';
import { TILE } from './tile-map.js';
import { CELLS_PER_TILE, OPEN_SHADE } from './sunlight.js';
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Atmosphere } from './atmosphere.js' */
/** @import { StaticWorld } from './static-world.js' */

const FLOOR_TEXEL_BITS = 8;
/** A floor tile's texture is this many texels square. */
export const FLOOR_TEXELS = 1 << FLOOR_TEXEL_BITS;
/**
 * Floor positions are fixed-point tile coordinates with this many fraction bits. They fit maps of up to 170 tiles a
 * side.
 */
const TILE_BITS = 20;
const TILE_MASK = (1 << TILE_BITS) - 1;
const FIXED = (1 << TILE_BITS) / TILE;

/** The colour multiplier for each lightmap value. */
const LIGHT = { tints: Int32Array.from({ length: 256 }, (_, level) => tintOf(level)) };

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
  /** The position under the first sample, and the step to the next. */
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
  #span = 0;

  /** @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere @param {StaticWorld} world */
  draw(frameBuffer, camera, atmosphere, world) {
    const { pixels, width, height, decalStarts, decalEnds } = frameBuffer;
    const { cos, sin, focal } = camera;
    this.#hazeColour = atmosphere.colour;
    for (let row = Math.ceil(camera.horizon) | 0; row < height; row++) {
      const distance = (focal * camera.height) / (row + 0.5 - camera.horizon);
      const across = distance / focal;
      const deep = (across * distance) / camera.height;
      const texels = (Math.max(across * 0.9, deep * 0.42) * FLOOR_TEXELS) / TILE;
      this.#level = Math.min(FLOOR_TEXEL_BITS, 32 - Math.clz32(texels * 1.2));
      this.#stepX = (-sin * 2 * across * FIXED) | 0;
      this.#stepY = (cos * 2 * across * FIXED) | 0;
      const tap = Math.min(deep / 2, TILE / 4);
      this.#tapX = ((cos * tap - sin * across) * FIXED) | 0;
      this.#tapY = ((sin * tap + cos * across) * FIXED) | 0;
      this.#haze = atmosphere.hazeAt(distance);
      this.#span = Math.min(Math.max(2.5 / across, 3), 24) | 0;
      for (let from = frameBuffer.nextFloor(row, 0); from < width; from = frameBuffer.nextFloor(row, from)) {
        if (from >= decalStarts[row] && from < decalEnds[row]) {
          from = decalEnds[row];
          continue;
        }
        const end = Math.min(frameBuffer.nextHidden(row, from), from < decalStarts[row] ? decalStarts[row] : width);
        const right = (from + 1 - width / 2) * across;
        this.#x = ((camera.x + cos * distance - sin * right) * FIXED) | 0;
        this.#y = ((camera.y + sin * distance + cos * right) * FIXED) | 0;
        this.#drawRun(pixels, (row * width + from) | 0, (row * width + end) | 0, world);
        from = end;
      }
    }
  }

  /** @param {Int32Array} pixels @param {number} at @param {number} end @param {StaticWorld} world */
  #drawRun(pixels, at, end, world) {
    const { tints } = LIGHT;
    const stepX = this.#stepX;
    const stepY = this.#stepY;
    const step = packPosition(stepX + 8, stepY + 8);
    const tap = packPosition(this.#tapX, this.#tapY);
    const level = this.#level;
    const haze = this.#haze;
    const hazeColour = this.#hazeColour;
    const rowShift = 16 + 2 * level;
    const columnShift = 8 + level;
    const columnMask = 255 >> level;
    const rowMask = columnMask << (8 - level);
    const first = at;
    let x = this.#x;
    let y = this.#y;
    let light = lightAt(world.light, x, y);
    let previous = 0;
    while (at < end) {
      const otherX = (x + this.#tapX) | 0;
      const otherY = (y + this.#tapY) | 0;
      const texels = floorTextureAt(world, x, y)[level];
      const otherTexels = floorTextureAt(world, otherX, otherY)[level];
      const steps = Math.min(stepsInTile(x, stepX), stepsInTile(y, stepY));
      const tileEnd = Math.min(end, at + 2 * Math.min(steps, stepsInTile(otherX, stepX), stepsInTile(otherY, stepY)));
      while (at < tileEnd) {
        const count = Math.min(this.#span, (tileEnd - at + 1) >> 1);
        let texelPosition = packPosition(x, y);
        x = (x + Math.imul(count, stepX)) | 0;
        y = (y + Math.imul(count, stepY)) | 0;
        const next = lightAt(world.light, x, y);
        const change = ((next - light) / count) | 0;
        for (const spanEnd = at + 2 * count; at < spanEnd; at = (at + 2) | 0) {
          const other = (texelPosition + tap) | 0;
          const texel =
            (texels[((texelPosition >> rowShift) & rowMask) | ((texelPosition >> columnShift) & columnMask)] +
              otherTexels[((other >> rowShift) & rowMask) | ((other >> columnShift) & columnMask)]) |
            0;
          const tint = tints[light >> 8];
          const lit =
            (Math.imul(texel & 0xff, tint & 0xff) >> 8) |
            ((Math.imul(texel & 0xff00, tint & 0xff00) >>> 16) & 0xff00) |
            ((Math.imul(texel >> 16, tint >> 16) << 8) & 0xff0000);
          const colour = (haze === 0 ? lit : mix(lit, hazeColour, haze)) | OPAQUE;
          pixels[at] = (((previous & 0xfefefe) + (colour & 0xfefefe)) >> 1) | OPAQUE;
          pixels[(at + 1) | 0] = previous = colour;
          texelPosition = (texelPosition + step) | 0;
          light = (light + change) | 0;
        }
        light = next;
      }
    }
    pixels[first] = pixels[first + 1];
  }
}

/**
 * Packs a position within a tile, or a step, into one integer: 16 bits of y above 16 of x.
 * @param {number} x @param {number} y
 */
function packPosition(x, y) {
  return (((y >> (TILE_BITS - 16)) << 16) + (x >> (TILE_BITS - 16))) | 0;
}

/** @param {StaticWorld} world @param {number} x @param {number} y */
function floorTextureAt(world, x, y) {
  return world.floorTextures[Math.max(0, world.tileMap.tileAt(x >> TILE_BITS, y >> TILE_BITS))].texture;
}

/** How many steps stay in this tile, on one axis. @param {number} position @param {number} step */
function stepsInTile(position, step) {
  if (step === 0) return TILE_MASK;
  const room = step > 0 ? TILE_MASK - (position & TILE_MASK) : position & TILE_MASK;
  return ((room / Math.abs(step)) | 0) + 1;
}

/**
 * The bilinearly filtered lightmap value, in 256ths.
 * @param {StaticWorld['light']} light @param {number} x @param {number} y
 */
function lightAt({ cells, width, height }, x, y) {
  const cellX = Math.min(Math.max(((x * CELLS_PER_TILE) >> (TILE_BITS - 8)) - 128, 0), (width - 2) << 8);
  const cellY = Math.min(Math.max(((y * CELLS_PER_TILE) >> (TILE_BITS - 8)) - 128, 0), (height - 2) << 8);
  const at = (cellY >> 8) * width + (cellX >> 8);
  const upper = (cells[at] << 8) + (cells[at + 1] - cells[at]) * (cellX & 255);
  const lower = (cells[at + width] << 8) + (cells[at + width + 1] - cells[at + width]) * (cellX & 255);
  return ((upper << 8) + Math.imul(lower - upper, cellY & 255)) >> 8;
}
