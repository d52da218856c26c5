// Predicts recoil, so that the view climbs on the click and the crosshair shows where the next shot goes. `Burst` mirrors
// `src/shooter/rules/recoil.rs`, and `tests/data/rule-vectors.json` holds the two together. Angles are the wire's.
import { lerp, weaponSpec } from './units.js';

/** @import { PredictedShot } from './fire-prediction.js' */
/** @import { Rules } from './messages.js' */
/** @import { Me, Snapshot } from './records.js' */
/** @typedef {{ yaw: number, pitch: number }} Kick An offset from the look. */

/** A burst's length is counted in 256ths of a shot. */
const ONE_SHOT = 256;
/** The share of a shot's jump that the view has still to make after each tick. It is there before any gun fires again. */
const KICK_SMOOTHING = 0.3;

/** @type {Kick} */
export const NO_KICK = { yaw: 0, pitch: 0 };

/** @type {(angle: (axis: keyof Kick) => number) => Kick} */
const kickOf = (angle) => ({ yaw: angle('yaw'), pitch: angle('pitch') });

/** The shots that a player has lately fired with one gun. */
export class Burst {
  #rules;
  #spec;
  /** The length and the kick are as the last shot left them, and the ticks are since then. */
  #length;
  #kick;
  #ticks;

  /**
   * @param {Pick<Me, 'weapon' | 'burst' | 'burst_ticks' | 'recoil_yaw' | 'recoil_pitch'>} me
   * @param {Rules} rules
   */
  constructor(me, rules) {
    this.#rules = rules;
    this.#spec = weaponSpec(rules, me.weapon);
    this.#length = me.burst;
    this.#ticks = me.burst_ticks;
    // The server sends what is left of the kick. Rounding up undoes its rounding down.
    this.#kick = kickOf((axis) => {
      const left = me[`recoil_${axis}`];
      return left && Math.sign(left) * Math.ceil((Math.abs(left) * this.#recoveryTicks) / this.#ticksLeft);
    });
  }

  get #recoveryTicks() {
    return this.#rules.recoil_recovery_ticks - this.#spec.recoil_hold_ticks;
  }

  get #ticksLeft() {
    return Math.max(0, this.#rules.recoil_recovery_ticks - Math.max(this.#ticks, this.#spec.recoil_hold_ticks));
  }

  /** What is left of a value that the last shot set. @param {number} value */
  #remaining(value) {
    return ((value * this.#ticksLeft) / this.#recoveryTicks) | 0;
  }

  /** The offset of a shot fired now. */
  get kick() {
    return kickOf((axis) => this.#remaining(this.#kick[axis]));
  }

  /** Call it for each command, before that command can fire. */
  advance() {
    this.#ticks++;
  }

  /** @param {boolean} crouched */
  addShot(crouched) {
    const { recoil } = this.#spec;
    const length = this.#remaining(this.#length) + ONE_SHOT;
    const [before, after] = [0, 1].map((next) => {
      const [yaw, pitch] = recoil[Math.min(Math.floor(length / ONE_SHOT) + next, recoil.length - 1)];
      return { yaw, pitch };
    });
    const percent = crouched ? this.#rules.crouched_recoil_percent : 100;
    this.#kick = kickOf((axis) => {
      const angle = before[axis] + ((((after[axis] - before[axis]) * (length % ONE_SHOT)) / ONE_SHOT) | 0);
      return ((angle * percent) / 100) | 0;
    });
    this.#length = length;
    this.#ticks = 0;
  }
}

export class RecoilPrediction {
  /** What the server will add to a shot in the next command. */
  next = NO_KICK;
  #rules;
  /** What is drawn at the command before the last, at the last, and at the next. */
  #drawn = [NO_KICK, NO_KICK, NO_KICK];

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /** Starts from what is on screen. @param {Kick} kick */
  restart(kick) {
    this.next = kick;
    this.#drawn = [kick, kick, kick];
  }

  /**
   * Call it after each command. It replays the pending commands on top of the server's last burst.
   * @param {Snapshot} snapshot The newest.
   * @param {{ sequence: number }[]} pending
   * @param {readonly PredictedShot[]} shots Those that the server has not confirmed.
   */
  step({ me }, pending, shots) {
    const burst = new Burst(me, this.#rules);
    let fired = 0;
    for (const { sequence } of pending) {
      burst.advance();
      if (shots[fired]?.sequence <= sequence) burst.addShot(shots[fired++].crouched);
    }
    const now = burst.kick;
    burst.advance();
    const next = (this.next = burst.kick);
    // Only a jump is smoothed. Recovery is drawn as it happens.
    const [, previous, last] = this.#drawn;
    this.#drawn = [
      previous,
      last,
      kickOf((axis) => next[axis] + Math.trunc((last[axis] - now[axis]) * KICK_SMOOTHING)),
    ];
  }

  /** @param {number} progress Through the next command's tick; below 0, the last one's is still being shown. */
  drawnKick(progress) {
    const [from, to] = this.#drawn.slice(progress < 0 ? 0 : 1);
    return kickOf((axis) => lerp(from[axis], to[axis], progress < 0 ? progress + 1 : progress));
  }
}
