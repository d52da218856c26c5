// The sky is one panel, wrapped round the eye as a cylinder. Most of it is bare blue, which looks the same whichever
// way the eye turns: that is drawn once and copied, and only the clouds and the skyline are drawn in each frame.
import { PANORAMA, bareSky, panorama } from '../art/panorama.js';
import { mix } from '../colour.js';
import { MAX_LAYERS } from '../viewport.js';
import { ColumnBrush } from './panel.js';
/** @import { TextureCache } from '../art/texture-cache.js' */
/** @import { Camera } from '../surface.js' */
/** @import { Viewport } from '../viewport.js' */
/** @import { Air } from './air.js' */
/** @import { Level } from './panel.js' */

/** The slope from the eye to the panel's top edge. Above that its top row is repeated. */
const TOP_SLOPE = 0.8;
/** Features that are fewer texels apart than this are drawn as one. */
const MIN_GAP = 8;

export class Sky {
  #brush = new ColumnBrush();
  #whole;
  #bare;
  /** @type {number[][] | null} */
  #features = null;
  /** The bare sky as the screen shows it, and what that depends on. */
  #backdrop = { words: new Int32Array(0), width: 0, focal: 0.5, darkness: 0.5 };
  /** For each column of the screen, its bearing from the look in turns, and its texels to a pixel in 65,536ths. */
  #bearings = new Float64Array(0);
  #steps = new Int32Array(0);

  /** @param {TextureCache} studio */
  constructor(studio) {
    this.#whole = studio.panel('sky', PANORAMA, panorama);
    this.#bare = studio.panel('bare sky', { ...PANORAMA, width: 1 }, bareSky);
  }

  /** @param {Viewport} viewport @param {Camera} camera @param {Air} air */
  draw(viewport, camera, air) {
    const { words, width, layers, tops, cloudTops } = viewport;
    const brush = this.#brush;
    const level = this.#whole.texture.levels[0];
    const features = (this.#features ??= findFeatures(level, this.#bare.texture.levels[0]));
    brush.red = brush.green = brush.blue = (256 * (1 - air.darkness)) | 0;
    brush.haze = mix(air.colour, 0, brush.red);
    words.set(this.#backdropFor(width, camera, air));
    for (let x = 0; x < width; x++) {
      const skyline = Math.ceil(layers[x] > 0 ? tops[x * MAX_LAYERS + layers[x] - 1] : camera.horizon) | 0;
      const rows = Math.min(skyline, cloudTops[x]);
      if (rows <= 0) continue;
      const turns = camera.yaw / (2 * Math.PI) + this.#bearings[x];
      brush.aim(level, ((turns - Math.floor(turns)) * level.columns * 256) | 0);
      const step = (brush.step = this.#steps[x]);
      const start = (level.rows * 0x10000 - (camera.horizon - 0.5) * step) | 0;
      const spans = features[(brush.left / level.rows) | 0];
      for (let span = 0; span < spans.length; span += 2) {
        const first = Math.max(0, (((spans[span] - 1) << 16) - start) / step) | 0;
        const end = Math.min(rows, ((((spans[span + 1] + 1) << 16) - start) / step + 1) | 0);
        if (first >= rows) break;
        brush.start = (start + first * step) | 0;
        brush.fetchAhead(level, end - first);
        brush.draw(words, first * width + x, end * width + x, width, level);
      }
    }
  }

  /** @param {number} width @param {Camera} camera @param {Air} air */
  #backdropFor(width, { focal, horizon }, { darkness }) {
    const backdrop = this.#backdrop;
    const size = width * Math.ceil(horizon);
    if (backdrop.width !== width || backdrop.words.length !== size) {
      backdrop.words = new Int32Array(size);
      this.#bearings = new Float64Array(width);
      this.#steps = new Int32Array(width);
    } else if (backdrop.focal === focal && backdrop.darkness === darkness) {
      return backdrop.words;
    }
    Object.assign(backdrop, { width, focal, darkness });
    const brush = this.#brush;
    const level = this.#bare.texture.levels[0];
    brush.aim(level, 0);
    for (let x = 0; x < width; x++) {
      const lean = (x + 0.5 - width / 2) / focal;
      this.#bearings[x] = Math.atan(lean) / (2 * Math.PI);
      brush.step = this.#steps[x] = ((level.rows * 0x10000) / (TOP_SLOPE * focal * Math.sqrt(1 + lean * lean))) | 0;
      brush.start = (level.rows * 0x10000 - (horizon - 0.5) * brush.step) | 0;
      brush.draw(backdrop.words, x, size + x, width, level);
    }
    return backdrop.words;
  }
}

/**
 * For each column, the spans of rows in which it or the next is not bare: a first row and the one after a last, in turn.
 * @param {Level} whole @param {Level} bare
 */
function findFeatures({ texels, columns, rows }, bare) {
  return Array.from({ length: columns }, (_, column) => {
    const next = Math.min(column + 1, columns - 1);
    /** @type {number[]} */
    const spans = [];
    for (let row = 0; row < rows; row++) {
      const blue = bare.texels[row];
      if ((((texels[column * rows + row] ^ blue) | (texels[next * rows + row] ^ blue)) & 0xffffff) === 0) continue;
      if (spans.length > 0 && row - spans[spans.length - 1] < MIN_GAP) spans[spans.length - 1] = row + 1;
      else spans.push(row, row + 1);
    }
    return spans;
  });
}
