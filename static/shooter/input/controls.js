// The entry to input/: keyboard, mouse and touch, as one source of intent and of interface actions.
import { Actions } from './actions.js';
import { CtrlKey } from './ctrl-key.js';
import { Keys, listenToKeyboard } from './keys.js';
import { Mouse } from './mouse.js';
import { Sticks } from './sticks.js';

/** @import { Settings } from '../../shared/settings.js' */
/** @import { Frame } from '../scene.js' */
/** @import { ActionListener } from './actions.js' */
/** @import { ScreenToWorld } from './mouse.js' */

export class Controls {
  /** Follows what the player last used, whatever the device claims to be. @type {'mouse' | 'touch'} */
  mode = 'mouse';
  /** A touch screen plays in first person. The HUD sets it, since it has those controls. */
  dragsToLook = false;
  ctrl = new CtrlKey(() => this.captured);
  #keys;
  #mouse;
  #suspended = false;

  /**
   * @param {HTMLElement} stage
   * @param {Settings} settings
   */
  constructor(stage, settings) {
    const actions = (this.actions = new Actions(settings));
    this.intent = actions.intent;
    /** The HUD draws the touch sticks, and reports their positions here. */
    this.sticks = new Sticks(actions, settings);
    this.stage = stage;
    this.#keys = new Keys(actions, settings);
    this.#mouse = new Mouse(stage, actions, this.#keys, settings);
    listenToKeyboard(this.#keys, this.ctrl, this);

    this.#setMode(matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse');
    addEventListener('pointerdown', (event) => this.#setMode(event.pointerType === 'mouse' ? 'mouse' : 'touch'), true);
    // Capture on the click and not as the button goes down, or the rest of that click would reach the game.
    stage.addEventListener('click', () => this.captureMouse());
    stage.addEventListener('pointerdown', () => {
      if (this.mode !== 'touch') return;
      actions.takeControl();
      if (actions.scene?.view.link.control === 'dead') actions.tap('watchNext');
    });
  }

  get captured() {
    return this.#mouse.captured;
  }

  /** A mouse is in use that the browser cannot capture, so the player faces its cursor. */
  get aimsWithCursor() {
    return this.mode === 'mouse' && !this.#mouse.canLock;
  }

  /** Where the free cursor last was over the game, or null before it has moved. */
  get cursor() {
    return this.#mouse.cursor;
  }

  /** Sticks and a cursor give directions on the screen, so they need the top-down view with north up. */
  get northUp() {
    return this.mode === 'touch' ? !this.dragsToLook : this.aimsWithCursor;
  }

  get suspended() {
    return this.#suspended;
  }

  /** True while a menu has the keyboard. */
  set suspended(suspended) {
    const begins = suspended && !this.#suspended;
    this.#suspended = suspended;
    if (begins) this.#keys.releaseAll();
  }

  /** Captures the mouse, if it is in use and there is a player to steer. */
  captureMouse() {
    if (this.mode === 'mouse' && this.actions.scene && !this.captured) this.#mouse.capture();
  }

  /** Frees the mouse. */
  freeMouse() {
    if (this.captured) document.exitPointerLock();
  }

  /** @param {ActionListener} listener */
  onAction(listener) {
    this.actions.listeners.push(listener);
  }

  /**
   * @param {Frame} frame
   * @param {ScreenToWorld} viewport The top-down view's.
   * @param {boolean} topDown That view is the one on screen.
   */
  update({ scene }, viewport, topDown) {
    const { actions, aimsWithCursor } = this;
    this.stage.classList.toggle('cursor-aim', aimsWithCursor);
    actions.northUp = this.northUp;
    actions.setTopDown(topDown);
    if (scene && !this.#suspended) {
      if (this.mode === 'touch') this.sticks.update(scene);
      if (aimsWithCursor) this.#mouse.aimAtCursor(scene, viewport);
    }
    actions.update(scene);
    // A player whose mouse is captured expects it to turn them.
    if (this.captured && scene?.view.link.control === 'bot') actions.takeControl();
  }

  /** @param {'mouse' | 'touch'} mode */
  #setMode(mode) {
    if (document.documentElement.dataset.input === mode) return;
    document.documentElement.dataset.input = this.mode = mode;
    this.actions.byTouch = mode === 'touch';
    this.#keys.releaseAll();
    if (mode === 'touch') this.freeMouse();
  }
}
