// Choosing a deathmatch gun: the buy menu's gun cards in a dialog of their own, and the button that opens it.
import { button, display, div, element, span } from '../../../shared/dom.js';
import { weaponSpec } from '../../net/units.js';
import { keyCap } from '../key-caps.js';
import { describeItem, itemsByCategory } from '../logic/shop-items.js';
import { gunPicture } from '../pictures.js';
import { buttonRow } from '../play/toolbar.js';
import { Dialog } from '../screens/dialog.js';
import { ItemGrid } from '../screens/item-grid.js';
import { itemDetails } from '../screens/shop-details.js';

/** @import { Action } from '../../input/bindings.js' */
/** @import { Rules, Weapon } from '../../net/messages.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Item } from '../logic/shop-items.js' */
/** @import { Toast } from '../play/toast.js' */
/** @import { Services, State, Widget } from '../state.js' */

/** How long the server has to confirm the saved gun before it is asked again. */
const RESEND_MILLISECONDS = 2000;

/** The gun that the player will respawn with. @param {Scene} scene */
const chosenGun = ({ view }) => /** @type {Item & Weapon | undefined} */ (view.shop.find(({ owned }) => owned)?.item);

export class GunPicker {
  #services;
  #toast;
  #dialog;
  /** @type {Scene | null} */
  #scene = null;
  /** The gun that the details describe. @type {Item | undefined} */
  #subject;
  #sentAt = -Infinity;
  #items;
  #drawDetails;

  /** @param {Services} services @param {Toast} toast */
  constructor(services, toast) {
    this.#services = services;
    this.#toast = toast;
    this.#items = new ItemGrid(services.settings, {
      choose: (item) => this.#choose(item),
      describe: (item) => (this.#subject = item),
      close: () => this.#dialog.resume(),
    });
    const onKey = (/** @type {KeyboardEvent} */ event) => this.#items.onKey(event);
    this.#dialog = new Dialog(services.controls, { name: 'shop gun-picker', label: 'Choose a gun', onKey });
    this.node = this.#dialog.node;
    const aside = element('aside', 'details');
    this.#drawDetails = display(aside, (/** @type {Item} */ item) => {
      const details = this.#scene && describeItem(item, this.#scene.view, this.#scene.rules);
      return this.#scene && details?.kind === 'gun' ? itemDetails(details, this.#scene.rules) : [];
    });
    const hint = span('shop-status muted', 'For your next life');
    this.node.append(
      element('header', '', element('h2', '', 'Guns'), hint, this.#dialog.closeButton),
      div('body', this.#items.node, aside),
    );
  }

  /** @param {Action} action */
  onAction(action) {
    if (action !== 'buy' || !this.#scene) return false;
    this.#items.assignKeys();
    this.#subject = chosenGun(this.#scene);
    this.#dialog.open(this.#dialog.closeButton);
    return true;
  }

  close() {
    this.#dialog.close();
  }

  /** @param {State} state */
  update({ connection, scene: latest, now }) {
    const scene = (this.#scene = connection === 'open' && latest?.view.round.phase !== 'result' ? latest : null);
    if (!scene) return this.close();
    if (this.#items.isEmpty) this.#buildCards(scene.rules);
    this.#restoreSavedGun(scene, now);
    if (!this.#dialog.isOpen) return;
    this.#items.update(scene);
    this.#drawDetails(this.#subject);
  }

  /**
   * Each match starts everyone on the default gun. A request ends a bot's cover, so this waits until the player has control.
   * @param {Scene} scene @param {number} now
   */
  #restoreSavedGun({ view }, now) {
    const saved = view.shop.find(({ item }) => item === this.#services.settings.values.deathmatchGun);
    if (!saved || saved.owned || view.link.control !== 'you' || now < this.#sentAt + RESEND_MILLISECONDS) return;
    this.#request(saved.item);
  }

  /** @param {Item} item */
  #request(item) {
    this.#sentAt = performance.now();
    this.#services.session.request({ type: 'buy', item });
  }

  /** @param {Rules} rules */
  #buildCards(rules) {
    const { Sidearms, Primaries } = itemsByCategory(rules);
    this.#items.add({ Sidearms, Primaries });
  }

  /** The fight goes on meanwhile, so choosing also closes the dialog. @param {Item} item */
  #choose(item) {
    if (!this.#scene) return;
    const { view, rules } = this.#scene;
    this.#services.settings.set('deathmatchGun', item);
    this.#request(item);
    this.#dialog.resume();
    const mustWait = view.me.action !== 'dead' && view.me.protected === 0 && view.me.weapon !== item;
    if (mustWait) this.#toast.showInfo(`You will respawn with the ${describeItem(item, view, rules).name}`);
    else this.#services.sounds.cue('buy');
  }
}

/**
 * Shows the next life's gun where the abilities would be, and opens the picker.
 * @type {(services: Services) => Widget}
 */
export function nextGunButton({ controls, settings }) {
  const node = button({ class: 'button panel', 'aria-label': 'Choose a gun' }, () => controls.actions.tap('buy'));
  const draw = display(node, (/** @type {{ weapon: Weapon, name: string }} */ { weapon, name }) => [
    gunPicture(weapon),
    span('words', span('label muted', 'Next life'), name),
    keyCap('buy', settings),
  ]);
  return {
    node: buttonRow('next-gun', node),
    update({ scene }) {
      const weapon = scene && chosenGun(scene);
      draw(scene && weapon && { weapon, name: weaponSpec(scene.rules, weapon).name });
    },
  };
}
