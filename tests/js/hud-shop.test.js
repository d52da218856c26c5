// The buy menu's logic: rebuy, shortcuts and gun statistics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Rebuy } from '../../static/shooter/hud/logic/rebuy.js';
import { shopKeys } from '../../static/shooter/hud/logic/shop-keys.js';
import { damageByRange, gunStatistics, itemsByCategory } from '../../static/shooter/hud/logic/shop-items.js';
import { weaponSpec } from '../../static/shooter/net/units.js';
import { rules, shopFor, viewWith } from './hud-state.js';
import { memoryStorage } from './support/storage.js';

function buying(number, { credits = 9000, held, ...me } = {}) {
  const owned = [
    me.primary,
    me.sidearm ?? 'classic',
    me.shield === 25 && 'light_shield',
    me.shield === 50 && 'heavy_shield',
  ];
  return viewWith({ round: { phase: 'buy', number }, me: { credits, ...me }, held, shop: shopFor(credits, owned) });
}

/** A `Rebuy` on a page that was reloaded after rounds begun with each of `loadouts`. */
function after(...loadouts) {
  const storage = memoryStorage();
  const rebuy = new Rebuy(storage);
  loadouts.forEach((loadout, index) => {
    rebuy.update(buying(index + 1), rules);
    rebuy.update(buying(index + 1, loadout), rules);
    rebuy.update(viewWith({ round: { number: index + 1 } }), rules);
  });
  return new Rebuy(storage);
}

const FULL = { primary: 'vandal', sidearm: 'ghost', shield: 50, held: [1, 2, 1, 3] };

test('rebuy asks for all that the last round was begun with', () => {
  assert.deepEqual(after({ primary: 'spectre' }, FULL).plan(buying(3), rules), {
    items: ['vandal', 'heavy_shield', 'ability_c', 'ability_q', 'ability_q', 'ghost'],
    cost: 5100,
    whyNothing: null,
  });
});

test('rebuy keeps a gun that was picked up, tops up charges and replaces a worn shield', () => {
  const survivor = buying(2, { primary: 'operator', sidearm: 'sheriff', shield: 30, held: [1, 1, 1, 0] });
  assert.deepEqual(after(FULL).plan(survivor, rules).items, ['heavy_shield', 'ability_q']);
});

test('rebuy has nothing to add to a whole loadout, or before any round', () => {
  assert.deepEqual(after(FULL).plan(buying(2, FULL), rules).items, []);
  assert.deepEqual(after().plan(buying(1), rules).items, []);
});

test('short of credits, rebuy takes the gun first and then whatever still fits', () => {
  assert.deepEqual(after(FULL).plan(buying(2, { credits: 3400 }), rules), {
    items: ['vandal', 'ability_c', 'ability_q'],
    cost: 3350,
    whyNothing: null,
  });
});

test('rebuy never trades a heavy shield down', () => {
  assert.deepEqual(after({ shield: 25 }).plan(buying(2, { shield: 50 }), rules).items, []);
});

test('a round of saving does not make rebuy forget', () => {
  assert.deepEqual(after({ primary: 'phantom' }, {}).plan(buying(3), rules).items, ['phantom']);
});

test('when rebuy buys nothing, it gives the true reason', () => {
  assert.match(after().plan(buying(1), rules).whyNothing, /^Nothing to rebuy yet/);
  assert.match(after(FULL).plan(buying(2, FULL), rules).whyNothing, /^You already have/);
  assert.match(after(FULL).plan(buying(2, { credits: 100 }), rules).whyNothing, /^You cannot afford/);
});

test('rebuy ignores junk in storage', () => {
  for (const junk of ['{', '{"items":7}', '{"items":["bazooka",null]}']) {
    assert.deepEqual(new Rebuy(memoryStorage({ 'val.loadout': junk })).plan(buying(1), rules).items, []);
  }
});

test('every item has a key of its own, whatever is bound', () => {
  const items = Object.values(itemsByCategory(rules)).flat();
  const keysWith = (bindings) => Object.fromEntries(shopKeys(items, { values: { bindings } }));
  const usual = keysWith({});
  assert.deepEqual(
    [usual.classic, usual.spectre, usual.heavy_shield, usual.ability_c],
    ['Digit1', 'Digit4', 'Digit9', 'KeyC'],
  );
  assert.deepEqual(keysWith({ abilityC: ['Digit4'] }), { ...usual, ability_c: 'Digit4', spectre: 'Digit0' });
  assert.deepEqual(keysWith({ rebuy: ['Digit4'] }), { ...usual, spectre: 'Digit0' });
  assert.deepEqual(keysWith({ abilityC: ['Mouse3'], abilityQ: [] }), {
    ...usual,
    ability_c: 'Digit0',
    ability_q: 'Minus',
  });
});

test("a gun's statistics are given in players' units", () => {
  const statistics = Object.fromEntries(
    gunStatistics(weaponSpec(rules, 'vandal'), rules).map(({ label, text }) => [label, text]),
  );
  assert.deepEqual(statistics, {
    'Fire rate': '9.75/s',
    Magazine: '25',
    Reload: '2.5 s',
    'Best spread': '0.25°',
    'Running spread': '6.25°',
    'Run speed': '5.4 m/s',
  });
  const ranges = (weapon) => damageByRange(weaponSpec(rules, weapon)).map(({ range }) => range);
  assert.deepEqual(ranges('phantom'), ['0–15 m', '15–30 m', '30 m +']);
  assert.deepEqual(ranges('vandal'), ['Any range']);
});
