// The two pieces of logic that exist in both languages, against vectors that Rust wrote.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stepMovement } from '../../static/shooter/net/movement.js';
import { decoder, encoder } from '../../static/shooter/net/wire.js';
import { hello, readData } from './support/seat.js';

const { up, down } = readData('wire-vectors');

test('movement agrees exactly with Rust', () => {
  const { rows, walks } = readData('movement-vectors');
  const isSolid = (column, row) => rows[row]?.[column] !== '.';
  for (const { start, blockers, legs } of walks) {
    let motion = { position: start, velocity: { x: 0, y: 0 } };
    for (const [yaw, forward, right, walk, speed, ticks, x, y, vx, vy] of legs) {
      for (let tick = 0; tick < ticks; tick++) {
        motion = stepMovement(motion, { yaw, forward, right, walk }, speed, isSolid, blockers, hello.rules);
      }
      assert.deepEqual(motion, { position: { x, y }, velocity: { x: vx, y: vy } });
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
