// The replay's playback state: time, speed, followed player and view, and the ways to seek.
import { clamp } from '../numbers.js';

/** @import { FrameStore } from './frame-store.js' */
/** @import { KillResult, RoundResult, ViewName } from './replay.js' */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** @type {ViewName[]} */
export const VIEWS = ['eyes', 'above', 'map'];
/** A seek lands this long before its kill, or before its round goes live. */
const LEAD_IN_SECONDS = 3;
/** Stepping back within this time of a seek goes to the previous item, and not to the same one again. */
const GRACE_SECONDS = 1.5;

export class Playback {
  /** Fractional. */
  tick = 0;
  speed = 1;
  paused = false;
  /** The seat that the viewer chose to follow. */
  seat;
  /** @type {ViewName} */
  view = 'eyes';
  /** Bodies out of sight show through walls. */
  xRay = true;
  muted = false;
  /** Counts seeks, so that other parts can tell when time has jumped. */
  jumps = 0;
  #replay;
  #ticksPerSecond;

  /** @param {FrameStore} replay */
  constructor(replay) {
    const { players, rounds, rules } = replay.header;
    this.#replay = replay;
    this.#ticksPerSecond = rules.ticks_per_second;
    this.seat = players.find(({ human }) => human)?.seat ?? rounds[0].kills[0]?.killer ?? 0;
    this.toRound(rounds[0]);
  }

  get round() {
    const { rounds } = this.#replay.header;
    return rounds.findLast(({ buy_tick }) => buy_tick <= this.tick) ?? rounds[0];
  }

  /** The first and last ticks of this round, from its buy phase up to the next. */
  get roundSpan() {
    const { header, firstTick, lastTick } = this.#replay;
    const next = header.rounds.at(this.round.number);
    return [Math.max(firstTick, this.round.buy_tick), next ? next.buy_tick - 1 : lastTick];
  }

  get ended() {
    return this.tick === this.#replay.lastTick;
  }

  /** Plays on, skipping any buy phase that it reaches. @param {number} milliseconds */
  advance(milliseconds) {
    if (this.paused) return;
    const before = this.round;
    this.tick = Math.min(this.tick + (milliseconds * this.speed * this.#ticksPerSecond) / 1000, this.#replay.lastTick);
    if (this.round !== before) this.toRound(this.round);
    this.paused = this.ended;
  }

  togglePause() {
    if (this.ended) this.toRound(this.#replay.header.rounds[0]);
    this.paused = !this.paused;
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = clamp(tick, this.#replay.firstTick, this.#replay.lastTick);
    this.jumps++;
  }

  /** @param {number} seconds */
  skip(seconds) {
    this.seek(this.tick + seconds * this.#ticksPerSecond);
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  nextView() {
    this.view = VIEWS[(VIEWS.indexOf(this.view) + 1) % VIEWS.length];
  }

  /** @param {RoundResult} round */
  toRound(round) {
    this.seek(Math.max(round.buy_tick, this.#leadIn(round.live_tick)));
  }

  /** @param {number} tick @param {number} seat */
  toEvent(tick, seat) {
    this.seek(this.#leadIn(tick));
    this.seat = seat;
  }

  /** @param {KillResult} kill */
  toKill({ tick, killer, victim }) {
    this.toEvent(tick, killer ?? victim);
  }

  /** @param {1 | -1} direction */
  stepRound(direction) {
    const round = this.#neighbour(this.#replay.header.rounds, ({ live_tick }) => live_tick, direction);
    if (round) this.toRound(round);
  }

  /** @param {1 | -1} direction */
  stepKill(direction) {
    const kills = this.#replay.header.rounds.flatMap((round) => round.kills);
    const kill = this.#neighbour(kills, ({ tick }) => tick, direction);
    if (kill) this.toKill(kill);
  }

  /** The URL fragment for the current time, player and view. */
  link() {
    return `#t=${Number((this.tick / this.#ticksPerSecond).toFixed(2))}&seat=${this.seat}&view=${this.view}`;
  }

  /** Applies a link's fragment, ignoring any part that is invalid. @param {string} fragment */
  follow(fragment) {
    const { t, seat, view } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
    if (t && Number.isFinite(Number(t))) this.seek(Number(t) * this.#ticksPerSecond);
    this.seat = this.#replay.header.players.find((player) => String(player.seat) === seat)?.seat ?? this.seat;
    this.view = VIEWS.find((name) => name === view) ?? this.view;
  }

  /** @param {number} tick */
  #leadIn(tick) {
    return tick - LEAD_IN_SECONDS * this.#ticksPerSecond;
  }

  /**
   * @template Item
   * @param {Item[]} items @param {(item: Item) => number} tickOf @param {1 | -1} direction
   */
  #neighbour(items, tickOf, direction) {
    const ahead = (/** @type {Item} */ item) => this.#leadIn(tickOf(item)) - this.tick;
    const grace = this.paused ? 0 : GRACE_SECONDS * this.#ticksPerSecond;
    return direction > 0 ? items.find((item) => ahead(item) > 0) : items.findLast((item) => ahead(item) < -grace);
  }
}
