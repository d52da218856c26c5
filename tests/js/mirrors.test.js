// The two pieces of logic that exist in both languages, against vectors that Rust wrote.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { heightFieldOf, stepMovement } from '../../static/shooter/net/movement.js';
import { terrainOf } from '../../static/shooter/net/terrain.js';
import { decoder, encoder } from '../../static/shooter/net/wire.js';
import { hello, readData } from './support/seat.js';

const { up, down } = readData('wire-vectors');

test('movement agrees exactly with Rust', () => {
  const { map, walks } = readData('movement-vectors');
  const heightAt = heightFieldOf(terrainOf(map), hello.rules.physics);
  const motionOf = ([x, y, z, vx, vy, vz, airborne, crouch, crouch_fatigue]) => {
    return { position: { x, y }, velocity: { x: vx, y: vy }, z, vz, airborne, crouch, crouch_fatigue };
  };
  for (const { start, blockers, legs } of walks) {
    let motion = motionOf([start.x, start.y, start.z, 0, 0, 0, false, 0, 0]);
    for (const [yaw, forward, right, walk, crouch, jump, speed, ticks, end] of legs) {
      const steering = { yaw, forward, right, walk, crouch, jump };
      for (let tick = 0; tick < ticks; tick++) {
        motion = stepMovement(motion, steering, speed, heightAt, blockers, hello.rules);
      }
      assert.deepEqual(motion, motionOf(end));
    }
  }
});

test('the decoder reads what Rust wrote', () => {
  const decode = decoder(down.table);
  const read = down.cases.map(({ bytes }) => decode(Uint8Array.from(bytes)));
  assert.deepEqual(
    read,
    down.cases.map(({ message }) => message),
  );
});

test('the encoder writes the bytes that Rust does', () => {
  const encode = encoder(up.table);
  for (const { bytes, message } of up.cases) assert.deepEqual([...encode(message)], bytes);
});

test('a message that is cut short, too long or not in the table is refused', () => {
  const [{ bytes }] = down.cases;
  const read = (spoilt) => () => decoder(down.table)(Uint8Array.from(spoilt));
  assert.throws(read(bytes.slice(0, -1)), /ends early/);
  assert.throws(read([...bytes, 0]), /after its end/);
  assert.throws(read([1, 0, 0, 0, 0]), /too large/);
  assert.throws(read([0b100001, 0, 0]), /not in the table/);
});
