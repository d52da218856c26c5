// The skybox: one panorama, wrapped round the camera as a cylinder. Most of it is a plain gradient, which is the same
// in every direction, so that is drawn once and copied. Only the clouds and the skyline are drawn each frame.
import { PANORAMA, bareSky, panorama } from '../art/panorama.js';
import { mix } from '../colour.js';
import { MAX_LAYERS } from '../frame-buffer.js';
import { ColumnSampler } from './column-sampler.js';
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Atmosphere } from './atmosphere.js' */
/** @import { MipLevel } from './wall-texture.js' */

/** The slope from the camera to the panorama's top edge. Above that, its top row is repeated. */
const TOP_SLOPE = 0.8;
/** Clouds and skyline fewer texels apart than this are drawn as one span. */
const MIN_GAP = 8;

export class Sky {
  #sampler = new ColumnSampler();
  #panorama;
  #gradient;
  /** @type {number[][] | null} */
  #features = null;
  /** The gradient as it appears on screen, and the values that it was drawn for. */
  #cachedGradient = { pixels: new Int32Array(0), width: 0, focal: 0.5, darkness: 0.5 };
  /** For each screen column, its angle from the view direction in turns, and its texels per pixel in 65,536ths. */
  #bearings = new Float64Array(0);
  #steps = new Int32Array(0);

  /** @param {TextureCache} textures */
  constructor(textures) {
    this.#panorama = textures.wallTexture('sky', PANORAMA, panorama);
    this.#gradient = textures.wallTexture('bare sky', { ...PANORAMA, width: 1 }, bareSky);
  }

  /** @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere */
  draw(frameBuffer, camera, atmosphere) {
    const { pixels, width, layers, tops, coveredTops, coveredBottoms } = frameBuffer;
    const sampler = this.#sampler;
    const level = this.#panorama.texture.levels[0];
    const features = (this.#features ??= findFeatures(level, this.#gradient.texture.levels[0]));
    sampler.red = sampler.green = sampler.blue = (256 * (1 - atmosphere.darkness)) | 0;
    sampler.haze = mix(atmosphere.colour, 0, sampler.red);
    pixels.set(this.#gradientFor(width, camera, atmosphere));
    for (let x = 0; x < width; x++) {
      const skyline = Math.ceil(layers[x] > 0 ? tops[x * MAX_LAYERS + layers[x] - 1] : camera.horizon) | 0;
      const rows = coveredBottoms[x] >= skyline ? Math.min(skyline, coveredTops[x]) : skyline;
      if (rows <= 0) continue;
      const turns = camera.yaw / (2 * Math.PI) + this.#bearings[x];
      sampler.selectColumn(level, ((turns - Math.floor(turns)) * level.columns * 256) | 0);
      const step = (sampler.step = this.#steps[x]);
      const start = (level.rows * 0x10000 - (camera.horizon - 0.5) * step) | 0;
      const spans = features[(sampler.left / level.rows) | 0];
      for (let span = 0; span < spans.length; span += 2) {
        const first = Math.max(0, (((spans[span] - 1) << 16) - start) / step) | 0;
        const end = Math.min(rows, ((((spans[span + 1] + 1) << 16) - start) / step + 1) | 0);
        if (first >= rows) break;
        sampler.start = (start + first * step) | 0;
        sampler.prefetch(level, end - first);
        sampler.draw(pixels, first * width + x, end * width + x, width, level);
      }
    }
  }

  /** @param {number} width @param {Camera} camera @param {Atmosphere} atmosphere */
  #gradientFor(width, { focal, horizon }, { darkness }) {
    const cachedGradient = this.#cachedGradient;
    const size = width * Math.ceil(horizon);
    if (cachedGradient.width !== width || cachedGradient.pixels.length !== size) {
      cachedGradient.pixels = new Int32Array(size);
      this.#bearings = new Float64Array(width);
      this.#steps = new Int32Array(width);
    } else if (cachedGradient.focal === focal && cachedGradient.darkness === darkness) {
      return cachedGradient.pixels;
    }
    Object.assign(cachedGradient, { width, focal, darkness });
    const sampler = this.#sampler;
    const level = this.#gradient.texture.levels[0];
    sampler.selectColumn(level, 0);
    for (let x = 0; x < width; x++) {
      const rayOffset = (x + 0.5 - width / 2) / focal;
      this.#bearings[x] = Math.atan(rayOffset) / (2 * Math.PI);
      sampler.step = this.#steps[x] =
        ((level.rows * 0x10000) / (TOP_SLOPE * focal * Math.sqrt(1 + rayOffset * rayOffset))) | 0;
      sampler.start = (level.rows * 0x10000 - (horizon - 0.5) * sampler.step) | 0;
      sampler.draw(cachedGradient.pixels, x, size + x, width, level);
    }
    return cachedGradient.pixels;
  }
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
