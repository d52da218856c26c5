// Playback that keeps a steady distance behind the newest frame, and can be paused, rewound and sent back to live.
import { clamp } from '../../numbers.js';
import { Playback } from '../playback.js';
import { Director } from './director.js';

/** @import { LiveMatch } from './feed.js' */

/** Frames in hand. They smooth out the network, and let the camera cut to a fight before it starts. */
const BUFFER_SECONDS = 2;
/** A feed with no delay is for people who want it at once. */
const UNDELAYED_BUFFER_SECONDS = 0.25;
/** Further behind than this, as after the tab was hidden, playback jumps. */
const MAX_DRIFT_SECONDS = 3;
/** Nearer than that, it runs up to this much faster or slower. */
const MAX_SPEED_CHANGE = 0.1;

export class LivePlayback extends Playback {
  /** False once the observer has paused or rewound. */
  isLive = true;
  /** The director chooses whom to follow, until the observer does. */
  isAutomatic = true;
  #match;
  #director;
  /** The director's last choice. */
  #directedSeat;
  #bufferTicks;

  /** @param {LiveMatch} match @param {number} delay The link's, in seconds. */
  constructor(match, delay) {
    super(match);
    this.#match = match;
    this.#director = new Director(match);
    this.#directedSeat = this.seat;
    this.#bufferTicks = (delay > 0 ? BUFFER_SECONDS : UNDELAYED_BUFFER_SECONDS) * match.header.rules.ticks_per_second;
    this.goLive();
  }

  get #liveTick() {
    return this.#match.lastTick - this.#bufferTicks;
  }

  goLive() {
    this.seek(this.#liveTick);
    Object.assign(this, { isLive: true, paused: false, speed: 1 });
  }

  /** @override @param {number} tick */
  seek(tick) {
    super.seek(tick);
    this.isLive = false;
  }

  /** @override */
  togglePause() {
    this.paused = !this.paused;
  }

  toggleAutomatic() {
    this.isAutomatic = !this.isAutomatic;
    this.#directedSeat = this.seat;
  }

  /** Looking at a kill does not switch the director off. @override @param {number} tick @param {number} seat */
  toEvent(tick, seat) {
    super.toEvent(tick, seat);
    this.#directedSeat = seat;
    this.#director.hold(tick);
  }

  /** @override @param {number} milliseconds */
  advance(milliseconds) {
    this.#advanceTime(milliseconds);
    if (this.seat !== this.#directedSeat) this.isAutomatic = false;
    if (this.isAutomatic) this.seat = this.#directedSeat = this.#director.choose(this.tick, this.seat);
  }

  /** @param {number} milliseconds */
  #advanceTime(milliseconds) {
    const { header, firstTick, lastTick } = this.#match;
    const ticksPerSecond = header.rules.ticks_per_second;
    const secondsBehind = (this.#liveTick - this.tick) / ticksPerSecond;
    if (this.paused || this.speed < 1) this.isLive = false;
    else if (secondsBehind <= 0) Object.assign(this, { isLive: true, speed: 1 });
    if (this.isLive && secondsBehind > MAX_DRIFT_SECONDS) return this.goLive();
    const correction = this.isLive ? clamp(secondsBehind / 4, -MAX_SPEED_CHANGE, MAX_SPEED_CHANGE) : 0;
    const speed = this.paused ? 0 : this.speed + correction;
    this.tick = clamp(this.tick + (milliseconds * speed * ticksPerSecond) / 1000, firstTick, lastTick);
  }
}
