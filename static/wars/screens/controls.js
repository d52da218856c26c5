// Shared widgets: icons, buttons, dialogs and the error page.
import { button, div, element, lineIcon, span } from '../../shared/dom.js';
/** @import { Child } from '../../shared/dom.js' */

const PATHS = {
  attack: 'M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6',
  repair: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
  load: 'M12 3v11M7 9l5 5 5-5M4 14v6h16v-6',
  unload: 'M12 15V4M7 9l5-5 5 5M4 14v6h16v-6',
  ignite: 'M12 2q1 5 5 9a7 7 0 1 1-11 1q1 2 3 2-1-7 3-12z',
  wounds: 'M12 21L4 13a5 5 0 0 1 8-6 5 5 0 0 1 8 6zM12 7l-2 4 4 2-2 4',
  returnFire: 'M3 8h17M16 4l4 4-4 4M21 16H4M8 12l-4 4 4 4',
  factory: 'M3 21V10l6 4v-4l6 4V4h6v17z',
  headquarters: 'M4 21V4h4v3h2V4h4v3h2V4h4v17zM10 21v-6h4v6',
  menu: 'M4 6h16M4 12h16M4 18h16',
  help: 'M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 19v.5',
  heights: 'M2 20L9 6l4 8 3-4 6 10z',
  grid: 'M7 3.5h10l5 8.5-5 8.5H7L2 12z',
  threats: 'M12 3l10 18H2zM12 10v5M12 18v.1',
  undo: 'M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4',
  next: 'M5 5l7 7-7 7M13 5l7 7-7 7',
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  skip: 'M5 5l10 7-10 7zM19 5v14',
  play: 'M7 4l13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  close: 'M5 5l14 14M19 5L5 19',
  check: 'M4 13l5 5L20 6',
  closer: 'M12 5v14M5 12h14',
  farther: 'M5 12h14',
  turn: 'M20 8a9 9 0 1 0 1 5M21 3v5h-5',
  frame: 'M3 9V3h6M15 3h6v6M21 15v6h-6M9 21H3v-6',
  hint: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  flag: 'M5 22V3h14l-3 5 3 5H5',
  restart: 'M19 5L9 12l10 7zM5 5v14',
  solution: 'M3 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M11 12h10v4M17 12v3',
  flood: 'M2 9q2.5-4 5 0t5 0 5 0 5 0M2 16q2.5-4 5 0t5 0 5 0 5 0',
  move: 'M4 20q0-12 15-12M14 3l5 5-5 5',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => lineIcon(PATHS[name]);

/**
 * A button with an optional keyboard shortcut. Small screens, and the class `square`, show only its icon.
 * @param {{ label: string, icon?: IconName, key?: string, classes?: string }} design
 * @param {(event: MouseEvent) => void} onPress Not called while it is disabled.
 */
export function control({ label, icon: name, key = '', classes = '' }, onPress) {
  const title = key ? `${label} (${key})` : label;
  const node = element(
    'button',
    { type: 'button', class: `button ${classes}`, title, 'aria-label': label, 'aria-keyshortcuts': key },
    name && icon(name),
    span('label', label),
    key && element('kbd', '', key.replace('Shift+Enter', '⇧ Enter')),
  );
  node.addEventListener('click', (event) => node.ariaDisabled !== 'true' && onPress(event));
  return node;
}

/** Unlike `disabled`, this lets a button keep the focus. @param {HTMLElement} node @param {unknown} enabled */
export function enable(node, enabled) {
  node.ariaDisabled = String(!enabled);
}

/** @param {string} href @param {string} text */
export const linkButton = (href, text, classes = '') => element('a', { class: `button ${classes}`, href }, text);

/** A modal dialog, which Escape or a click outside it closes. @param {string} label @param {Child[]} children */
export function dialog(label, ...children) {
  const node = element('dialog', { class: 'dialog', 'aria-label': label }, div('content', ...children));
  // The second half of the double click that opened it must not press whatever has appeared under the pointer.
  let clickedSinceOpening = false;
  node.addEventListener('close', () => (clickedSinceOpening = false));
  node.addEventListener(
    'click',
    (event) => {
      if (event.detail > 1 && !clickedSinceOpening) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
      clickedSinceOpening = true;
      if (event.target === node) node.close();
    },
    { capture: true },
  );
  document.body.append(node);
  return node;
}

/**
 * A button that closes the dialog that it is in.
 * @param {string} text @param {string} classes @param {() => void} [andThen]
 */
export function closeButton(text, classes, andThen) {
  const press = () => {
    node.closest('dialog')?.close();
    andThen?.();
  };
  const node = button({ class: `button ${classes}`, autofocus: classes === 'primary' || '' }, press, text);
  return node;
}

/** A radio button that looks like a tile. @param {string} name @param {string} value @param {Child[]} content */
export const choice = (name, value, ...content) =>
  element('label', 'choice', element('input', { type: 'radio', name, value }), ...content);

/** @param {string} legend @param {Child[]} children */
export const group = (legend, ...children) => element('fieldset', '', element('legend', '', legend), ...children);

/** Fills the page with the reason why there is no game. @param {string} title @param {string} why @param {Child[]} actions */
export function showErrorPage(title, why, ...actions) {
  const text = [element('h1', '', title), element('p', '', why)];
  document.body.replaceChildren(div({ class: 'error-page', role: 'alert' }, ...text, div('row', ...actions)));
}
