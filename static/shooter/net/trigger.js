// Guesses which commands fire the own gun, so that it kicks on the click. The server alone decides what is hit.
import { TICK_PARTS, weaponSpec } from './units.js';

/** @import { Rules } from './messages.js' */
/** @import { Command, Me, Snapshot } from './records.js' */
/** @import { Sent } from './uplink.js' */

/** The server may fire this many commands later than was guessed, and it is still the same shot. */
const SLACK_COMMANDS = 6;
/** As on the server, a click may come this many ticks before the gun is ready. */
const EARLY_CLICK_TICKS = 2;

export class Trigger {
  #rules;
  #wasDown = false;
  /** The last guessed shot's weapon, and the sequence, with its fraction, at which that can fire again. */
  #last = { weapon: '', readyAt: 0 };
  /** The sequence of each guessed shot that the server has not reported yet. @type {number[]} */
  #unreported = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * Whether the command that has just been sent will fire.
   * @param {Snapshot} snapshot The newest.
   * @param {Sent[]} unanswered It ends with that command.
   */
  fires(snapshot, unanswered) {
    const { me, link } = snapshot;
    const { sequence, command } = unanswered[unanswered.length - 1];
    const clicked = command.fire && !this.#wasDown;
    this.#wasDown = command.fire;
    if (this.#unreported[0] < link.sequence - SLACK_COMMANDS) this.#unreported.shift();
    if (!command.fire) return false;

    const spec = weaponSpec(this.#rules, me.weapon);
    const guessed = this.#last.weapon === me.weapon;
    const readyAt = guessed ? this.#last.readyAt : link.sequence + me.cooldown;
    const ready = clicked ? sequence + EARLY_CLICK_TICKS >= readyAt : spec.automatic && sequence >= readyAt;
    const loaded = spec.magazine === 0 || me.magazine > this.#unreported.length;
    if (!ready || !loaded || !this.#isFree(snapshot, unanswered)) return false;

    // A held trigger carries its remainder, so a burst keeps the gun's exact rate.
    const firedAt = !clicked && sequence < readyAt + 1 ? readyAt : Math.max(sequence, readyAt);
    this.#last = { weapon: me.weapon, readyAt: firedAt + spec.interval_parts / TICK_PARTS };
    this.#unreported.push(sequence);
    return true;
  }

  /** Takes the server's word of a shot, and answers whether the gun has kicked for it already. */
  wasGuessed() {
    return this.#unreported.shift() !== undefined;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Sent[]} unanswered
   */
  #isFree({ link, round, me }, unanswered) {
    const ticksAhead = unanswered.length;
    const fought = round.phase === 'live' || round.phase === 'planted';
    const finishes = me.action === 'equip' || me.action === 'reload' || me.action === 'cast';
    const idle = me.action === 'idle' || (finishes && me.action_ticks - me.action_done <= ticksAhead);
    const busy = unanswered.some(({ command }) => this.#occupiesHands(command, me));
    return link.control === 'you' && fought && idle && me.suppressed <= ticksAhead && !busy;
  }

  /**
   * @param {Command} command
   * @param {Me} me
   */
  #occupiesHands({ equip, reload, cast, drop, pick_up, interact }, me) {
    const swaps = equip && equip !== me.slot && (equip === 'knife' || me[equip]);
    const reloads = reload && me.reserve > 0 && me.magazine < weaponSpec(this.#rules, me.weapon).magazine;
    return Boolean(swaps || reloads || cast || drop || (pick_up && me.pick_up) || (interact && me.interaction));
  }
}
