// Chooses how many pixels to draw, from how the frames are going.

/** Columns at 16:9. Another shape of screen gets as many pixels. */
const RUNGS = [480, 640, 800, 960, 1280, 1600, 1920, 2560, 3840];
const FIRST_RUNG = RUNGS.indexOf(960);
const WINDOW_FRAMES = 40;
const SLOW_MILLISECONDS = 20;
/** Fewer slow frames than this in a window are hitches, which a lower rung would not cure. */
const SLOW_FRAMES_TO_DROP = 8;
const FIRST_BAR_MILLISECONDS = 20_000;
const BAR_GROWTH = 4;
/** A rung that held for this long was not too high: something passing made it slow. */
const PROVEN_MILLISECONDS = 30_000;

/** @param {number} rung */
const pixelsAt = (rung) => (RUNGS[rung] ** 2 * 9) / 16;

export class DynamicResolution {
  width = 1;
  height = 1;
  #budget;
  #screenWidth = 1;
  #screenHeight = 1;
  #rung = FIRST_RUNG;
  #clock = 0;
  #frames = 0;
  #slowFrames = 0;
  #work = 0;
  #windowStart = 0;
  #rungStart = 0;
  /** A rung that proved too slow is left alone, for longer each time. */
  #barredUntil = RUNGS.map(() => 0);
  #nextBar = RUNGS.map(() => FIRST_BAR_MILLISECONDS);

  /** @param {number} budget The milliseconds that drawing may take, of a frame at 60 a second. */
  constructor(budget) {
    this.#budget = budget;
  }

  /** @param {number} width @param {number} height the screen, in its own pixels */
  fit(width, height) {
    this.#screenWidth = Math.max(1, width);
    this.#screenHeight = Math.max(1, height);
    while (this.#rung > 0 && this.#scaleAt(this.#rung - 1) === 1) this.#rung--;
    this.#standOn(this.#rung);
  }

  /** @param {number} interval milliseconds since the last frame @param {number} work those spent drawing */
  record(interval, work) {
    this.#clock += interval;
    this.#work += work;
    if (interval > SLOW_MILLISECONDS) this.#slowFrames++;
    if (++this.#frames === WINDOW_FRAMES) this.#standOn(this.#judge());
  }

  #judge() {
    const rung = this.#rung;
    const work = this.#work / WINDOW_FRAMES;
    if (this.#slowFrames >= SLOW_FRAMES_TO_DROP) {
      // A browser that saves power by running at 30 frames a second is no reason to blur the picture.
      const mostlyIdle = this.#work < (this.#clock - this.#windowStart) / 6;
      if (rung === 0 || (rung <= FIRST_RUNG && mostlyIdle)) return rung;
      if (this.#clock - this.#rungStart > PROVEN_MILLISECONDS) this.#nextBar[rung] = FIRST_BAR_MILLISECONDS;
      this.#barredUntil[rung] = this.#clock + this.#nextBar[rung];
      this.#nextBar[rung] *= BAR_GROWTH;
      return rung - 1;
    }
    if (this.#slowFrames > 1 || rung === RUNGS.length - 1 || this.#clock < this.#barredUntil[rung + 1]) return rung;
    const growth = (this.#scaleAt(rung + 1) / this.#scaleAt(rung)) ** 2;
    return growth > 1 && work * growth < this.#budget ? rung + 1 : rung;
  }

  /** @param {number} rung */
  #scaleAt(rung) {
    const scale = Math.sqrt(pixelsAt(rung) / (this.#screenWidth * this.#screenHeight));
    // Just short of the screen's own size would blur and save nothing.
    return scale > 0.92 ? 1 : scale;
  }

  /** @param {number} rung */
  #standOn(rung) {
    if (rung !== this.#rung) this.#rungStart = this.#clock;
    this.#rung = rung;
    this.width = Math.max(1, Math.round(this.#screenWidth * this.#scaleAt(rung)));
    this.height = Math.max(1, Math.round(this.#screenHeight * this.#scaleAt(rung)));
    this.#frames = this.#slowFrames = this.#work = 0;
    this.#windowStart = this.#clock;
  }
}
