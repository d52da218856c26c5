// A match's frames, kept encoded. Only those near the current time are decoded.
import { decoder } from '../net/wire.js';
import { upgradeFrame } from './upgrade.js';

/** @import { Section } from '../net/messages.js' */
/** @import { ReplayFrame } from '../net/records.js' */
/** @import { FrameEvents, Header, FramePair } from './replay.js' */

/** The current group and its two neighbours stay decoded. */
const MAX_DECODED_GROUPS = 3;

/** A keyframe and the delta frames that follow it. */
class KeyframeGroup {
  /** @type {Uint8Array[]} */
  encoded = [];
  /** @type {ReplayFrame[]} */
  #frames = [];
  /** @type {ReturnType<typeof decoder> | null} */
  #read = null;

  /** @param {Header} header @param {Section[]} table */
  constructor(header, table) {
    this.header = header;
    this.table = table;
  }

  /** @param {number} index */
  frame(index) {
    const read = (this.#read ??= decoder(this.table));
    while (this.#frames.length <= index) {
      const frame = /** @type {ReplayFrame} */ (read(this.encoded[this.#frames.length]));
      this.#frames.push(upgradeFrame(frame, this.header));
    }
    return this.#frames[index];
  }

  release() {
    this.#frames = [];
    this.#read = null;
  }
}

/** Every method throws if it meets a corrupt frame. */
export class FrameStore {
  /** The last tick that can be shown. Whoever adds frames keeps it up to date. */
  lastTick = 0;
  /** @type {KeyframeGroup[]} */
  #groups = [];
  /** The tick that each group starts at. @type {number[]} */
  #starts = [];
  /** An LRU cache: the most recently used is last. @type {Set<KeyframeGroup>} */
  #decoded = new Set();

  /** @param {Header} header */
  constructor(header) {
    this.header = header;
  }

  get firstTick() {
    return this.#starts[0];
  }

  /** Frames before the first keyframe are ignored. @param {Uint8Array} encoded @param {boolean} isKey */
  add(encoded, isKey, table = this.header.frame) {
    if (isKey) this.#groups.push(new KeyframeGroup(this.header, table));
    const group = this.#groups.at(-1);
    group?.encoded.push(encoded);
    if (group && isKey) this.#starts.push(this.#use(group).frame(0).round.tick);
  }

  /** The frame that was added last. */
  newest() {
    const group = this.#groups.at(-1);
    if (!group) throw new RangeError('there is no key frame');
    return this.#use(group).frame(group.encoded.length - 1);
  }

  /** Forgets the groups that end before `tick`. @param {number} tick */
  dropBefore(tick) {
    while (this.#starts[1] <= tick) {
      this.#starts.shift();
      this.#groups.shift();
    }
  }

  /**
   * @param {number} tick From `firstTick` to `lastTick`, with its fraction.
   * @returns {FramePair}
   */
  at(tick) {
    const frames = this.framesAround(tick);
    let from = /** @type {ReplayFrame} */ (frames.next().value);
    for (const to of frames) {
      const ticks = to.round.tick - from.round.tick;
      if (to.round.tick > tick) return { from, to, fraction: (tick - from.round.tick) / ticks, ticks };
      from = to;
    }
    return { from, to: from, fraction: 1, ticks: 0 };
  }

  /** The events after the tick `since`, up to and including `until`. @param {number} since @param {number} until */
  eventsBetween(since, until) {
    /** @type {FrameEvents} */
    const events = { noises: [], bullets: [], strikes: [] };
    for (const { round, noises, bullets, strikes } of this.framesAround(since)) {
      if (round.tick <= since) continue;
      const isDue = (/** @type {{ ago: number }} */ { ago }) => since < round.tick - ago && round.tick - ago <= until;
      events.noises.push(...noises.filter(isDue));
      events.bullets.push(...bullets.filter(isDue));
      events.strikes.push(...strikes.filter(isDue));
      if (round.tick >= until) break;
    }
    return events;
  }

  /** Every frame from the last keyframe at or before `tick`. @param {number} tick */
  *framesAround(tick) {
    const first = this.#starts.findLastIndex((start) => start <= tick);
    for (let index = Math.max(0, first); index < this.#groups.length; index++) {
      const group = this.#use(this.#groups[index]);
      for (let frame = 0; frame < group.encoded.length; frame++) yield group.frame(frame);
    }
  }

  /** @param {KeyframeGroup} group */
  #use(group) {
    this.#decoded.delete(group);
    this.#decoded.add(group);
    if (this.#decoded.size > MAX_DECODED_GROUPS) {
      const [oldest] = this.#decoded;
      oldest.release();
      this.#decoded.delete(oldest);
    }
    return group;
  }
}
