// Small parts that the editor's panels share: buttons, fields, dialogs and swatches.
import { button, div, element, fill, isRepeatClick, span } from '../../../shared/dom.js';
import { Graphics } from '../../draw/topdown/graphics.js';
import { TILE } from '../../net/terrain.js';
import { icon } from './icons.js';
/** @import { Child } from '../../../shared/dom.js' */
/** @import { IconName } from './icons.js' */

const SWATCH_PIXELS = 80;

/** @param {IconName} name @param {string} label @param {() => void} onPress @param {string} [key] */
export function iconButton(name, label, onPress, key) {
  const title = key ? `${label} (${key})` : label;
  return button({ class: 'icon-button', 'aria-label': label, title }, onPress, icon(name));
}

/** @param {Element} node @param {'pressed' | 'disabled' | 'busy'} name @param {unknown} isOn */
export function setAria(node, name, isOn) {
  const value = String(Boolean(isOn));
  if (node.getAttribute(`aria-${name}`) !== value) node.setAttribute(`aria-${name}`, value);
}

/** @type {(text: string) => HTMLElement} */
export const heading = (text) => element('h2', 'label', text);
/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => element('label', 'field', span('label', label), control);
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
/** @type {(word: string) => string} */
export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** Shows a value in a field, unless it is being typed in. @param {HTMLInputElement} input @param {string | number} value */
export function showValue(input, value) {
  if (input !== document.activeElement && input.value !== String(value)) input.value = String(value);
}

/** Focuses a field, with its text ready to be replaced. @param {HTMLInputElement} input */
export function startTyping(input) {
  input.focus();
  input.select();
}

/** A picture of one tile. @param {(gfx: Graphics) => void} paint It draws about the origin. */
export function swatch(paint) {
  const gfx = Graphics.offscreen(SWATCH_PIXELS, SWATCH_PIXELS);
  paint(gfx.push(SWATCH_PIXELS / 2, SWATCH_PIXELS / 2, 0, SWATCH_PIXELS / TILE));
  return gfx.canvas;
}

/** A modal dialog, which is removed when it closes. @param {string} name Its class. @param {string} title @param {Child[]} children */
export function openDialog(name, title, ...children) {
  const node = element('dialog', { class: name, 'aria-label': title });
  const header = element(
    'header',
    '',
    element('h1', '', title),
    iconButton('close', 'Close', () => node.close()),
  );
  fill(node, header, div('dialog-body', ...children));
  // Its children cover it, so a press on the dialog itself is on the backdrop.
  node.addEventListener('mousedown', (event) => event.target === node && !isRepeatClick(event) && node.close());
  node.addEventListener('close', () => node.remove());
  document.body.append(node);
  node.showModal();
  return node;
}
