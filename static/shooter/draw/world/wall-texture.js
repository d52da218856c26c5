// Mipmapped, run-length encoded wall textures. Drawing a column costs by its changes of colour, and not by its pixels.
import { average } from '../colour.js';

/**
 * One mip level, column by column from the top. A texel's top byte counts the identical texels below it.
 * @typedef {{texels: Int32Array, columns: number, rows: number, columnsPerUnit: number, rowsPerUnit: number}} MipLevel
 */

/** The most times that a texture is halved. */
const MAX_MIP_COUNT = 5;

export class WallTexture {
  /**
   * Indexed by `levelIndex`. Width is halved separately from height, so that a wall seen edge on stays sharp.
   * @type {MipLevel[]}
   */
  levels = [];

  /**
   * @param {Int32Array} texels column by column; a column may be transparent above some height
   * @param {number} width in world units
   * @param {number} height
   * @param {number} texelsPerUnit texels to a unit
   * @param {number} mipCount
   */
  constructor(texels, width, height, texelsPerUnit, mipCount = MAX_MIP_COUNT) {
    this.height = height;
    this.texelsPerUnit = texelsPerUnit;
    const [columns, rows] = [(width * texelsPerUnit) | 0, (height * texelsPerUnit) | 0];
    let level = { texels, columns, rows, columnsPerUnit: texelsPerUnit, rowsPerUnit: texelsPerUnit };
    /** The height of each column's opaque part. */
    this.topEdge = traceTopEdge(level).map((rows) => rows / texelsPerUnit);
    for (let down = 0; down <= MAX_MIP_COUNT; down++) {
      let narrow = level;
      for (let across = down; across <= MAX_MIP_COUNT; across++) {
        this.levels[levelIndex(across, down)] = narrow;
        if (across < mipCount) narrow = halveWidth(narrow);
      }
      if (down < mipCount) level = halveHeight(this.levels[levelIndex(down + 1, down)]);
    }
    new Set(this.levels).forEach((each) => each && countRuns(each));
  }
}

/** @param {number} across halvings of width @param {number} down halvings of height, which are never more */
function levelIndex(across, down) {
  return down * (MAX_MIP_COUNT + 1) + across;
}

/**
 * The level whose texels are about a pixel in size.
 * @param {WallTexture} wallTexture
 * @param {number} across full-size texels to a pixel, in 256ths
 * @param {number} down
 */
export function mipLevelFor(wallTexture, across, down) {
  const vertical = Math.min(MAX_MIP_COUNT, 32 - Math.clz32((down * 7) >> 11));
  const horizontal = Math.min(MAX_MIP_COUNT, 32 - Math.clz32((across * 7) >> 11));
  return wallTexture.levels[levelIndex(Math.max(horizontal, vertical), vertical)];
}

/**
 * Also fills the transparent part with the colour below it, so that filtering does not pull in black.
 * @param {MipLevel} level
 */
function traceTopEdge({ texels, columns, rows }) {
  const topEdge = new Float32Array(columns);
  for (let column = 0; column < columns; column++) {
    const first = column * rows;
    let clear = 0;
    let cover = 0;
    while (clear < rows - 1 && texels[first + clear] >>> 24 < 255) cover += (texels[first + clear++] >>> 24) / 255;
    texels.fill(texels[first + clear], first, first + clear);
    topEdge[column] = rows - clear + Math.min(cover, 1);
  }
  return topEdge;
}

/** @param {MipLevel} level @returns {MipLevel} */
function halveWidth(level) {
  const { texels, columns, rows } = level;
  if (columns % 2 === 1) return level;
  const half = new Int32Array(texels.length / 2);
  for (let first = 0; first < half.length; first += rows) {
    for (let at = first; at < first + rows; at++) half[at] = average(texels[first + at], texels[first + at + rows]);
  }
  return {
    texels: half,
    columns: columns >> 1,
    rows,
    columnsPerUnit: level.columnsPerUnit / 2,
    rowsPerUnit: level.rowsPerUnit,
  };
}

/** @param {MipLevel} level @returns {MipLevel} */
function halveHeight(level) {
  const { texels, columns, rows } = level;
  if (rows % 2 === 1) return level;
  const half = new Int32Array(texels.length / 2);
  for (let at = 0; at < half.length; at++) half[at] = average(texels[2 * at], texels[2 * at + 1]);
  return {
    texels: half,
    columns,
    rows: rows >> 1,
    columnsPerUnit: level.columnsPerUnit,
    rowsPerUnit: level.rowsPerUnit / 2,
  };
}

/** @param {MipLevel} level */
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
