// What each action means, whether it came from a key, a button or a thumb. It writes the intent, and knows no page.
import { clamp } from '../numbers.js';
import { noPresses } from '../net/commands.js';
import { weaponSpec } from '../net/units.js';

/** @import { Key } from '../net/messages.js' */
/** @import { Intent, Scene } from '../scene.js' */
/** @import { Action } from './bindings.js' */
/** @typedef {(action: Action, down: boolean) => void} ActionListener */

const RADIANS_A_COUNT = (0.07 * Math.PI) / 180;
/** Mouse counts, at a sensitivity of 1, from no reach to an ability's whole reach. */
const COUNTS_A_REACH = 700;
const WHEEL_STEPS_A_REACH = 10;
const MIN_REACH_SHARE = 0.08;
const SLOTS = /** @type {const} */ (['primary', 'sidearm', 'knife']);
/** Reading and talking leave the body with its bot, which would otherwise stand still meanwhile. @type {Action[]} */
const ASIDES = ['help', 'settings', 'readout', 'scoreboard', 'map', 'view', 'room', 'chatTeam', 'chatAll'];
/** @type {Partial<Record<Action, Key>>} */
export const ABILITY_KEYS = { abilityC: 'c', abilityQ: 'q', abilityE: 'e', abilityX: 'x' };

export class Actions {
  /** @type {Intent} */
  intent = {
    yaw: 0,
    forward: 0,
    right: 0,
    walk: false,
    fire: false,
    zoom: false,
    interact: false,
    aim: null,
    reach: null,
    presses: noPresses(),
  };
  /** The last frame's. @type {Scene | null} */
  scene = null;
  /** Zoom stays on after its button is let go, on every gun and not only the Operator. */
  stickyZoom = false;
  /** @type {ActionListener[]} */
  listeners = [];
  /** @type {Set<Action>} */
  #held = new Set();
  /** A stick's direction on the map, which moves the body when no key does. @type {{ angle: number, walk: boolean } | null} */
  #course = null;
  #claiming = false;
  /** The slot last asked for, until the server has answered. @type {{ slot: typeof SLOTS[number], at: number } | null} */
  #wanted = null;

  get #dead() {
    return this.scene?.view.link.control === 'dead' || this.scene?.view.me.action === 'dead';
  }

  get #togglesZoom() {
    return this.stickyZoom || this.scene?.view.me.weapon === 'operator';
  }

  /** @param {Action} action */
  press(action) {
    if (this.#held.has(action)) return;
    this.#held.add(action);
    if (!this.#dead) this.#act(action);
    if (!ASIDES.includes(action)) this.claim();
    this.#tell(action, true);
    if (this.#dead && action === 'fire') this.tap('watchNext');
  }

  /** @param {Action} action */
  lift(action) {
    if (!this.#held.delete(action)) return;
    const { intent } = this;
    if (action === 'fire') intent.fire = false;
    if (action === 'zoom' && !this.#togglesZoom) intent.zoom = false;
    if (intent.aim && ABILITY_KEYS[action] === intent.aim) [intent.presses.cast, intent.aim] = [intent.aim, null];
    this.#steer();
    this.#tell(action, false);
  }

  /** @param {Action} action */
  tap(action) {
    this.press(action);
    this.lift(action);
  }

  /** Lets go of everything, and casts nothing. */
  releaseAll() {
    this.cancelAim();
    this.intent.zoom = false;
    this.#course = null;
    for (const action of this.#held) this.lift(action);
    this.#steer();
  }

  cancelAim() {
    this.intent.aim = null;
  }

  /** Takes the body from the bot that is playing it, if one is. */
  claim() {
    this.#claiming = !this.scene || this.scene.view.link.control === 'bot';
    this.#steer();
  }

  /** @param {{ angle: number, walk: boolean } | null} course */
  setCourse(course) {
    this.#course = course;
    this.#steer();
  }

  /**
   * Turns by mouse counts. Up and down set how far an aimed ability goes.
   * @param {number} across
   * @param {number} down
   */
  look(across, down) {
    this.intent.yaw += (across * RADIANS_A_COUNT) / (this.scene?.eye.zoom ?? 1);
    if (down) this.#extendReach(-down / COUNTS_A_REACH);
  }

  /** @param {number} steps 1 is towards the player. */
  wheel(steps) {
    if (this.intent.aim) this.#extendReach(-steps / WHEEL_STEPS_A_REACH);
    else this.nextWeapon(steps);
  }

  /** @param {number} step 1 or -1. */
  nextWeapon(step) {
    if (!this.scene) return;
    const { me } = this.scene.view;
    const owned = SLOTS.filter((slot) => slot === 'knife' || me[slot]);
    const index = owned.indexOf(this.#wanted?.slot ?? me.slot);
    this.tap(owned[(index + step + owned.length) % owned.length]);
  }

  /** @param {number} share Of the aimed ability's whole reach. */
  setReach(share) {
    const whole = this.#wholeReach();
    if (whole) this.intent.reach = whole * clamp(share, MIN_REACH_SHARE, 1);
  }

  /** @param {Scene | null} scene */
  update(scene) {
    const before = this.scene?.view.me;
    this.scene = scene;
    if (!scene) return;
    const { me, link } = scene.view;
    if (link.control !== 'bot') this.#claiming = false;
    if (this.#wanted && scene.now - this.#wanted.at > 500) this.#wanted = null;
    if (this.#dead) this.cancelAim();
    const lowered = this.#dead || me.weapon !== before?.weapon || me.spawns !== before.spawns || me.action === 'reload';
    if (lowered) this.intent.zoom = this.#held.has('zoom') && !this.#togglesZoom;
    this.#steer();
  }

  /** @param {Action} action */
  #act(action) {
    const { intent, scene } = this;
    const key = ABILITY_KEYS[action];
    if (key) [intent.aim, intent.reach] = [key, null];
    switch (action) {
      case 'fire':
        intent.fire = true;
        intent.presses.click = { yaw: intent.yaw };
        break;
      case 'zoom':
        if (intent.aim) this.cancelAim();
        else if (scene && weaponSpec(scene.rules, scene.view.me.weapon).zoom_percent > 100) {
          intent.zoom = !(this.#togglesZoom && intent.zoom);
        }
        break;
      case 'reload':
      case 'drop':
      case 'pickUp':
        intent.presses[action] = true;
        break;
      case 'primary':
      case 'sidearm':
      case 'knife':
        intent.presses.equip = action;
        this.#wanted = scene && { slot: action, at: scene.now };
    }
  }

  #steer() {
    const { intent } = this;
    const held = this.#held;
    intent.forward = Number(held.has('forward')) - Number(held.has('back'));
    intent.right = Number(held.has('right')) - Number(held.has('left'));
    if (this.#course && !intent.forward && !intent.right) {
      intent.forward = Math.cos(this.#course.angle - intent.yaw);
      intent.right = Math.sin(this.#course.angle - intent.yaw);
    }
    // The server hands a body over at the first key, and walking on the spot is a key that does nothing else.
    const knocking = this.#claiming && !intent.forward && !intent.right;
    intent.walk = held.has('walk') || Boolean(this.#course?.walk) || knocking;
    intent.interact = held.has('interact');
  }

  /** In world units; 0 when nothing is aimed. */
  #wholeReach() {
    if (!this.scene) return 0;
    const { rules, view } = this.scene;
    const aimed = view.kit.find(({ key }) => key === this.intent.aim);
    return (rules.abilities.find(({ ability }) => ability === aimed?.ability)?.reach ?? 0) / rules.unit;
  }

  /** @param {number} share */
  #extendReach(share) {
    const whole = this.#wholeReach();
    if (whole) this.setReach((this.intent.reach ?? whole) / whole + share);
  }

  /** @type {ActionListener} */
  #tell = (action, down) => {
    for (const listener of this.listeners) listener(action, down);
  };
}
