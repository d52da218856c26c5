// The skybox: one panorama, wrapped round the camera as a cylinder.
import { PANORAMA, TEXELS_PER_SLOPE, panorama } from '../art/panorama.js';
import { mix } from '../colour.js';
import { ColumnSampler } from './column-sampler.js';
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Atmosphere } from './atmosphere.js' */

export class Sky {
  #sampler = new ColumnSampler();
  #panorama;

  /** @param {TextureCache} textures */
  constructor(textures) {
    this.#panorama = textures.wallTexture('sky', PANORAMA, panorama);
  }

  /**
   * The panorama stands on the horizon. Above it, its top row is repeated.
   * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {Atmosphere} atmosphere
   */
  draw({ pixels, width, spans, coveredTops, coveredBottoms }, camera, atmosphere) {
    const sampler = this.#sampler;
    const level = this.#panorama.texture.levels[0];
    sampler.red = sampler.green = sampler.blue = (256 * (1 - atmosphere.darkness)) | 0;
    sampler.haze = mix(atmosphere.colour, 0, sampler.red);
    for (let x = 0; x < width; x++) {
      const skyline = spans.endRows[spans.starts[x + 1] - 1];
      const rows = coveredBottoms[x] >= skyline ? Math.min(skyline, coveredTops[x]) : skyline;
      if (rows === 0) continue;
      const rayOffset = (x + 0.5 - width / 2) / camera.focal;
      const turns = (camera.yaw + Math.atan(rayOffset)) / (2 * Math.PI);
      const step = (TEXELS_PER_SLOPE * 0x10000) / (camera.focal * Math.sqrt(1 + rayOffset * rayOffset));
      sampler.selectColumn(level, ((turns - Math.floor(turns)) * level.columns * 256) | 0);
      sampler.step = step | 0;
      sampler.start = (level.rows * 0x10000 - (camera.horizon - 0.5) * step) | 0;
      sampler.prefetch(level, rows);
      sampler.draw(pixels, x, rows * width + x, width, level);
    }
  }
}
