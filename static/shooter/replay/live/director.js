// The automatic camera: chooses whom to follow. It reads a little ahead, so it is on a fight before the first shot.

/** @import { Pose, ReplayFrame } from '../../net/records.js' */
/** @import { FrameStore } from '../frame-store.js' */

const LOOKAHEAD_SECONDS = 2;
/** The camera stays with a player for at least this long; or for the second, if someone else is about to get a kill. */
const MIN_HOLD_SECONDS = 3;
const KILL_CUT_SECONDS = 1;
/** It stays this long after they kill or die. */
const AFTER_KILL_SECONDS = 1.2;
/** Someone must be this much more interesting than the player being followed to take the camera. */
const CUT_MARGIN = 25;
/** An enemy nearer than this may mean a fight. */
const NEAR_METRES = 30;
const INTEREST = { kill: 100, objective: 70, hit: 30, shot: 10, nearEnemy: 35, person: 20, spike: 10 };

export class Director {
  #frames;
  /** The tick before which the camera does not leave a living player. */
  #heldUntil = -Infinity;

  /** @param {FrameStore} frames */
  constructor(frames) {
    this.#frames = frames;
  }

  /** Stays with the player being followed until after this tick. @param {number} tick */
  hold(tick) {
    this.#heldUntil = tick + (MIN_HOLD_SECONDS - KILL_CUT_SECONDS) * this.#frames.header.rules.ticks_per_second;
  }

  /**
   * The seat to follow at this tick.
   * @param {number} tick
   * @param {number} current The seat being followed.
   */
  choose(tick, current) {
    const { rules } = this.#frames.header;
    const ticks = (/** @type {number} */ seconds) => seconds * rules.ticks_per_second;
    // The observer has rewound.
    if (this.#heldUntil > tick + ticks(2 * MIN_HOLD_SECONDS)) this.#heldUntil = tick;

    const frame = this.#frames.at(tick).from;
    const recent = frame.feed.filter(({ age }) => age < ticks(AFTER_KILL_SECONDS));
    const isAlive = frame.players[current].alive;
    if (recent.some(({ killer, victim }) => current === (isAlive ? killer : victim))) return current;
    const events = this.#frames.eventsBetween(tick, tick + ticks(LOOKAHEAD_SECONDS));
    const killers = events.strikes.filter(({ fatal }) => fatal).map(({ attacker }) => attacker);
    const heldUntil = this.#heldUntil - (killers.length > 0 ? ticks(MIN_HOLD_SECONDS - KILL_CUT_SECONDS) : 0);
    if (isAlive && (tick < heldUntil || killers.includes(current))) return current;

    const living = frame.poses.filter(({ seat }) => frame.players[seat].alive);
    let best = { seat: current, interest: -Infinity };
    for (const pose of living) {
      const interest = this.#interestIn(pose, frame, living, events) + (pose.seat === current ? CUT_MARGIN : 0);
      if (interest > best.interest) best = { seat: pose.seat, interest };
    }
    if (best.seat !== current) this.#heldUntil = tick + ticks(MIN_HOLD_SECONDS);
    return best.seat;
  }

  /**
   * @param {Pose} pose @param {ReplayFrame} frame @param {Pose[]} living
   * @param {import('../replay.js').FrameEvents} events What is about to happen.
   */
  #interestIn({ seat, x, y, action }, { players, spike }, living, { strikes, bullets }) {
    const { header } = this.#frames;
    const enemies = living.filter((other) => players[other.seat].team !== players[seat].team);
    const metres = Math.min(...enemies.map((enemy) => Math.hypot(enemy.x - x, enemy.y - y))) / header.rules.metre;
    const hits = strikes.filter(({ attacker }) => attacker === seat);
    return (
      INTEREST.kill * hits.filter(({ fatal }) => fatal).length +
      INTEREST.objective * Number(action === 'plant' || action === 'defuse') +
      INTEREST.hit * Number(hits.length > 0) +
      INTEREST.shot * Number(bullets.some((bullet) => bullet.seat === seat)) +
      INTEREST.nearEnemy * Math.max(0, 1 - metres / NEAR_METRES) +
      INTEREST.person * Number(header.players[seat].human) +
      INTEREST.spike * Number(spike.carrier === seat)
    );
  }
}
