/** @import { Surface } from './surface.js' */

/** The most walls that show in one column, each above the one in front. */
export const MAX_LAYERS = 6;
/** Columns are tested this many at a time for whether their floor is hidden. */
const BLOCK = 8;

/** A surface, and what the rays found in each of its columns. @implements {Surface} */
export class Viewport {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** The pixels, signed to keep arithmetic in integers, and one to spare for what draws them in pairs. */
    this.words = new Int32Array(width * height + 1);
    this.pixels = new Uint32Array(this.words.buffer, 0, width * height);
    this.depth = new Float32Array(width);
    /** How many walls show in each column. The arrays below hold `MAX_LAYERS` for each, nearest first. */
    this.layers = new Uint8Array(width);
    this.distances = new Float32Array(width * MAX_LAYERS);
    /** The row of the wall's top edge. */
    this.tops = new Float32Array(width * MAX_LAYERS);
    /** An index into the town's faces, and how many units from that face's left edge. */
    this.faces = new Int32Array(width * MAX_LAYERS);
    this.alongs = new Float32Array(width * MAX_LAYERS);
    /** In each column, a cloud will cover all that is beyond this distance and below this row, so it is not drawn. */
    this.cloudDistances = new Float32Array(width);
    this.cloudTops = new Int32Array(width);
    /** In each row, a pool will cover the floor between these columns. */
    this.poolStarts = new Int32Array(height);
    this.poolEnds = new Int32Array(height);
    /** For each block of columns, the first row in which any floor shows. */
    this.floorTops = new Int32Array(Math.ceil(width / BLOCK));
  }

  clearCovers() {
    this.poolStarts.fill(0);
    this.poolEnds.fill(0);
    this.cloudDistances.fill(Infinity);
    this.cloudTops.fill(this.height);
  }

  /** Once the rays are cast and the clouds reserved. @param {import('./surface.js').Camera} camera */
  findFloor({ horizon, focal, height: eye }) {
    const { width, height, depth, cloudDistances, floorTops } = this;
    floorTops.fill(height);
    for (let x = 0; x < width; x++) {
      const top = Math.min(height, horizon + (focal * eye) / Math.min(depth[x], cloudDistances[x])) | 0;
      floorTops[(x / BLOCK) | 0] = Math.min(floorTops[(x / BLOCK) | 0], top);
    }
  }

  /** The first column from `x` on in which a row's floor may show. @param {number} row @param {number} x */
  nextFloor(row, x) {
    let block = (x / BLOCK) | 0;
    while (block < this.floorTops.length && this.floorTops[block] > row) block++;
    return Math.max(x, block * BLOCK) | 0;
  }

  /** The first in which it does not. @param {number} row @param {number} x */
  nextHidden(row, x) {
    let block = (x / BLOCK) | 0;
    while (block < this.floorTops.length && this.floorTops[block] <= row) block++;
    return Math.min(this.width, block * BLOCK);
  }

  /**
   * The row at which nearer walls start to hide something in this column.
   * @param {number} column
   * @param {number} distance
   */
  hiddenFrom(column, distance) {
    let row = this.height;
    const first = column * MAX_LAYERS;
    for (let at = first; at < first + this.layers[column] && this.distances[at] < distance; at++) {
      row = Math.min(row, Math.max(0, this.tops[at]) | 0);
    }
    return row;
  }
}
