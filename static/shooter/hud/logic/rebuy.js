// Rebuy: one key buys the loadout that the player began their last round with. It is remembered across reloads.
import { StoredObject } from '../../../shared/storage.js';
import { isBuying } from './match-info.js';

/** @import { KeyValueStore } from '../../../shared/storage.js' */
/** @import { Rules } from '../../net/messages.js' */
/** @import { Snapshot } from '../../net/records.js' */
/** @import { Item } from './shop-items.js' */

const STORAGE_KEY = 'val.loadout';

/**
 * The items held that have a price, most needed first, with one entry for each ability charge.
 * @param {Snapshot} view
 * @param {Rules} rules
 */
function loadout({ me, kit, shop }, rules) {
  const shield = me.shield > rules.shields.light_shield ? 'heavy_shield' : me.shield > 0 && 'light_shield';
  const charges = kit.flatMap(({ key, held }) => Array(held).fill(`ability_${key}`));
  const held = [me.primary, shield, ...charges, me.sidearm];
  return held.flatMap((item) => shop.find((offer) => offer.item === item && offer.price > 0)?.item ?? []);
}

export class Rebuy {
  #stored;
  /** The latest view of the buy phase, while it lasts. @type {Snapshot | null} */
  #buyPhaseView = null;

  /** @param {() => KeyValueStore} [getStorage] `localStorage`, unless given. */
  constructor(getStorage) {
    this.#stored = new StoredObject(STORAGE_KEY, getStorage);
  }

  /**
   * Call with every view. It saves the loadout as each buy phase ends, unless that is empty or a bot chose it.
   * @param {Snapshot} view
   * @param {Rules} rules
   */
  update(view, rules) {
    const previous = this.#buyPhaseView;
    this.#buyPhaseView = isBuying(view.round) ? view : null;
    if (!previous || previous.round.number === this.#buyPhaseView?.round.number) return;
    const items = loadout(previous, rules);
    if (items.length && previous.link.control !== 'bot') this.#stored.write({ items });
  }

  /**
   * What is missing from the last loadout and can be paid for. A gun that was kept is never replaced.
   * @param {Snapshot} view
   * @param {Rules} rules
   * @returns {{ items: Item[], cost: number, whyNothing: string | null }}
   */
  plan(view, rules) {
    const { items: stored } = this.#stored.read();
    const wanted = (Array.isArray(stored) ? stored : []).flatMap(
      (item) => view.shop.find((offer) => offer.item === item) ?? [],
    );
    const held = loadout(view, rules);
    const slotOf = (/** @type {Item} */ item) => rules.weapons.find(({ weapon }) => weapon === item)?.slot ?? item;
    /** @type {Item[]} */
    const items = [];
    let cost = 0;
    let whyNothing = wanted.length
      ? 'You already have your last loadout.'
      : 'Nothing to rebuy yet. Buy something, and it is remembered for later rounds.';
    for (const { item, price, refusal } of wanted) {
      const isShield = item === 'light_shield' || item === 'heavy_shield';
      if (isShield && view.me.shield >= rules.shields[item]) continue;
      // A damaged shield is listed as held, but is worth replacing.
      const heldIndex = isShield ? -1 : held.findIndex((other) => slotOf(other) === slotOf(item));
      if (heldIndex >= 0) {
        held.splice(heldIndex, 1);
      } else if (refusal !== 'already_owned' && cost + price > view.me.credits) {
        whyNothing = 'You cannot afford the rest of your last loadout.';
      } else if (!refusal) {
        items.push(item);
        cost += price;
      }
    }
    return { items, cost, whyNothing: items.length ? null : whyNothing };
  }
}
