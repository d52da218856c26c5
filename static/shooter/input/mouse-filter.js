// Drops the huge false movements that browsers sometimes report when they recentre a locked pointer.
// A real flick builds up and dies down, while a false movement stands alone.

/** A movement of fewer counts than this is always accepted. */
const MIN_OUTLIER_COUNTS = 200;
/** An outlier is this many times larger than the movements before and after it. */
const OUTLIER_RATIO = 8;

/** Filters one axis. */
export class MouseFilter {
  #previous = 0;
  /** A sudden large movement, held back until the next one confirms it. */
  #pending = 0;

  /**
   * @param {number} counts
   * @returns {number} The counts to act on now.
   */
  filter(counts) {
    const pending = this.#pending;
    this.#pending = 0;
    const confirmed = pending !== 0 && counts / pending >= 1 / OUTLIER_RATIO;
    if (!confirmed && Math.abs(counts) >= Math.max(MIN_OUTLIER_COUNTS, OUTLIER_RATIO * Math.abs(this.#previous))) {
      this.#pending = counts;
      return 0;
    }
    this.#previous = counts;
    return confirmed ? pending + counts : counts;
  }
}
