// Follows fingers on the touch controls, one for each control.

/** @import { StickPosition } from '../../input/sticks.js' */
/**
 * @typedef {object} Gesture
 * @property {(event: PointerEvent) => void} [start]
 * @property {(position: StickPosition) => void} [drag] Where the finger is, from where it landed.
 * @property {(deltaX: number, deltaY: number) => void} [move] How many CSS pixels it has just moved.
 * @property {(cancelled: boolean) => void} [end]
 */

/** In CSS pixels, from where a finger lands to the rim. */
export const STICK_RADIUS = 56;

export class Gestures {
  /** A function that ends each gesture in progress. @type {Set<(cancelled: boolean) => void>} */
  #active = new Set();

  cancelAll() {
    for (const end of this.#active) end(true);
  }

  /**
   * Follows the first finger that lands on `node`, until it lifts.
   * @param {HTMLElement} node
   * @param {Gesture} gesture
   */
  track(node, { start, drag, move, end }, radius = STICK_RADIUS) {
    /** @type {PointerEvent | null} */
    let origin = null;
    let last = { clientX: 0, clientY: 0 };
    /** @param {boolean} cancelled */
    const finish = (cancelled) => {
      origin = null;
      this.#active.delete(finish);
      node.classList.remove('held');
      for (const name of ['--drag-x', '--drag-y']) node.style.removeProperty(name);
      end?.(cancelled);
    };
    node.addEventListener('pointerdown', (event) => {
      if (origin || event.pointerType === 'mouse') return;
      last = origin = event;
      this.#active.add(finish);
      node.classList.add('held');
      start?.(event);
    });
    // On the window, since a button may be hidden while it is held.
    addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (pointerId !== origin?.pointerId) return;
      move?.(clientX - last.clientX, clientY - last.clientY);
      last = { clientX, clientY };
      if (!drag) return;
      const [x, y] = [clientX - origin.clientX, clientY - origin.clientY];
      const angle = Math.atan2(y, x);
      const tilt = Math.min(1, Math.hypot(x, y) / radius);
      node.style.setProperty('--drag-x', `${Math.cos(angle) * tilt * radius}px`);
      node.style.setProperty('--drag-y', `${Math.sin(angle) * tilt * radius}px`);
      drag({ angle, tilt });
    });
    addEventListener('pointerup', ({ pointerId }) => pointerId === origin?.pointerId && finish(false));
    addEventListener('pointercancel', ({ pointerId }) => pointerId === origin?.pointerId && finish(true));
  }
}
