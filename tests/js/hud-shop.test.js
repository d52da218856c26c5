import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Rebuy } from '../../static/shooter/hud/logic/rebuy.js';
import { damageByRange, gunStatistics } from '../../static/shooter/hud/logic/wares.js';
import { weaponSpec } from '../../static/shooter/net/units.js';
import { rules, shopFor, viewWith } from './hud-state.js';

function buying(number, { credits = 9000, held, ...me } = {}) {
  const owned = [
    me.primary,
    me.sidearm ?? 'classic',
    me.shield === 25 && 'light_shield',
    me.shield === 50 && 'heavy_shield',
  ];
  return viewWith({ round: { phase: 'buy', number }, me: { credits, ...me }, held, shop: shopFor(credits, owned) });
}

/** One that has seen rounds begun with each of `loadouts`. */
function after(...loadouts) {
  const rebuy = new Rebuy();
  loadouts.forEach((loadout, index) => {
    rebuy.watch(buying(index + 1), rules);
    rebuy.watch(buying(index + 1, loadout), rules);
    rebuy.watch(viewWith({ round: { number: index + 1 } }), rules);
  });
  return rebuy;
}

const FULL = { primary: 'vandal', sidearm: 'ghost', shield: 50, held: [1, 2, 1, 3] };

test('rebuy asks for all that the last round was begun with', () => {
  assert.deepEqual(after({ primary: 'spectre' }, FULL).plan(buying(3), rules), {
    items: ['vandal', 'heavy_shield', 'ability_c', 'ability_q', 'ability_q', 'ghost'],
    cost: 5100,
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
  });
});

test('rebuy never trades a heavy shield down', () => {
  assert.deepEqual(after({ shield: 25 }).plan(buying(2, { shield: 50 }), rules).items, []);
});

test('a round of saving does not make rebuy forget', () => {
  assert.deepEqual(after({ primary: 'phantom' }, {}).plan(buying(3), rules).items, ['phantom']);
});

test("a gun's figures are given in players' units", () => {
  const figures = Object.fromEntries(
    gunStatistics(weaponSpec(rules, 'vandal'), rules).map(({ label, text }) => [label, text]),
  );
  assert.deepEqual(figures, {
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
