// The range's menu: any gun and agent, the dummies' shields, and the drills and the lesson.
import { button, display, div, element, span } from '../../../shared/dom.js';
import { describeItem, itemsByCategory } from '../logic/shop-items.js';
import { portrait } from '../pictures.js';
import { Dialog } from '../screens/dialog.js';
import { ItemGrid } from '../screens/item-grid.js';
import { onHoverOrFocus } from '../screens/shop-cards.js';
import { itemDetails, kitDetails } from '../screens/shop-details.js';
import { choices, start } from './actions.js';
import { DRILLS } from './wording.js';

/** @import { Action } from '../../input/bindings.js' */
/** @import { Activity, Agent, Rules } from '../../net/messages.js' */
/** @import { Item } from '../logic/shop-items.js' */
/** @import { Services, State } from '../state.js' */
/** @import { PersonalBests } from './personal-bests.js' */
/** @typedef {{ item: Item } | { agent: Agent }} Subject What the details describe. */

export class LoadoutMenu {
  #services;
  #bests;
  #dialog;
  /** @type {State | null} */
  #state = null;
  /** @type {Subject | null} */
  #subject = null;
  #agents = element('section', 'team', element('h3', 'label', 'Agents'));
  #items;
  #activities = element('footer', '');
  #drawDetails;

  /** @param {Services} services @param {PersonalBests} bests */
  constructor(services, bests) {
    this.#services = services;
    this.#bests = bests;
    this.#items = new ItemGrid(services.settings, {
      choose: (item) => this.#choose(item),
      describe: (item) => (this.#subject = { item }),
      close: () => this.#dialog.resume(),
    });
    const onKey = (/** @type {KeyboardEvent} */ event) => this.#items.onKey(event);
    this.#dialog = new Dialog(services.controls, { name: 'shop loadout', label: 'Loadout', onKey });
    this.node = this.#dialog.node;
    const aside = element('aside', 'details');
    this.#drawDetails = display(aside, (/** @type {Subject} */ subject) => {
      const scene = this.#state?.scene;
      if (!scene) return [];
      if ('agent' in subject) return kitDetails(subject.agent, scene.rules, services.settings, { isFree: true });
      const details = describeItem(subject.item, scene.view, scene.rules);
      return details.kind === 'charge' ? [] : itemDetails(details, scene.rules);
    });
    const hint = span('shop-status muted', 'Everything is free');
    this.node.append(
      element('header', '', element('h2', '', 'Loadout'), hint, this.#dialog.closeButton),
      div('body', this.#agents, this.#items.node, aside),
      this.#activities,
    );
  }

  /** @param {Action} action */
  onAction(action) {
    if (!this.#state?.scene) return false;
    const choice = choices(this.#state.practice).find((candidate) => candidate.action === action);
    if (choice) start(this.#services, choice.activity);
    else if (action === 'buy') this.#open();
    return choice !== undefined || action === 'buy';
  }

  close() {
    this.#dialog.close();
  }

  /** @param {State} state */
  update(state) {
    const scene = state.connection === 'open' ? state.scene : null;
    this.#state = scene && state;
    if (!scene) return this.close();
    if (this.#items.isEmpty) this.#build(scene.rules);
    if (!this.#dialog.isOpen) return;
    const { agent } = scene.view.me;
    this.#items.update(scene);
    for (const card of this.#agents.querySelectorAll('button')) card.ariaPressed = String(card.dataset.agent === agent);
    this.#drawDetails(this.#subject ?? { agent });
  }

  #open() {
    this.#items.assignKeys();
    this.#subject = null;
    const drills = /** @type {const} */ (['flicks', 'strafing']).map((kind) => {
      const best = this.#bests.of(kind);
      return this.#activityButton(kind, DRILLS[kind].name, best ? `Best ${best}` : '30 s drill');
    });
    const done = button('button primary', () => this.#dialog.resume(), 'Done');
    this.#activities.replaceChildren(...drills, this.#activityButton('lesson', 'Lesson', 'Two minutes'), done);
    this.#dialog.open(done);
  }

  /** @param {Activity} activity @param {string} name @param {string} note */
  #activityButton(activity, name, note) {
    const press = () => {
      start(this.#services, activity);
      this.#dialog.resume();
    };
    return button({ class: 'button activity', 'data-activity': activity }, press, name, span('muted', note));
  }

  /** @param {Rules} rules */
  #build(rules) {
    const { Sidearms, Primaries, Shields } = itemsByCategory(rules);
    this.#items.add({ Sidearms, Primaries, 'Dummies’ shields': Shields });
    for (const { agent, name, role } of rules.agents) {
      const choose = () => {
        this.#services.session.request({ type: 'agent', agent });
        this.#services.sounds.cue('click');
      };
      const words = [element('b', '', name), span('name muted', role)];
      const card = button({ class: 'agent-card', 'data-agent': agent }, choose, portrait(agent), ...words);
      onHoverOrFocus(card, () => (this.#subject = { agent }));
      this.#agents.append(card);
    }
  }

  /** Choosing the shield that the dummies have takes it off. @param {Item} item */
  #choose(item) {
    const offer = this.#state?.scene?.view.shop.find((candidate) => candidate.item === item);
    this.#subject = { item };
    this.#services.session.request({ type: offer?.sellable ? 'sell' : 'buy', item });
    this.#services.sounds.cue('buy');
  }
}
