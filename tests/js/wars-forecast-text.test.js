// How the VibeWars page words an attack's forecast.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatHeight } from '../../static/wars/board/hexes.js';
import { describeForecast } from '../../static/wars/screens/forecast-text.js';

const UNITS = [
  { kind: 'Bulwark', side: 'north' },
  { kind: 'Pike', side: 'south' },
];

function describe(kill_percent, drown_percent, more) {
  const casualties = kill_percent ? [{ unit: 0, kill_percent, drown_percent }] : [];
  return describeForecast({ kill_percent, casualties, splashed: [], floods: [], ...more }, UNITS, 0);
}

test('a target is said to survive only if it can neither be shot dead nor drown', () => {
  assert.deepEqual(describe(0, 0), ['Bulwark survives']);
  assert.deepEqual(describe(1, 1), ['1% or less to drown Bulwark']);
  assert.deepEqual(describe(33, 0), ['33% to destroy Bulwark']);
  assert.deepEqual(describe(74, 40), ['74% to destroy or drown Bulwark']);
  assert.deepEqual(describe(100, 0), ['Destroys Bulwark']);
});

test('a barrage names the friends that it endangers, and the flooding', () => {
  const casualties = [{ unit: 1, kill_percent: 21, drown_percent: 21 }];
  const lines = describe(0, 0, { splashed: [1], splash_by_roll: [0, 1, 1], casualties, floods: [{}, {}] });
  assert.deepEqual(lines.slice(1), ['Splash 0–1: your Pike', 'Also at risk: your Pike (21%)', 'May flood 2 hexes']);
});

test('a height is rounded up, so that land never reads as 0.0', () => {
  assert.deepEqual([1, 10, 11, 160].map(formatHeight), ['0.1', '0.1', '0.2', '1.6']);
});
