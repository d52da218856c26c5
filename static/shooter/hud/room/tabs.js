// The panel's tabs. A wide screen always shows the players and the chat, so there the style sheet hides those two tabs.
import { button, div } from '../../../shared/dom.js';

/** @typedef {'Players' | 'Settings' | 'Invite' | 'Results' | 'Chat'} TabName */

export class Tabs {
  #tabs;

  /** @param {Record<TabName, HTMLElement[]>} contents */
  constructor(contents) {
    this.#tabs = Object.entries(contents).map(([name, children]) => {
      const id = `room-${name.toLowerCase()}`;
      const select = () => this.select(/** @type {TabName} */ (name));
      return {
        name,
        tab: button({ class: 'tab', role: 'tab', 'aria-controls': id }, select, name),
        pane: div({ id, class: 'pane', role: 'tabpanel', 'aria-label': name }, ...children),
      };
    });
    this.list = div({ role: 'tablist' }, ...this.#tabs.map(({ tab }) => tab));
    this.panes = this.#tabs.map(({ pane }) => pane);
  }

  /**
   * Marks a tab until it is next selected.
   * @param {TabName} changed
   */
  markUnread(changed) {
    for (const { name, tab } of this.#tabs)
      if (name === changed && tab.ariaSelected !== 'true') tab.classList.add('unread');
  }

  /**
   * Shows a pane. If it is one of the two that a wide screen always shows, the last of the others stays beside them.
   * @param {TabName} selected
   */
  select(selected) {
    const isBeside = selected !== 'Players' && selected !== 'Chat';
    for (const { name, tab, pane } of this.#tabs) {
      tab.ariaSelected = String(name === selected);
      pane.classList.toggle('selected', name === selected);
      if (name === selected) tab.classList.remove('unread');
      if (isBeside) for (const node of [tab, pane]) node.classList.toggle('beside', name === selected);
    }
  }
}
