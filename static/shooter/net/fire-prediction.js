// Predicts which commands fire the player's gun, so that recoil and sound start on the click. Only the server decides
// what is hit. The timing mirrors `Inventory::try_fire`, and `tests/data/rule-vectors.json` holds the two together.
import { SUBTICKS_PER_TICK, weaponSpec } from './units.js';

/** @import { Rules } from './messages.js' */
/** @import { Command, Me, Snapshot } from './records.js' */
/** @import { SentCommand } from './uplink.js' */
/** @typedef {{ sequence: number, crouched: boolean }} PredictedShot */

/** The server may fire this many commands later than predicted, and it still counts as the same shot. */
const CONFIRMATION_WINDOW = 6;

export class FirePrediction {
  /** The predicted shots that the server has not confirmed yet. @type {PredictedShot[]} */
  unconfirmed = [];
  #rules;
  #wasDown = false;
  /** The last predicted shot's weapon, and the fractional sequence number at which it can fire again. */
  #last = { weapon: '', readyAt: 0 };

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * Whether the command that has just been sent will fire.
   * @param {Snapshot} snapshot The newest.
   * @param {SentCommand[]} pending It ends with that command.
   * @param {boolean} crouched After that command.
   */
  fires(snapshot, pending, crouched) {
    const { me, link } = snapshot;
    const { sequence, command } = pending[pending.length - 1];
    const clicked = command.fire && !this.#wasDown;
    this.#wasDown = command.fire;
    if (this.unconfirmed[0]?.sequence < link.sequence - CONFIRMATION_WINDOW) this.unconfirmed.shift();
    if (!command.fire) return false;

    const spec = weaponSpec(this.#rules, me.weapon);
    const hasPredicted = this.#last.weapon === me.weapon;
    const readyAt = hasPredicted ? this.#last.readyAt : link.sequence + me.cooldown;
    const tolerance = this.#rules.fire_rate_tolerance / SUBTICKS_PER_TICK;
    const ready = clicked ? sequence + tolerance >= readyAt : spec.automatic && sequence >= readyAt;
    const loaded = spec.magazine === 0 || me.magazine > this.unconfirmed.length;
    if (!ready || !loaded || !this.#canFire(snapshot, pending)) return false;

    // A held trigger carries its remainder, so a burst keeps the gun's exact rate.
    const firedAt = !clicked && sequence < readyAt + tolerance ? readyAt : Math.max(sequence, readyAt);
    this.#last = { weapon: me.weapon, readyAt: firedAt + spec.interval_parts / SUBTICKS_PER_TICK };
    this.unconfirmed.push({ sequence, crouched });
    return true;
  }

  /** Call it when the server reports a shot. Returns whether it was predicted, and so has already been shown. */
  confirmShot() {
    return this.unconfirmed.shift() !== undefined;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {SentCommand[]} pending
   */
  #canFire({ link, round, me }, pending) {
    const ticksAhead = pending.length;
    const isFighting = round.phase === 'live' || round.phase === 'planted';
    const finishes = me.action === 'equip' || me.action === 'reload' || me.action === 'cast';
    const idle = me.action === 'idle' || (finishes && me.action_ticks - me.action_done <= ticksAhead);
    const busy = pending.some(({ command }) => this.#startsOtherAction(command, me));
    return link.control === 'you' && isFighting && idle && me.suppressed <= ticksAhead && !busy;
  }

  /**
   * @param {Command} command
   * @param {Me} me
   */
  #startsOtherAction({ equip, reload, cast, drop, pick_up, interact }, me) {
    const swaps = equip && equip !== me.slot && (equip === 'knife' || me[equip]);
    const reloads = reload && me.reserve > 0 && me.magazine < weaponSpec(this.#rules, me.weapon).magazine;
    return Boolean(swaps || reloads || cast || drop || (pick_up && me.pick_up) || (interact && me.interaction));
  }
}
