// Turns keys and mouse buttons into actions, through the player's bindings.
import { actionOf, actionsOf, learnKey } from './bindings.js';
import { systemKeyboard } from './ctrl-key.js';

/** @import { Action, BindingSettings } from './bindings.js' */
/** @import { Actions } from './actions.js' */
/** @import { CtrlKey } from './ctrl-key.js' */

export class Keys {
  /** The actions that each held key had when it was pressed. @type {Map<string, Action[]>} */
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

  /** @param {string} code @param {Action[]} actions */
  down(code, actions = actionsOf(code, this.#settings)) {
    if (actions.length > 0) this.#held.set(code, actions);
    for (const action of actions) this.#actions.press(action);
  }

  /** @param {string} code */
  up(code) {
    const actions = this.#held.get(code) ?? [];
    this.#held.delete(code);
    const stillHeld = [...this.#held.values()].flat();
    for (const action of actions) if (!stillHeld.includes(action)) this.#actions.release(action);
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
 * @param {CtrlKey} ctrl
 * @param {{ suspended: boolean, captured: boolean }} controls
 */
export function listenToKeyboard(keys, ctrl, controls) {
  // Chromium reports the whole keyboard layout. Elsewhere it is learnt as keys are pressed.
  systemKeyboard()
    ?.getLayoutMap()
    .then(
      (layout) => layout.forEach((character, code) => learnKey(code, character)),
      () => {}, // It is refused inside an iframe.
    );

  addEventListener('keydown', (event) => {
    const { code, ctrlKey, repeat } = event;
    if (event.metaKey || event.altKey || (ctrlKey && !controls.captured)) return;
    if (!event.shiftKey && !ctrlKey) learnKey(code, event.key);
    if (code === 'Escape') keys.releaseAll();
    if (event.defaultPrevented || controls.suspended || isForTarget(event)) return;
    if (code.startsWith('Control') && !repeat) {
      if (ctrl.isLocked) keys.down(code, ['crouch']);
      else ctrl.onUnavailable();
    }
    if (!keys.isBound(code)) return;
    // With Ctrl down, this also stops the shortcuts that a page may stop, such as Save and Reload.
    event.preventDefault();
    if (!repeat && (!ctrlKey || ctrl.isLocked)) keys.down(code);
  });
  // macOS reports no key going up while Command is down.
  addEventListener('keyup', ({ code }) => (code.startsWith('Meta') ? keys.releaseAll() : keys.up(code)), true);
  addEventListener('blur', () => keys.releaseAll());
}
