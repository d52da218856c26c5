// The toast: a brief message, such as why the server refused a request. A new one replaces the last.
import { display, div } from '../../../shared/dom.js';

/** @import { Services, State } from '../state.js' */
/** @typedef {{ text: string, isError: boolean }} Message */

const SHOWN_MILLISECONDS = 3000;
const FIRST_PERSON_MISSING = {
  text: 'The first-person view did not load, so you see from above until it does',
  isError: false,
};

export class Toast {
  #sounds;
  #message = { text: '', isError: false };
  #shownUntil = 0;
  /** @type {((message: Message | false) => void)[]} */
  #outlets = [];

  /** @param {Services} services */
  constructor({ sounds }) {
    this.#sounds = sounds;
    this.node = this.createOutlet();
  }

  /** Makes another element that shows the toast. A dialog needs its own, since it covers the page. */
  createOutlet() {
    const node = div('toast');
    this.#outlets.push(
      display(node, (/** @type {Message} */ { text, isError }) => {
        node.classList.toggle('info', !isError);
        return [text];
      }),
    );
    return div({ class: 'toast-outlet', role: 'alert' }, node);
  }

  /** @param {string} text */
  showError(text) {
    this.#show({ text, isError: true });
  }

  /** @param {string} text */
  showInfo(text) {
    this.#show({ text, isError: false });
  }

  /** @param {Message} message */
  #show(message) {
    this.#message = message;
    this.#shownUntil = performance.now() + SHOWN_MILLISECONDS;
    this.#sounds.cue(message.isError ? 'refuse' : 'chat');
  }

  /** @param {State} state */
  update({ refusals, now, restored, firstPersonMissing }) {
    // A change of team that has to wait is no error.
    for (const { refusal, message } of refusals) this.#show({ text: message, isError: refusal !== 'after_this_round' });
    const lasting = restored ? { text: restored, isError: false } : firstPersonMissing && FIRST_PERSON_MISSING;
    const message = now < this.#shownUntil ? this.#message : lasting;
    for (const draw of this.#outlets) draw(message);
  }
}
