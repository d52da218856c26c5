// The first-person view's pixels, and the per-column results of the raycast.
import { newCamera, rowOf } from './camera.js';
/** @import { Surface } from './surface.js' */

/** The most walls visible in one column, each rising above the one in front. */
export const MAX_LAYERS = 6;
/** Floor occlusion is tracked for blocks of this many columns. */
const BLOCK = 8;

/** Also records occluders, so that walls and floor that will be covered are not drawn. @implements {Surface} */
export class FrameBuffer {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** Signed, to keep arithmetic in integers. There is one spare at the end, for loops that write pixels in pairs. */
    this.pixels = new Int32Array(width * height + 1);
    this.unsignedPixels = new Uint32Array(this.pixels.buffer, 0, width * height);
    this.depth = new Float32Array(width);
    /** How many walls show in each column. The arrays below hold `MAX_LAYERS` for each, nearest first. */
    this.layers = new Uint8Array(width);
    this.distances = new Float32Array(width * MAX_LAYERS);
    /** The row of the wall's top edge. */
    this.tops = new Float32Array(width * MAX_LAYERS);
    /** An index into the world's faces, and the distance from that face's left edge. */
    this.faces = new Int32Array(width * MAX_LAYERS);
    this.faceOffsets = new Float32Array(width * MAX_LAYERS);
    /** Smoke occlusion: in each column, the rows from the top to the bottom will be covered. */
    this.coveredTops = new Int32Array(width);
    this.coveredBottoms = new Int32Array(width);
    /** Decal occlusion: in each row, the floor between these columns will be covered. */
    this.decalStarts = new Int32Array(height);
    this.decalEnds = new Int32Array(height);
    /** For each block of columns, the first row in which any floor shows. */
    this.floorTops = new Int32Array(Math.ceil(width / BLOCK));
    this.camera = newCamera();
    const runs = height * this.floorTops.length;
    this.floorRuns = {
      first: new Int32Array(height),
      next: new Int32Array(runs),
      starts: new Int32Array(runs),
      ends: new Int32Array(runs),
      distances: new Float32Array(runs),
      heights: new Float32Array(runs),
    };
  }

  clearOccluders() {
    this.decalStarts.fill(0);
    this.decalEnds.fill(0);
    this.coveredTops.fill(0);
    this.coveredBottoms.fill(0);
  }

  /**
   * Works out where floor is visible. Call it after the raycast, once occluders are added.
   * @param {import('./surface.js').Camera} camera
   */
  findFloor({ horizon, focal, height: eye }) {
    const { width, height, depth, floorTops } = this;
    floorTops.fill(height);
    for (let x = 0; x < width; x++) {
      const top = Math.min(height, horizon + (focal * eye) / depth[x]) | 0;
      floorTops[(x / BLOCK) | 0] = Math.min(floorTops[(x / BLOCK) | 0], top);
    }
    const { first, next, starts, ends, distances } = this.floorRuns;
    first.fill(-1);
    for (let row = Math.max(0, Math.ceil(horizon)), run = 0; row < height; row++) {
      for (let x = this.nextFloor(row, 0); x < width; x = this.nextFloor(row, ends[run++])) {
        starts[run] = x;
        ends[run] = this.nextHidden(row, x);
        distances[run] = (focal * eye) / (row + 0.5 - horizon);
        next[run] = first[row];
        first[row] = run;
      }
    }
  }

  /** @param {number} column @param {number} distance */
  firstNearerRow(column, distance) {
    return Math.min(this.firstHiddenRow(column, distance), Math.max(0, rowOf(this.camera, distance, 0)) | 0);
  }

  /** @param {number} column @param {number} row */
  depthAt(column, row) {
    const { focal, height, horizon } = this.camera;
    const floor = row + 0.5 > horizon ? (focal * height) / (row + 0.5 - horizon) : Infinity;
    const first = column * MAX_LAYERS;
    for (let at = first; at < first + this.layers[column]; at++) {
      if (this.tops[at] <= row + 0.5) return Math.min(floor, this.distances[at]);
    }
    return floor;
  }

  /** The first column from `x` on where the floor may be visible in this row. @param {number} row @param {number} x */
  nextFloor(row, x) {
    let block = (x / BLOCK) | 0;
    while (block < this.floorTops.length && this.floorTops[block] > row) block++;
    return Math.max(x, block * BLOCK) | 0;
  }

  /** The first column from `x` on where the floor is hidden in this row. @param {number} row @param {number} x */
  nextHidden(row, x) {
    let block = (x / BLOCK) | 0;
    while (block < this.floorTops.length && this.floorTops[block] <= row) block++;
    return Math.min(this.width, block * BLOCK);
  }

  /**
   * The row from which walls nearer than `distance` cover this column.
   * @param {number} column
   * @param {number} distance
   */
  firstHiddenRow(column, distance) {
    let row = this.height;
    const first = column * MAX_LAYERS;
    for (let at = first; at < first + this.layers[column] && this.distances[at] < distance; at++) {
      row = Math.min(row, Math.max(0, this.tops[at]) | 0);
    }
    return row;
  }
}
