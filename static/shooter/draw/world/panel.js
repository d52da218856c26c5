// A wall's texture, stored so that a column of the screen costs by its changes of colour and not by its pixels.
import { OPAQUE, average, mix } from '../colour.js';

/**
 * One size of a panel: column by column, top first. The top byte of a texel counts the identical ones below it.
 * @typedef {{texels: Int32Array, columns: number, rows: number}} Level
 */

/** Sizes are halved this many times at most. */
const HALVINGS = 5;
const TEXELS_PER_CACHE_LINE = 16;

export class Panel {
  /**
   * Indexed by `levelIndex`. Width is halved apart from height, so that a wall seen edge on stays sharp.
   * @type {Level[]}
   */
  levels = [];

  /**
   * @param {Int32Array} texels column by column; a column may be clear above some height
   * @param {number} width in world units
   * @param {number} height
   * @param {number} density texels to a unit
   * @param {number} halvings
   */
  constructor(texels, width, height, density, halvings = HALVINGS) {
    this.width = width;
    this.height = height;
    this.density = density;
    let level = { texels, columns: (width * density) | 0, rows: (height * density) | 0 };
    /** The height of each column that is not clear. */
    this.outline = traceOutline(level).map((rows) => rows / density);
    for (let down = 0; down <= HALVINGS; down++) {
      let narrow = level;
      for (let across = down; across <= HALVINGS; across++) {
        this.levels[levelIndex(across, down)] = narrow;
        if (across < halvings) narrow = halveWidth(narrow);
      }
      if (down < halvings) level = halveHeight(this.levels[levelIndex(down + 1, down)]);
    }
    new Set(this.levels).forEach((each) => each && countRuns(each));
  }
}

/** @param {number} across halvings of width @param {number} down halvings of height, which are never more */
function levelIndex(across, down) {
  return down * (HALVINGS + 1) + across;
}

/**
 * The level whose texels are about a pixel in size.
 * @param {Panel} panel
 * @param {number} across full-size texels to a pixel, in 256ths
 * @param {number} down
 */
export function levelFor(panel, across, down) {
  const vertical = Math.min(HALVINGS, 32 - Math.clz32((down * 7) >> 11));
  const horizontal = Math.min(HALVINGS, 32 - Math.clz32((across * 7) >> 11));
  return panel.levels[levelIndex(Math.max(horizontal, vertical), vertical)];
}

/** Also paints over the clear part, so that filtering finds no black there. @param {Level} level */
function traceOutline({ texels, columns, rows }) {
  const outline = new Float32Array(columns);
  for (let column = 0; column < columns; column++) {
    const first = column * rows;
    let clear = 0;
    let cover = 0;
    while (clear < rows - 1 && texels[first + clear] >>> 24 < 255) cover += (texels[first + clear++] >>> 24) / 255;
    texels.fill(texels[first + clear], first, first + clear);
    outline[column] = rows - clear + Math.min(cover, 1);
  }
  return outline;
}

/** @param {Level} level @returns {Level} */
function halveWidth(level) {
  const { texels, columns, rows } = level;
  if (columns % 2 === 1) return level;
  const half = new Int32Array(texels.length / 2);
  for (let first = 0; first < half.length; first += rows) {
    for (let at = first; at < first + rows; at++) half[at] = average(texels[first + at], texels[first + at + rows]);
  }
  return { texels: half, columns: columns >> 1, rows };
}

/** @param {Level} level @returns {Level} */
function halveHeight(level) {
  const { texels, columns, rows } = level;
  if (rows % 2 === 1) return level;
  const half = new Int32Array(texels.length / 2);
  for (let at = 0; at < half.length; at++) half[at] = average(texels[2 * at], texels[2 * at + 1]);
  return { texels: half, columns, rows: rows >> 1 };
}

/** @param {Level} level */
function countRuns({ texels, rows }) {
  for (let first = 0; first < texels.length; first += rows) {
    let below = -1;
    let run = 0;
    for (let at = first + rows - 1; at >= first; at--) {
      const colour = texels[at] & 0xffffff;
      run = colour === below ? Math.min(run + 1, 255) : 0;
      texels[at] = colour | (run << 24);
      below = colour;
    }
  }
}

/** Draws filtered, lit columns of panels. Set its fields, then call `draw`. */
export class ColumnBrush {
  /** The light on each channel in 256ths, and the haze that is added after it. */
  red = 256;
  green = 256;
  blue = 256;
  haze = 0;
  /** Where the two texel columns start, and the share of the right one in 256ths. */
  left = 0;
  right = 0;
  share = 0;
  /** The texel row at the first pixel, and texel rows to a pixel, in 65,536ths. */
  start = 0;
  step = 0;
  /** Keeps the reads of `fetchAhead` from being optimised away. */
  fetched = 0;

  /** @param {Level} level @param {number} across the texel column, in 256ths */
  aim(level, across) {
    const centred = Math.max(0, across - 128);
    this.left = Math.imul(centred >> 8, level.rows);
    this.right = Math.imul(Math.min((centred >> 8) + 1, level.columns - 1), level.rows);
    this.share = centred & 255;
  }

  /**
   * Brings the next column of texels into the processor's cache. These reads all wait at once, while in `draw` each
   * must end before the place of the next is known.
   * @param {Level} level @param {number} pixels how many will be drawn
   */
  fetchAhead({ texels, rows }, pixels) {
    const column = Math.min(this.right + rows, texels.length - rows);
    const first = Math.max(0, this.start >> 16);
    const end = Math.min(rows, first + ((pixels * (this.step >> 6)) >> 10));
    let fetched = 0;
    for (let row = first; row < end; row += TEXELS_PER_CACHE_LINE) fetched |= texels[column + row];
    this.fetched = fetched & 1;
  }

  /**
   * @param {Int32Array} words
   * @param {number} first the first pixel
   * @param {number} end the pixel below the last
   * @param {number} stride
   * @param {Level} level
   */
  draw(words, first, end, stride, level) {
    const { texels } = level;
    const { left, right, share, step, red, green, blue } = this;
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
      const paint = mix(a, b, share);
      const lit =
        (Math.imul(paint & 0xff, red) >> 8) |
        ((Math.imul(paint & 0xff00, green) >> 8) & 0xff00) |
        ((Math.imul(paint >> 16, blue) << 8) & 0xff0000);
      const colour = (lit + haze) | 0;
      for (; position < blendUntil && at < stop; position = (position + step) | 0, at = (at + pitch) | 0) {
        words[at] = mix(above, colour, (position >> 8) & 255) | OPAQUE;
      }
      row = (row + Math.min(a >>> 24, b >>> 24)) | 0;
      const flatUntil = row === lastRow ? 0x3fffffff : row << 16;
      for (; position < flatUntil && at < stop; position = (position + step) | 0, at = (at + pitch) | 0) {
        words[at] = colour;
      }
      above = colour;
      row = (row + 1) | 0;
      blendUntil = row << 16;
    }
  }
}
