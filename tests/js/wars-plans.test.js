// How the page of VibeWars turns the server's advice into orders.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planFor } from '../../static/wars/play/plans.js';

const [HOME, NEAR, FAR, USELESS, ENEMY] = [0, 1, 2, 3, 4].map((column) => [column, 0]);
const unit = (at, more) => ({ at, hp: 5, inside: null, ...more });
// A wreck and a passenger lie under the target, and come before it.
const state = { position: { units: [unit(HOME), unit(ENEMY, { hp: 0 }), unit(ENEMY, { inside: 3 }), unit(ENEMY)] } };
const SHOT = { do: 'attack', unit: 0, target: 3 };

function ordersFor(from, approach) {
  const reach = [NEAR, FAR, USELESS].map((hex) => ({ path: [HOME, hex], cost_halves: 2 }));
  const advice = {
    unit: 0,
    reach,
    skills: [],
    targets: [{ target: 3, in_range: from[0] === HOME, from, forecast: {} }],
  };
  return planFor(state, advice, 'attack', ENEMY, approach).orders;
}

test('a unit in range shoots from where it stands', () => {
  assert.deepEqual(ordersFor([HOME, FAR], FAR), [SHOT]);
});

test('a unit out of range first moves to the hex last pointed at', () => {
  assert.deepEqual(ordersFor([NEAR, FAR], FAR), [{ do: 'move', unit: 0, to: FAR }, SHOT]);
});

test('if it cannot shoot from that hex, it takes the cheapest that it can', () => {
  assert.deepEqual(ordersFor([NEAR, FAR], USELESS), [{ do: 'move', unit: 0, to: NEAR }, SHOT]);
});
