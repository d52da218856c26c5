// Browsers now and then report a huge mouse movement that never happened, when they move the hidden pointer back to
// the middle. A real flick builds up and dies down; a spike stands alone.

/** Fewer counts than this are always believed. */
const MIN_SPIKE = 200;
/** A spike is this many times larger than the movements on both sides of it. */
const SPIKE_RATIO = 8;

/** Filters one axis. */
export class MouseFilter {
  #last = 0;
  #suspect = 0;

  /**
   * @param {number} counts
   * @returns {number} The counts to act on now. A sudden large movement waits for the next to bear it out.
   */
  pass(counts) {
    const suspect = this.#suspect;
    this.#suspect = 0;
    const borneOut = suspect !== 0 && counts / suspect >= 1 / SPIKE_RATIO;
    if (!borneOut && Math.abs(counts) >= Math.max(MIN_SPIKE, SPIKE_RATIO * Math.abs(this.#last))) {
      this.#suspect = counts;
      return 0;
    }
    this.#last = counts;
    return borneOut ? suspect + counts : counts;
  }
}
