import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { StoredObject } from '../../static/shared/storage.js';
import { choices } from '../../static/shooter/hud/range/actions.js';
import { PersonalBests } from '../../static/shooter/hud/range/personal-bests.js';
import { SprayRecorder, averageMiss } from '../../static/shooter/hud/range/spray.js';
import { toRadians, weaponSpec } from '../../static/shooter/net/units.js';

const { rules } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));

const offline = () => Promise.reject(new Error('The server cannot be reached.'));

function bestsIn(json, sync = offline) {
  const storage = { getItem: () => json, setItem: (_, value) => (json = value) };
  return () => new PersonalBests(new StoredObject('val.range', () => storage), sync);
}

test('a personal best is kept for each drill, outlasts the page, and only ever goes up', () => {
  const open = bestsIn(null);
  const [first, second] = [open(), open()];
  first.record('flicks', 900);
  second.record('flicks', 400);
  second.record('strafing', 300);
  assert.deepEqual([open().of('flicks'), open().of('strafing')], [900, 300]);
});

test('the best is the higher of the record’s and the one that is still to be sent', async () => {
  const record = Promise.resolve({ range: { flicks: 700, strafing: 700 } });
  const bests = bestsIn('{"flicks":900,"strafing":100}', () => record)();
  await new Promise(setImmediate);
  assert.deepEqual([bests.of('flicks'), bests.of('strafing')], [900, 700]);
});

test('a stored best that is not a score counts as none', () => {
  for (const json of ['{"flicks":"<b>"}', '{"flicks":-5}', '{"flicks":1e99}', '[1]', 'not JSON']) {
    const bests = bestsIn(json)();
    assert.equal(bests.of('flicks'), 0);
    bests.record('flicks', 100);
    assert.equal(bests.of('flicks'), 100);
  }
});

test('the key that restarts a drill repeats it afterwards', () => {
  const startedBy = (practice) => Object.fromEntries(choices(practice).map((each) => [each.action, each.activity]));
  const strafing = (stage) => ({ drill: { kind: 'strafing', stage } });
  assert.deepEqual(startedBy(null), { ready: 'flicks', rebuy: 'strafing' });
  assert.deepEqual(startedBy(strafing('running')), { ready: 'strafing', rebuy: 'free_practice' });
  assert.deepEqual(startedBy(strafing('finished')), { ready: 'strafing', rebuy: 'flicks' });
  assert.deepEqual(startedBy({ lesson: { step: 'cast' } }), { ready: 'next_step', rebuy: 'free_practice' });
});

/** A corridor, with the spray wall at its east end, 10 m from the shooter. */
const map = {
  floor: ['########', '#llllww#', '########'],
  heights: ['########', '#000000#', '########'],
  cover: ['........', '........', '........'],
  places: [
    { letter: 'l', theme: 'works' },
    { letter: 'w', theme: 'range' },
  ],
};
const EYE = { fromX: 80, fromY: 60, fromZ: 32 };

function shoot(recorder, now, end, seat = 0) {
  const view = { me: { seat: 0, weapon: 'vandal' } };
  recorder.update({ map, rules, now, view, tracers: [{ ...EYE, ...end, flesh: false, seat }] });
}

test('a spray with no control lands on the recoil pattern', () => {
  const recorder = new SprayRecorder();
  for (const [index, offsets] of weaponSpec(rules, 'vandal').recoil.slice(0, 8).entries()) {
    const [yaw, pitch] = offsets.map(toRadians);
    const end = { x: 280, y: 60 + 200 * Math.tan(yaw), z: 32 + (200 / Math.cos(yaw)) * Math.tan(pitch) };
    shoot(recorder, index * 103, end);
  }
  const { shots, pattern, metres } = recorder.spray;
  assert.deepEqual([shots.length, metres], [8, 10]);
  assert.ok(averageMiss(shots) > 0.1);
  for (const [index, { right, up }] of shots.entries()) {
    assert.ok(Math.hypot(right - pattern[index].right, up - pattern[index].up) < 1e-6);
  }
});

test('a pause starts a new spray, and only one that starts on the spray wall is recorded', () => {
  const recorder = new SprayRecorder();
  const [onWall, onOtherWall] = [280, 40].map((x) => ({ x, y: 60, z: 32 }));
  shoot(recorder, 0, onOtherWall);
  shoot(recorder, 100, onWall);
  shoot(recorder, 2000, onWall, 3);
  assert.equal(recorder.spray, null);
  for (const now of [3000, 3100, 4000]) shoot(recorder, now, onWall);
  assert.equal(recorder.spray.shots.length, 1);
});
