/** @import { Surface } from './surface.js' */

/** The most walls that show in one column, each above the one in front. */
export const MOST_LAYERS = 6;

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
    /** How many walls show in each column. The arrays below hold `MOST_LAYERS` for each, nearest first. */
    this.layers = new Uint8Array(width);
    this.distances = new Float32Array(width * MOST_LAYERS);
    /** The row of the wall's top edge. */
    this.tops = new Float32Array(width * MOST_LAYERS);
    /** An index into the town's faces, and how many units from that face's left edge. */
    this.faces = new Int32Array(width * MOST_LAYERS);
    this.alongs = new Float32Array(width * MOST_LAYERS);
    /** In each column, a cloud will cover all that is beyond this distance and below this row, so it is not drawn. */
    this.cloudDistances = new Float32Array(width);
    this.cloudTops = new Int32Array(width);
  }

  clearClouds() {
    this.cloudDistances.fill(Infinity);
    this.cloudTops.fill(this.height);
  }

  /**
   * The row at which nearer walls start to hide something in this column.
   * @param {number} column
   * @param {number} distance
   */
  hiddenFrom(column, distance) {
    let row = this.height;
    const first = column * MOST_LAYERS;
    for (let at = first; at < first + this.layers[column] && this.distances[at] < distance; at++) {
      row = Math.min(row, Math.max(0, this.tops[at]) | 0);
    }
    return row;
  }
}
