// Dynamic resolution: raises or lowers the number of pixels drawn, from measured frame times.
import { clamp } from '../numbers.js';

/** The width of each level at 16:9. Other aspect ratios get the same number of pixels. */
const WIDTHS = [480, 640, 800, 960, 1280, 1600, 1920, 2560, 3840];
const INITIAL_LEVEL = WIDTHS.indexOf(960);
const WINDOW_FRAMES = 40;
/** A frame is slow if it takes this many times the interval that is aimed at. */
const SLOW_FACTOR = 1.22;
/** Above the initial level, the aim is the display's own rate, within these bounds. Up to that level it is the slower. */
const REFRESH_MILLISECONDS = { min: 1000 / 144, max: 1000 / 60 };
/** Fewer slow frames than this in a window are hitches, which a lower level would not fix. */
const SLOW_FRAMES_TO_DROP = 8;
const INITIAL_BACKOFF_MILLISECONDS = 20_000;
const BACKOFF_FACTOR = 4;
/** A level that lasted this long was slowed by something temporary, so its backoff is reset. */
const STABLE_MILLISECONDS = 30_000;
const MAX_UPSCALED = 0.92;
/** Below this share of the time spent drawing, slow frames have another cause. */
const IDLE_SHARE = 1 / 6;

export class DynamicResolution {
  width = 1;
  height = 1;
  #budget;
  #screenWidth = 1;
  #screenHeight = 1;
  #level = INITIAL_LEVEL;
  #clock = 0;
  #intervals = new Float64Array(WINDOW_FRAMES);
  #frames = 0;
  #refreshInterval = REFRESH_MILLISECONDS.max;
  /** The rows at 16:9 that the player chose; 0 for automatic. */
  #fixedRows = 0;
  #drawTime = 0;
  #windowStart = 0;
  #levelStart = 0;
  /** When each level may be tried again. A level that was too slow is retried with exponential backoff. */
  #blockedUntil = WIDTHS.map(() => 0);
  #backoff = WIDTHS.map(() => INITIAL_BACKOFF_MILLISECONDS);

  /** @param {number} budget The milliseconds that drawing may take, of a frame at 60 a second. */
  constructor(budget) {
    this.#budget = budget;
  }

  /** @param {number} width @param {number} height the screen, in its own pixels */
  fit(width, height) {
    // A level that was low only because the screen was small says nothing about a larger one.
    if (this.#scaleAt(this.#level) === 1) this.#level = Math.max(this.#level, INITIAL_LEVEL);
    this.#screenWidth = Math.max(1, width);
    this.#screenHeight = Math.max(1, height);
    while (this.#level > 0 && this.#scaleAt(this.#level - 1) === 1) this.#level--;
    this.#setLevel(this.#level);
  }

  /** @param {number} rows A fixed resolution's rows at 16:9, which the screen's own limits; 0 for automatic. */
  fix(rows = 0) {
    if (rows === this.#fixedRows) return;
    this.#fixedRows = rows;
    this.#setLevel(this.#level);
  }

  /** @param {number} interval milliseconds since the last frame @param {number} drawTime those spent drawing */
  record(interval, drawTime) {
    if (this.#fixedRows > 0) return;
    this.#clock += interval;
    this.#drawTime += drawTime;
    this.#intervals[this.#frames] = interval;
    if (++this.#frames === WINDOW_FRAMES) this.#setLevel(this.#chooseLevel());
  }

  #chooseLevel() {
    const level = this.#level;
    const drawTime = this.#drawTime / WINDOW_FRAMES;
    const intervals = this.#intervals.sort();
    const usual = clamp(intervals[WINDOW_FRAMES / 2], REFRESH_MILLISECONDS.min, REFRESH_MILLISECONDS.max);
    // A high level may itself hold the rate down, so there the estimate only ever gets quicker.
    this.#refreshInterval = level > INITIAL_LEVEL ? Math.min(this.#refreshInterval, usual) : usual;
    const slowFrames = intervals.filter((interval) => interval > this.#aimAt(level) * SLOW_FACTOR).length;
    if (slowFrames >= SLOW_FRAMES_TO_DROP) {
      // A browser that saves power by running at 30 frames a second should not lower the resolution.
      const mostlyIdle = this.#drawTime < (this.#clock - this.#windowStart) * IDLE_SHARE;
      if (level === 0 || (level <= INITIAL_LEVEL && mostlyIdle)) return level;
      if (this.#clock - this.#levelStart > STABLE_MILLISECONDS) this.#backoff[level] = INITIAL_BACKOFF_MILLISECONDS;
      this.#blockedUntil[level] = this.#clock + this.#backoff[level];
      this.#backoff[level] *= BACKOFF_FACTOR;
      return level - 1;
    }
    if (slowFrames > 1 || level === WIDTHS.length - 1 || this.#clock < this.#blockedUntil[level + 1]) return level;
    const growth = (this.#scaleAt(level + 1) / this.#scaleAt(level)) ** 2;
    const budget = (this.#budget * this.#aimAt(level + 1)) / REFRESH_MILLISECONDS.max;
    return growth > 1 && drawTime * growth < budget ? level + 1 : level;
  }

  /** The milliseconds between frames that a level must hold. @param {number} level */
  #aimAt(level) {
    return level > INITIAL_LEVEL ? this.#refreshInterval : REFRESH_MILLISECONDS.max;
  }

  /** @param {number} level */
  #scaleAt(level) {
    return this.#scaleFor(WIDTHS[level]);
  }

  /** @param {number} width at 16:9 */
  #scaleFor(width) {
    const scale = Math.sqrt((width ** 2 * 9) / 16 / (this.#screenWidth * this.#screenHeight));
    // Scaling up by only a little would blur the picture and save almost nothing.
    return scale > MAX_UPSCALED ? 1 : scale;
  }

  /** @param {number} level */
  #setLevel(level) {
    if (level !== this.#level) this.#levelStart = this.#clock;
    this.#level = level;
    const scale = this.#scaleFor((this.#fixedRows * 16) / 9 || WIDTHS[level]);
    this.width = Math.max(1, Math.round(this.#screenWidth * scale));
    this.height = Math.max(1, Math.round(this.#screenHeight * scale));
    this.#frames = this.#drawTime = 0;
    this.#windowStart = this.#clock;
  }
}
