// Turns the floor spans of the columns into runs along the rows, which are much cheaper to texture: a level floor is
// at one distance all along a row. A run ends where the next column has another surface in that row.
import { doubled } from '../typed-arrays.js';
import { BARRIER_TOP_SLOT, SLOTS, SLOT_BITS, isFloor } from './surfaces.js';
import { SHAPE, SIDE_X, SIDE_Y, STAIR_SLOPE } from './tile-map.js';
/** @import { Camera, FloorRuns } from '../surface.js' */
/** @import { Spans } from './spans.js' */
/** @import { TileMap } from './tile-map.js' */

/** A ramp's runs are cut up until texturing each without perspective is out by no more than this many pixels. */
const MAX_RAMP_ERROR = 0.4;
/** They are also kept this short, since decals take each to have one height. */
const MAX_RAMP_RUN = 48;

/** Each row's runs are listed from left to right. @implements {FloorRuns} */
export class FloorRunList {
  first;
  next = new Int32Array(1);
  starts = new Int32Array(1);
  ends = new Int32Array(1);
  /** These two are at the middle of the run. */
  distances = new Float32Array(1);
  heights = new Float32Array(1);
  /** How much 1 / distance grows with each row down, and with each column to the right. */
  gradients = new Float32Array(1);
  tilts = new Float32Array(1);
  surfaces = new Int32Array(1);
  #count = 0;
  /** For each row, its last finished run, and the column at which the unfinished one began. */
  #last;
  #openedAt;

  /** @param {number} height */
  constructor(height) {
    this.first = new Int32Array(height).fill(-1);
    this.#last = new Int32Array(height);
    this.#openedAt = new Int32Array(height);
  }

  /** @param {Spans} spans @param {Camera} camera @param {TileMap} tileMap */
  build(spans, camera, tileMap) {
    const { starts, surfaces, firstRows } = spans;
    const width = starts.length - 1;
    const openedAt = this.#openedAt;
    this.#count = 0;
    this.first.fill(-1);
    openedAt.fill(0);
    for (let x = 1; x < width; x++) {
      let left = starts[x - 1];
      let right = starts[x];
      for (let end = openedAt.length; end > 0;) {
        const top = Math.max(firstRows[left], firstRows[right]);
        if (surfaces[left] !== surfaces[right]) {
          if (isFloor(surfaces[left])) this.#finish(spans, camera, tileMap, left, x, top, end);
          if (isFloor(surfaces[right])) for (let row = top; row < end; row++) openedAt[row] = x;
        }
        if (firstRows[left] === top) left++;
        if (firstRows[right] === top) right++;
        end = top;
      }
    }
    for (let span = starts[width - 1]; span < starts[width]; span++) {
      if (isFloor(surfaces[span]))
        this.#finish(spans, camera, tileMap, span, width, firstRows[span], spans.endRows[span]);
    }
  }

  /** Takes the runs of another list, and joins those that are one level floor. @param {FloorRunList} pieces */
  merge({ first, next, starts, ends, distances, heights, tilts }) {
    this.#count = 0;
    this.first.fill(-1);
    for (let row = 0; row < first.length; row++) {
      for (let piece = first[row], run = -1; piece >= 0; piece = next[piece]) {
        const runsOn = run >= 0 && this.ends[run] === starts[piece] && this.heights[run] === heights[piece];
        if (!runsOn || tilts[piece] !== 0) {
          run = this.#append(row);
          this.starts[run] = starts[piece];
          this.distances[run] = distances[piece];
          this.heights[run] = heights[piece];
        }
        this.ends[run] = ends[piece];
      }
    }
  }

  /**
   * Ends the runs of some rows just before a column.
   * @param {Spans} spans @param {Camera} camera @param {TileMap} tileMap @param {number} span in the runs' last column
   * @param {number} end @param {number} firstRow @param {number} endRow
   */
  #finish(spans, camera, tileMap, span, end, firstRow, endRow) {
    const surface = spans.surfaces[span];
    const gradient = spans.gradients[span];
    const tile = surface >> SLOT_BITS;
    const isRamp = tileMap.shapes[tile] === SHAPE.ramp && surface % SLOTS !== BARRIER_TOP_SLOT;
    const up = tileMap.upSides[tile];
    const tilt = isRamp ? (SIDE_Y[up] * camera.cos - SIDE_X[up] * camera.sin) * STAIR_SLOPE * gradient : 0;
    for (let row = firstRow; row < endRow; row++) {
      const inverseAtEnd = 1 / spans.distances[span] + gradient * (row + 0.5 - spans.tops[span]);
      for (let start = this.#openedAt[row]; start < end;) {
        const run = this.#append(row);
        let length = end - start;
        if (isRamp) {
          const longest = Math.sqrt((4 * MAX_RAMP_ERROR * (inverseAtEnd - tilt * (length - 1))) / Math.abs(tilt));
          length = Math.min(length, Math.max(2, Math.min(longest, MAX_RAMP_RUN) | 0));
        }
        const distance = 1 / (inverseAtEnd - tilt * (end - start - (length + 1) / 2));
        this.starts[run] = start;
        this.ends[run] = start += length;
        this.distances[run] = distance;
        this.heights[run] = isRamp
          ? camera.height - (distance * (row + 0.5 - camera.horizon)) / camera.focal
          : spans.heights[span];
        this.gradients[run] = gradient;
        this.tilts[run] = tilt;
        this.surfaces[run] = surface;
      }
    }
  }

  /** @param {number} row */
  #append(row) {
    const run = this.#count++;
    if (run === this.next.length) this.#grow();
    if (this.first[row] < 0) this.first[row] = run;
    else this.next[this.#last[row]] = run;
    this.next[run] = -1;
    return (this.#last[row] = run);
  }

  #grow() {
    this.next = doubled(this.next);
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
    this.distances = doubled(this.distances);
    this.heights = doubled(this.heights);
    this.gradients = doubled(this.gradients);
    this.tilts = doubled(this.tilts);
    this.surfaces = doubled(this.surfaces);
  }
}
