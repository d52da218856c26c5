// Turns mouse, pen and touch on the plan into the tools' gestures, and into panning and zooming.
import { isRepeatClick } from '../../../shared/dom.js';
import { clamp } from '../../numbers.js';
import { cameraPartAt, dragCamera } from '../model/camera.js';
import { contains } from '../model/tiles.js';
import { cancel, drag, press, release } from '../model/tools.js';
import { moveView, tileUnder, toMap, viewOf } from '../model/view.js';
/** @import { Editor } from '../editor.js' */
/** @import { Point, Viewport } from '../model/view.js' */

const BUTTON = { middle: 1, right: 2, penEraser: 5 };
/** How near a press must be to the camera to take hold of it, in CSS pixels. */
const REACH = { touch: 20, other: 10 };
const WHEEL_PIXELS_PER_DOUBLING = 400;

/** @type {(event: MouseEvent) => Point} */
const pixelOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });
/** @type {(one: Point, other: Point) => Point} */
const midpoint = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.max(1, Math.hypot(one.x - other.x, one.y - other.y));

/** @param {Editor} editor @param {HTMLElement} surface @param {Viewport} viewport Kept up to date by the caller. */
export function listenToPointers({ state, update }, surface, viewport) {
  /** Where each pointer that is down was last seen. @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {'tool' | 'pan' | 'eye' | 'handle' | null} */
  let action = null;
  /** What began the action. Only touch may be joined by a second pointer. */
  let pointerType = '';
  /** Once a pen has drawn, fingers only move the plan, so that a resting hand leaves no mark. */
  let hasPen = false;
  let isSpaceHeld = false;
  let wasLastClickOnPlan = false;

  const pointOf = (/** @type {MouseEvent} */ event) => toMap(viewOf(state, viewport), viewport, pixelOf(event));

  /** @param {PointerEvent} event */
  function actionFor(event) {
    const isTouch = event.pointerType === 'touch';
    if (event.button === BUTTON.middle || isSpaceHeld) return 'pan';
    const reach = isTouch ? REACH.touch : REACH.other;
    const part = cameraPartAt(state.camera, pointOf(event), viewOf(state, viewport).scale, reach);
    return (event.button <= 0 && part) || (state.tool === 'pan' || (isTouch && hasPen) ? 'pan' : 'tool');
  }

  /** @param {PointerEvent} event */
  function down(event) {
    hasPen ||= event.pointerType === 'pen';
    if (event.pointerType === 'pen' && pointerType === 'touch') abandon();
    if (action && (pointerType !== 'touch' || event.pointerType !== 'touch' || pointers.size > 1)) return;
    // A name that is being typed is committed first, and the keys become the plan's.
    surface.focus({ preventScroll: true });
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    pointerType = event.pointerType;
    if (pointers.size > 1) cancel(state);
    action = pointers.size > 1 ? 'pan' : actionFor(event);
    if (action !== 'tool') return;
    state.hover = tileUnder(pointOf(event));
    const erases = event.button === BUTTON.right || event.button === BUTTON.penEraser;
    press(state, state.hover, { erases, alt: event.altKey });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (action && !from) return;
    if (from) pointers.set(event.pointerId, to);
    if (from && action === 'pan') {
      const other = [...pointers.values()].find((pixel) => pixel !== to);
      if (!other) moveView(state, viewport, from, to);
      else
        moveView(
          state,
          viewport,
          midpoint(from, other),
          midpoint(to, other),
          distance(to, other) / distance(from, other),
        );
    } else if (action === 'eye' || action === 'handle') {
      dragCamera(state, action, pointOf(event));
    } else {
      state.hover = tileUnder(pointOf(event));
      drag(state, state.hover, { shift: event.shiftKey });
    }
    surface.dataset.cursor = cursorFor(action ?? actionFor(event));
  }

  /** @param {NonNullable<typeof action>} next */
  function cursorFor(next) {
    if (next !== 'tool') return 'grab';
    return state.selection && state.hover && contains(state.selection, state.hover) ? 'move' : 'tool';
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    release(state);
    action = null;
    if (event.pointerType === 'touch') state.hover = null;
  }

  function abandon() {
    cancel(state);
    pointers.clear();
    action = state.hover = null;
  }

  /** @param {WheelEvent} event */
  function wheel(event) {
    event.preventDefault();
    // Some wheels count in lines, and a touchpad's pinch comes as small steps with Ctrl.
    const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1), -240, 240);
    const at = pixelOf(event);
    moveView(state, viewport, at, at, 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING));
  }

  surface.addEventListener('pointerdown', (event) => update(() => down(event)));
  surface.addEventListener('pointermove', (event) => update(() => move(event)));
  surface.addEventListener('pointerup', (event) => update(() => up(event)));
  surface.addEventListener('pointercancel', ({ pointerId }) => pointers.has(pointerId) && update(abandon));
  surface.addEventListener('pointerleave', () => update(() => (state.hover = null)));
  surface.addEventListener('wheel', (event) => update(() => wheel(event)), { passive: false });
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  for (const type of /** @type {const} */ (['keydown', 'keyup'])) {
    addEventListener(type, (event) => {
      if (event.code === 'Space') isSpaceHeld = type === 'keydown';
      // Space would also press the button that was clicked last.
      if (event.code === 'Space' && state.hover && event.target instanceof HTMLButtonElement) event.preventDefault();
    });
  }
  // A double click on a button that closes a dialog must not paint what was behind it. Only mouse events count clicks.
  addEventListener('mousedown', (event) => {
    const isOnPlan = event.composedPath().includes(surface);
    if (isOnPlan && isRepeatClick(event) && !wasLastClickOnPlan) update(abandon);
    wasLastClickOnPlan = isOnPlan;
  });
  addEventListener('blur', () => (isSpaceHeld = false));
}
