// One key buys what the last round was begun with.

/** @import { Rules } from '../../net/messages.js' */
/** @import { Snapshot } from '../../net/records.js' */
/** @import { Item } from './wares.js' */

/**
 * What is held that has a price, most needed first, and with each charge listed.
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
  /** @type {Item[]} */
  #last = [];
  /** @type {Snapshot | null} */
  #latestBuying = null;

  /**
   * Call with every view. A round that was begun with nothing leaves the loadout before it in place.
   * @param {Snapshot} view
   * @param {Rules} rules
   */
  watch(view, rules) {
    const ended = this.#latestBuying;
    this.#latestBuying = view.round.phase === 'buy' ? view : null;
    if (!ended || (this.#latestBuying && ended.round.number === view.round.number)) return;
    const items = loadout(ended, rules);
    if (items.length) this.#last = items;
  }

  /**
   * What is missing from the last loadout and can be paid for. A gun that was kept is never traded away.
   * @param {Snapshot} view
   * @param {Rules} rules
   */
  plan(view, rules) {
    const held = loadout(view, rules);
    const slotOf = (/** @type {Item} */ item) => rules.weapons.find(({ weapon }) => weapon === item)?.slot ?? item;
    /** @type {Item[]} */
    const items = [];
    let cost = 0;
    for (const item of this.#last) {
      const offer = view.shop.find((candidate) => candidate.item === item);
      const shield = item === 'light_shield' || item === 'heavy_shield';
      if (shield && view.me.shield >= rules.shields[item]) continue;
      // A worn shield is still listed as held.
      const kept = shield ? -1 : held.findIndex((other) => slotOf(other) === slotOf(item));
      if (kept >= 0) held.splice(kept, 1);
      else if (offer && !offer.refusal && cost + offer.price <= view.me.credits) {
        items.push(item);
        cost += offer.price;
      }
    }
    return { items, cost };
  }
}
