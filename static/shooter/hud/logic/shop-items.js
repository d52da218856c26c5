// The shop's items and their descriptions. Whether one can be bought comes from the server, in `view.shop`.
import { SUBTICKS_PER_TICK, weaponSpec } from '../../net/units.js';
import { abilitySpec, findRequired, wholeSeconds } from './match-info.js';
import { pluralise, creditsText } from './text.js';

/** @import { AbilitySpec, Rules, WeaponSpec } from '../../net/messages.js' */
/** @import { ShopOffer, Snapshot } from '../../net/records.js' */
/**
 * @typedef {ShopOffer['item']} Item
 * @typedef {{ kind: 'gun', name: string, spec: WeaponSpec }
 *   | { kind: 'shield', name: string, points: number, heavy: boolean }
 *   | { kind: 'charge', name: string, spec: AbilitySpec, held: number, max: number }} ShopItem
 */

const CHARGE_ITEMS = /** @type {const} */ ({ ability_c: 'c', ability_q: 'q' });

/**
 * Every item for sale, by category.
 * @param {Rules} rules
 * @returns {Record<string, Item[]>}
 */
export function itemsByCategory({ weapons }) {
  const guns = (/** @type {WeaponSpec['slot']} */ wanted) =>
    weapons.flatMap(({ weapon, slot }) => (slot === wanted && weapon !== 'knife' ? weapon : []));
  return {
    Sidearms: guns('sidearm'),
    Primaries: guns('primary'),
    Shields: ['light_shield', 'heavy_shield'],
    Abilities: ['ability_c', 'ability_q'],
  };
}

/** @type {(item: Item, view: Snapshot, rules: Rules) => ShopItem} */
export function describeItem(item, view, rules) {
  if (item === 'light_shield' || item === 'heavy_shield') {
    const heavy = item === 'heavy_shield';
    return { kind: 'shield', name: heavy ? 'Heavy shield' : 'Light shield', points: rules.shields[item], heavy };
  }
  if (item === 'ability_c' || item === 'ability_q') {
    const { ability, held } = findRequired(view.kit, (slot) => slot.key === CHARGE_ITEMS[item]);
    const spec = abilitySpec(rules, ability);
    return { kind: 'charge', name: spec.name, spec, held, max: capacity(spec) };
  }
  const spec = weaponSpec(rules, item);
  return { kind: 'gun', name: spec.name, spec };
}

/**
 * The charges, or ult points, that fill an ability's slot.
 * @param {AbilitySpec} spec
 */
export const capacity = ({ supply }) => (supply.kind === 'ultimate' ? supply.points : supply.charges);

/** @type {(spec: AbilitySpec, rules: Rules) => string} */
export function supplyText({ supply }, rules) {
  if (supply.kind === 'ultimate') return pluralise(supply.points, 'ult point');
  if (supply.kind === 'cooldown') return `Free, every ${wholeSeconds(rules, supply.ticks)} s`;
  return `${creditsText(supply.price)} credits${supply.charges > 1 ? `, up to ${supply.charges}` : ''}`;
}

const DEGREES_PER_ANGLE_UNIT = 360 / 65536;

/** @type {{ label: string, unit: string, lowerIsBetter?: boolean, measure: (spec: WeaponSpec, rules: Rules) => number }[]} */
const STATISTICS = [
  {
    label: 'Fire rate',
    unit: '/s',
    measure: (spec, rules) => (SUBTICKS_PER_TICK * rules.ticks_per_second) / spec.interval_parts,
  },
  { label: 'Magazine', unit: '', measure: (spec) => spec.magazine },
  {
    label: 'Reload',
    unit: ' s',
    lowerIsBetter: true,
    measure: (spec, rules) => spec.reload_ticks / rules.ticks_per_second,
  },
  {
    label: 'Best spread',
    unit: '°',
    lowerIsBetter: true,
    measure: (spec) => spec.zoomed_spread * DEGREES_PER_ANGLE_UNIT,
  },
  {
    label: 'Running spread',
    unit: '°',
    lowerIsBetter: true,
    measure: (spec) => spec.running_spread * DEGREES_PER_ANGLE_UNIT,
  },
  { label: 'Run speed', unit: ' m/s', measure: (spec, rules) => (spec.speed * rules.ticks_per_second) / rules.metre },
];

/**
 * A gun's statistics. `rating` places each between the worst gun's, 0, and the best gun's, 1.
 * @param {WeaponSpec} spec
 * @param {Rules} rules
 */
export function gunStatistics(spec, rules) {
  const guns = rules.weapons.filter(({ slot }) => slot !== 'knife');
  return STATISTICS.map(({ label, unit, lowerIsBetter, measure }) => {
    const all = guns.map((gun) => measure(gun, rules));
    const value = measure(spec, rules);
    const share = (value - Math.min(...all)) / (Math.max(...all) - Math.min(...all));
    return { label, text: `${Number(value.toFixed(2))}${unit}`, rating: lowerIsBetter ? 1 - share : share };
  });
}

/** @param {WeaponSpec} spec */
export function damageByRange({ falloff }) {
  return falloff.map(({ past_metres, damage }, index) => {
    const next = falloff[index + 1];
    const last = past_metres ? `${past_metres} m +` : 'Any range';
    return { range: next ? `${past_metres}–${next.past_metres} m` : last, damage };
  });
}
