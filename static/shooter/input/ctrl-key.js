// Ctrl, which many players press to crouch out of habit. A page cannot stop Ctrl+W from closing its tab, except in full
// screen with Keyboard Lock. So Ctrl crouches only there, and elsewhere the browser asks before it closes the tab.

/** @typedef {{ getLayoutMap(): Promise<Map<string, string>>, lock(codes: string[]): Promise<void> }} Keyboard */

/** Only Chromium has it, and only over HTTPS or on localhost. */
export const systemKeyboard = () => /** @type {{ keyboard?: Keyboard }} */ (navigator).keyboard;

/** Esc and Tab are left out, so that Esc still frees the mouse and Alt+Tab still leaves the window. */
const LOCKED_CODES = [
  ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `Key${letter}`),
  ...Array.from('0123456789', (digit) => `Digit${digit}`),
  'Space',
];

/** @param {Event} event */
const askBeforeLeaving = (event) => event.preventDefault();

export class CtrlKey {
  /** The page gets Ctrl's shortcuts, and not the browser. */
  isLocked = false;
  /** Called when Ctrl is pressed during play and cannot crouch. */
  onUnavailable = () => {};

  /** @param {() => boolean} isPlaying */
  constructor(isPlaying) {
    document.addEventListener('fullscreenchange', () => this.#lock());
    /** @param {KeyboardEvent | MouseEvent} event */
    const guard = (event) => {
      if (event.ctrlKey && isPlaying()) addEventListener('beforeunload', askBeforeLeaving);
      else removeEventListener('beforeunload', askBeforeLeaving);
    };
    // Clicks too, since Ctrl may have gone up while the browser's question had the keyboard.
    for (const type of /** @type {const} */ (['keydown', 'keyup', 'mousedown'])) addEventListener(type, guard, true);
  }

  async #lock() {
    this.isLocked = false;
    const keyboard = systemKeyboard();
    if (!keyboard || !document.fullscreenElement) return;
    // It is refused inside an iframe, or by the player. Ctrl then stays the browser's.
    this.isLocked = await keyboard.lock(LOCKED_CODES).then(
      () => document.fullscreenElement !== null,
      () => false,
    );
  }
}
