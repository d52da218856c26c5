// The particle system: fire, smoke, spray and projectiles. A particle's whole path is fixed when it is emitted, so a
// frame only evaluates it at the current time.
import { TAU, add, lerpVectors, heading, length, lerp, rgb, scale, smoothstep, subtract, normalize } from './maths.js';
import { GOLD, WHITE } from './palette.js';
/** @import { Icon } from './gl/atlas.js' */
/** @import { Vector } from './maths.js' */
/** @import { Timeline } from './timeline.js' */

/**
 * @typedef {object} Particle
 * @property {Vector} from
 * @property {Vector} by How far it travels in its life.
 * @property {number} seconds
 * @property {number} size
 * @property {Vector} colour
 * @property {Vector} [fade] The colour that it ends as.
 * @property {number} [delay]
 * @property {number} [arc] How high above the straight line it flies. Without one, it slows down as smoke does.
 * @property {number} [streak] How far it is drawn out along its flight, at a steady size.
 * @property {number} [glow] From 0 to 1, how far it shines by its own light.
 */

const FLAME = rgb(0xffe98a);
const EMBER = rgb(0xf2521b);
const BURNING = { colour: FLAME, fade: EMBER, glow: 1 };
export const SOOT = rgb(0x4a4650);
const SMOKE = rgb(0xd8d5d2);
const SPRAY = rgb(0xc5f1f7);
export const EARTH = rgb(0x7a5a3c);
export const MASONRY = rgb(0xd9d2c3);
export const DUST = rgb(0xe2d3ac);
export const LABEL_SECONDS = 1.3;
const RIPPLE_SECONDS = 0.7;
const SHAKE_SECONDS = 0.3;

/** @param {number} low @param {number} high */
const randomBetween = (low, high) => lerp(low, high, Math.random());
/** @param {number} out @param {number} up */
const scatter = (out, up) =>
  add([0, up * randomBetween(0.4, 1), 0], heading(randomBetween(0, TAU)), out * randomBetween(0.3, 1));
/** @param {Pick<Particle, 'from' | 'by' | 'arc'>} particle @param {number} progress */
const flight = ({ from, by, arc = 0 }, progress) =>
  add(add(from, by, progress), [0, 4 * arc * progress * (1 - progress), 0]);

export class Effects {
  /** @type {(Particle & { startedAt: number })[]} */
  #particles = [];
  /** @type {{ at: Vector, text: string, colour: Vector, aside: number, icon?: Icon, startedAt: number }[]} */
  labels = [];
  /** @type {{ at: Vector, radius: number, colour: Vector, startedAt: number }[]} */
  #ripples = [];
  #shake = { force: 0, startedAt: 0 };
  #timeline;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  get alive() {
    return this.#particles.length + this.labels.length + this.#ripples.length > 0;
  }

  clear() {
    [this.#particles, this.labels, this.#ripples, this.#shake.force] = [[], [], [], 0];
  }

  /** Drops what has ended. */
  prune() {
    const { now } = this.#timeline;
    this.#particles = this.#particles.filter(({ startedAt, seconds }) => now < startedAt + seconds);
    this.labels = this.labels.filter(({ startedAt }) => now < startedAt + LABEL_SECONDS);
    this.#ripples = this.#ripples.filter(({ startedAt }) => now < startedAt + RIPPLE_SECONDS);
  }

  /** The instance data of each particle: position and size, streak and glow, colour and rotation. */
  particles() {
    /** @type {number[]} */
    const floats = [];
    for (const particle of this.#particles) {
      const progress = (this.#timeline.now - particle.startedAt) / particle.seconds;
      if (progress < 0) continue;
      const { arc, streak = 0, glow = 0, colour, fade = colour } = particle;
      const place = flight(particle, arc === undefined ? 1 - (1 - progress) ** 3 : progress);
      const swell = streak ? 1 : smoothstep(progress, -0.1, 0.15) * smoothstep(progress, 1, 0.45);
      const course = normalize(add(particle.by, [0, 4 * (arc ?? 0) * (1 - 2 * progress), 0]));
      const tint = lerpVectors(colour, fade, smoothstep(progress, 0.1, 0.7));
      floats.push(...place, particle.size * swell, ...scale(course, streak), glow, ...tint, particle.size * 999);
    }
    return floats;
  }

  /** Rings that spread over the ground. */
  ripples() {
    return this.#ripples.flatMap(({ at, radius, colour, startedAt }) => {
      const progress = (this.#timeline.now - startedAt) / RIPPLE_SECONDS;
      return progress < 0
        ? []
        : [{ at, radius: radius * (1 - 0.8 * (1 - progress) ** 2), colour, opacity: 1 - progress }];
    });
  }

  /** The current offset of the camera shake. */
  shakeOffset() {
    const age = this.#timeline.now - this.#shake.startedAt;
    return this.#shake.force * smoothstep(age, SHAKE_SECONDS, 0) * Math.sin(age * 70);
  }

  /** @param {number} count @param {(progress: number) => Particle} make */
  emit(count, make) {
    if (this.#timeline.skipping) return;
    for (let index = 0; index < count; index++) {
      const particle = make(index / count);
      this.#particles.push({ ...particle, startedAt: this.#timeline.now + (particle.delay ?? 0) });
    }
  }

  /**
   * @param {Vector} at @param {string} text @param {Vector} colour
   * @param {{ aside?: number, icon?: Icon }} [extras] `aside` is in its own widths.
   */
  label(at, text, colour, { aside = 0, icon } = {}) {
    if (!this.#timeline.skipping) this.labels.push({ at, text, colour, aside, icon, startedAt: this.#timeline.now });
  }

  /** @param {Vector} at @param {number} radius @param {Vector} colour */
  ripple(at, radius, colour, delay = 0) {
    if (!this.#timeline.skipping) this.#ripples.push({ at, radius, colour, startedAt: this.#timeline.now + delay });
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
      glow: 1,
    }));
    this.emit(5 + 6 * size, () => {
      const shape = {
        by: scatter(0.7 * size, 0.8 * size),
        seconds: randomBetween(0.35, 0.6),
        size: randomBetween(0.2, 0.36) * size,
      };
      return { from, ...shape, colour: FLAME, fade: EMBER, glow: 0.85 };
    });
    this.emit(3 + 6 * size, (progress) => {
      const shape = {
        by: scatter(0.5 * size, 1.7 * size),
        seconds: randomBetween(0.7, 1.3),
        size: randomBetween(0.16, 0.3) * size,
      };
      return { from, ...shape, delay: 0.12 + 0.3 * progress, colour: SOOT, fade: SMOKE };
    });
    if (!this.#timeline.skipping) this.#shake = { force: 0.07 * size ** 2, startedAt: this.#timeline.now };
  }

  /** @param {Vector} from @param {number} count @param {Vector} colour */
  debris(from, count, colour, glow = 0) {
    this.emit(count, () => {
      const shape = {
        by: scatter(1.2, -0.4),
        arc: randomBetween(0.4, 1.2),
        seconds: randomBetween(0.5, 0.9),
        size: randomBetween(0.04, 0.1),
      };
      return { from, ...shape, colour, glow };
    });
  }

  /** @param {Vector} from @param {number} size */
  splash(from, size) {
    this.emit(16 * size, () => {
      const shape = {
        by: scatter(0.7 * size, -0.1),
        arc: randomBetween(0.3, 1.1),
        seconds: randomBetween(0.5, 0.8),
        size: randomBetween(0.07, 0.17),
      };
      return { from, ...shape, colour: WHITE, fade: SPRAY, glow: 0.5 };
    });
    for (const delay of [0, 0.2]) this.ripple(from, 1.2 * size, WHITE, delay);
  }

  /** @param {Vector} from @param {number} count @param {Vector} colour */
  puff(from, count, colour = SMOKE) {
    this.emit(count, () => ({
      from,
      by: scatter(0.35, 0.3),
      seconds: randomBetween(0.4, 0.7),
      size: randomBetween(0.07, 0.14),
      colour,
    }));
  }

  /** A cloud that billows up from a whole hex. @param {Vector} at @param {number} size */
  cloud(at, size, colour = WHITE) {
    this.emit(22 * size, (progress) => ({
      from: add(at, scatter(0.7, 0.2)),
      by: scatter(0.4, 2.2 * size),
      delay: 0.7 * size * progress,
      seconds: randomBetween(0.9, 1.5),
      size: size * randomBetween(0.18, 0.34),
      colour,
      fade: SMOKE,
      glow: 0.45,
    }));
  }

  /** Flames that leap up as something catches. @param {Vector} at @param {number} size */
  flare(at, size) {
    this.emit(16 * size, (progress) => ({
      from: add(at, scatter(0.6 * size, 0.2)),
      by: scatter(0.2, 1.5 * size),
      delay: 0.25 * progress,
      seconds: randomBetween(0.35, 0.6),
      size: randomBetween(0.08, 0.2),
      ...BURNING,
    }));
  }

  /** @param {Vector} from @param {Vector} to @param {number} seconds */
  flameJet(from, to, seconds) {
    this.emit(40, (progress) => ({
      from,
      by: add(subtract(to, from), scatter(0.4, 0.3)),
      arc: 0.12,
      delay: seconds * progress,
      seconds: 0.35,
      size: randomBetween(0.08, 0.18),
      ...BURNING,
    }));
  }

  /** Embers that blow from one fire to start another. @param {Vector} from @param {Vector} to @param {number} seconds */
  embers(from, to, seconds) {
    this.emit(5, (progress) => ({
      from,
      by: add(subtract(to, from), scatter(0.5, 0)),
      arc: randomBetween(0.4, 0.8),
      delay: 0.15 * progress,
      seconds,
      size: 0.045,
      streak: 0.1,
      ...BURNING,
    }));
  }

  /** Sparks that rise in a spiral. @param {Vector} at @param {Vector} colour @param {number} radius */
  sparkle(at, colour, radius) {
    this.emit(16, (progress) => {
      const from = add(at, heading(progress * TAU * 2), radius);
      return {
        from,
        by: [0, randomBetween(0.7, 1.2), 0],
        delay: progress * 0.4,
        seconds: 0.7,
        size: 0.06,
        colour: WHITE,
        fade: colour,
        glow: 1,
      };
    });
  }

  /** @param {Vector} from @param {Vector} colour */
  confetti(from, colour) {
    for (const paper of [colour, GOLD, WHITE]) {
      this.emit(10, (progress) => {
        const shape = {
          by: scatter(1.8, -0.3),
          arc: randomBetween(1.2, 2.6),
          seconds: randomBetween(1.1, 1.6),
          size: 0.08,
        };
        return { from, ...shape, delay: progress * 0.6, colour: paper, glow: 0.6 };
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
      glow: 1,
    }));
  }

  /** @param {Vector} from @param {Vector} to @param {Vector} colour @param {number} seconds */
  beam(from, to, colour, seconds) {
    const by = subtract(to, from);
    const shape = { from: lerpVectors(from, to, 0.5), by: scale(by, 1e-3), seconds, streak: length(by) * 0.6 };
    this.emit(1, () => ({ ...shape, size: 0.06, colour: WHITE, fade: colour, glow: 1 }));
    this.emit(12, (progress) => ({
      from: lerpVectors(from, to, progress),
      by: scatter(0.1, 0.25),
      seconds: 2 * seconds,
      size: 0.04,
      colour,
      glow: 1,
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
      glow: 1,
    }));
    this.emit(smoke ? Math.ceil(7 * (length(course.by) + arc)) : 0, (progress) => {
      const shape = {
        from: flight(course, progress),
        by: scatter(0.08, 0.14),
        seconds: randomBetween(0.35, 0.6),
        size: randomBetween(0.07, 0.13),
      };
      return { ...shape, delay: delay + progress * seconds + 0.03, colour: WHITE, fade: SMOKE, glow: 0.5 };
    });
  }
}
