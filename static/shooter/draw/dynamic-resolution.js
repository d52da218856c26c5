// Dynamic resolution: raises or lowers the number of pixels drawn, from measured frame times.

/** The width of each level at 16:9. Other aspect ratios get the same number of pixels. */
const WIDTHS = [480, 640, 800, 960, 1280, 1600, 1920, 2560, 3840];
const INITIAL_LEVEL = WIDTHS.indexOf(960);
const WINDOW_FRAMES = 40;
const SLOW_MILLISECONDS = 20;
/** Fewer slow frames than this in a window are hitches, which a lower level would not fix. */
const SLOW_FRAMES_TO_DROP = 8;
const INITIAL_BACKOFF_MILLISECONDS = 20_000;
const BACKOFF_FACTOR = 4;
/** A level that lasted this long was slowed by something temporary, so its backoff is reset. */
const STABLE_MILLISECONDS = 30_000;
const MAX_UPSCALED = 0.92;
/** Below this share of the time spent drawing, slow frames have another cause. */
const IDLE_SHARE = 1 / 6;

/** @param {number} level */
const pixelsAt = (level) => (WIDTHS[level] ** 2 * 9) / 16;

export class DynamicResolution {
  width = 1;
  height = 1;
  #budget;
  #screenWidth = 1;
  #screenHeight = 1;
  #level = INITIAL_LEVEL;
  #clock = 0;
  #frames = 0;
  #slowFrames = 0;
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

  /** @param {number} interval milliseconds since the last frame @param {number} drawTime those spent drawing */
  record(interval, drawTime) {
    this.#clock += interval;
    this.#drawTime += drawTime;
    if (interval > SLOW_MILLISECONDS) this.#slowFrames++;
    if (++this.#frames === WINDOW_FRAMES) this.#setLevel(this.#chooseLevel());
  }

  #chooseLevel() {
    const level = this.#level;
    const drawTime = this.#drawTime / WINDOW_FRAMES;
    if (this.#slowFrames >= SLOW_FRAMES_TO_DROP) {
      // A browser that saves power by running at 30 frames a second should not lower the resolution.
      const mostlyIdle = this.#drawTime < (this.#clock - this.#windowStart) * IDLE_SHARE;
      if (level === 0 || (level <= INITIAL_LEVEL && mostlyIdle)) return level;
      if (this.#clock - this.#levelStart > STABLE_MILLISECONDS) this.#backoff[level] = INITIAL_BACKOFF_MILLISECONDS;
      this.#blockedUntil[level] = this.#clock + this.#backoff[level];
      this.#backoff[level] *= BACKOFF_FACTOR;
      return level - 1;
    }
    if (this.#slowFrames > 1 || level === WIDTHS.length - 1 || this.#clock < this.#blockedUntil[level + 1])
      return level;
    const growth = (this.#scaleAt(level + 1) / this.#scaleAt(level)) ** 2;
    return growth > 1 && drawTime * growth < this.#budget ? level + 1 : level;
  }

  /** @param {number} level */
  #scaleAt(level) {
    const scale = Math.sqrt(pixelsAt(level) / (this.#screenWidth * this.#screenHeight));
    // Scaling up by only a little would blur the picture and save almost nothing.
    return scale > MAX_UPSCALED ? 1 : scale;
  }

  /** @param {number} level */
  #setLevel(level) {
    if (level !== this.#level) this.#levelStart = this.#clock;
    this.#level = level;
    this.width = Math.max(1, Math.round(this.#screenWidth * this.#scaleAt(level)));
    this.height = Math.max(1, Math.round(this.#screenHeight * this.#scaleAt(level)));
    this.#frames = this.#slowFrames = this.#drawTime = 0;
    this.#windowStart = this.#clock;
  }
}
