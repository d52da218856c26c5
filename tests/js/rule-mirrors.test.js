// The page's copies of the fire-rate, hearing and sight rules, against cases from `tests/val/rule_vectors.rs`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { layoutOf } from '../../static/shooter/draw/topdown/map-layout.js';
import { Visibility, sightRange } from '../../static/shooter/draw/topdown/visibility.js';
import { FirePrediction } from '../../static/shooter/net/fire-prediction.js';
import { weaponSpec } from '../../static/shooter/net/units.js';
import { soundsHeard } from '../../static/shooter/replay/hearing.js';
import { UNIT, hello, readData, record } from './support/seat.js';

const { rules } = hello;
const vectors = readData('rule-vectors');

test('every gun is predicted to fire on exactly the ticks that the server fires it', () => {
  for (const { weapon, trigger, shots } of vectors.fire) {
    const prediction = new FirePrediction(rules);
    const snapshot = {
      link: { sequence: 0, control: 'you' },
      round: { phase: 'live' },
      me: record('me', { weapon, action: 'idle', magazine: weaponSpec(rules, weapon).magazine }),
    };
    const sent = [...trigger].map((state, index) => ({ sequence: index + 1, command: { fire: state === '1' } }));
    const predicted = sent.filter((command) => prediction.fires(snapshot, [command])).map(({ sequence }) => sequence);
    assert.deepEqual(predicted, shots, weapon);
  }
});

test('a replay gives each sound the bearing and the band that the server sends', () => {
  for (const [x, y, bearing, band] of vectors.hearing) {
    const [heard] = soundsHeard([{ x, y, seat: null, metres: 45 }], [{ x: 0, y: 0 }], 0, rules);
    assert.deepEqual([heard.bearing, heard.band], [bearing, band], `from ${x}, ${y}`);
  }
});

test('a replay shows as seen exactly the enemies that the server sends as seen', () => {
  const visibility = new Visibility(layoutOf(hello));
  const toScene = ({ x, y }) => ({ x: x / UNIT, y: y / UNIT });
  for (const vector of vectors.sight) {
    const [eye, blind, nearsighted, blockers, target, seen] = vector;
    const entities = blockers.map(([kind, x, y, size]) => ({ kind, ...toScene({ x, y }), size: size / UNIT }));
    visibility.setOrigin(toScene(eye), entities);
    const range = sightRange({ rules, view: { me: { blind, nearsighted } } });
    assert.equal(
      visibility.seesBody(toScene(target), rules.physics.radius / UNIT, range),
      seen,
      JSON.stringify(vector),
    );
  }
});
