// The skybox: one panorama, wrapped round the camera as a cylinder. Most of it is a plain gradient, which is filled in
// several columns at a time. Only the clouds and the skyline are drawn column by column.
import { PANORAMA, TEXELS_PER_SLOPE, bareSky, panorama } from '../art/panorama.js';
import { mix } from '../colour.js';
import { skipGroups } from '../screen-bounds.js';
import { ColumnSampler } from './column-sampler.js';
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Atmosphere } from './atmosphere.js' */
/** @import { MipLevel } from './wall-texture.js' */

/** The gradient is taken to be the same across this many columns. */
const BLOCK = 8;
/** Clouds and skyline fewer texels apart than this are drawn as one span. */
const MIN_GAP = 8;

export class Sky {
  #sampler = new ColumnSampler();
  #panorama;
  #gradient;
  /** @type {number[][] | null} */
  #features = null;
  /** One column of the gradient, as it is lit in this frame. */
  #litGradient = new Int32Array(PANORAMA.height);

  /** @param {TextureCache} textures */
  constructor(textures) {
    this.#panorama = textures.wallTexture('sky', PANORAMA, panorama);
    this.#gradient = textures.wallTexture('bare sky', { ...PANORAMA, width: 1 }, bareSky);
  }

  /**
   * Call it before the floor and walls, which it may spill onto.
   * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere
   */
  draw(frameBuffer, camera, atmosphere) {
    const sampler = this.#sampler;
    const gradient = this.#gradient.texture.levels[0];
    sampler.red = sampler.green = sampler.blue = (256 * (1 - atmosphere.darkness)) | 0;
    sampler.haze = mix(atmosphere.colour, 0, sampler.red);
    sampler.selectColumn(gradient, 0);
    sampler.start = 0x8000;
    sampler.step = 0x10000;
    sampler.draw(this.#litGradient, 0, gradient.rows, 1, gradient);
    const { left, right } = frameBuffer.scissor;
    for (let first = skipGroups(0, left, BLOCK); first < right; first += BLOCK) {
      const end = Math.min(first + BLOCK, frameBuffer.width);
      this.#fillGradient(frameBuffer, camera, first, end);
      for (let x = first; x < end; x++) this.#drawFeatures(frameBuffer, camera, x);
    }
  }

  /** @param {FrameBuffer} frameBuffer @param {Camera} camera @param {number} first @param {number} end columns */
  #fillGradient(frameBuffer, camera, first, end) {
    const { pixels, width } = frameBuffer;
    const colours = this.#litGradient;
    let rows = 0;
    for (let x = first; x < end; x++) rows = Math.max(rows, skyRows(frameBuffer, x));
    this.#project(frameBuffer, camera, (first + end) >> 1);
    const { start, step } = this.#sampler;
    for (let row = 0, position = start; row < rows; row++, position = (position + step) | 0) {
      const colour = colours[Math.min(Math.max(position >> 16, 0), colours.length - 1)];
      for (let at = row * width + first, last = row * width + end; at < last; at++) pixels[at] = colour;
    }
  }

  /** @param {FrameBuffer} frameBuffer @param {Camera} camera @param {number} x */
  #drawFeatures(frameBuffer, camera, x) {
    const { pixels, width } = frameBuffer;
    const rows = skyRows(frameBuffer, x);
    if (rows === 0) return;
    const sampler = this.#sampler;
    const level = this.#panorama.texture.levels[0];
    const features = (this.#features ??= findFeatures(level, this.#gradient.texture.levels[0]));
    const turns = (camera.yaw + Math.atan((x + 0.5 - width / 2) / camera.focal)) / (2 * Math.PI);
    sampler.selectColumn(level, ((turns - Math.floor(turns)) * level.columns * 256) | 0);
    this.#project(frameBuffer, camera, x);
    const { start, step } = sampler;
    const spans = features[(sampler.left / level.rows) | 0];
    for (let span = 0; span < spans.length; span += 2) {
      const first = Math.max(0, (((spans[span] - 1) << 16) - start) / step) | 0;
      const end = Math.min(rows, ((((spans[span + 1] + 1) << 16) - start) / step + 1) | 0);
      if (first >= rows) break;
      if (end <= first) continue;
      sampler.start = (start + first * step) | 0;
      sampler.prefetch(level, end - first);
      sampler.draw(pixels, first * width + x, end * width + x, width, level);
    }
  }

  /**
   * Sets the sampler's rows for a column. The panorama stands on the horizon, and above it its top row is repeated.
   * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {number} x
   */
  #project({ width }, { focal, horizon }, x) {
    const rayOffset = (x + 0.5 - width / 2) / focal;
    const step = (TEXELS_PER_SLOPE * 0x10000) / (focal * Math.sqrt(1 + rayOffset * rayOffset));
    this.#sampler.step = step | 0;
    this.#sampler.start = (PANORAMA.height * 0x10000 - (horizon - 0.5) * step) | 0;
  }
}

/** How many rows of a column need sky. @param {FrameBuffer} frameBuffer @param {number} x */
function skyRows({ spans, coveredTops, coveredBottoms }, x) {
  const skyline = spans.endRows[spans.starts[x + 1] - 1];
  return coveredBottoms[x] >= skyline ? Math.min(skyline, coveredTops[x]) : skyline;
}

/**
 * For each column, the spans of rows where it or the next column differs from the gradient, as start and end pairs.
 * @param {MipLevel} panoramaLevel @param {MipLevel} gradientLevel
 */
function findFeatures({ texels, columns, rows }, gradientLevel) {
  return Array.from({ length: columns }, (_, column) => {
    const next = Math.min(column + 1, columns - 1);
    /** @type {number[]} */
    const spans = [];
    for (let row = 0; row < rows; row++) {
      const blue = gradientLevel.texels[row];
      if ((((texels[column * rows + row] ^ blue) | (texels[next * rows + row] ^ blue)) & 0xffffff) === 0) continue;
      if (spans.length > 0 && row - spans[spans.length - 1] < MIN_GAP) spans[spans.length - 1] = row + 1;
      else spans.push(row, row + 1);
    }
    return spans;
  });
}
