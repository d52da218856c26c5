// DOM helpers: building elements, and updating them only when what they show has changed.

/** @typedef {Node | string | number | false | null | undefined} Child Strings become text, never markup. */

/** @param {Child[]} children */
const toNodes = (children) =>
  children.filter((child) => child || child === 0).map((child) => (child instanceof Node ? child : String(child)));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number | boolean>} attributes A string is the class.
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes } : attributes)) {
    if (value !== '') node.setAttribute(name, String(value));
  }
  node.append(...toNodes(children));
  return node;
}

/** @type {(attributes: Parameters<typeof element>[1], ...children: Child[]) => HTMLDivElement} */
export const div = (attributes, ...children) => element('div', attributes, ...children);
/** @type {(attributes: Parameters<typeof element>[1], ...children: Child[]) => HTMLSpanElement} */
export const span = (attributes, ...children) => element('span', attributes, ...children);

/**
 * @param {Parameters<typeof element>[1]} attributes
 * @param {(event: MouseEvent) => void} onPress
 * @param {Child[]} children
 */
export function button(attributes, onPress, ...children) {
  const node = element('button', attributes, ...children);
  node.type = 'button';
  node.addEventListener('click', onPress);
  return node;
}

/**
 * Whether this is the second or a later click of a double click.
 * @param {MouseEvent} event
 */
export const isRepeatClick = (event) => event.detail > 1;

/**
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...toNodes(children));
}

/**
 * @param {HTMLElement} node
 * @param {unknown} visible
 */
export function show(node, visible) {
  if (node.hidden === Boolean(visible)) node.hidden = !visible;
}

/**
 * Whether two pieces of plain data are equal all the way down.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function deepEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object' || a.length !== b.length) return false;
  if (Array.isArray(a)) {
    for (let index = 0; index < a.length; index++) if (!deepEqual(a[index], b[index])) return false;
    return true;
  }
  for (const name in a) if (!deepEqual(a[name], b[name])) return false;
  for (const name in b) if (!(name in a)) return false;
  return true;
}

/**
 * Wraps `draw` so that it may be called every frame, yet runs only when its arguments differ from the last.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} draw
 * @returns {(...values: Arguments) => void}
 */
export function whenChanged(draw) {
  /** @type {Arguments | undefined} */
  let last;
  return (...values) => {
    if (deepEqual(last, values)) return;
    last = values;
    draw(...values);
  };
}

/**
 * Returns a function that shows a model in `node`, redrawing only when it differs. With no model, `node` is hidden.
 * @template Model
 * @param {HTMLElement} node
 * @param {(model: Model) => Child[]} draw
 * @returns {(model: Model | null | undefined | false) => void}
 */
export function display(node, draw) {
  node.hidden = true;
  return whenChanged((model) => {
    show(node, model);
    fill(node, ...(model ? draw(model) : []));
  });
}

/**
 * A bar that is filled to `share`, from 0 to 1.
 * @param {number} share
 */
export function meter(share) {
  const node = span('meter');
  node.style.setProperty('--share', String(share));
  return node;
}

const SVG = 'http://www.w3.org/2000/svg';

/** An icon from an SVG path on a 24 by 24 grid, in the text's colour. @param {string} path */
export function lineIcon(path) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('class', 'icon');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return svg;
}
