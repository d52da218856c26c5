// Guesses which commands fire the own gun, so that it kicks on the click. The server alone decides what is hit.
import { TICK_PARTS, weaponSpec } from './units.js';

/** @import { Rules } from './messages.js' */
/** @import { Command, Me, Snapshot } from './records.js' */
/** @import { Sent } from './uplink.js' */

/** The server may fire this many commands later than was guessed, and it is still the same shot. */
const SLACK_COMMANDS = 6;

export class Trigger {
  #rules;
  #cooldownParts = 0;
  #wasDown = false;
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
    const { sequence, command } = unanswered[unanswered.length - 1];
    const spec = weaponSpec(this.#rules, snapshot.me.weapon);
    const pulled = command.fire && (spec.automatic || !this.#wasDown);
    this.#wasDown = command.fire;
    if (this.#unreported[0] < snapshot.link.sequence - SLACK_COMMANDS) this.#unreported.shift();
    if (snapshot.me.action === 'equip') this.#cooldownParts = 0;

    const loaded = spec.magazine === 0 || snapshot.me.magazine > this.#unreported.length;
    const fires = pulled && loaded && this.#cooldownParts < TICK_PARTS && this.#isFree(snapshot, unanswered);
    if (fires) {
      this.#cooldownParts += spec.interval_parts;
      this.#unreported.push(sequence);
    }
    this.#cooldownParts = Math.max(0, this.#cooldownParts - TICK_PARTS);
    return fires;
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
    const idle = me.action === 'idle' || (finishes && me.action_ticks - me.action_done < ticksAhead);
    const waiting = Math.max(me.suppressed, this.#unreported.length ? 0 : me.cooldown) > ticksAhead;
    const busy = unanswered.some(({ command }) => this.#occupiesHands(command, me));
    return link.control === 'you' && fought && idle && !waiting && !busy;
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
