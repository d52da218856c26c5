// The mouse or trackpad: looking, buttons and the wheel. It is captured with pointer lock where the browser has that.
// Where it has not, as on an iPad, the player sees from above and faces the cursor.
import { MouseFilter } from './mouse-filter.js';
import { WheelFilter } from './wheel-filter.js';

/** @import { Scene } from '../scene.js' */
/** @import { Actions } from './actions.js' */
/** @import { Keys } from './keys.js' */
/** @typedef {{ pointAt(x: number, y: number): { x: number, y: number } }} ScreenToWorld */

const RIGHT_BUTTON_BIT = 2;

export class Mouse {
  canLock;
  #stage;
  #actions;
  #keys;
  #settings;
  #wheelFilter = new WheelFilter();
  /**
   * One for each axis. Null until the first movement after a capture, which may be the pointer's jump to the middle.
   * @type {MouseFilter[] | null}
   */
  #filters = null;
  /** Where the free cursor last was over the game. @type {{ x: number, y: number } | null} */
  #cursor = null;

  /**
   * @param {HTMLElement} stage
   * @param {Actions} actions
   * @param {Keys} keys
   * @param {{ values: { sensitivity: number } }} settings
   */
  constructor(stage, actions, keys, settings) {
    this.#stage = stage;
    this.#actions = actions;
    this.#keys = keys;
    this.#settings = settings;
    this.canLock = typeof stage.requestPointerLock === 'function';

    document.addEventListener('pointerlockchange', () => {
      this.#filters = null;
      if (!this.captured) keys.releaseAll();
    });
    // A tap is followed by mouse events too, which must not fire the gun.
    let pointerIsMouse = true;
    stage.addEventListener('pointerdown', ({ pointerType }) => (pointerIsMouse = pointerType === 'mouse'));
    stage.addEventListener('mousedown', (event) => {
      if (!this.#isPlaying || !pointerIsMouse) return;
      event.preventDefault();
      keys.down(`Mouse${event.button}`);
    });
    addEventListener('mouseup', (event) => {
      // The side buttons would go back a page.
      if (this.#isPlaying) event.preventDefault();
      keys.up(`Mouse${event.button}`);
    });
    stage.addEventListener('mousemove', (event) => this.#onMove(event));
    stage.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
    stage.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  get captured() {
    return document.pointerLockElement === this.#stage;
  }

  get #isPlaying() {
    return this.captured || !this.canLock;
  }

  /** Asks for raw movement first, and then for movement with the system's acceleration. */
  async capture() {
    if (!this.canLock) return;
    try {
      await this.#stage.requestPointerLock({ unadjustedMovement: true });
    } catch {
      try {
        await this.#stage.requestPointerLock();
      } catch (error) {
        // Any other error is passing, such as a request too soon after Esc: the next click asks again.
        if (error instanceof DOMException && error.name === 'NotSupportedError') this.canLock = false;
      }
    }
  }

  get cursor() {
    return this.#cursor;
  }

  /**
   * Turns the player to the cursor, and sends an aimed ability as far as the cursor.
   * @param {Scene} scene
   * @param {ScreenToWorld} viewport
   */
  aimAtCursor({ eye, view }, viewport) {
    if (!this.#cursor || view.link.control !== 'you') return;
    const target = viewport.pointAt(this.#cursor.x, this.#cursor.y);
    this.#actions.aimAt(target.x - eye.x, target.y - eye.y);
  }

  /** @param {MouseEvent} event */
  #onMove({ clientX, clientY, movementX, movementY, buttons }) {
    this.#cursor = { x: clientX, y: clientY };
    if (!this.captured) return;
    // Firefox opens its menu on Shift + right-click whatever the page says, and the menu swallows every release.
    if (this.#keys.isDown('Mouse2') && !(buttons & RIGHT_BUTTON_BIT)) this.#keys.releaseAll();
    if (!this.#filters) {
      this.#filters = [new MouseFilter(), new MouseFilter()];
      return;
    }
    const [filterX, filterY] = this.#filters;
    const { sensitivity } = this.#settings.values;
    this.#actions.look(filterX.filter(movementX) * sensitivity, filterY.filter(movementY) * sensitivity);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (!this.#isPlaying) return;
    event.preventDefault();
    const step = this.#wheelFilter.filter(event);
    if (step) this.#actions.wheel(step);
  }
}
