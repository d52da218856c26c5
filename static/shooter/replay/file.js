// Reads a replay file: a line of JSON, then frames.
import { FrameStore } from './frame-store.js';
import { upgradeHeader } from './upgrade.js';

/** @import { Section } from '../net/messages.js' */
/** @import { ReplayFrame } from '../net/records.js' */
/** @import { Header } from './replay.js' */

const NEWEST_VERSION = 3;
const NEWLINE = 10;
const MAX_PREFIX_BYTES = 3;
/**
 * Recording stops when the match is decided. The last frame is held for this long, so that the last death plays out.
 */
const FINAL_FRAME_SECONDS = 4;

/** @param {Uint8Array} bytes @param {Section[]} table @param {FrameStore} store */
function addFrames(bytes, table, store) {
  for (let at = 0; at < bytes.length;) {
    let prefix = 0;
    for (let place = 0, more = true; more; place++) {
      if (place === MAX_PREFIX_BYTES || at === bytes.length) throw new RangeError('a frame has no length');
      prefix |= (bytes[at] & 0x7f) << (7 * place);
      more = bytes[at++] >= 0x80;
    }
    const end = at + (prefix >> 1);
    if (end > bytes.length) throw new RangeError('the last frame is cut short');
    store.add(bytes.subarray(at, end), Boolean(prefix & 1), table);
    at = end;
  }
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

export class Replay extends FrameStore {
  #finalFrame;

  /** This and every method throw if the file is corrupt. @param {Uint8Array} bytes */
  constructor(bytes) {
    const headerEnd = bytes.indexOf(NEWLINE) + 1;
    /** @type {Header} */
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, headerEnd)));
    const { format, version, rules } = header;
    if (format !== 'val replay') throw new RangeError('it is not a replay');
    if (version > NEWEST_VERSION) throw new RangeError('it is from a newer version of val');
    super(upgradeHeader(header));

    let start = headerEnd;
    for (const run of this.header.earlier ?? []) {
      addFrames(bytes.subarray(start, start + run.bytes), run.frame, this);
      start += run.bytes;
    }
    addFrames(bytes.subarray(start), this.header.frame, this);
    this.#finalFrame = finalFrame(this.newest(), FINAL_FRAME_SECONDS * rules.ticks_per_second);
    this.lastTick = this.#finalFrame.round.tick;
  }

  /** @override @param {number} tick */
  *framesAround(tick) {
    yield* super.framesAround(tick);
    yield this.#finalFrame;
  }
}
