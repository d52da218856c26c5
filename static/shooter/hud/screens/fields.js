// Form fields for settings. Each reads and writes one value, and follows it when it changes elsewhere.
import { button, div, element, fill, isRepeatClick, span, whenChanged } from '../../../shared/dom.js';
import { parseNumber } from '../logic/parse-number.js';

/**
 * @template Value
 * @typedef {{ get(): Value, set(value: Value): void, subscribe(listener: () => void): void }} Binding
 */

/** @type {<Value>(binding: Binding<Value>, draw: (value: Value) => void) => void} */
export function bindTo(binding, draw) {
  draw(binding.get());
  binding.subscribe(() => draw(binding.get()));
}

/** @type {(label: string, note?: string) => HTMLElement} */
const caption = (label, note) => span('caption', label, note && element('small', 'muted', note));

/**
 * A slider, beside a box for typing the exact value.
 * @param {string} label
 * @param {Binding<number>} binding
 * @param {{ min: number, max: number, step: number, note?: string }} range
 */
export function slider(label, binding, { note, ...range }) {
  const track = element('input', { type: 'range', 'aria-label': label, ...range });
  // Not `type=number`, which silently drops a decimal separator that the browser's language does not use.
  const box = element('input', {
    class: 'number',
    type: 'text',
    inputmode: 'decimal',
    autocomplete: 'off',
    'aria-label': `${label}, exactly`,
  });
  const error = element('small', { class: 'error', role: 'alert' });
  const draw = whenChanged((/** @type {number} */ value) => {
    track.value = box.value = String(value);
    error.textContent = '';
  });
  track.addEventListener('input', () => binding.set(track.valueAsNumber));
  box.addEventListener('focus', () => box.select());
  box.addEventListener('change', () => {
    const value = parseNumber(box.value);
    const isValid = value >= range.min && value <= range.max;
    if (isValid) binding.set(value);
    box.value = String(binding.get());
    error.textContent = isValid ? '' : `Type a number from ${range.min} to ${range.max}`;
  });
  bindTo(binding, draw);
  const text = caption(label, note);
  text.append(error);
  return div('field', text, track, box);
}

/**
 * A button that asks for confirmation, for an action that is hard to undo.
 * @type {(label: string, question: string, act: () => void) => HTMLElement}
 */
export function confirmButton(label, question, act) {
  let asked = false;
  const ask = (/** @type {boolean} */ now) => {
    asked = now;
    node.classList.toggle('asking', asked);
    fill(node, asked ? question : label);
  };
  const node = button('button confirm', (event) => {
    // A double click must not answer its own question.
    if (isRepeatClick(event)) return;
    if (asked) act();
    ask(!asked);
  });
  node.addEventListener('blur', () => ask(false));
  ask(false);
  return node;
}

/** @type {(label: string, binding: Binding<boolean>, note?: string) => HTMLElement} */
export function toggle(label, binding, note) {
  const box = element('input', { type: 'checkbox', role: 'switch' });
  box.addEventListener('change', () => binding.set(box.checked));
  bindTo(binding, (on) => (box.checked = on));
  return element('label', 'field', caption(label, note), box);
}

/** @type {(label: string, binding: Binding<string>, colours: Record<string, string>) => HTMLElement} */
export function swatches(label, binding, colours) {
  const choices = Object.entries(colours).map(([name, colour]) => {
    const choice = button({ class: 'swatch', 'aria-label': name, title: name }, () => binding.set(colour));
    choice.style.color = colour;
    bindTo(binding, (chosen) => (choice.ariaPressed = String(chosen === colour)));
    return choice;
  });
  return div({ class: 'field', role: 'group', 'aria-label': label }, caption(label), ...choices);
}

/** @type {<Value>(label: string, binding: Binding<Value>, choices: [Value, string][], note?: string) => HTMLElement} */
export function dropDown(label, binding, choices, note) {
  const list = element('select', { 'aria-label': label }, ...choices.map(([, name]) => element('option', '', name)));
  list.addEventListener('change', () => binding.set(choices[list.selectedIndex][0]));
  bindTo(binding, (chosen) => (list.selectedIndex = choices.findIndex(([value]) => value === chosen)));
  return element('label', 'field', caption(label, note), list);
}
