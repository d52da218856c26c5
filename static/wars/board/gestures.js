// Turns mouse, touch and key input into camera moves and taps.
import { clamp, angleBetween } from './maths.js';
/** @import { Camera } from './camera.js' */

/**
 * @typedef {object} Listener
 * @property {(x: number, y: number, touch: boolean, secondary: boolean) => void} tap
 * @property {(pixel: number[] | null) => void} hover
 * @property {() => void} moved
 * @property {() => void} home
 */

/** How many pixels a press may wander and still be a tap. */
const TAP_SLOP_PIXELS = { mouse: 5, touch: 11 };
/** The rates of panning right, panning down, turning and zooming, by physical key. @type {Record<string, number[]>} */
const KEYS = {
  KeyW: [0, -1, 0, 0],
  KeyA: [-1, 0, 0, 0],
  KeyS: [0, 1, 0, 0],
  KeyD: [1, 0, 0, 0],
  KeyQ: [0, 0, 1, 0],
  KeyE: [0, 0, -1, 0],
  Equal: [0, 0, 0, 1],
  NumpadAdd: [0, 0, 0, 1],
  Minus: [0, 0, 0, -1],
  NumpadSubtract: [0, 0, 0, -1],
};
/** A key tapped between two frames still does this much. */
const TAP_SECONDS = 0.06;
const KEY_RADIANS_PER_SECOND = 1.8;
const KEY_ZOOM_PER_SECOND = 4;
const DRAG_RADIANS_PER_PIXEL = 0.006;
const WHEEL_PIXELS_PER_DOUBLING = 400;

export class Gestures {
  keysEnabled = true;
  #camera;
  #listener;
  /** Where each pointer that is down was last seen. @type {Map<number, number[]>} */
  #pointers = new Map();
  /** @type {Set<string>} */
  #keys = new Set();
  #dragging = false;
  #secondary = false;
  #turning = false;

  /** @param {HTMLElement} surface @param {Camera} camera @param {Listener} listener */
  constructor(surface, camera, listener) {
    this.#camera = camera;
    this.#listener = listener;
    surface.style.touchAction = 'none';
    surface.addEventListener('pointerdown', (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    surface.addEventListener('pointermove', (event) => this.#move(event));
    surface.addEventListener('pointerup', (event) => this.#release(event));
    surface.addEventListener('pointercancel', (event) => this.#pointers.delete(event.pointerId));
    surface.addEventListener('pointerleave', () => listener.hover(null));
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    surface.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    addEventListener('keydown', (event) => this.#key(event));
    addEventListener('keyup', (event) => this.#keys.delete(event.code));
    addEventListener('blur', () => this.#keys.clear());
  }

  /** Whether the player is moving the camera. */
  get steering() {
    return this.#keys.size > 0 || (this.#dragging && this.#pointers.size > 0);
  }

  /** Applies the keys that are held. @param {number} seconds */
  steer(seconds, codes = this.#keys) {
    for (const code of codes) {
      const [right, down, turn, zoom] = KEYS[code].map((rate) => rate * seconds);
      const panPixels = Math.min(this.#camera.width, this.#camera.height);
      this.#camera.nudge(
        [right * panPixels, down * panPixels],
        KEY_RADIANS_PER_SECOND * turn,
        KEY_ZOOM_PER_SECOND ** zoom,
      );
    }
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.#dragging = this.#pointers.size > 1;
    this.#secondary = event.button === 2;
    this.#turning = event.button > 0 || event.shiftKey;
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, pointerType, offsetX, offsetY }) {
    const [from, to] = [this.#pointers.get(pointerId), [offsetX, offsetY]];
    if (!from) {
      if (pointerType !== 'touch') this.#listener.hover(to);
      return;
    }
    this.#dragging ||= distanceBetween(from, to) > TAP_SLOP_PIXELS[pointerType === 'mouse' ? 'mouse' : 'touch'];
    if (!this.#dragging) return;
    const other = [...this.#pointers.values()].find((pixel) => pixel !== from);
    this.#pointers.set(pointerId, to);
    this.#camera.goal = { ...this.#camera.pose };
    if (other) {
      const closer = Math.max(1, distanceBetween(other, to)) / Math.max(1, distanceBetween(other, from));
      this.#camera.drag(other, other, angleBetween(bearing(other, to), bearing(other, from)), closer);
    } else if (this.#turning) this.#camera.nudge([0, 0], (to[0] - from[0]) * DRAG_RADIANS_PER_PIXEL, 1);
    else this.#camera.drag(from, to);
    this.#camera.snapToGoal();
    this.#listener.moved();
  }

  /** @param {PointerEvent} event */
  #release({ pointerId, pointerType, offsetX, offsetY, button }) {
    if (!this.#pointers.delete(pointerId) || this.#dragging || button === 1) return;
    this.#listener.tap(offsetX, offsetY, pointerType === 'touch', this.#secondary);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    // Some wheels count in lines, and a touchpad's pinch comes as small steps with Ctrl.
    const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1), -240, 240);
    const pixel = [event.offsetX, event.offsetY];
    this.#camera.drag(pixel, pixel, 0, 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING));
    this.#listener.moved();
  }

  /** @param {KeyboardEvent} event */
  #key({ code, target, ctrlKey, metaKey, altKey, repeat, defaultPrevented }) {
    const typing = target instanceof Element && target.closest('input, textarea, select, dialog');
    if (!this.keysEnabled || typing || ctrlKey || metaKey || altKey || repeat || defaultPrevented) return;
    if (code === 'Home') this.#listener.home();
    if (!(code in KEYS)) return;
    this.#keys.add(code);
    this.steer(TAP_SECONDS, new Set([code]));
    this.#listener.moved();
  }
}

/** @param {number[]} from @param {number[]} to */
const distanceBetween = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
/** @param {number[]} from @param {number[]} to */
const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
