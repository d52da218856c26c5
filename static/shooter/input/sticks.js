// What two sticks and a dragged ability button mean. A phone's view is north-up, so a direction on the screen is the
// same direction on the map.
import { TICK_PARTS, tickMilliseconds, turnBetween, weaponSpec } from '../net/units.js';

/** @import { Scene } from '../scene.js' */
/** @import { Actions } from './actions.js' */
/**
 * A thumb's place, where 1 is its stick's rim.
 * @typedef {{ angle: number, tilt: number }} Tilt
 */

export const DEAD_ZONE = 0.18;
export const FIRE_RING = 0.8;
const WALK_RING = 0.55;
/** The look closes on the stick by a factor of e in this time: freely, over an enemy, and when following the feet. */
const TURN_MILLISECONDS = { free: 35, overEnemy: 220, withFeet: 160 };
/** The look is over an enemy within this many of their radii. */
const STICKY_RADII = 1.5;
/** A stick this many radians from the look is leaving the enemy, and is not held back. */
const BREAKAWAY = 0.45;
/** A swing does not spray: fire begins once the look is within this many radians of the stick. */
const ON_TARGET = 0.12;
const FACE_FEET_AFTER_MILLISECONDS = 900;

/** @param {Scene} scene @param {number} yaw */
function isOverEnemy({ eye, bodies, rules }, yaw) {
  const radius = (STICKY_RADII * rules.physics.radius) / rules.unit;
  return bodies.some(({ x, y, friendly, hidden, action }) => {
    if (friendly || hidden || action === 'dead') return false;
    const off = Math.abs(turnBetween(yaw, Math.atan2(y - eye.y, x - eye.x)));
    return off <= Math.atan2(radius, Math.hypot(x - eye.x, y - eye.y));
  });
}

export class Sticks {
  firing = false;
  #hands;
  /** @type {Tilt | null} */
  #move = null;
  /** @type {Tilt | null} */
  #aim = null;
  /** @type {Tilt | null} */
  #throw = null;
  #aimedAt = -Infinity;
  #clickedAt = -Infinity;

  /** @param {Actions} hands */
  constructor(hands) {
    this.#hands = hands;
  }

  /** @param {Tilt | null} stick Null when the thumb has gone. */
  move(stick) {
    this.#move = stick && stick.tilt > DEAD_ZONE ? stick : null;
    this.#hands.setCourse(this.#move && { angle: this.#move.angle, walk: this.#move.tilt < WALK_RING });
  }

  /** @param {Tilt | null} stick */
  aim(stick) {
    this.#aim = stick && stick.tilt > DEAD_ZONE ? stick : null;
    if (!this.#aim || this.#aim.tilt < FIRE_RING) this.#ceaseFire();
  }

  /** @param {Tilt | null} drag From an ability's button: the way and how far to send it. */
  throw(drag) {
    this.#throw = drag && drag.tilt > DEAD_ZONE ? drag : null;
    if (!this.#throw) return;
    this.#hands.intent.yaw = this.#throw.angle;
    this.#hands.setReach((this.#throw.tilt - DEAD_ZONE) / (1 - DEAD_ZONE));
  }

  /** @param {Scene} scene */
  update(scene) {
    const { intent } = this.#hands;
    /** @type {(angle: number, milliseconds: number) => void} */
    const turnTo = (angle, milliseconds) => {
      intent.yaw += turnBetween(intent.yaw, angle) * (1 - Math.exp(-scene.elapsed / milliseconds));
    };
    if (this.#aim || intent.aim) this.#aimedAt = scene.now;
    if (this.#throw || scene.view.link.control !== 'you') return this.#ceaseFire();

    if (this.#aim) {
      const { angle, tilt } = this.#aim;
      const slowed = Math.abs(turnBetween(intent.yaw, angle)) < BREAKAWAY && isOverEnemy(scene, intent.yaw);
      turnTo(angle, slowed ? TURN_MILLISECONDS.overEnemy : TURN_MILLISECONDS.free);
      const settled = slowed || this.firing || Math.abs(turnBetween(intent.yaw, angle)) < ON_TARGET;
      if (tilt >= FIRE_RING && settled) this.#fire(scene);
    } else if (this.#move && scene.now - this.#aimedAt > FACE_FEET_AFTER_MILLISECONDS) {
      turnTo(this.#move.angle, TURN_MILLISECONDS.withFeet);
    }
  }

  /**
   * Holds the trigger, and pulls it again for a gun that fires once a click.
   * @param {Scene} scene
   */
  #fire({ now, rules, view }) {
    const spec = weaponSpec(rules, view.me.weapon);
    const interval = (spec.interval_parts / TICK_PARTS + 2) * tickMilliseconds(rules);
    if (this.firing && (spec.automatic || now - this.#clickedAt < interval)) return;
    this.#hands.lift('fire');
    this.#hands.press('fire');
    this.#clickedAt = now;
    this.firing = true;
  }

  #ceaseFire() {
    if (this.firing) this.#hands.lift('fire');
    this.firing = false;
  }
}
