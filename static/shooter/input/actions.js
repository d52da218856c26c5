// Turns actions, from a key, a button or a finger, into the player's intent. It uses no DOM.
import { clamp } from '../numbers.js';
import { noPresses } from '../net/commands.js';
import { MAX_PITCH, weaponSpec } from '../net/units.js';

/** @import { Values } from '../../shared/settings.js' */
/** @import { AbilitySpec, Key } from '../net/messages.js' */
/** @import { Intent, Scene } from '../scene.js' */
/** @import { Action } from './bindings.js' */
/** @typedef {(action: Action, down: boolean) => void} ActionListener */
/** @typedef {{ angle: number, walk: boolean }} StickMovement `angle` is a direction on the screen. */
/** @typedef {{ values: Pick<Values, 'invertLook' | 'scopedSensitivity' | 'toggleCrouch'> }} ActionSettings */

const RADIANS_PER_COUNT = (0.07 * Math.PI) / 180;
/** Mouse counts, at a sensitivity of 1, and wheel steps that span an ability's whole reach. */
const COUNTS_PER_FULL_REACH = 700;
const WHEEL_STEPS_PER_FULL_REACH = 10;
const MIN_REACH_FRACTION = 0.08;
/** How long a requested weapon counts as the one in hand, so that the wheel need not wait for the server. */
const PENDING_SLOT_MILLISECONDS = 500;
/** On the screen, and on the map when north is up. */
const UP = -Math.PI / 2;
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

/**
 * Whether the player sets an ability's range. In first person all but a remote one go where the player looks.
 * @type {(spec: AbilitySpec, topDown: boolean) => boolean}
 */
export const goesByReach = ({ delivery }, topDown) => topDown || delivery.kind === 'remote';

export class Actions {
  /** @type {Intent} */
  intent = {
    yaw: 0,
    pitch: 0,
    forward: 0,
    right: 0,
    walk: false,
    crouch: false,
    fire: false,
    zoom: false,
    interact: false,
    aim: null,
    reach: null,
    presses: noPresses(),
  };
  /** The last frame's. @type {Scene | null} */
  scene = null;
  /** A thumb cannot hold a button and aim, so crouch toggles, and so does zoom on every gun. */
  byTouch = false;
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
  #settings;

  /** @param {ActionSettings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  get #isDead() {
    return this.scene?.view.link.control === 'dead' || this.scene?.view.me.action === 'dead';
  }

  get #togglesZoom() {
    return this.byTouch || this.scene?.view.me.weapon === 'operator';
  }

  get #togglesCrouch() {
    return this.byTouch || this.#settings.values.toggleCrouch;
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
    if (action === 'crouch' && !this.#togglesCrouch) intent.crouch = false;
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

  /** The top-down view has no pitch, and the first-person view starts level. @param {boolean} topDown */
  setTopDown(topDown) {
    const { intent } = this;
    if (!topDown && intent.pitch === null) intent.reach = null;
    intent.pitch = topDown ? null : (intent.pitch ?? 0);
  }

  /**
   * Looks by mouse counts. While an ability that goes by range is aimed, vertical movement sets that instead.
   * @param {number} deltaX
   * @param {number} deltaY
   */
  look(deltaX, deltaY) {
    const { intent } = this;
    const { invertLook, scopedSensitivity } = this.#settings.values;
    const zoom = this.scene?.eye.zoom ?? 1;
    const radiansPerCount = (RADIANS_PER_COUNT * (zoom > 1 ? scopedSensitivity : 1)) / zoom;
    intent.yaw += deltaX * radiansPerCount;
    if (!deltaY) return;
    if (this.#maxReach()) this.#adjustReach(-deltaY / COUNTS_PER_FULL_REACH);
    else if (intent.pitch !== null) {
      intent.pitch = clamp(intent.pitch + (invertLook ? deltaY : -deltaY) * radiansPerCount, -MAX_PITCH, MAX_PITCH);
    }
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
    const hadControl = this.scene?.view.link.control === 'you';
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
    // A toggled crouch lasts for one life, and ends when a bot takes over.
    if (!this.#togglesCrouch) this.intent.crouch = this.#held.has('crouch');
    else if (hadControl && (link.control !== 'you' || me.spawns !== before?.spawns)) this.intent.crouch = false;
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
        intent.presses.click = { yaw: intent.yaw, pitch: intent.pitch };
        break;
      case 'jump':
        intent.presses.jump = true;
        if (this.#togglesCrouch) intent.crouch = false;
        break;
      case 'crouch':
        intent.crouch = !(this.#togglesCrouch && intent.crouch);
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
      if (this.northUp) this.#moveTowards(UP + Math.atan2(intent.right, intent.forward));
    } else if (this.#stickMovement) {
      this.#moveTowards(this.#stickMovement.angle);
    }
    // The server gives control to a player at their first input, and walking on the spot has no other effect.
    const signalsInput = this.#takingControl && !intent.forward && !intent.right;
    intent.walk = held.has('walk') || Boolean(this.#stickMovement?.walk) || signalsInput;
    intent.interact = held.has('interact');
  }

  /** @param {number} angle A direction on the screen, where up is either north or forward. */
  #moveTowards(angle) {
    const facing = this.northUp ? this.intent.yaw : UP;
    this.intent.forward = Math.cos(angle - facing);
    this.intent.right = Math.sin(angle - facing);
  }

  /** The aimed ability's reach in world units, or 0 when none is aimed or it goes by the look. */
  #maxReach() {
    if (!this.scene) return 0;
    const { rules, view } = this.scene;
    const aimed = view.kit.find(({ key }) => key === this.intent.aim);
    const spec = rules.abilities.find(({ ability }) => ability === aimed?.ability);
    return spec && goesByReach(spec, this.intent.pitch === null) ? spec.reach / rules.unit : 0;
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
