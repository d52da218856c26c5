// Keyboard, mouse and touch, as one source of intent and of interface actions.
import { Actions } from './actions.js';
import { Keys, listenToKeyboard } from './keys.js';
import { Mouse } from './mouse.js';
import { Touch } from './touch.js';

/** @import { Settings } from '../../shared/settings.js' */
/** @import { Frame } from '../scene.js' */
/** @import { Action } from './bindings.js' */
/** @import { ActionListener } from './actions.js' */

export class Controls {
  /** Follows what the player last used, whatever the device claims to be. @type {'mouse' | 'touch'} */
  mode = 'mouse';
  #hands = new Actions();
  intent = this.#hands.intent;
  #keys;
  #mouse;
  #touch;
  #suspended = false;

  /**
   * @param {HTMLElement} stage
   * @param {Settings} settings
   */
  constructor(stage, settings) {
    const hands = this.#hands;
    this.stage = stage;
    this.#keys = new Keys(hands, settings);
    this.#mouse = new Mouse(stage, hands, this.#keys, settings);
    this.#touch = new Touch(stage, hands);
    listenToKeyboard(this.#keys, () => this.#suspended);

    this.#use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse');
    addEventListener('pointerdown', ({ pointerType }) => this.#use(pointerType === 'mouse' ? 'mouse' : 'touch'), true);
    addEventListener('blur', () => this.#touch.releaseAll());
    // A click, and not the button going down: capturing in mid-click would leave the rest of it to the game.
    stage.addEventListener('click', () => this.capture());
    stage.addEventListener('pointerdown', () => {
      if (this.mode !== 'touch') return;
      hands.claim();
      if (hands.scene?.view.link.control === 'dead') hands.tap('watchNext');
    });
  }

  get captured() {
    return this.#mouse.captured;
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

  capture() {
    if (this.mode === 'mouse' && this.#hands.scene && !this.captured) this.#mouse.capture();
  }

  release() {
    if (this.captured) document.exitPointerLock();
  }

  /** @param {ActionListener} listener */
  onAction(listener) {
    this.#hands.listeners.push(listener);
  }

  /** @param {Action} action */
  press(action) {
    this.#hands.press(action);
  }

  /** @param {Action} action */
  lift(action) {
    this.#hands.lift(action);
  }

  /** @param {Frame} frame */
  update({ scene }) {
    this.#touch.update(this.mode === 'touch' && !this.#suspended ? scene : null);
    this.#hands.update(scene);
    // Somebody whose mouse is captured expects it to turn them.
    if (this.captured && scene?.view.link.control === 'bot') this.#hands.claim();
  }

  /** @param {'mouse' | 'touch'} mode */
  #use(mode) {
    if (document.documentElement.dataset.input === mode) return;
    document.documentElement.dataset.input = this.mode = mode;
    this.#hands.stickyZoom = mode === 'touch';
    this.#keys.releaseAll();
    if (mode === 'touch') this.release();
  }
}
