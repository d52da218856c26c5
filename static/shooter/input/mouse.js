// The captured mouse: looking, its buttons and its wheel.
import { MouseFilter } from './mouse-filter.js';

/** @import { Actions } from './actions.js' */
/** @import { Keys } from './keys.js' */

/** A touchpad sends a stream of small wheel events for one swipe. */
const WHEEL_REST_MILLISECONDS = 90;
const RIGHT_BUTTON_BIT = 2;

export class Mouse {
  #stage;
  #hands;
  #keys;
  #settings;
  /** Null until the first movement after a capture, which may be the pointer's jump to the middle. @type {MouseFilter[] | null} */
  #filters = null;
  #wheeledAt = -Infinity;

  /**
   * @param {HTMLElement} stage
   * @param {Actions} hands
   * @param {Keys} keys
   * @param {{ values: { sensitivity: number } }} settings
   */
  constructor(stage, hands, keys, settings) {
    this.#stage = stage;
    this.#hands = hands;
    this.#keys = keys;
    this.#settings = settings;

    document.addEventListener('pointerlockchange', () => {
      this.#filters = null;
      if (!this.captured) keys.releaseAll();
    });
    stage.addEventListener('mousedown', (event) => {
      if (!this.captured) return;
      event.preventDefault();
      keys.down(`Mouse${event.button}`);
    });
    addEventListener('mouseup', (event) => {
      // The side buttons would go back a page.
      if (this.captured) event.preventDefault();
      keys.up(`Mouse${event.button}`);
    });
    stage.addEventListener('mousemove', (event) => this.#move(event));
    stage.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    stage.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  get captured() {
    return document.pointerLockElement === this.#stage;
  }

  /** Asks for the mouse without the system's acceleration, and then with it. */
  async capture() {
    for (const options of [{ unadjustedMovement: true }, undefined]) {
      try {
        return await this.#stage.requestPointerLock(options);
      } catch {
        // Unsupported, or too soon after Esc: the prompt stays, and the next click asks again.
      }
    }
  }

  /** @param {MouseEvent} event */
  #move({ movementX, movementY, buttons }) {
    if (!this.captured) return;
    // Firefox opens its menu on Shift + right-click whatever the page says, and the menu keeps every release.
    if (this.#keys.isDown('Mouse2') && !(buttons & RIGHT_BUTTON_BIT)) this.#keys.releaseAll();
    if (!this.#filters) {
      this.#filters = [new MouseFilter(), new MouseFilter()];
      return;
    }
    const [across, down] = this.#filters;
    const { sensitivity } = this.#settings.values;
    this.#hands.look(across.pass(movementX) * sensitivity, down.pass(movementY) * sensitivity);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!this.captured) return;
    event.preventDefault();
    // With Shift held, for walking, the wheel is reported sideways.
    const steps = Math.sign(event.deltaY || event.deltaX);
    if (!steps || event.timeStamp - this.#wheeledAt < WHEEL_REST_MILLISECONDS) return;
    this.#wheeledAt = event.timeStamp;
    this.#hands.wheel(steps);
  }
}
