// Movement and aiming by touch, with aim assist. From above there are two sticks, and the view is north-up, so a
// direction on the screen is the same direction on the map. In first person a drag looks, and a button fires.
import { SUBTICKS_PER_TICK, tickMilliseconds, turnBetween, weaponSpec } from '../net/units.js';

/** @import { Scene } from '../scene.js' */
/** @import { Actions } from './actions.js' */
/** @typedef {{ angle: number, tilt: number }} StickPosition `tilt` is 0 at the centre and 1 at the rim. */

export const DEAD_ZONE = 0.18;
/** Past this tilt the aim stick fires. */
export const FIRE_TILT = 0.8;
/** Under this tilt the move stick walks. */
const WALK_TILT = 0.55;
/** Time constants for turning to a stick's direction. Aim assist is the slower turn while over an enemy. */
const TURN_MILLISECONDS = { free: 35, aimAssist: 220, faceMovement: 160 };
/** Aim assist applies within this many body radii of an enemy. */
const AIM_ASSIST_RADII = 1.5;
/** Aim assist lets go when the stick points this many radians away. */
const AIM_ASSIST_RELEASE_ANGLE = 0.45;
/** A drag of one CSS pixel looks as far as this many mouse counts: 0.28°, so a phone's half-width is a quarter turn. */
const COUNTS_PER_PIXEL = 4;
/** Aim assist slows a drag to this share. */
const AIM_ASSIST_DRAG = 0.5;
/** Fire waits until the player faces within this many radians of the stick, so that turning does not spray. */
const FIRE_ANGLE = 0.12;
/** After this long without aiming, the player turns to face the way that they move. */
const FACE_MOVEMENT_AFTER_MILLISECONDS = 900;
/** A semi-automatic gun is fired this much slower than it can, so that no click comes too early. */
const REFIRE_MARGIN_TICKS = 2;

/** @param {Scene} scene @param {number} yaw */
function isOverEnemy({ eye, bodies, rules }, yaw) {
  const radius = (AIM_ASSIST_RADII * rules.physics.radius) / rules.unit;
  return bodies.some(({ x, y, friendly, hidden, action }) => {
    if (friendly || hidden || action === 'dead') return false;
    const error = Math.abs(turnBetween(yaw, Math.atan2(y - eye.y, x - eye.x)));
    return error <= Math.atan2(radius, Math.hypot(x - eye.x, y - eye.y));
  });
}

/** @param {StickPosition | null} stick */
const outsideDeadZone = (stick) => (stick && stick.tilt > DEAD_ZONE ? stick : null);

export class Sticks {
  firing = false;
  #actions;
  /** @type {StickPosition | null} */
  #move = null;
  /** @type {StickPosition | null} */
  #aim = null;
  /** @type {StickPosition | null} */
  #abilityDrag = null;
  #aimedAt = -Infinity;
  #firedAt = -Infinity;
  #triggerHeld = false;
  #settings;

  /**
   * @param {Actions} actions
   * @param {{ values: { touchSensitivity: number } }} settings
   */
  constructor(actions, settings) {
    this.#actions = actions;
    this.#settings = settings;
  }

  /** Looks by a drag, in CSS pixels. @param {number} deltaX @param {number} deltaY */
  look(deltaX, deltaY) {
    const { scene, intent } = this.#actions;
    const assist = scene && isOverEnemy(scene, intent.yaw) ? AIM_ASSIST_DRAG : 1;
    const counts = COUNTS_PER_PIXEL * this.#settings.values.touchSensitivity * assist;
    this.#actions.look(deltaX * counts, deltaY * counts);
  }

  /** The Fire button. It fires at once, since a tap may end before the next frame. @param {boolean} held */
  setTrigger(held) {
    this.#triggerHeld = held;
    if (!held) this.#stopFiring();
    else if (this.#actions.scene) this.#fire(this.#actions.scene);
  }

  /** @param {StickPosition | null} stick Null when the finger has lifted. */
  move(stick) {
    this.#move = outsideDeadZone(stick);
    this.#actions.setStickMovement(this.#move && { angle: this.#move.angle, walk: this.#move.tilt < WALK_TILT });
  }

  /** @param {StickPosition | null} stick */
  aim(stick) {
    this.#aim = outsideDeadZone(stick);
    if (!this.#aim || this.#aim.tilt < FIRE_TILT) this.#stopFiring();
  }

  /** @param {StickPosition | null} drag From an ability's button: which way and how far to send it. */
  aimAbility(drag) {
    this.#abilityDrag = outsideDeadZone(drag);
    if (!this.#abilityDrag) return;
    this.#actions.intent.yaw = this.#abilityDrag.angle;
    this.#actions.setReach((this.#abilityDrag.tilt - DEAD_ZONE) / (1 - DEAD_ZONE));
  }

  /** @param {Scene} scene */
  update(scene) {
    const { intent } = this.#actions;
    /** @type {(angle: number, milliseconds: number) => void} */
    const turnTo = (angle, milliseconds) => {
      intent.yaw += turnBetween(intent.yaw, angle) * (1 - Math.exp(-scene.elapsed / milliseconds));
    };
    if (this.#aim || intent.aim) this.#aimedAt = scene.now;
    if (this.#abilityDrag || scene.view.link.control !== 'you') return this.#stopFiring();

    if (!this.#actions.northUp) {
      if (this.#triggerHeld) this.#fire(scene);
    } else if (this.#aim) {
      const { angle, tilt } = this.#aim;
      const error = () => Math.abs(turnBetween(intent.yaw, angle));
      const assisted = error() < AIM_ASSIST_RELEASE_ANGLE && isOverEnemy(scene, intent.yaw);
      turnTo(angle, assisted ? TURN_MILLISECONDS.aimAssist : TURN_MILLISECONDS.free);
      const onTarget = assisted || this.firing || error() < FIRE_ANGLE;
      if (tilt >= FIRE_TILT && onTarget) this.#fire(scene);
    } else if (this.#move && scene.now - this.#aimedAt > FACE_MOVEMENT_AFTER_MILLISECONDS) {
      turnTo(this.#move.angle, TURN_MILLISECONDS.faceMovement);
    }
  }

  /**
   * Holds the trigger, and pulls it again and again for a semi-automatic gun.
   * @param {Scene} scene
   */
  #fire({ now, rules, view }) {
    const spec = weaponSpec(rules, view.me.weapon);
    const interval = (spec.interval_parts / SUBTICKS_PER_TICK + REFIRE_MARGIN_TICKS) * tickMilliseconds(rules);
    if (this.firing && (spec.automatic || now - this.#firedAt < interval)) return;
    this.#actions.release('fire');
    this.#actions.press('fire');
    this.#firedAt = now;
    this.firing = true;
  }

  #stopFiring() {
    if (this.firing) this.#actions.release('fire');
    this.firing = false;
  }
}
