// The menu's page of key bindings: choose a slot, then press the key for it.
import { ACTIONS, codeLabel, codesOf, isBindable, keyLabel } from '../../input/bindings.js';
import { button, div, element, isRepeatClick, span } from '../../../shared/dom.js';
import { rebind } from '../logic/rebind.js';

/** @typedef {{ node: HTMLElement, action: string, label: string, index: number }} Slot */

const SLOT_NAMES = ['first key', 'second key'];
const INSTRUCTION = 'Choose a key to change it. Keys go by position, whatever is printed on them.';

/** @param {import('../../../shared/settings.js').Settings} settings */
export function keysPage(settings) {
  const status = element('p', { class: 'status', role: 'status' }, INSTRUCTION);
  /** @type {Slot[]} */
  const slots = [];
  /** The slot that the next key will be bound to. @type {Slot | null} */
  let listening = null;

  function draw() {
    for (const slot of slots) {
      const codes = codesOf(slot.action, settings);
      const key = slot.index < codes.length ? codeLabel(codes[slot.index]) : null;
      const isUnbound = slot.index === 0 && !key;
      slot.node.textContent = slot === listening ? 'Press a key' : (key ?? (isUnbound ? 'Unbound' : '–'));
      slot.node.setAttribute('aria-label', `${slot.label}, ${SLOT_NAMES[slot.index]}: ${key ?? 'none'}`);
      slot.node.classList.toggle('primary', slot === listening);
      slot.node.classList.toggle('unbound', isUnbound && slot !== listening);
    }
  }

  /** @type {(slot: Slot | null, message?: string) => void} */
  function listen(slot, message = INSTRUCTION) {
    listening = slot;
    status.textContent = message;
    draw();
  }

  /** @type {(slot: Slot, code: string) => void} */
  function bind(slot, code) {
    if (code === 'Escape') return listen(null);
    if (!isBindable(code))
      return listen(slot, 'The browser keeps that key: Ctrl+W would close the tab. Press another.');
    const { bindings, displaced } = rebind(settings, slot.action, slot.index, code === 'Backspace' ? null : code);
    const other = ACTIONS.find(({ name }) => name === displaced);
    if (!bindings) return listen(slot, `That is the only key of “${other?.label}”. Press another.`);
    settings.set('bindings', bindings);
    listen(null, other && `“${other.label}” had that key, and is now: ${keyLabel(other.name, settings)}.`);
  }

  /** @type {(action: string, label: string, index: number) => HTMLElement} */
  function slotButton(action, label, index) {
    const prompt = `Press a key for “${label}”, or a mouse button over it. Backspace clears it, and Esc cancels.`;
    // The press that binds the left button is followed by its click, which must not start listening again.
    let justBound = false;
    const node = button('button', (event) => {
      if (!justBound && !isRepeatClick(event)) listen(slot, prompt);
      justBound = false;
    });
    const slot = { node, action, label, index };
    node.addEventListener('mousedown', (event) => {
      const isLeft = event.button === 0;
      // The second half of a double click is not a request to bind the left button.
      const binds = listening === slot && !(isLeft && isRepeatClick(event));
      justBound = binds && isLeft;
      if (binds) bind(slot, `Mouse${event.button}`);
    });
    // The back and forward buttons would leave the page.
    for (const type of ['contextmenu', 'mouseup']) node.addEventListener(type, (event) => event.preventDefault());
    node.addEventListener('blur', () => listening === slot && listen(null));
    slots.push(slot);
    return node;
  }

  const rows = ACTIONS.map(({ name, label }) =>
    div('field', span('caption', label), ...SLOT_NAMES.map((_, index) => slotButton(name, label, index))),
  );
  settings.subscribe(draw);
  return {
    node: div('bindings', status, ...rows),
    onShow: () => listen(null),
    /** @param {KeyboardEvent} event */
    onKey({ code }) {
      if (!listening) return false;
      bind(listening, code);
      return true;
    },
  };
}
