// Turns polygons and edges that are already on the screen into pixels.
import { blend } from './paint.js';

/** A corner is a column, a row, a nearness (1 / distance, which is linear on the screen) and a tone. */
export const CORNER = 4;
/** Nearness is kept as an integer, in these parts. */
const NEARNESS_ONE = 1 << 28;
/** An edge counts as in sight unless something is nearer by more than its nearness, halved this many times. */
const EDGE_SLACK_BITS = 5;
/** A polygon of fewer pixels is given one tone, and one of fewer still is given one nearness. */
const LEAST_TONED_AREA = 24;
const LEAST_TILTED_AREA = 1.5;
/** In pixels. */
const SHORT_EDGE = 8;
/** In pixels. An edge that starts further out cannot reach the screen, and would overflow its integers. */
const FARTHEST_CROSSING = 8192;

export class Raster {
  /** The width of the line that `trace` draws round a figure. */
  rim = 0;
  /** @type {Int32Array} */
  #pixels = new Int32Array(0);
  #nearness = new Int32Array(0);
  #wallNearness = new Int32Array(0);
  #backdrop = new Int32Array(0);
  /** For each row of a polygon, the columns of its two sides. */
  #sides = new Int32Array(0);
  /** @type {Uint32Array | null} */
  #target = null;
  #width = 0;
  // The box being drawn in. Its right and bottom are just outside it.
  #left = 0;
  #right = 0;
  #top = 0;
  #bottom = 0;
  // The edge being walked along its longer axis. `crossing` is its place on the other axis, in 65,536ths of a pixel.
  #edge = { steep: false, first: 0, last: 0, crossing: 0, slope: 0, nearness: 0, approach: 0 };

  /**
   * Starts a figure inside a box, and answers whether any of the box is on the surface.
   * @param {import('../../surface.js').Surface} surface
   * @param {Int32Array} box Left, top, right and bottom.
   * @param {boolean} walled Walls hide the figure.
   */
  open({ pixels, width, height, depth }, box, walled) {
    const margin = this.rim * 1.5 + 2.5;
    const left = (this.#left = Math.max(0, Math.floor(box[0] - margin)) | 0);
    const top = (this.#top = Math.max(0, Math.floor(box[1] - margin)) | 0);
    const right = (this.#right = Math.min(width, Math.ceil(box[2] + margin)) | 0);
    const bottom = (this.#bottom = Math.min(height, Math.ceil(box[3] + margin)) | 0);
    if (left >= right || top >= bottom) return false;

    // Signed pixels stay small integers in V8, where unsigned opaque ones would not.
    if (this.#target !== pixels) this.#pixels = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length);
    this.#target = pixels;
    this.#width = width;
    if (this.#nearness.length < width * height) {
      this.#nearness = new Int32Array(width * height);
      this.#backdrop = new Int32Array(width * height);
    }
    if (this.#wallNearness.length < width) this.#wallNearness = new Int32Array(width);
    if (this.#sides.length < height * 2) this.#sides = new Int32Array(height * 2);

    // The depth buffer starts out holding the walls, so clipping by them costs nothing more.
    const first = top * width;
    for (let x = left; x < right; x++) {
      this.#nearness[first + x] = this.#wallNearness[x] = walled ? NEARNESS_ONE / Math.max(1, depth[x]) : 0;
    }
    for (let y = top + 1; y < bottom; y++) this.#nearness.copyWithin(y * width + left, first + left, first + right);
    return true;
  }

  /** Remembers what is in the box, for `fade`. */
  keepBackdrop() {
    for (let y = this.#top; y < this.#bottom; y++) {
      const end = y * this.#width + this.#right;
      for (let at = y * this.#width + this.#left; at < end; at++) this.#backdrop[at] = this.#pixels[at];
    }
  }

  /** Makes all that was drawn since `keepBackdrop` see-through as one layer. @param {number} opacity */
  fade(opacity) {
    const share = Math.round(opacity * 256);
    const pixels = this.#pixels;
    const backdrop = this.#backdrop;
    for (let y = this.#top; y < this.#bottom; y++) {
      const end = y * this.#width + this.#right;
      for (let at = y * this.#width + this.#left; at < end; at++) {
        if (pixels[at] !== backdrop[at]) pixels[at] = blend(backdrop[at], pixels[at], share);
      }
    }
  }

  /**
   * Fills a convex polygon.
   * @param {Float32Array} corners @param {number} start @param {number} end
   * @param {number} pixel Or 0 to fill only the depth buffer.
   */
  fill(corners, start, end, pixel) {
    const sides = this.#sides;
    let top = this.#bottom;
    let bottom = this.#top;
    // Nearness and tone are planes over the screen. These sums give their tilts, by Newell's method, and their middles.
    let area = 0;
    let nearnessAcross = 0;
    let nearnessDown = 0;
    let toneAcross = 0;
    let toneDown = 0;
    let middleX = 0;
    let middleY = 0;
    let nearness = 0;
    let tone = 0;
    for (let from = end - CORNER, to = start; to < end; from = to, to += CORNER) {
      const run = corners[to] - corners[from];
      const fall = corners[to + 1] - corners[from + 1];
      area += fall * (corners[to] + corners[from]);
      nearnessAcross += fall * (corners[to + 2] + corners[from + 2]);
      nearnessDown -= run * (corners[to + 2] + corners[from + 2]);
      toneAcross += fall * (corners[to + 3] + corners[from + 3]);
      toneDown -= run * (corners[to + 3] + corners[from + 3]);
      middleX += corners[to];
      middleY += corners[to + 1];
      nearness += corners[to + 2];
      tone += corners[to + 3];

      const fromRow = pixelAfter(corners[from + 1]);
      const toRow = pixelAfter(corners[to + 1]);
      const first = Math.max(this.#top, Math.min(fromRow, toRow));
      const last = Math.min(this.#bottom, Math.max(fromRow, toRow));
      if (first >= last) continue;
      top = Math.min(top, first);
      bottom = Math.max(bottom, last);
      const slope = run / fall;
      let column = corners[from] + slope * (first + 0.5 - corners[from + 1]) + 0.5;
      for (let at = first * 2 + Number(fall < 0); at < last * 2; at += 2, column += slope) sides[at] = column;
    }

    const share = CORNER / (end - start);
    const tilt = Math.abs(area) < 2 * LEAST_TILTED_AREA ? 0 : NEARNESS_ONE / area;
    const shading = Math.abs(area) < 2 * LEAST_TONED_AREA ? 0 : 0x10000 / area;
    const approach = (nearnessAcross * tilt) | 0;
    const approachDown = (nearnessDown * tilt) | 0;
    const brightening = (toneAcross * shading) | 0;
    const brighteningDown = (toneDown * shading) | 0;
    // Both are found at the first pixel of the top row, and wrap as integers on their way to the polygon.
    const east = 0.5 - middleX * share;
    const south = top + 0.5 - middleY * share;
    let rowNearness = (nearness * share * NEARNESS_ONE + approach * east + approachDown * south) | 0;
    let rowTone = (tone * share * 0x10000 + brightening * east + brighteningDown * south) | 0;

    const pixels = this.#pixels;
    const buffer = this.#nearness;
    const redBlue = pixel & 0xff00ff;
    const green = pixel & 0xff00;
    const width = this.#width;
    const left = this.#left;
    const right = this.#right;
    for (let y = top, row = top * width; y < bottom; y++, row = (row + width) | 0) {
      const one = sides[y << 1];
      const other = sides[(y << 1) | 1];
      const first = Math.max(left, Math.min(one, other));
      const last = (row + Math.min(right, Math.max(one, other))) | 0;
      let near = (rowNearness + Math.imul(approach, first)) | 0;
      let bright = (rowTone + Math.imul(brightening, first)) | 0;
      for (let at = (row + first) | 0; at < last; at = (at + 1) | 0) {
        if (near > buffer[at]) {
          buffer[at] = near;
          const level = Math.min(bright >>> 8, 256);
          const toned = (Math.imul(redBlue, level) & 0xff00ff00) | (Math.imul(green, level) & 0xff0000);
          if (pixel !== 0) pixels[at] = 0xff000000 | (toned >>> 8);
        }
        near = (near + approach) | 0;
        bright = (bright + brightening) | 0;
      }
      rowNearness = (rowNearness + approachDown) | 0;
      rowTone = (rowTone + brighteningDown) | 0;
    }
  }

  /**
   * Draws the rim along an edge, wherever the figure is not.
   * @param {Float32Array} ends Column, row and nearness, twice. @param {number} at @param {number} pixel
   */
  outline(ends, at, pixel) {
    if (this.#isInterior(ends, at) || !this.#follow(ends, at, true)) return;
    const pixels = this.#pixels;
    const buffer = this.#nearness;
    const walls = this.#wallNearness;
    const { steep, first, last, slope, approach } = this.#edge;
    let { crossing, nearness } = this.#edge;
    const low = steep ? this.#left : this.#top;
    const high = steep ? this.#right : this.#bottom;
    const along = steep ? this.#width : 1;
    const across = steep ? 1 : this.#width;
    const reach = (this.rim * Math.sqrt(0x10000 ** 2 + slope * slope)) | 0;
    for (let step = first; step < last; step++, crossing += slope, nearness = (nearness + approach) | 0) {
      if (steep ? this.#isSurrounded(crossing >> 16, step) : this.#isSurrounded(step, crossing >> 16)) continue;
      const end = Math.min(high, ((crossing + reach) >> 16) + 1);
      for (let cell = Math.max(low, (crossing - reach) >> 16); cell < end; cell++) {
        const here = step * along + cell * across;
        const wall = walls[steep ? cell : step];
        if (buffer[here] > wall || nearness < wall) continue;
        const cover = (reach + 0x8000 - Math.abs((cell << 16) + 0x8000 - crossing)) >> 8;
        pixels[here] = blend(pixels[here], pixel, Math.min(256, cover));
      }
    }
  }

  /**
   * Each pixel that an edge crosses takes its share of the neighbour on the far side.
   * @param {Float32Array} ends @param {number} at
   */
  smooth(ends, at) {
    if (!this.#follow(ends, at, false)) return;
    const pixels = this.#pixels;
    const buffer = this.#nearness;
    const walls = this.#wallNearness;
    const { steep, first, last, slope, approach } = this.#edge;
    let { crossing, nearness } = this.#edge;
    const low = steep ? this.#left : this.#top;
    const high = (steep ? this.#right : this.#bottom) - 1;
    const along = steep ? this.#width : 1;
    const across = steep ? 1 : this.#width;
    for (let step = first; step < last; step++, crossing += slope, nearness = (nearness + approach) | 0) {
      const cell = crossing >> 16;
      if (cell <= low || cell >= high) continue;
      const offset = ((crossing >> 8) & 255) - 128;
      // -1 or 1, with no branch for the processor to guess wrongly.
      const side = (offset >> 31) | 1;
      const here = Math.imul(step, along) + Math.imul(cell, across);
      const beyond = here + Math.imul(side, across);
      const slack = (nearness + (nearness >> EDGE_SLACK_BITS)) | 0;
      if (((slack - buffer[here]) & (slack - buffer[beyond])) < 0 || nearness < walls[steep ? cell : step]) continue;
      pixels[here] = blend(pixels[here], pixels[beyond], 128 - Math.imul(offset, side));
    }
  }

  /** Most contours are short and inside the figure. @param {Float32Array} ends @param {number} at */
  #isInterior(ends, at) {
    if (Math.abs(ends[at + 3] - ends[at]) + Math.abs(ends[at + 4] - ends[at + 1]) > SHORT_EDGE) return false;
    return this.#isSurrounded((ends[at] + ends[at + 3]) >> 1, (ends[at + 1] + ends[at + 4]) >> 1);
  }

  /** Whether the figure is on all four sides of a pixel. @param {number} x @param {number} y */
  #isSurrounded(x, y) {
    if (x <= this.#left || x >= this.#right - 1 || y <= this.#top || y >= this.#bottom - 1) return false;
    const buffer = this.#nearness;
    const walls = this.#wallNearness;
    const here = y * this.#width + x;
    const flanks = (walls[x - 1] - buffer[here - 1]) & (walls[x + 1] - buffer[here + 1]);
    return (flanks & (walls[x] - buffer[here - this.#width]) & (walls[x] - buffer[here + this.#width])) < 0;
  }

  /**
   * Sets `#edge` to the part of an edge that is in the box, and answers whether there is any.
   * @param {Float32Array} ends @param {number} at @param {boolean} overshoots So that rims meet at the corners.
   */
  #follow(ends, at, overshoots) {
    const edge = this.#edge;
    const steep = Math.abs(ends[at + 4] - ends[at + 1]) > Math.abs(ends[at + 3] - ends[at]);
    const major = at + Number(steep);
    const minor = at + Number(!steep);
    const length = ends[major + 3] - ends[major];
    const middle = ends[major] + length / 2;
    const half = (Math.abs(length) + (overshoots ? this.rim : 0)) / 2;
    edge.steep = steep;
    edge.first = Math.max(steep ? this.#top : this.#left, pixelAfter(middle - half));
    edge.last = Math.min(steep ? this.#bottom : this.#right, pixelAfter(middle + half));
    if (edge.first >= edge.last || length === 0) return false;
    const slope = (ends[minor + 3] - ends[minor]) / length;
    const approach = (ends[at + 5] - ends[at + 2]) / length;
    const lead = edge.first + 0.5 - ends[major];
    const crossing = ends[minor] + slope * lead;
    edge.crossing = (crossing * 0x10000) | 0;
    edge.slope = (slope * 0x10000) | 0;
    edge.nearness = ((ends[at + 2] + approach * lead) * NEARNESS_ONE) | 0;
    edge.approach = (approach * NEARNESS_ONE) | 0;
    return Math.abs(crossing) < FARTHEST_CROSSING;
  }
}

/** The first pixel whose middle is past a place. Any place off the top or left gives none above 0. @param {number} place */
function pixelAfter(place) {
  return (place + 0.5) | 0;
}
