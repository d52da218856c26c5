// The player's name: kept in the settings, sent to the server, and edited in any number of fields.
import { div, element, span } from '../../../shared/dom.js';
import { nextRequestId, textInput, textOf } from './text-input.js';

/** @import { Refused } from '../../net/messages.js' */
/** @import { Services, State } from '../state.js' */

/** How often a saved name that is in use is asked for again. */
const RETRY_MILLISECONDS = 15_000;
const NOTE = 'What the others see. It is kept in this browser';

export class Name {
  #settings;
  #session;
  /** What the server was last asked for. */
  #sent = '';
  #requestId = 0;
  /** When to ask again for a saved name that was in use. */
  #retryAt = Infinity;
  /** Why the saved name is not being used, until the player has been told. @type {string | null} */
  #warning = null;
  /** What to go back to if the name just typed is refused; null when none was. @type {string | null} */
  #before = null;
  /** @type {{ input: HTMLInputElement, note: HTMLElement }[]} */
  #fields = [];

  /** @param {Services} services */
  constructor({ settings, session }) {
    this.#settings = settings;
    this.#session = session;
    this.#sent = settings.values.name;
    session.onConnect(() => {
      this.#before = null;
      this.#retryAt = Infinity;
      if (this.#sent) this.#send();
    });
    settings.subscribe(({ name }) => {
      if (name === this.#sent) return;
      this.#retryAt = Infinity;
      this.#send();
      this.#show(name, null);
    });
  }

  field() {
    const id = `name-${this.#fields.length}`;
    const input = textInput({
      id,
      placeholder: 'Choose a name',
      autocomplete: 'nickname',
      spellcheck: false,
      enterkeyhint: 'done',
      'aria-describedby': `${id}-note`,
      value: this.#settings.values.name,
    });
    const note = element('small', { id: `${id}-note`, class: 'muted', role: 'status' }, NOTE);
    input.addEventListener('change', () => this.#choose(textOf(input)));
    this.#fields.push({ input, note });
    return div('field your-name', span('caption', element('label', { for: id }, 'Your name'), note), input);
  }

  /**
   * Shows refusals of a name beside the fields, and returns those that still need showing.
   * @param {Refused[]} refusals
   */
  filterRefusals(refusals) {
    const refused = refusals.find(({ id }) => id === this.#requestId);
    if (!refused) return refusals;
    const [tried, wasTyped] = [this.#sent, this.#before !== null];
    if (this.#before !== null) {
      this.#settings.set('name', (this.#sent = this.#before));
      this.#before = null;
      this.#show(tried, refused.message);
    } else if (this.#retryAt === Infinity) {
      this.#warning = `Your saved name, \u2068${tried}\u2069, cannot be used now. ${refused.message}`;
      this.#show(tried, refused.message);
      if (refused.refusal !== 'bad_name') this.#retryAt = performance.now() + RETRY_MILLISECONDS;
    }
    const isFieldVisible = this.#fields.some(({ input }) => input.offsetParent);
    return wasTyped && !isFieldVisible ? refusals : refusals.filter((other) => other !== refused);
  }

  /**
   * Asks again for a saved name that was in use, since its holder may have left.
   * @param {State} state
   * @returns {string | null} A warning to show, once there is a picture to show it on.
   */
  update({ now, seat, roster, blank }) {
    if (this.#retryAt !== Infinity && seat !== null && roster[seat]?.name === this.#sent) {
      this.#retryAt = Infinity;
      this.#show(this.#sent, null);
    } else if (now >= this.#retryAt) {
      this.#retryAt = now + RETRY_MILLISECONDS;
      this.#send();
    }
    if (blank) return null;
    const warning = this.#warning;
    this.#warning = null;
    return warning;
  }

  /** @param {string} name */
  #choose(name) {
    this.#before = this.#sent;
    this.#settings.set('name', name);
    this.#show(name, null);
  }

  #send() {
    this.#sent = this.#settings.values.name;
    this.#requestId = nextRequestId();
    this.#session.request({ type: 'name', name: this.#sent, id: this.#requestId });
  }

  /**
   * @param {string} name
   * @param {string | null} refusal
   */
  #show(name, refusal) {
    for (const { input, note } of this.#fields) {
      input.value = name;
      input.ariaInvalid = String(refusal !== null);
      note.textContent = refusal ?? NOTE;
    }
  }
}
