// The inner loop of wall and sky drawing: one screen column of a run-length encoded texture.
import { OPAQUE, mix } from '../colour.js';
/** @import { MipLevel } from './wall-texture.js' */

const TEXELS_PER_CACHE_LINE = 16;

/** Draws filtered, lit columns of a wall texture. Set its fields, then call `draw`. */
export class ColumnSampler {
  /** The light on each channel in 256ths, and the haze that is added after it. */
  red = 256;
  green = 256;
  blue = 256;
  haze = 0;
  /** Where the two texel columns start, and the weight of the right one in 256ths. */
  left = 0;
  right = 0;
  weight = 0;
  /** The texel row at the first pixel, and texel rows per pixel, in 65,536ths. */
  start = 0;
  step = 0;
  /** Keeps the reads of `prefetch` from being optimised away. */
  prefetched = 0;

  /** @param {MipLevel} level @param {number} across the texel column, in 256ths */
  selectColumn(level, across) {
    const centred = Math.max(0, across - 128);
    this.left = Math.imul(centred >> 8, level.rows);
    this.right = Math.imul(Math.min((centred >> 8) + 1, level.columns - 1), level.rows);
    this.weight = centred & 255;
  }

  /**
   * Loads the next column of texels into the CPU cache. These reads overlap, whereas in `draw` each read's address
   * depends on the one before.
   * @param {MipLevel} level @param {number} pixelCount how many will be drawn
   */
  prefetch({ texels, rows }, pixelCount) {
    const column = Math.min(this.right + rows, texels.length - rows);
    const first = Math.max(0, this.start >> 16);
    const end = Math.min(rows, first + ((pixelCount * (this.step >> 6)) >> 10));
    let prefetched = 0;
    for (let row = first; row < end; row += TEXELS_PER_CACHE_LINE) prefetched |= texels[column + row];
    this.prefetched = prefetched & 1;
  }

  /**
   * @param {Int32Array} pixels
   * @param {number} first the first pixel
   * @param {number} end the pixel below the last
   * @param {number} stride
   * @param {MipLevel} level
   */
  draw(pixels, first, end, stride, level) {
    const { texels } = level;
    const { left, right, weight, step, red, green, blue } = this;
    const haze = this.haze | OPAQUE;
    const lastRow = (level.rows - 1) | 0;
    const pitch = stride | 0;
    const stop = end | 0;
    let position = (this.start - 0x8000) | 0;
    let row = Math.min(Math.max(position >> 16, 0), lastRow);
    let above = 0;
    let blendUntil = position;
    for (let at = first | 0; at < stop;) {
      const a = texels[(left + row) | 0];
      const b = texels[(right + row) | 0];
      const texel = mix(a, b, weight);
      const lit =
        (Math.imul(texel & 0xff, red) >> 8) |
        ((Math.imul(texel & 0xff00, green) >> 8) & 0xff00) |
        ((Math.imul(texel >> 16, blue) << 8) & 0xff0000);
      const colour = (lit + haze) | 0;
      for (; position < blendUntil && at < stop; position = (position + step) | 0, at = (at + pitch) | 0) {
        pixels[at] = mix(above, colour, (position >> 8) & 255) | OPAQUE;
      }
      row = (row + Math.min(a >>> 24, b >>> 24)) | 0;
      const flatUntil = row === lastRow ? 0x3fffffff : row << 16;
      for (; position < flatUntil && at < stop; position = (position + step) | 0, at = (at + pitch) | 0) {
        pixels[at] = colour;
      }
      above = colour;
      row = (row + 1) | 0;
      blendUntil = row << 16;
    }
  }
}
