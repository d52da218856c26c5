// Turns the player's input into one command per tick, whatever the frame rate.
import { clamp } from '../numbers.js';
import { SUBTICKS_PER_TICK, tickMilliseconds, toRadians, toWireAngle, toWirePitch } from './units.js';

/** @import { Intent } from '../scene.js' */
/** @import { Steering } from './movement.js' */
/** @import { Rules } from './messages.js' */
/** @import { Kick } from './recoil.js' */
/** @import { Command } from './records.js' */

/** The server's input buffer holds no more than this, so the rest of a longer hitch is dropped. */
const MAX_COMMANDS_PER_FRAME = 8;
/** A movement axis at full tilt. It is fine enough for a stick to steer within a degree. */
const AXIS_MAX = 64;
/** A press of jump lasts for this many commands, so that one made just before landing is not lost. */
const JUMP_BUFFER_COMMANDS = 6;

/** @returns {Intent['presses']} */
export function noPresses() {
  return { click: null, jump: false, reload: false, drop: false, pickUp: false, equip: null, cast: null };
}

/**
 * The look that sends a shot through where the crosshair was at the click. The recoil on screen then was a moment older
 * than the `kick` that the server will add.
 * @type {(click: { yaw: number, pitch: number | null, kick: Kick }, kick: Kick) => Pick<Command, 'click_yaw' | 'click_pitch'>}
 */
function clickedLook(click, kick) {
  if (click.pitch === null) return { click_yaw: toWireAngle(click.yaw), click_pitch: null };
  return {
    click_yaw: toWireAngle(click.yaw + toRadians(click.kick.yaw - kick.yaw)),
    click_pitch: toWirePitch(click.pitch + toRadians(click.kick.pitch - kick.pitch)),
  };
}

export class CommandClock {
  /** Progress through the next command's tick, up to 1. It is negative after a command was sent early. */
  progress = 0;
  #rules;
  #wasFiring = false;
  #jumpCommandsLeft = 0;
  /**
   * What was on screen at a click that has not been sent yet, for lag compensation.
   * @type {{ yaw: number, pitch: number | null, kick: Kick, drawn: number, progress: number } | null}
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
   * @param {Kick} kick The recoil in the last frame's view.
   */
  advance(elapsed, intent, drawnBefore, kick) {
    const { click } = intent.presses;
    if (click) this.#click = { ...click, kick, drawn: drawnBefore, progress: this.progress };
    if (intent.presses.jump) this.#jumpCommandsLeft = JUMP_BUFFER_COMMANDS;
    Object.assign(intent.presses, { click: null, jump: false });
    this.progress = Math.min(this.progress + elapsed / tickMilliseconds(this.#rules), MAX_COMMANDS_PER_FRAME);
  }

  /**
   * How the next command would move the player.
   * @param {Intent} intent
   * @returns {Steering}
   */
  steering({ yaw, forward, right, walk, crouch }) {
    return {
      yaw: toWireAngle(yaw),
      forward: Math.round(forward * AXIS_MAX),
      right: Math.round(right * AXIS_MAX),
      walk,
      crouch,
      jump: this.#jumpCommandsLeft > 0,
    };
  }

  /**
   * The next command that is due, if any. A click is sent at once, without waiting for its tick to end.
   * @param {Intent} intent
   * @param {number} drawnNow
   * @param {Kick} kick The recoil that the server will add to this command.
   * @returns {Command | null}
   */
  take(intent, drawnNow, kick) {
    if (this.progress < (this.#click ? 0 : 1)) return null;
    this.progress--;

    // The server detects a click as the trigger going from up to down, so a click may have to wait one command.
    const click = this.#wasFiring ? null : this.#click;
    const fire = this.#click ? !this.#wasFiring : intent.fire;
    if (click) this.#click = null;
    this.#wasFiring = fire;
    const drawnParts = Math.max(0, Math.round((click?.drawn ?? drawnNow) * SUBTICKS_PER_TICK));

    const steering = this.steering(intent);
    this.#jumpCommandsLeft = Math.max(0, this.#jumpCommandsLeft - 1);

    const { pitch, zoom, interact, aim, reach, presses } = intent;
    const { reload, drop, pickUp, equip, cast } = presses;
    Object.assign(presses, noPresses());
    return {
      ...steering,
      pitch: pitch === null ? null : toWirePitch(pitch),
      fire,
      drawn_tick: fire ? Math.floor(drawnParts / SUBTICKS_PER_TICK) : null,
      drawn_part: fire ? drawnParts % SUBTICKS_PER_TICK : 0,
      ...(click ? clickedLook(click, kick) : { click_yaw: null, click_pitch: null }),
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
