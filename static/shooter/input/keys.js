// Turns keys and mouse buttons into actions, through the player's bindings.
import { actionOf, learnKey } from './bindings.js';

/** @import { Action, BindingSettings } from './bindings.js' */
/** @import { Actions } from './actions.js' */

export class Keys {
  /** The action that each held key had when it was pressed. @type {Map<string, Action>} */
  #held = new Map();
  #actions;
  #settings;

  /**
   * @param {Actions} actions
   * @param {BindingSettings} settings
   */
  constructor(actions, settings) {
    this.#actions = actions;
    this.#settings = settings;
  }

  /** @param {string} code */
  isBound(code) {
    return actionOf(code, this.#settings) !== undefined;
  }

  /** @param {string} code */
  isDown(code) {
    return this.#held.has(code);
  }

  /** @param {string} code */
  down(code) {
    const action = actionOf(code, this.#settings);
    if (!action) return;
    this.#held.set(code, action);
    this.#actions.press(action);
  }

  /** @param {string} code */
  up(code) {
    const action = this.#held.get(code);
    this.#held.delete(code);
    if (action && ![...this.#held.values()].includes(action)) this.#actions.release(action);
  }

  releaseAll() {
    this.#held.clear();
    this.#actions.releaseAll();
  }
}

/**
 * Whether a key press belongs to the element that has the focus.
 * @param {KeyboardEvent} event
 */
function isForTarget({ target, code }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('input, textarea, select')) return true;
  return /^(Enter|Space)$/.test(code) && target.matches('button:focus-visible, a:focus-visible');
}

/**
 * @param {Keys} keys
 * @param {() => boolean} isSuspended
 */
export function listenToKeyboard(keys, isSuspended) {
  // Chromium reports the whole keyboard layout. Elsewhere it is learnt as keys are pressed.
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
  keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((character, code) => learnKey(code, character)),
    () => {}, // It is refused inside an iframe.
  );

  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!event.shiftKey) learnKey(event.code, event.key);
    if (event.code === 'Escape') keys.releaseAll();
    if (event.defaultPrevented || isSuspended() || isForTarget(event) || !keys.isBound(event.code)) return;
    event.preventDefault();
    if (!event.repeat) keys.down(event.code);
  });
  // macOS reports no key going up while Command is down.
  addEventListener('keyup', ({ code }) => (code.startsWith('Meta') ? keys.releaseAll() : keys.up(code)), true);
  addEventListener('blur', () => keys.releaseAll());
}
