// Fire, smoke, spray and shots, as flying lumps. Each one's whole flight is fixed at its birth, so a frame only
// works out where it is now.
import { TURN, add, between, heading, length, mix, rgb, scale, smooth, subtract, unit } from './maths.js';
import { GOLD, WHITE } from './palette.js';
/** @import { Vector } from './maths.js' */
/** @import { Timeline } from './timeline.js' */

/**
 * @typedef {object} Lump
 * @property {Vector} from
 * @property {Vector} by How far it travels in its life.
 * @property {number} seconds
 * @property {number} size
 * @property {Vector} colour
 * @property {Vector} [fade] The colour that it ends as.
 * @property {number} [delay]
 * @property {number} [arc] How high above the straight line it flies. Without one, it slows down as smoke does.
 * @property {number} [streak] How far it is drawn out along its flight, at a steady size.
 * @property {number} [heat] From 0 to 1, how far it shines by its own light.
 */

const FLAME = rgb(0xffe98a);
const EMBER = rgb(0xf2521b);
const SOOT = rgb(0x4a4650);
const SMOKE = rgb(0xd8d5d2);
const SPRAY = rgb(0xc5f1f7);
export const EARTH = rgb(0x7a5a3c);
export const DUST = rgb(0xe2d3ac);
export const LABEL_SECONDS = 1.3;
const RIPPLE_SECONDS = 0.7;
const SHAKE_SECONDS = 0.3;

/** @param {number} low @param {number} high */
const some = (low, high) => mix(low, high, Math.random());
/** @param {number} out @param {number} up */
const scatter = (out, up) => add([0, up * some(0.4, 1), 0], heading(some(0, TURN)), out * some(0.3, 1));
/** @param {Pick<Lump, 'from' | 'by' | 'arc'>} lump @param {number} share */
const flight = ({ from, by, arc = 0 }, share) => add(add(from, by, share), [0, 4 * arc * share * (1 - share), 0]);

export class Effects {
  /** @type {(Lump & { born: number })[]} */
  #lumps = [];
  /** @type {{ at: Vector, text: string, colour: Vector, aside: number, born: number }[]} */
  labels = [];
  /** @type {{ at: Vector, radius: number, colour: Vector, born: number }[]} */
  #ripples = [];
  #shake = { force: 0, born: 0 };
  #timeline;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  get alive() {
    return this.#lumps.length + this.labels.length + this.#ripples.length > 0;
  }

  clear() {
    [this.#lumps, this.labels, this.#ripples, this.#shake.force] = [[], [], [], 0];
  }

  /** Drops what has ended. */
  prune() {
    const { now } = this.#timeline;
    this.#lumps = this.#lumps.filter(({ born, seconds }) => now < born + seconds);
    this.labels = this.labels.filter(({ born }) => now < born + LABEL_SECONDS);
    this.#ripples = this.#ripples.filter(({ born }) => now < born + RIPPLE_SECONDS);
  }

  /** For each lump: its place and size, its streak and heat, and its colour and turn. */
  lumps() {
    /** @type {number[]} */
    const floats = [];
    for (const lump of this.#lumps) {
      const share = (this.#timeline.now - lump.born) / lump.seconds;
      if (share < 0) continue;
      const { arc, streak = 0, heat = 0, colour, fade = colour } = lump;
      const place = flight(lump, arc === undefined ? 1 - (1 - share) ** 3 : share);
      const swell = streak ? 1 : smooth(share, -0.1, 0.15) * smooth(share, 1, 0.45);
      const course = unit(add(lump.by, [0, 4 * (arc ?? 0) * (1 - 2 * share), 0]));
      const tint = between(colour, fade, smooth(share, 0.1, 0.7));
      floats.push(...place, lump.size * swell, ...scale(course, streak), heat, ...tint, lump.size * 999);
    }
    return floats;
  }

  /** Rings that spread over the ground. */
  ripples() {
    return this.#ripples.flatMap(({ at, radius, colour, born }) => {
      const share = (this.#timeline.now - born) / RIPPLE_SECONDS;
      return share < 0 ? [] : [{ at, radius: radius * (1 - 0.8 * (1 - share) ** 2), colour, opacity: 1 - share }];
    });
  }

  /** How far the camera is thrown just now. */
  tremor() {
    const age = this.#timeline.now - this.#shake.born;
    return this.#shake.force * smooth(age, SHAKE_SECONDS, 0) * Math.sin(age * 70);
  }

  /** @param {number} count @param {(share: number) => Lump} make */
  emit(count, make) {
    if (this.#timeline.skipping) return;
    for (let index = 0; index < count; index++) {
      const lump = make(index / count);
      this.#lumps.push({ ...lump, born: this.#timeline.now + (lump.delay ?? 0) });
    }
  }

  /** @param {Vector} at @param {string} text @param {Vector} colour @param {number} aside In its own widths. */
  label(at, text, colour, aside = 0) {
    if (!this.#timeline.skipping) this.labels.push({ at, text, colour, aside, born: this.#timeline.now });
  }

  /** @param {Vector} at @param {number} radius @param {Vector} colour */
  ripple(at, radius, colour, delay = 0) {
    if (!this.#timeline.skipping) this.#ripples.push({ at, radius, colour, born: this.#timeline.now + delay });
  }

  /** @param {Vector} from @param {number} size 1 is a unit blowing up. */
  blast(from, size) {
    this.emit(1, () => ({
      from,
      by: [0, 0, 0],
      seconds: 0.16,
      size: 0.55 * size,
      colour: WHITE,
      fade: FLAME,
      heat: 1,
    }));
    this.emit(5 + 6 * size, () => {
      const shape = { by: scatter(0.7 * size, 0.8 * size), seconds: some(0.35, 0.6), size: some(0.2, 0.36) * size };
      return { from, ...shape, colour: FLAME, fade: EMBER, heat: 0.85 };
    });
    this.emit(3 + 6 * size, (share) => {
      const shape = { by: scatter(0.5 * size, 1.7 * size), seconds: some(0.7, 1.3), size: some(0.16, 0.3) * size };
      return { from, ...shape, delay: 0.12 + 0.3 * share, colour: SOOT, fade: SMOKE };
    });
    if (!this.#timeline.skipping) this.#shake = { force: 0.07 * size ** 2, born: this.#timeline.now };
  }

  /** @param {Vector} from @param {number} count @param {Vector} colour */
  debris(from, count, colour, heat = 0) {
    this.emit(count, () => {
      const shape = { by: scatter(1.2, -0.4), arc: some(0.4, 1.2), seconds: some(0.5, 0.9), size: some(0.04, 0.1) };
      return { from, ...shape, colour, heat };
    });
  }

  /** @param {Vector} from @param {number} size */
  splash(from, size) {
    this.emit(16 * size, () => {
      const shape = {
        by: scatter(0.7 * size, -0.1),
        arc: some(0.3, 1.1),
        seconds: some(0.5, 0.8),
        size: some(0.07, 0.17),
      };
      return { from, ...shape, colour: WHITE, fade: SPRAY, heat: 0.5 };
    });
    for (const delay of [0, 0.2]) this.ripple(from, 1.2 * size, WHITE, delay);
  }

  /** @param {Vector} from @param {number} count @param {Vector} colour */
  puff(from, count, colour = SMOKE) {
    this.emit(count, () => ({ from, by: scatter(0.35, 0.3), seconds: some(0.4, 0.7), size: some(0.07, 0.14), colour }));
  }

  /** Motes that rise in a spiral. @param {Vector} at @param {Vector} colour @param {number} radius */
  sparkle(at, colour, radius) {
    this.emit(16, (share) => {
      const from = add(at, heading(share * TURN * 2), radius);
      return {
        from,
        by: [0, some(0.7, 1.2), 0],
        delay: share * 0.4,
        seconds: 0.7,
        size: 0.06,
        colour: WHITE,
        fade: colour,
        heat: 1,
      };
    });
  }

  /** @param {Vector} from @param {Vector} colour */
  confetti(from, colour) {
    for (const paper of [colour, GOLD, WHITE]) {
      this.emit(10, (share) => {
        const shape = { by: scatter(1.8, -0.3), arc: some(1.2, 2.6), seconds: some(1.1, 1.6), size: 0.08 };
        return { from, ...shape, delay: share * 0.6, colour: paper, heat: 0.6 };
      });
    }
  }

  /** @param {Vector} from @param {number} size */
  muzzle(from, size, delay = 0) {
    this.emit(3, () => ({
      from,
      by: scatter(size, size),
      delay,
      seconds: 0.14,
      size,
      colour: WHITE,
      fade: GOLD,
      heat: 1,
    }));
  }

  /** @param {Vector} from @param {Vector} to @param {Vector} colour @param {number} seconds */
  beam(from, to, colour, seconds) {
    const by = subtract(to, from);
    const shape = { from: between(from, to, 0.5), by: scale(by, 1e-3), seconds, streak: length(by) * 0.6 };
    this.emit(1, () => ({ ...shape, size: 0.06, colour: WHITE, fade: colour, heat: 1 }));
    this.emit(12, (share) => ({
      from: between(from, to, share),
      by: scatter(0.1, 0.25),
      seconds: 2 * seconds,
      size: 0.04,
      colour,
      heat: 1,
    }));
  }

  /** @param {Vector} from @param {Vector} to @param {{ seconds: number, arc: number, smoke?: boolean, delay?: number }} how */
  shot(from, to, { seconds, arc, smoke = false, delay = 0 }) {
    const course = { from, by: subtract(to, from), arc };
    this.emit(1, () => ({
      ...course,
      seconds,
      delay,
      size: smoke ? 0.075 : 0.05,
      streak: 0.2,
      colour: FLAME,
      heat: 1,
    }));
    this.emit(smoke ? Math.ceil(7 * (length(course.by) + arc)) : 0, (share) => {
      const shape = {
        from: flight(course, share),
        by: scatter(0.08, 0.14),
        seconds: some(0.35, 0.6),
        size: some(0.07, 0.13),
      };
      return { ...shape, delay: delay + share * seconds + 0.03, colour: WHITE, fade: SMOKE, heat: 0.5 };
    });
  }
}
