// Item cards by category, each with a shortcut key, for the menus in which everything is free.
import { div } from '../../../shared/dom.js';
import { actionOf, codeLabel } from '../../input/bindings.js';
import { shopKeys } from '../logic/shop-keys.js';
import { categorySection, itemCard } from './shop-cards.js';

/** @import { Settings } from '../../../shared/settings.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Item } from '../logic/shop-items.js' */
/** @typedef {{ choose: (item: Item) => void, describe: (item: Item) => void, close: () => void }} Handlers */

export class ItemGrid {
  node = div('categories');
  #settings;
  #handlers;
  /** @type {ReturnType<typeof itemCard>[]} */
  #cards = [];
  /** @type {Map<Item, string>} */
  #keys = new Map();

  /** @param {Settings} settings @param {Handlers} handlers */
  constructor(settings, handlers) {
    this.#settings = settings;
    this.#handlers = handlers;
  }

  get isEmpty() {
    return this.#cards.length === 0;
  }

  /** @param {Record<string, Item[]>} categories Each one's items, by its heading. */
  add(categories) {
    const { choose, describe } = this.#handlers;
    for (const [name, items] of Object.entries(categories)) {
      const cards = items.map((item) => itemCard(item, { trade: () => choose(item), describe: () => describe(item) }));
      this.#cards.push(...cards);
      this.node.append(categorySection(name, cards));
    }
  }

  /** Call it as the menu opens, since the bindings may have changed. */
  assignKeys() {
    const items = this.#cards.map(({ item }) => item);
    this.#keys = shopKeys(items, this.#settings);
  }

  /** @param {Scene} scene */
  update(scene) {
    for (const card of this.#cards) card.update(scene, codeLabel(this.#keys.get(card.item) ?? ''));
  }

  /** Gives whether the key was the buy key, which closes the menu, or an item's. @param {KeyboardEvent} event */
  onKey({ code }) {
    const card = this.#cards.find(({ item }) => this.#keys.get(item) === code);
    if (actionOf(code, this.#settings) === 'buy') this.#handlers.close();
    else if (card) this.#handlers.choose(card.item);
    else return false;
    return true;
  }
}
