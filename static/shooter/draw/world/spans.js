// What the raycast found. Each column of pixels is a stack of spans from the bottom of the screen up, and so from near
// to far. A span is one wall face or one floor, and the last is always the sky, even if it has no rows.
import { doubled } from '../typed-arrays.js';

export class Spans {
  /** Column `x` has the spans from `starts[x]` up to `starts[x + 1]`. */
  starts;
  /** See surfaces.js. */
  surfaces = new Int32Array(1);
  /** The rows whose centres it covers. The end is exclusive. */
  firstRows = new Int32Array(1);
  endRows = new Int32Array(1);
  /** Exactly where its top edge is, in rows, and how far away that is. */
  tops = new Float64Array(1);
  distances = new Float64Array(1);
  /** How much 1 / distance grows with each row down. It is 0 for a wall. */
  gradients = new Float64Array(1);
  /** The z of a wall's foot, or of a floor's far edge. */
  heights = new Float64Array(1);
  /** The distance from a wall face's left edge. */
  offsets = new Float64Array(1);
  /** The row from which nearer walls and ledges hide anything that stands on this span or just in front of it. */
  hiddenRows = new Int32Array(1);

  /** @param {number} width */
  constructor(width) {
    this.starts = new Int32Array(width + 1);
  }

  /** Makes room for this many spans in all. @param {number} count */
  reserve(count) {
    while (this.surfaces.length < count) {
      this.surfaces = doubled(this.surfaces);
      this.firstRows = doubled(this.firstRows);
      this.endRows = doubled(this.endRows);
      this.tops = doubled(this.tops);
      this.distances = doubled(this.distances);
      this.gradients = doubled(this.gradients);
      this.heights = doubled(this.heights);
      this.offsets = doubled(this.offsets);
      this.hiddenRows = doubled(this.hiddenRows);
    }
  }

  /** The first span of a column that reaches this far. @param {number} column @param {number} distance */
  reaching(column, distance) {
    const { distances } = this;
    let span = this.starts[column];
    while (distances[span] < distance) span++;
    return span;
  }
}
