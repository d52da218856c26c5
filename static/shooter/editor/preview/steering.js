// The keys and on-screen buttons that walk the preview, and the drag that looks around.
import { button, div } from '../../../shared/dom.js';
import { turned } from '../model/camera.js';
import { icon } from '../panels/icons.js';
/** @import { Editor } from '../editor.js' */

/** @typedef {'forward' | 'back' | 'left' | 'right' | 'turn-left' | 'turn-right' | 'jump' | 'crouch'} Move */

/** By position, as in the game. @type {Record<string, Move>} */
const KEYS = {
  KeyW: 'forward',
  KeyS: 'back',
  KeyA: 'left',
  KeyD: 'right',
  ArrowUp: 'forward',
  ArrowDown: 'back',
  ArrowLeft: 'turn-left',
  ArrowRight: 'turn-right',
  Space: 'jump',
  KeyC: 'crouch',
};
const RADIANS_PER_PIXEL = 0.005;

/**
 * Gives the set of moves that are being held, and the buttons.
 * @param {Editor} editor @param {HTMLElement} picture It has the keys while it has the focus.
 */
export function steering({ state, update }, picture) {
  /** @type {Set<Move>} */
  const held = new Set();

  picture.addEventListener('keydown', (event) => {
    if (!(event.code in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    update(() => held.add(KEYS[event.code]));
  });
  picture.addEventListener('keyup', ({ code }) => held.delete(KEYS[code]));
  picture.addEventListener('blur', () => held.clear());

  let last = { clientX: 0, clientY: 0 };
  picture.addEventListener('pointerdown', (event) => {
    picture.setPointerCapture(event.pointerId);
    last = event;
  });
  picture.addEventListener('pointermove', (event) => {
    const { camera } = state;
    if (!camera || !picture.hasPointerCapture(event.pointerId)) return;
    const [right, up] = [event.clientX - last.clientX, last.clientY - event.clientY];
    last = event;
    update(() => (state.camera = turned(camera, right * RADIANS_PER_PIXEL, up * RADIANS_PER_PIXEL)));
  });

  /** @param {Move} move @param {string} label @param {'up' | 'down'} arrow */
  function holdButton(move, label, arrow) {
    const node = button(
      { class: 'icon-button', 'aria-label': label, title: label, tabindex: -1 },
      () => {},
      icon(arrow),
    );
    node.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      node.setPointerCapture(event.pointerId);
      update(() => held.add(move));
    });
    node.addEventListener('lostpointercapture', () => held.delete(move));
    node.addEventListener('contextmenu', (event) => event.preventDefault());
    return node;
  }

  const buttons = div(
    'walk-buttons',
    holdButton('forward', 'Walk forward', 'up'),
    holdButton('back', 'Walk back', 'down'),
  );
  return { held, buttons };
}
