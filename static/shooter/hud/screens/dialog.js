// A modal dialog over the game. While it is open it has the keyboard, and the mouse is free.
import { button, element, isRepeatClick } from '../../../shared/dom.js';
import { icon } from '../icons.js';

/** @import { Controls } from '../../input/controls.js' */

export class Dialog {
  #controls;
  #clickedSinceOpening = false;

  /**
   * @param {Controls} controls
   * @param {{ name: string, label: string, onKey: (event: KeyboardEvent) => boolean }} options
   *   `onKey` says whether it used the key.
   */
  constructor(controls, { name, label, onKey }) {
    this.#controls = controls;
    this.node = element('dialog', { class: name, 'aria-label': label });
    this.closeButton = button({ class: 'button close', 'aria-label': 'Close' }, () => this.resume(), icon('close'));

    // A double click on the button that opens it would otherwise press whatever appears under the pointer.
    const dropRepeatClick = (/** @type {MouseEvent} */ event) => {
      this.#clickedSinceOpening ||= !isRepeatClick(event);
      if (this.#clickedSinceOpening) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    this.node.addEventListener('click', dropRepeatClick, { capture: true });

    // Its children cover it, so an event on the dialog itself is on the backdrop. A drag that ends there is no click.
    let pressedOutside = false;
    this.node.addEventListener('pointerdown', ({ target }) => (pressedOutside = target === this.node));
    this.node.addEventListener('click', ({ target }) => pressedOutside && target === this.node && this.resume());
    // A browser may close a dialog without a `cancel` event, and its `close` event comes late, so both are handled.
    this.node.addEventListener('cancel', () => this.close());
    this.node.addEventListener('close', () => this.#restoreGameInput());
    // A pointer lock requested just before opening may be granted just after.
    document.addEventListener('pointerlockchange', () => this.isOpen && controls.freeMouse());

    // On the window, since focus leaves the dialog when the focused control is hidden.
    const intercept = (/** @type {KeyboardEvent} */ event) => {
      const browserShortcut = (event.ctrlKey || event.metaKey) && !/^(Control|Meta)/.test(event.code);
      if (!this.isOpen || browserShortcut || event.repeat || !onKey(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener('keydown', intercept, { capture: true });
  }

  get isOpen() {
    return this.node.open;
  }

  /** @param {HTMLElement} focus */
  open(focus) {
    this.#clickedSinceOpening = false;
    this.#controls.suspended = true;
    this.#controls.freeMouse();
    this.node.showModal();
    focus.focus({ preventScroll: true });
  }

  /** Leaves the mouse free, as Esc does. */
  close() {
    if (!this.isOpen) return;
    this.node.close();
    this.#restoreGameInput();
  }

  /** Closes, and goes straight back to the game. */
  resume() {
    if (!this.isOpen) return;
    this.close();
    this.#controls.captureMouse();
  }

  #restoreGameInput() {
    if (!this.#controls.suspended || document.querySelector('dialog[open]')) return;
    // Focus goes back to the button that opened it, where Space and Enter would be taken from the game.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#controls.suspended = false;
  }
}
