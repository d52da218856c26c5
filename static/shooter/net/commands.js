// Turns the player's input into one command per tick, whatever the frame rate.
import { clamp } from '../numbers.js';
import { SUBTICKS_PER_TICK, tickMilliseconds, toWireAngle } from './units.js';

/** @import { Intent } from '../scene.js' */
/** @import { Steering } from './movement.js' */
/** @import { Rules } from './messages.js' */
/** @import { Command } from './records.js' */

/** The server's input buffer holds no more than this, so the rest of a longer hitch is dropped. */
const MAX_COMMANDS_PER_FRAME = 8;
/** A movement axis at full tilt. It is fine enough for a stick to steer within a degree. */
const AXIS_MAX = 64;

/** @returns {Intent['presses']} */
export function noPresses() {
  return { click: null, jump: false, reload: false, drop: false, pickUp: false, equip: null, cast: null };
}

/**
 * @param {Intent} intent
 * @returns {Steering}
 */
export function steeringOf({ yaw, forward, right, walk }) {
  return {
    yaw: toWireAngle(yaw),
    forward: Math.round(forward * AXIS_MAX),
    right: Math.round(right * AXIS_MAX),
    walk,
  };
}

export class CommandClock {
  /** Progress through the next command's tick, up to 1. It is negative after a command was sent early. */
  progress = 0;
  #rules;
  #wasFiring = false;
  /**
   * What was on screen at a click that has not been sent yet, for lag compensation.
   * @type {{ yaw: number, drawn: number, progress: number } | null}
   */
  #click = null;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * @param {number} elapsed Milliseconds since the last frame.
   * @param {Intent} intent
   * @param {number} drawnBefore The tick, with its fraction, that the last frame showed other bodies at.
   */
  advance(elapsed, intent, drawnBefore) {
    const { click } = intent.presses;
    if (click) this.#click = { yaw: click.yaw, drawn: drawnBefore, progress: this.progress };
    intent.presses.click = null;
    this.progress = Math.min(this.progress + elapsed / tickMilliseconds(this.#rules), MAX_COMMANDS_PER_FRAME);
  }

  /**
   * The next command that is due, if any. A click is sent at once, without waiting for its tick to end.
   * @param {Intent} intent
   * @param {number} drawnNow
   * @returns {Command | null}
   */
  take(intent, drawnNow) {
    if (this.progress < (this.#click ? 0 : 1)) return null;
    this.progress--;

    // The server detects a click as the trigger going from up to down, so a click may have to wait one command.
    const click = this.#wasFiring ? null : this.#click;
    const fire = this.#click ? !this.#wasFiring : intent.fire;
    if (click) this.#click = null;
    this.#wasFiring = fire;
    const drawnParts = Math.max(0, Math.round((click?.drawn ?? drawnNow) * SUBTICKS_PER_TICK));

    const { zoom, interact, aim, reach, presses } = intent;
    const { reload, drop, pickUp, equip, cast } = presses;
    Object.assign(presses, noPresses());
    return {
      ...steeringOf(intent),
      fire,
      drawn_tick: fire ? Math.floor(drawnParts / SUBTICKS_PER_TICK) : null,
      drawn_part: fire ? drawnParts % SUBTICKS_PER_TICK : 0,
      click_yaw: click && toWireAngle(click.yaw),
      click_part: click && clamp(Math.round(click.progress * SUBTICKS_PER_TICK), 0, SUBTICKS_PER_TICK - 1),
      zoom,
      interact,
      reload,
      drop,
      pick_up: pickUp,
      equip,
      aim,
      cast,
      reach: reach !== null && (aim || cast) ? Math.round(reach * this.#rules.unit) : null,
    };
  }
}
