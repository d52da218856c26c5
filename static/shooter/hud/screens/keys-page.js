// The menu's page of key bindings: choose a place, then press the key for it.
import { ACTIONS, codeLabel, codesOf, isBindable, keyLabel } from '../../input/bindings.js';
import { button, div, element, span } from '../../../shared/dom.js';
import { rebind } from '../logic/rebind.js';

const PLACES = ['first key', 'second key'];
const INSTRUCTION = 'Choose a key to change it. Keys go by position, whatever is printed on them.';

/** @param {import('../../../shared/settings.js').Settings} settings */
export function keysPage(settings) {
  const status = element('p', { class: 'status', role: 'status' }, INSTRUCTION);
  /** @type {{ node: HTMLElement, action: string, label: string, place: number }[]} */
  const slots = [];
  /** @type {(typeof slots)[number] | null} */
  let waiting = null;

  function draw() {
    for (const slot of slots) {
      const code = codesOf(slot.action, settings)[slot.place];
      slot.node.textContent = slot === waiting ? 'Press a key' : code ? codeLabel(code) : '–';
      slot.node.ariaLabel = `${slot.label}, ${PLACES[slot.place]}: ${code ? codeLabel(code) : 'none'}`;
      slot.node.classList.toggle('primary', slot === waiting);
    }
  }

  /** @type {(slot: typeof waiting, words: string) => void} */
  function waitFor(slot, words) {
    waiting = slot;
    status.textContent = words;
    draw();
  }

  /** @param {string} code */
  function take(code) {
    if (!waiting || code === 'Escape') return waitFor(null, INSTRUCTION);
    if (!isBindable(code))
      return waitFor(waiting, 'The browser keeps that key: Ctrl+W would close the tab. Press another.');
    const { bindings, displaced } = rebind(settings, waiting.action, waiting.place, code === 'Backspace' ? null : code);
    settings.set('bindings', bindings);
    const loser = ACTIONS.find(({ name }) => name === displaced);
    waitFor(
      null,
      loser ? `“${loser.label}” had that key, and is now: ${keyLabel(loser.name, settings)}.` : INSTRUCTION,
    );
  }

  const rows = ACTIONS.map(({ name, label }) => {
    const buttons = PLACES.map((_, place) => {
      const words = `Press a key for “${label}”, or a mouse button over it. Backspace clears it, and Esc cancels.`;
      // The press that bound the left button is followed by its click, which must not begin again.
      let bound = false;
      const node = button('button', () => (bound ? (bound = false) : waitFor(slot, words)));
      const slot = { node, action: name, label, place };
      node.addEventListener('mousedown', (event) => {
        bound = waiting === slot && event.button === 0;
        if (waiting === slot) take(`Mouse${event.button}`);
      });
      // The back and forward buttons would leave the page.
      for (const type of ['contextmenu', 'mouseup']) node.addEventListener(type, (event) => event.preventDefault());
      node.addEventListener('blur', () => waiting === slot && waitFor(null, INSTRUCTION));
      slots.push(slot);
      return node;
    });
    return div('field', span('caption', label), ...buttons);
  });

  settings.subscribe(draw);
  return {
    node: div('bindings', status, ...rows),
    onShow: () => waitFor(null, INSTRUCTION),
    /** @param {KeyboardEvent} event */
    onKey({ code }) {
      if (!waiting) return false;
      take(code);
      return true;
    },
  };
}
