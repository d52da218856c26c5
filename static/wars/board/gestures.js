// Mouse, fingers and keys, as camera moves and taps.
import { clamp, swing } from './maths.js';
/** @import { Camera } from './camera.js' */

/**
 * @typedef {object} Listener
 * @property {(x: number, y: number, touch: boolean, secondary: boolean) => void} tap
 * @property {(pixel: number[] | null) => void} hover
 * @property {() => void} moved
 * @property {() => void} home
 */

/** How many pixels a press may wander and still be a tap. */
const SLACK = { mouse: 5, touch: 11 };
/** Right, down, turn and zoom, by the key's place. @type {Record<string, number[]>} */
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
    surface.addEventListener('pointerup', (event) => this.#lift(event));
    surface.addEventListener('pointercancel', (event) => this.#pointers.delete(event.pointerId));
    surface.addEventListener('pointerleave', () => listener.hover(null));
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    surface.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    addEventListener('keydown', (event) => this.#key(event));
    addEventListener('keyup', (event) => this.#keys.delete(event.code));
    addEventListener('blur', () => this.#keys.clear());
  }

  /** Whether the player has hold of the camera. */
  get steering() {
    return this.#keys.size > 0 || (this.#dragging && this.#pointers.size > 0);
  }

  /** Applies the keys that are held. @param {number} seconds */
  steer(seconds, codes = this.#keys) {
    for (const code of codes) {
      const [right, down, turn, zoom] = KEYS[code].map((rate) => rate * seconds);
      const pace = Math.min(this.#camera.width, this.#camera.height);
      this.#camera.nudge([right * pace, down * pace], 1.8 * turn, 4 ** zoom);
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
    this.#dragging ||= span(from, to) > SLACK[pointerType === 'mouse' ? 'mouse' : 'touch'];
    if (!this.#dragging) return;
    const other = [...this.#pointers.values()].find((pixel) => pixel !== from);
    this.#pointers.set(pointerId, to);
    this.#camera.goal = { ...this.#camera.stance };
    if (other) {
      const closer = Math.max(1, span(other, to)) / Math.max(1, span(other, from));
      this.#camera.drag(other, other, swing(bearing(other, to), bearing(other, from)), closer);
    } else if (this.#turning) this.#camera.nudge([0, 0], (to[0] - from[0]) * 0.006, 1);
    else this.#camera.drag(from, to);
    this.#camera.arrive();
    this.#listener.moved();
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, pointerType, offsetX, offsetY, button }) {
    if (!this.#pointers.delete(pointerId) || this.#dragging || button === 1) return;
    this.#listener.tap(offsetX, offsetY, pointerType === 'touch', this.#secondary);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    // Some wheels count in lines, and a touchpad's pinch comes as small steps with Ctrl.
    const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1), -240, 240);
    const pixel = [event.offsetX, event.offsetY];
    this.#camera.drag(pixel, pixel, 0, 2 ** (-pixels / 400));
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
const span = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
/** @param {number[]} from @param {number[]} to */
const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
