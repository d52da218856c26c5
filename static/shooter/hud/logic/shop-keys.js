// The buy menu's shortcuts. No key ever has two meanings, whatever the player's bindings.
import { codesOf } from '../../input/bindings.js';

/** @import { BindingSettings } from '../../input/bindings.js' */
/** @import { Item } from './shop-items.js' */

/** These keep their keys inside the buy menu. */
const MENU_ACTIONS = ['buy', 'rebuy', 'ready'];
/** @type {Partial<Record<Item, string>>} */
const ABILITY_ACTIONS = { ability_c: 'abilityC', ability_q: 'abilityQ' };
const NUMBER_ROW = [...'1234567890'].map((digit) => `Digit${digit}`);
/** For items whose own key is taken. */
const SPARE_KEYS = ['Digit0', 'Minus', 'Equal', ...[...'JKLUIOPYT'].map((letter) => `Key${letter}`)];

/** In the buy menu, these keys move the focus, press a button or sell, and mouse buttons click. */
const isReserved = (/** @type {string} */ code) => /^(Tab|Enter|Space|Shift|Mouse)/.test(code);

/**
 * The key that buys each item. An ability is bought with the key that casts it, and any other item with the digit of its
 * position in `items`. The player's bindings come first, and an item whose key they take gets a spare one.
 * @param {Item[]} items
 * @param {BindingSettings} settings
 * @returns {Map<Item, string>}
 */
export function shopKeys(items, settings) {
  const taken = new Set(MENU_ACTIONS.flatMap((action) => codesOf(action, settings)));
  const keys = new Map();
  /** @type {(item: Item, choices: string[]) => void} */
  function assign(item, choices) {
    const code = choices.find((choice) => choice && !taken.has(choice) && !isReserved(choice));
    if (!code || keys.has(item)) return;
    keys.set(item, code);
    taken.add(code);
  }
  for (const item of items) assign(item, codesOf(ABILITY_ACTIONS[item] ?? '', settings));
  for (const [index, item] of items.entries()) if (!ABILITY_ACTIONS[item]) assign(item, [NUMBER_ROW[index]]);
  for (const item of items) assign(item, SPARE_KEYS);
  return keys;
}
