// Turns polygons and edges that are already on the screen into pixels.
import { blend } from './paint.js';

/** A corner is a column, a row, a nearness (1 / distance, which is linear on the screen) and a tone. */
export const CORNER = 4;
/** An edge counts as in sight unless something is this much nearer. */
const EDGE_SLACK = 1.025;
/** In pixels. */
const SHORT_EDGE = 8;

export class Raster {
  /** The width of the line that `trace` draws round a figure. */
  rim = 0;
  /** @type {Int32Array} */
  #pixels = new Int32Array(0);
  #nearness = new Float32Array(0);
  #wallNearness = new Float32Array(0);
  #backdrop = new Int32Array(0);
  /** For each row of a polygon, where its two sides cross: column, nearness and tone, twice. */
  #sides = new Float32Array(0);
  /** @type {Uint32Array | null} */
  #target = null;
  #width = 0;
  // The box being drawn in. Its right and bottom are just outside it.
  #left = 0;
  #right = 0;
  #top = 0;
  #bottom = 0;

  /**
   * Starts a figure inside a box, and answers whether any of the box is on the surface.
   * @param {import('../../surface.js').Surface} surface
   * @param {Float64Array} box Left, top, right and bottom.
   * @param {boolean} walled Walls hide the figure.
   */
  open({ pixels, width, height, depth }, box, walled) {
    const margin = this.rim * 1.5 + 2;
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
      this.#nearness = new Float32Array(width * height);
      this.#backdrop = new Int32Array(width * height);
    }
    if (this.#wallNearness.length < width) this.#wallNearness = new Float32Array(width);
    if (this.#sides.length < height * 6) this.#sides = new Float32Array(height * 6);

    // The depth buffer starts out holding the walls, so clipping by them costs nothing more.
    const first = top * width;
    for (let x = left; x < right; x++) this.#nearness[first + x] = this.#wallNearness[x] = walled ? 1 / depth[x] : 0;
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
    for (let from = end - CORNER, to = start; to < end; from = to, to += CORNER) {
      const falls = corners[from + 1] < corners[to + 1];
      const high = falls ? from : to;
      const low = falls ? to : from;
      const first = Math.max(this.#top, Math.ceil(corners[high + 1] - 0.5)) | 0;
      const last = Math.min(this.#bottom, Math.ceil(corners[low + 1] - 0.5)) | 0;
      if (first >= last) continue;
      if (first < top) top = first;
      if (last > bottom) bottom = last;
      const perRow = 1 / (corners[low + 1] - corners[high + 1]);
      const run = corners[low] - corners[high];
      const approach = corners[low + 2] - corners[high + 2];
      const brightening = corners[low + 3] - corners[high + 3];
      let share = (first + 0.5 - corners[high + 1]) * perRow;
      for (let at = first * 6 + (falls ? 0 : 3); at < last * 6; at += 6, share += perRow) {
        sides[at] = corners[high] + run * share;
        sides[at + 1] = corners[high + 2] + approach * share;
        sides[at + 2] = corners[high + 3] + brightening * share;
      }
    }
    if (top < bottom) this.#fillRows(top, bottom, pixel);
  }

  /** @param {number} top @param {number} bottom @param {number} pixel */
  #fillRows(top, bottom, pixel) {
    const sides = this.#sides;
    const pixels = this.#pixels;
    const buffer = this.#nearness;
    const redBlue = pixel & 0xff00ff;
    const green = pixel & 0xff00;
    for (let y = top; y < bottom; y++) {
      const left = y * 6 + (sides[y * 6] < sides[y * 6 + 3] ? 0 : 3);
      const right = y * 12 + 3 - left;
      const first = Math.max(this.#left, Math.ceil(sides[left] - 0.5)) | 0;
      const last = Math.min(this.#right, Math.ceil(sides[right] - 0.5)) | 0;
      if (first >= last) continue;
      const perColumn = 1 / (sides[right] - sides[left]);
      const lead = first + 0.5 - sides[left];
      const approach = (sides[right + 1] - sides[left + 1]) * perColumn;
      const brightening = (sides[right + 2] - sides[left + 2]) * perColumn;
      const toneStep = (brightening * 65536) | 0;
      let nearness = sides[left + 1] + approach * lead;
      let tone = ((sides[left + 2] + brightening * lead) * 65536) | 0;
      const end = y * this.#width + last;
      for (let at = y * this.#width + first; at < end; at++, nearness += approach, tone = (tone + toneStep) | 0) {
        if (nearness <= buffer[at]) continue;
        buffer[at] = nearness;
        if (pixel === 0) continue;
        const level = tone >> 8;
        pixels[at] = 0xff000000 | (((Math.imul(redBlue, level) & 0xff00ff00) | (Math.imul(green, level) & 0xff0000)) >>> 8);
      }
    }
  }

  /**
   * Whether a short edge has the figure on all four sides of its middle. Most contours are of that kind, and need no rim.
   * @param {Float32Array} ends @param {number} at
   */
  isInterior(ends, at) {
    if (Math.abs(ends[at + 3] - ends[at]) + Math.abs(ends[at + 4] - ends[at + 1]) > SHORT_EDGE) return false;
    const x = ((ends[at] + ends[at + 3]) / 2) | 0;
    const y = ((ends[at + 1] + ends[at + 4]) / 2) | 0;
    if (x <= this.#left || x >= this.#right - 1 || y <= this.#top || y >= this.#bottom - 1) return false;
    const buffer = this.#nearness;
    const walls = this.#wallNearness;
    const here = y * this.#width + x;
    const flanked = buffer[here - 1] > walls[x - 1] && buffer[here + 1] > walls[x + 1];
    return flanked && buffer[here - this.#width] > walls[x] && buffer[here + this.#width] > walls[x];
  }

  /**
   * Walks an edge along its longer axis, a pixel at a time. With a colour, it draws the rim wherever the figure is
   * not. Without, it smooths the edge: the pixel that it crosses takes its share of the neighbour on the far side.
   * @param {Float32Array} ends Column, row and nearness, twice. @param {number} at
   * @param {number} pixel The rim's colour, or 0.
   */
  trace(ends, at, pixel) {
    const rim = pixel === 0 ? 0 : this.rim;
    const pixels = this.#pixels;
    const buffer = this.#nearness;
    const steep = Math.abs(ends[at + 4] - ends[at + 1]) > Math.abs(ends[at + 3] - ends[at]);
    const major = steep ? 1 : 0;
    const from = ends[at + major] < ends[at + 3 + major] ? at : at + 3;
    const to = 2 * at + 3 - from;
    const length = ends[to + major] - ends[from + major];
    const first = Math.max(steep ? this.#top : this.#left, Math.ceil(ends[from + major] - 0.5 - rim * 0.5)) | 0;
    const last = Math.min(steep ? this.#bottom : this.#right, Math.ceil(ends[to + major] - 0.5 + rim * 0.5)) | 0;
    if (first >= last || length === 0) return;

    const low = steep ? this.#left : this.#top;
    const high = steep ? this.#right : this.#bottom;
    const along = steep ? this.#width : 1;
    const across = steep ? 1 : this.#width;
    const slope = (ends[to + 1 - major] - ends[from + 1 - major]) / length;
    const approach = (ends[to + 2] - ends[from + 2]) / length;
    const lead = first + 0.5 - ends[from + major];
    const reach = rim * Math.sqrt(1 + slope * slope);
    let crossing = ends[from + 1 - major] + slope * lead;
    let nearness = ends[from + 2] + approach * lead;
    for (let step = first; step < last; step++, crossing += slope, nearness += approach) {
      if (rim > 0) {
        const end = Math.min(high, crossing + reach);
        for (let cell = Math.max(low, crossing - reach) | 0; cell < end; cell++) {
          const here = step * along + cell * across;
          const wall = this.#wallNearness[steep ? cell : step];
          if (buffer[here] > wall || nearness < wall) continue;
          const cover = Math.min(1, reach + 0.5 - Math.abs(cell + 0.5 - crossing));
          pixels[here] = blend(pixels[here], pixel, (cover * 256) | 0);
        }
      } else if (crossing >= low + 1 && crossing < high - 1) {
        const cell = crossing | 0;
        const offset = crossing - cell - 0.5;
        const here = step * along + cell * across;
        const beyond = offset > 0 ? here + across : here - across;
        if (nearness < this.#wallNearness[steep ? cell : step]) continue;
        if (nearness * EDGE_SLACK < Math.min(buffer[here], buffer[beyond])) continue;
        pixels[here] = blend(pixels[here], pixels[beyond], ((0.5 - Math.abs(offset)) * 256) | 0);
      }
    }
  }
}
