// The player's name: kept in the settings, told to the server, and edited in any number of fields.
import { div, element, span } from '../../../shared/dom.js';

/** @import { Refused } from '../../net/messages.js' */
/** @import { Services } from '../state.js' */

const MAX_NAME_LENGTH = 16;
const NOTE = 'What the others see. It is kept in this browser';

export class Name {
  #settings;
  #session;
  /** What the server was last asked for. */
  #sent = '';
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
      if (this.#sent) this.#send();
    });
    settings.subscribe(({ name }) => {
      if (name === this.#sent) return;
      this.#send();
      this.#show(name, null);
    });
  }

  field() {
    const id = `name-${this.#fields.length}`;
    const input = element('input', {
      id,
      type: 'text',
      dir: 'auto',
      maxlength: MAX_NAME_LENGTH,
      placeholder: 'Choose a name',
      autocomplete: 'nickname',
      spellcheck: false,
      enterkeyhint: 'done',
      'aria-describedby': `${id}-note`,
      value: this.#settings.values.name,
    });
    const note = element('small', { id: `${id}-note`, class: 'muted', role: 'status' }, NOTE);
    input.addEventListener('change', () => this.#choose(input.value.trim()));
    this.#fields.push({ input, note });
    return div('field your-name', span('caption', element('label', { for: id }, 'Your name'), note), input);
  }

  /**
   * Shows refusals of a name beside the fields, and gives back those that still need showing.
   * @param {Refused[]} refusals
   */
  sift(refusals) {
    if (!refusals.length) return refusals;
    const inSight = this.#fields.some(({ input }) => input.offsetParent);
    // Nothing else that is rationed can be sent while a field is in sight.
    const own = ['bad_name', 'name_taken', ...(inSight ? ['too_fast'] : [])];
    const refused = refusals.find(({ refusal }) => own.includes(refusal));
    if (!refused) return refusals;
    const tried = this.#sent;
    if (this.#before !== null) this.#settings.set('name', (this.#sent = this.#before));
    this.#before = null;
    this.#show(tried, refused.message);
    return inSight ? refusals.filter((other) => other !== refused) : refusals;
  }

  /** @param {string} name */
  #choose(name) {
    this.#before = this.#sent;
    this.#settings.set('name', name);
    this.#show(name, null);
  }

  #send() {
    this.#sent = this.#settings.values.name;
    this.#session.request({ type: 'name', name: this.#sent });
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
