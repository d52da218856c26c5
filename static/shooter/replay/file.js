// Reads a replay: a line of JSON, then frames. Only those near the moment being watched are ever decoded.
import { decoder } from '../net/wire.js';
import { upgradeFrame, upgradeHeader } from './upgrade.js';

/** @import { ReplayFrame } from '../net/records.js' */
/** @import { Events, Header, Span } from './replay.js' */

const NEWEST_VERSION = 1;
const NEWLINE = 10;
const MAX_PREFIX_BYTES = 3;
/** The recording stops as the match is decided. Its last frame is held for this long, for the last body to fall. */
const AFTERMATH_SECONDS = 4;
/** Those before and after the one being watched stay decoded too. */
const KEPT_REELS = 3;

/** A key frame and the frames that are deltas from it. */
class Reel {
  /** @type {Uint8Array[]} */
  encoded = [];
  /** @type {ReplayFrame[]} */
  #frames = [];
  /** @type {ReturnType<typeof decoder> | null} */
  #read = null;

  /** @param {Header} header */
  constructor(header) {
    this.header = header;
  }

  /** @param {number} index */
  frame(index) {
    const read = (this.#read ??= decoder(this.header.frame));
    while (this.#frames.length <= index) {
      const frame = /** @type {ReplayFrame} */ (read(this.encoded[this.#frames.length]));
      this.#frames.push(upgradeFrame(frame, this.header));
    }
    return this.#frames[index];
  }

  forget() {
    this.#frames = [];
    this.#read = null;
  }
}

/** @param {Uint8Array} bytes @param {Header} header */
function splitReels(bytes, header) {
  /** @type {Reel[]} */
  const reels = [];
  for (let at = 0; at < bytes.length;) {
    let prefix = 0;
    for (let place = 0, more = true; more; place++) {
      if (place === MAX_PREFIX_BYTES || at === bytes.length) throw new RangeError('a frame has no length');
      prefix |= (bytes[at] & 0x7f) << (7 * place);
      more = bytes[at++] >= 0x80;
    }
    const end = at + (prefix >> 1);
    if (end > bytes.length) throw new RangeError('the last frame is cut short');
    if (prefix & 1) reels.push(new Reel(header));
    reels.at(-1)?.encoded.push(bytes.subarray(at, end));
    at = end;
  }
  if (reels.length === 0) throw new RangeError('there is no key frame');
  return reels;
}

/** @type {(last: ReplayFrame, ticks: number) => ReplayFrame} */
const aftermath = (last, ticks) => ({
  ...last,
  round: { ...last.round, tick: last.round.tick + ticks },
  things: last.things.map((thing) => ({ ...thing, age: thing.age + ticks })),
  noises: [],
  bullets: [],
  strikes: [],
});

export class Replay {
  #reels;
  /** The tick that each reel starts at. */
  #starts;
  /** The most lately used is last. @type {Set<Reel>} */
  #decoded = new Set();
  #aftermath;

  /**
   * This and every method throw if the file is damaged.
   * @param {Uint8Array} bytes
   */
  constructor(bytes) {
    const headerEnd = bytes.indexOf(NEWLINE) + 1;
    /** @type {Header} */
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, headerEnd)));
    const { format, version, rules } = header;
    if (format !== 'val replay') throw new RangeError('it is not a replay');
    if (version > NEWEST_VERSION) throw new RangeError('it is from a newer version of val');
    this.header = upgradeHeader(header);

    this.#reels = splitReels(bytes.subarray(headerEnd), this.header);
    this.#starts = this.#reels.map((reel) => this.#use(reel).frame(0).round.tick);
    const lastReel = this.#reels[this.#reels.length - 1];
    const last = lastReel.frame(lastReel.encoded.length - 1);
    this.#aftermath = aftermath(last, AFTERMATH_SECONDS * rules.ticks_per_second);
    this.firstTick = this.#starts[0];
    this.lastTick = this.#aftermath.round.tick;
  }

  /**
   * @param {number} tick From `firstTick` to `lastTick`, with its fraction.
   * @returns {Span}
   */
  at(tick) {
    let from = this.#aftermath;
    for (const to of this.#framesAround(tick)) {
      const ticks = to.round.tick - from.round.tick;
      if (to.round.tick > tick) return { from, to, fraction: (tick - from.round.tick) / ticks, ticks };
      from = to;
    }
    return { from, to: from, fraction: 1, ticks: 0 };
  }

  /**
   * What happened after the tick `since`, up to and at `until`.
   * @param {number} since @param {number} until
   */
  eventsBetween(since, until) {
    /** @type {Events} */
    const events = { noises: [], bullets: [], strikes: [] };
    for (const { round, noises, bullets, strikes } of this.#framesAround(since)) {
      if (round.tick <= since) continue;
      const isDue = (/** @type {{ ago: number }} */ { ago }) => since < round.tick - ago && round.tick - ago <= until;
      events.noises.push(...noises.filter(isDue));
      events.bullets.push(...bullets.filter(isDue));
      events.strikes.push(...strikes.filter(isDue));
      if (round.tick >= until) break;
    }
    return events;
  }

  /** Every frame from the last key frame at or before `tick`. @param {number} tick */
  *#framesAround(tick) {
    const first = this.#starts.findLastIndex((start) => start <= tick);
    for (let index = Math.max(0, first); index < this.#reels.length; index++) {
      const reel = this.#use(this.#reels[index]);
      for (let frame = 0; frame < reel.encoded.length; frame++) yield reel.frame(frame);
    }
    yield this.#aftermath;
  }

  /** @param {Reel} reel */
  #use(reel) {
    this.#decoded.delete(reel);
    this.#decoded.add(reel);
    if (this.#decoded.size > KEPT_REELS) {
      const [oldest] = this.#decoded;
      oldest.forget();
      this.#decoded.delete(oldest);
    }
    return reel;
  }
}
