// The page's copies of the fire-rate, recoil, hearing and sight rules, against cases from `tests/val/rule_vectors.rs`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FirePrediction } from '../../static/shooter/net/fire-prediction.js';
import { poseAt } from '../../static/shooter/net/interp.js';
import { Burst } from '../../static/shooter/net/recoil.js';
import { weaponSpec } from '../../static/shooter/net/units.js';
import { soundsHeard } from '../../static/shooter/replay/hearing.js';
import { canSeeBody } from '../../static/shooter/replay/sight.js';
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

test("every gun's recoil is predicted exactly, from its first shot or from any snapshot on", () => {
  for (const { weapon, shots } of vectors.recoil) {
    const burst = new Burst(record('me', { weapon }), rules);
    let resumed = new Burst(record('me', { weapon }), rules);
    for (const [gap, length, ticks, yaw, pitch, crouched] of shots) {
      for (let command = 0; command < gap; command++) for (const each of [burst, resumed]) each.advance();
      assert.deepEqual([burst.kick, resumed.kick], Array(2).fill({ yaw, pitch }), weapon);

      const me = { weapon, burst: length, burst_ticks: ticks, recoil_yaw: yaw, recoil_pitch: pitch };
      resumed = new Burst(me, rules);
      assert.deepEqual(resumed.kick, { yaw, pitch }, weapon);
      for (const each of [burst, resumed]) each.addShot(crouched);
    }
  }
});

test('a replay gives each sound the bearing, band and elevation that the server sends', () => {
  for (const [source, ...sent] of vectors.hearing) {
    const [heard] = soundsHeard([{ ...source, seat: null, metres: 45 }], [{ x: 0, y: 0, z: 0 }], 0, rules);
    assert.deepEqual([heard.bearing, heard.band, heard.elevation], sent, JSON.stringify(source));
  }
});

test('a replay shows as seen exactly the enemies that the server sends as seen', () => {
  const toScene = ({ x, y, z }) => ({ x: x / UNIT, y: y / UNIT, z: z / UNIT });
  for (const vector of vectors.sight) {
    const [eye, blind, nearsighted, blockers, [x, y, z, yaw, pitch, crouch], seen] = vector;
    const entities = blockers.map(([kind, x, y, z, size]) => ({ kind, ...toScene({ x, y, z }), size: size / UNIT }));
    const scene = { eye: toScene(eye), map: hello.map, rules, view: { me: { blind, nearsighted } }, entities };
    const body = poseAt(undefined, { x, y, z, yaw, pitch, crouch }, { fraction: 1, ticks: 0 }, rules);
    assert.equal(canSeeBody(scene, body), seen, JSON.stringify(vector));
  }
});
