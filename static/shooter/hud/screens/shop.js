// The buy menu, and the Rebuy and Ready actions.
import { actionOf, codeLabel } from '../../input/bindings.js';
import { button, display, div, element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { isBuying, wholeSeconds } from '../logic/match-info.js';
import { clockText } from '../logic/text.js';
import { Rebuy } from '../logic/rebuy.js';
import { shopKeys } from '../logic/shop-keys.js';
import { itemsByCategory, describeItem } from '../logic/shop-items.js';
import { credits } from '../pictures.js';
import { Dialog } from './dialog.js';
import { agentCard, categorySection, itemCard } from './shop-cards.js';
import { kitDetails, itemDetails } from './shop-details.js';

/** @import { Agent, Rules } from '../../net/messages.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Item, ShopItem } from '../logic/shop-items.js' */
/** @import { Toast } from '../play/toast.js' */
/** @import { Services, State } from '../state.js' */

export class Shop {
  #services;
  #toast;
  #dialog;
  #rebuy = new Rebuy();
  /** @type {Scene | null} */
  #scene = null;
  /** What the details describe; the player's own kit until something is pointed at. @type {{ item?: Item, agent?: Agent }} */
  #subject = {};
  /** @type {ReturnType<typeof itemCard>[]} */
  #itemCards = [];
  /** @type {ReturnType<typeof agentCard>[]} */
  #agentCards = [];
  /** In the order shown. @type {Item[]} */
  #items = [];
  /** The key that buys each item. @type {Map<Item, string>} */
  #keys = new Map();
  #categories = div('categories');
  #team = element('section', 'team', element('h3', 'label', 'Your team'));
  #readyButton = button('button primary', () => this.toggleReady());
  #drawHeader;
  #drawDetails;
  #drawRebuy;
  #drawReady;

  /**
   * @param {Services} services
   * @param {Toast} toast
   */
  constructor(services, toast) {
    const { controls, settings } = services;
    this.#services = services;
    this.#toast = toast;
    this.#dialog = new Dialog(controls, { name: 'shop', label: 'Buy', onKey: (event) => this.#onKey(event) });
    this.node = this.#dialog.node;

    const status = div('shop-status');
    this.#drawHeader = display(status, (/** @type {{ seconds: number, balance: number }} */ { seconds, balance }) => [
      span('muted', icon('time'), clockText(seconds)),
      credits(balance),
    ]);
    const aside = element('aside', 'details');
    this.#drawDetails = display(
      aside,
      (/** @type {{ details: Exclude<ShopItem, { kind: 'charge' }> } | { agent: Agent }} */ subject) => {
        const rules = this.#scene?.rules;
        if (!rules) return [];
        return 'details' in subject ? itemDetails(subject.details, rules) : kitDetails(subject.agent, rules, settings);
      },
    );
    const rebuyButton = button('button', () => this.rebuy());
    this.#drawRebuy = display(rebuyButton, (/** @type {number} */ cost) => [
      keyCap('rebuy', settings),
      'Rebuy',
      credits(cost),
    ]);
    this.#drawReady = display(this.#readyButton, (/** @type {string} */ label) => [keyCap('ready', settings), label]);

    const hint = span('hint muted', 'To sell back, right-click, or hold Shift and press its key.');
    this.node.append(
      element('header', '', element('h2', '', 'Buy'), status, this.#dialog.closeButton),
      div('body', this.#team, this.#categories, aside),
      element('footer', '', toast.createOutlet(), hint, rebuyButton, this.#readyButton),
    );
    // A click leaves the focus on Ready, so that Enter still presses it.
    this.node.addEventListener('mousedown', (event) => event.preventDefault());
  }

  /** @param {import('../../input/bindings.js').Action} action */
  onAction(action) {
    if (action === 'buy') this.open();
    else if (action === 'rebuy') this.rebuy();
    else if (action === 'ready') this.toggleReady();
    else return false;
    return true;
  }

  close() {
    this.#dialog.close();
  }

  open() {
    if (!this.#sceneIfBuying()) return;
    this.#subject = {};
    this.#keys = shopKeys(this.#items, this.#services.settings);
    this.#drawReady('Ready');
    this.#dialog.open(this.#readyButton);
  }

  rebuy() {
    const scene = this.#sceneIfBuying();
    if (!scene) return;
    const { items, whyNothing } = this.#rebuy.plan(scene.view, scene.rules);
    if (whyNothing) return this.#toast.showError(whyNothing);
    for (const item of items) this.#services.session.request({ type: 'buy', item });
    this.#services.sounds.cue('buy');
  }

  toggleReady() {
    const view = this.#scene?.view;
    // Nobody is ready during a pause, but the button still leads back to the game.
    if (view?.round.phase !== 'buy') return this.#dialog.resume();
    this.#services.session.request({ type: 'ready', ready: !view.link.ready });
    this.#services.sounds.cue('click');
    if (!view.link.ready) this.#dialog.resume();
  }

  /** @param {State} state */
  update(state) {
    const scene = (this.#scene = state.connection === 'open' ? state.scene : null);
    if (scene && !this.#items.length) this.#buildCards(scene.rules);
    if (scene) this.#rebuy.update(scene.view, scene.rules);
    if (!this.#dialog.isOpen) return;
    if (!scene) return this.#dialog.close();
    if (!isBuying(scene.view.round)) return this.#dialog.resume();

    const { view, rules } = scene;
    for (const card of this.#agentCards) card.update(state, scene);
    for (const card of this.#itemCards) card.update(scene, codeLabel(this.#keys.get(card.item) ?? ''));
    const { item, agent = view.me.agent } = this.#subject;
    const details = item && describeItem(item, view, rules);
    this.#drawDetails(details && details.kind !== 'charge' ? { details } : { agent });
    this.#drawHeader({ seconds: wholeSeconds(rules, view.round.clock), balance: view.me.credits });
    this.#drawRebuy(this.#rebuy.plan(view, rules).cost);
    this.#drawReady(view.link.ready ? 'Not ready' : 'Ready');
  }

  /** The scene, during the buy phase. At any other time it tells the player that the shop is closed. */
  #sceneIfBuying() {
    if (this.#scene && isBuying(this.#scene.view.round)) return this.#scene;
    if (this.#scene) this.#toast.showError('The shop opens at the start of each round.');
    return null;
  }

  /** @param {Rules} rules */
  #buildCards(rules) {
    const categories = itemsByCategory(rules);
    this.#items = Object.values(categories).flat();
    this.#categories.append(...Object.entries(categories).map(([name, items]) => this.#categorySection(name, items)));
    this.#agentCards = rules.agents.map(({ agent }) => this.#addAgentCard(agent));
  }

  /** @param {string} name @param {Item[]} items */
  #categorySection(name, items) {
    const cards = items.map((item) => {
      return itemCard(item, {
        trade: (type) => this.#trade(type, item),
        describe: () => (this.#subject = { item }),
      });
    });
    this.#itemCards.push(...cards);
    return categorySection(name, cards);
  }

  /** @param {Agent} agent */
  #addAgentCard(agent) {
    const swap = () => {
      this.#services.session.request({ type: 'agent', agent });
      this.#services.sounds.cue('click');
    };
    const card = agentCard(agent, { swap, describe: () => (this.#subject = { agent }) });
    this.#team.append(card.node);
    return card;
  }

  /**
   * A request that will probably fail is still sent, since the server's reply explains why.
   * @param {'buy' | 'sell'} type
   * @param {Item} item
   */
  #trade(type, item) {
    const offer = this.#scene?.view.shop.find((candidate) => candidate.item === item);
    this.#subject = { item };
    this.#services.session.request({ type, item });
    const willSucceed = type === 'buy' ? offer?.refusal === null : offer?.sellable;
    if (willSucceed) this.#services.sounds.cue(type === 'buy' ? 'buy' : 'click');
  }

  /** @param {KeyboardEvent} event */
  #onKey({ code, shiftKey, target }) {
    // Tab moves the focus. Once it has left Ready, Enter and Space press whatever has it.
    if (code === 'Tab' || (['Enter', 'Space'].includes(code) && target !== this.#readyButton)) return false;
    const action = actionOf(code, this.#services.settings);
    const item = this.#items.find((candidate) => this.#keys.get(candidate) === code);
    if (action === 'buy') this.#dialog.resume();
    else if (item) this.#trade(shiftKey ? 'sell' : 'buy', item);
    else if (action === 'rebuy') this.rebuy();
    else if (action === 'ready') this.toggleReady();
    else return false;
    return true;
  }
}
