// Divides a frame into vertical slices, one for each worker, and moves their borders so that all take equally long.
/** @import { Columns } from './surface.js' */

/** With more, what each slice repeats (the raycast, the meshes' geometry, the textures' memory) outweighs the gain. */
const MAX_SLICES = 4;
/** As a share of an equal slice's width. */
const MIN_WIDTH = 0.25;
/** How far a border moves towards its best place in one frame. Timers are coarse, so a whole step would jitter. */
const DAMPING = 0.25;

/** One core is always left to the page and the browser on a small machine. @param {number} cores */
export function sliceCountFor(cores) {
  return cores >= MAX_SLICES ? MAX_SLICES : Math.max(1, cores - 1);
}

export class FrameSlices {
  /** Each slice's left side, and the last one's right, as shares of the frame's width. */
  #borders;

  /** @param {number} count */
  constructor(count) {
    this.#borders = Array.from({ length: count + 1 }, (_, index) => index / count);
  }

  /** @param {number} index @param {number} width the frame's @returns {Columns} */
  columns(index, width) {
    return { left: Math.round(this.#borders[index] * width), right: Math.round(this.#borders[index + 1] * width) };
  }

  /** @param {number[]} milliseconds What each slice took. Its cost is taken to be spread evenly over its width. */
  rebalance(milliseconds) {
    const count = milliseconds.length;
    const total = milliseconds.reduce((sum, each) => sum + each);
    if (total <= 0) return;
    const before = [...this.#borders];
    const minWidth = MIN_WIDTH / count;
    for (let border = 1, slice = 0, spent = 0; border < count; border++) {
      const wanted = (total * border) / count;
      while (spent + milliseconds[slice] < wanted) spent += milliseconds[slice++];
      const best = before[slice] + ((before[slice + 1] - before[slice]) * (wanted - spent)) / milliseconds[slice];
      const moved = before[border] + (best - before[border]) * DAMPING;
      this.#borders[border] = Math.min(
        Math.max(moved, this.#borders[border - 1] + minWidth),
        1 - (count - border) * minWidth,
      );
    }
  }
}
