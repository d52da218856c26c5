// Turns actions, from a key, a button or a finger, into the player's intent. It uses no DOM.
import { clamp } from '../numbers.js';
import { noPresses } from '../net/commands.js';
import { weaponSpec } from '../net/units.js';

/** @import { Key } from '../net/messages.js' */
/** @import { Intent, Scene } from '../scene.js' */
/** @import { Action } from './bindings.js' */
/** @typedef {(action: Action, down: boolean) => void} ActionListener */
/** @typedef {{ angle: number, walk: boolean }} StickMovement `angle` is a direction on the map. */

const RADIANS_PER_COUNT = (0.07 * Math.PI) / 180;
/** Mouse counts, at a sensitivity of 1, and wheel steps that span an ability's whole reach. */
const COUNTS_PER_FULL_REACH = 700;
const WHEEL_STEPS_PER_FULL_REACH = 10;
const MIN_REACH_FRACTION = 0.08;
/** How long a requested weapon counts as the one in hand, so that the wheel need not wait for the server. */
const PENDING_SLOT_MILLISECONDS = 500;
const NORTH = -Math.PI / 2;
const SLOTS = /** @type {const} */ (['primary', 'sidearm', 'knife']);
/** These do not take control from the player's bot, so it plays on while they read or chat. @type {Action[]} */
const PASSIVE_ACTIONS = [
  'help',
  'settings',
  'readout',
  'scoreboard',
  'map',
  'view',
  'room',
  'chatTeam',
  'chatAll',
  'voteYes',
  'voteNo',
];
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
  /** Zoom toggles on every gun, and not only on the Operator. */
  alwaysToggleZoom = false;
  /** The movement keys mean up, down, left and right on the map, whichever way the player faces. */
  northUp = false;
  /** @type {ActionListener[]} */
  listeners = [];
  /** @type {Set<Action>} */
  #held = new Set();
  /** It applies while no movement key is held. @type {StickMovement | null} */
  #stickMovement = null;
  #takingControl = false;
  /** @type {{ slot: typeof SLOTS[number], at: number } | null} */
  #pendingSlot = null;

  get #isDead() {
    return this.scene?.view.link.control === 'dead' || this.scene?.view.me.action === 'dead';
  }

  get #togglesZoom() {
    return this.alwaysToggleZoom || this.scene?.view.me.weapon === 'operator';
  }

  /** @param {Action} action */
  press(action) {
    if (this.#held.has(action)) return;
    this.#held.add(action);
    if (!this.#isDead) this.#applyPress(action);
    if (!PASSIVE_ACTIONS.includes(action)) this.takeControl();
    this.#emit(action, true);
    if (this.#isDead && action === 'fire') this.tap('watchNext');
  }

  /** @param {Action} action */
  release(action) {
    if (!this.#held.delete(action)) return;
    const { intent } = this;
    if (action === 'fire') intent.fire = false;
    if (action === 'zoom' && !this.#togglesZoom) intent.zoom = false;
    if (intent.aim && ABILITY_KEYS[action] === intent.aim) {
      intent.presses.cast = intent.aim;
      intent.aim = null;
    }
    this.#updateMovement();
    this.#emit(action, false);
  }

  /** @param {Action} action */
  tap(action) {
    this.press(action);
    this.release(action);
  }

  /** Releases everything, without casting an ability that is being aimed. */
  releaseAll() {
    this.cancelAim();
    this.intent.zoom = false;
    this.#stickMovement = null;
    for (const action of this.#held) this.release(action);
    this.#updateMovement();
  }

  cancelAim() {
    this.intent.aim = null;
  }

  /** Takes control from the bot that is playing for the player, if one is. */
  takeControl() {
    this.#takingControl = !this.scene || this.scene.view.link.control === 'bot';
    this.#updateMovement();
  }

  /** @param {StickMovement | null} movement */
  setStickMovement(movement) {
    this.#stickMovement = movement;
    this.#updateMovement();
  }

  /**
   * Turns by mouse counts. Vertical movement sets how far an aimed ability goes.
   * @param {number} deltaX
   * @param {number} deltaY
   */
  look(deltaX, deltaY) {
    this.intent.yaw += (deltaX * RADIANS_PER_COUNT) / (this.scene?.eye.zoom ?? 1);
    if (deltaY) this.#adjustReach(-deltaY / COUNTS_PER_FULL_REACH);
  }

  /**
   * Faces a point, and sets an aimed ability to land there.
   * @param {number} x World units from the player.
   * @param {number} y
   */
  aimAt(x, y) {
    this.intent.yaw = Math.atan2(y, x);
    this.setReach(Math.hypot(x, y) / this.#maxReach());
  }

  /** @param {number} steps 1 is towards the player. */
  wheel(steps) {
    if (this.intent.aim) this.#adjustReach(-steps / WHEEL_STEPS_PER_FULL_REACH);
    else this.nextWeapon(steps);
  }

  /** @param {number} step 1 or -1. */
  nextWeapon(step) {
    if (!this.scene) return;
    const { me } = this.scene.view;
    const owned = SLOTS.filter((slot) => slot === 'knife' || me[slot]);
    const index = owned.indexOf(this.#pendingSlot?.slot ?? me.slot);
    this.tap(owned[(index + step + owned.length) % owned.length]);
  }

  /** @param {number} fraction Of the aimed ability's whole reach. */
  setReach(fraction) {
    const max = this.#maxReach();
    if (max) this.intent.reach = max * clamp(fraction, MIN_REACH_FRACTION, 1);
  }

  /** @param {Scene | null} scene */
  update(scene) {
    const before = this.scene?.view.me;
    this.scene = scene;
    if (!scene) return;
    const { me, link } = scene.view;
    if (link.control !== 'bot') this.#takingControl = false;
    if (this.#pendingSlot && scene.now - this.#pendingSlot.at > PENDING_SLOT_MILLISECONDS) this.#pendingSlot = null;
    if (this.#isDead) this.cancelAim();
    const changedWeapon = me.weapon !== before?.weapon || me.spawns !== before.spawns;
    if (this.#isDead || changedWeapon || me.action === 'reload') {
      this.intent.zoom = this.#held.has('zoom') && !this.#togglesZoom;
    }
    this.#updateMovement();
  }

  /** @param {Action} action */
  #applyPress(action) {
    const { intent, scene } = this;
    const key = ABILITY_KEYS[action];
    if (key) {
      intent.aim = key;
      intent.reach = null;
    }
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
        this.#pendingSlot = scene && { slot: action, at: scene.now };
    }
  }

  #updateMovement() {
    const { intent } = this;
    const held = this.#held;
    intent.forward = Number(held.has('forward')) - Number(held.has('back'));
    intent.right = Number(held.has('right')) - Number(held.has('left'));
    if (intent.forward || intent.right) {
      if (this.northUp) this.#moveTowards(NORTH + Math.atan2(intent.right, intent.forward));
    } else if (this.#stickMovement) {
      this.#moveTowards(this.#stickMovement.angle);
    }
    // The server gives control to a player at their first input, and walking on the spot has no other effect.
    const signalsInput = this.#takingControl && !intent.forward && !intent.right;
    intent.walk = held.has('walk') || Boolean(this.#stickMovement?.walk) || signalsInput;
    intent.interact = held.has('interact');
  }

  /** @param {number} angle A direction on the map. */
  #moveTowards(angle) {
    this.intent.forward = Math.cos(angle - this.intent.yaw);
    this.intent.right = Math.sin(angle - this.intent.yaw);
  }

  /** The aimed ability's reach in world units, or 0 when none is aimed. */
  #maxReach() {
    if (!this.scene) return 0;
    const { rules, view } = this.scene;
    const aimed = view.kit.find(({ key }) => key === this.intent.aim);
    return (rules.abilities.find(({ ability }) => ability === aimed?.ability)?.reach ?? 0) / rules.unit;
  }

  /** @param {number} fraction */
  #adjustReach(fraction) {
    const max = this.#maxReach();
    if (max) this.setReach((this.intent.reach ?? max) / max + fraction);
  }

  /** @type {ActionListener} */
  #emit = (action, down) => {
    for (const listener of this.listeners) listener(action, down);
  };
}
