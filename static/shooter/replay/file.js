// Reads a replay file: a line of JSON, then frames. Only the frames near the current time are decoded.
import { decoder } from '../net/wire.js';
import { upgradeFrame, upgradeHeader } from './upgrade.js';

/** @import { ReplayFrame } from '../net/records.js' */
/** @import { FrameEvents, Header, FramePair } from './replay.js' */

const NEWEST_VERSION = 1;
const NEWLINE = 10;
const MAX_PREFIX_BYTES = 3;
/**
 * Recording stops when the match is decided. The last frame is held for this long, so that the last death plays out.
 */
const FINAL_FRAME_SECONDS = 4;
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

  release() {
    this.#frames = [];
    this.#read = null;
  }
}

/** @param {Uint8Array} bytes @param {Header} header */
function splitGroups(bytes, header) {
  /** @type {KeyframeGroup[]} */
  const groups = [];
  for (let at = 0; at < bytes.length;) {
    let prefix = 0;
    for (let place = 0, more = true; more; place++) {
      if (place === MAX_PREFIX_BYTES || at === bytes.length) throw new RangeError('a frame has no length');
      prefix |= (bytes[at] & 0x7f) << (7 * place);
      more = bytes[at++] >= 0x80;
    }
    const end = at + (prefix >> 1);
    if (end > bytes.length) throw new RangeError('the last frame is cut short');
    if (prefix & 1) groups.push(new KeyframeGroup(header));
    groups.at(-1)?.encoded.push(bytes.subarray(at, end));
    at = end;
  }
  if (groups.length === 0) throw new RangeError('there is no key frame');
  return groups;
}

/** @type {(last: ReplayFrame, ticks: number) => ReplayFrame} */
const finalFrame = (last, ticks) => ({
  ...last,
  round: { ...last.round, tick: last.round.tick + ticks },
  things: last.things.map((entity) => ({ ...entity, age: entity.age + ticks })),
  noises: [],
  bullets: [],
  strikes: [],
});

export class Replay {
  #groups;
  /** The tick that each group starts at. */
  #starts;
  /** An LRU cache: the most recently used is last. @type {Set<KeyframeGroup>} */
  #decoded = new Set();
  #finalFrame;

  /** This and every method throw if the file is corrupt. @param {Uint8Array} bytes */
  constructor(bytes) {
    const headerEnd = bytes.indexOf(NEWLINE) + 1;
    /** @type {Header} */
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, headerEnd)));
    const { format, version, rules } = header;
    if (format !== 'val replay') throw new RangeError('it is not a replay');
    if (version > NEWEST_VERSION) throw new RangeError('it is from a newer version of val');
    this.header = upgradeHeader(header);

    this.#groups = splitGroups(bytes.subarray(headerEnd), this.header);
    this.#starts = this.#groups.map((group) => this.#use(group).frame(0).round.tick);
    const lastGroup = this.#groups[this.#groups.length - 1];
    const last = lastGroup.frame(lastGroup.encoded.length - 1);
    this.#finalFrame = finalFrame(last, FINAL_FRAME_SECONDS * rules.ticks_per_second);
    this.firstTick = this.#starts[0];
    this.lastTick = this.#finalFrame.round.tick;
  }

  /**
   * @param {number} tick From `firstTick` to `lastTick`, with its fraction.
   * @returns {FramePair}
   */
  at(tick) {
    let from = this.#finalFrame;
    for (const to of this.#framesAround(tick)) {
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

  /** Every frame from the last keyframe at or before `tick`. @param {number} tick */
  *#framesAround(tick) {
    const first = this.#starts.findLastIndex((start) => start <= tick);
    for (let index = Math.max(0, first); index < this.#groups.length; index++) {
      const group = this.#use(this.#groups[index]);
      for (let frame = 0; frame < group.encoded.length; frame++) yield group.frame(frame);
    }
    yield this.#finalFrame;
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
