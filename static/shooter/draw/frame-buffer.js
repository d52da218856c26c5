// The first-person view's pixels, and the results of the raycast.
import { FloorRunList } from './world/floor-runs.js';
import { Spans } from './world/spans.js';
/** @import { Camera, Surface } from './surface.js' */

/** In rows. */
const COVER_MARGIN = 2;

/** Also records occluders, so that walls and floor that will be covered are not drawn. @implements {Surface} */
export class FrameBuffer {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** Signed, to keep arithmetic in integers. There is one spare at the end, for loops that write pixels in pairs. */
    this.pixels = new Int32Array(width * height + 1);
    this.unsignedPixels = new Uint32Array(this.pixels.buffer, 0, width * height);
    this.scissor = { left: 0, right: width };
    this.spans = new Spans(width);
    /** The floor in runs of one surface each, for texturing. Decals use the longer `floorRuns`. */
    this.tileRuns = new FloorRunList(height);
    this.floorRuns = new FloorRunList(height);
    /** Smoke occlusion: in each column, the rows between these will be covered. */
    this.coveredTops = new Int32Array(width);
    this.coveredBottoms = new Int32Array(width);
    /** Decal occlusion: in each row, the floor between these columns will be covered. */
    this.decalStarts = new Int32Array(height);
    this.decalEnds = new Int32Array(height);
  }

  clearOccluders() {
    this.decalStarts.fill(0);
    this.decalEnds.fill(0);
    this.coveredTops.fill(0);
    this.coveredBottoms.fill(0);
  }

  /**
   * What is covered still holds the last frame's pixels, and anti-aliasing blends neighbours before smoke is drawn. This
   * keeps them away from any pixel that will show. Call it once all smokes are recorded.
   */
  shrinkCovered() {
    const { width, coveredTops, coveredBottoms } = this;
    // The columns come in equal pairs.
    let topBefore = coveredTops[0];
    let bottomBefore = coveredBottoms[0];
    for (let x = 0; x < width; x += 2) {
      const pair = Math.min(x + 1, width - 1);
      const next = Math.min(x + 2, width - 1);
      const top = Math.max(topBefore, coveredTops[x], coveredTops[next]) + COVER_MARGIN;
      const bottom = Math.min(bottomBefore, coveredBottoms[x], coveredBottoms[next]) - COVER_MARGIN;
      topBefore = coveredTops[x];
      bottomBefore = coveredBottoms[x];
      coveredTops[x] = coveredTops[pair] = top < bottom ? top : 0;
      coveredBottoms[x] = coveredBottoms[pair] = top < bottom ? bottom : 0;
    }
  }

  /** Call it after the raycast. @param {Camera} camera @param {import('./world/tile-map.js').TileMap} tileMap */
  findFloor(camera, tileMap) {
    this.tileRuns.build(this.spans, camera, tileMap);
    this.floorRuns.merge(this.tileRuns);
  }

  /** @param {number} column @param {number} distance */
  firstHiddenRow(column, distance) {
    return this.spans.hiddenRows[this.spans.reaching(column, distance)];
  }

  /** @param {number} column @param {number} distance */
  firstNearerRow(column, distance) {
    const { tops, distances, gradients, endRows } = this.spans;
    const span = this.spans.reaching(column, distance);
    if (gradients[span] === 0 || distance <= 0) return endRows[span];
    const row = tops[span] + (1 / distance - 1 / distances[span]) / gradients[span];
    return Math.max(0, Math.min(endRows[span], row + 0.5)) | 0;
  }

  /** @param {number} column @param {number} row */
  depthAt(column, row) {
    const { starts, firstRows, tops, distances, gradients } = this.spans;
    let span = starts[column];
    while (firstRows[span] > row) span++;
    return 1 / (1 / distances[span] + gradients[span] * (row + 0.5 - tops[span]));
  }
}
