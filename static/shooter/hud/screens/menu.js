// The menu: a row of tabs over pages. To add a page, add a line to `pages`.
import { actionOf } from '../../input/bindings.js';
import { button, div, element, show, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { lastMatchLink, sideLink } from '../social/links.js';
import { Dialog } from './dialog.js';
import { confirmButton } from './fields.js';
import { helpPage } from './help.js';
import { keysPage } from './keys-page.js';
import { crosshairPage, generalPage } from './settings-pages.js';

/** @import { Name } from '../social/name.js' */
/** @import { Services, State } from '../state.js' */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {HTMLElement} node
 * @property {string} [action] Opens the menu at this page, and closes it again.
 * @property {boolean} [mouseOnly]
 * @property {() => void} [onShow]
 * @property {(state: State) => void} [update]
 * @property {(event: KeyboardEvent) => boolean} [onKey] Says whether it used the key.
 */

/** @type {(settings: import('../../../shared/settings.js').Settings, name: Name) => Page[]} */
const pages = (settings, name) => [
  { title: 'How to play', action: 'help', ...helpPage(settings) },
  { title: 'Settings', action: 'settings', node: div('', name.field(), generalPage(settings)) },
  { title: 'Crosshair', mouseOnly: true, node: crosshairPage(settings) },
  { title: 'Keys', mouseOnly: true, ...keysPage(settings) },
];

/**
 * Hidden where the browser has no full screen, as on an iPhone.
 * @param {import('../../../shared/dom.js').Child[]} label
 */
export function fullScreenButton(...label) {
  // If the browser refuses, nothing changes and there is nothing to report.
  const toggle = () =>
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
      () => {},
    );
  const node = button({ class: 'button', 'aria-label': 'Full screen' }, toggle, icon('fullScreen'), ...label);
  show(node, document.fullscreenEnabled);
  return node;
}

export class Menu {
  #settings;
  #dialog;
  #pages;
  #current;
  #lastMatch = lastMatchLink('Last match');

  /**
   * @param {Services} services
   * @param {Name} name
   */
  constructor({ controls, settings }, name) {
    this.#settings = settings;
    this.#dialog = new Dialog(controls, { name: 'menu', label: 'Menu', onKey: (event) => this.#onKey(event) });
    this.node = this.#dialog.node;
    this.#pages = pages(settings, name).map((page, index) => {
      const id = `menu-page-${index}`;
      const panel = div({ id, role: 'tabpanel', 'aria-label': page.title }, page.node);
      const attributes = { class: page.mouseOnly ? 'tab mouse-only' : 'tab', role: 'tab', 'aria-controls': id };
      return { ...page, panel, tab: button(attributes, () => this.#showPage(index), page.title) };
    });
    this.#current = this.#pages[0];

    const resume = button('button primary', () => this.#dialog.resume(), 'Back to the game');
    this.node.append(
      element('header', '', div({ role: 'tablist' }, ...this.#pages.map(({ tab }) => tab)), this.#dialog.closeButton),
      div('body', ...this.#pages.map(({ panel }) => panel)),
      element(
        'footer',
        '',
        confirmButton('Reset', 'Reset everything?', () => settings.reset()),
        fullScreenButton(span('button-text', 'Full screen')),
        sideLink('/play', 'Play'),
        sideLink('/matches', 'Matches'),
        sideLink('/me', 'Record'),
        this.#lastMatch.node,
        resume,
      ),
    );
    const versionFooter = document.getElementById('footer');
    if (versionFooter) this.node.append(versionFooter);
  }

  /** @param {State} state */
  update(state) {
    if (!this.#dialog.isOpen) return;
    this.#current.update?.(state);
    this.#lastMatch.update(state);
  }

  /**
   * Opens at the page that `action` names, if there is one.
   * @param {string} action
   */
  openFor(action) {
    const index = this.#pages.findIndex((page) => page.action === action);
    if (index < 0) return;
    this.#showPage(index);
    this.#dialog.open(this.#current.tab);
  }

  /** @param {number} index */
  #showPage(index) {
    this.#current = this.#pages[index];
    for (const page of this.#pages) {
      const current = page === this.#current;
      page.tab.ariaSelected = String(current);
      page.tab.tabIndex = current ? 0 : -1;
      show(page.panel, current);
    }
    this.#current.onShow?.();
    this.#current.tab.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.#current.onKey?.(event)) return true;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    if (step && event.target === this.#current.tab) {
      const count = this.#pages.length;
      this.#showPage((this.#pages.indexOf(this.#current) + step + count) % count);
      return true;
    }
    const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
    const action = !typing && !/^(Tab|Enter|Space|Arrow)/.test(event.code) && actionOf(event.code, this.#settings);
    const index = this.#pages.findIndex((page) => action && page.action === action);
    if (index < 0) return false;
    if (this.#pages[index] === this.#current) this.#dialog.resume();
    else this.#showPage(index);
    return true;
  }
}
