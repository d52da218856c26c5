// The page's parsers on damaged input. `VAL_FUZZ=1000` tries a thousand times as many.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { decoder } from '../../static/shooter/net/wire.js';
import { Replay } from '../../static/shooter/replay/file.js';
import { readData, seededRandom } from './support/seat.js';

const LENGTH = Number(process.env.VAL_FUZZ ?? 1);
const random = seededRandom(Number(process.env.VAL_FUZZ_SEED ?? 1));
const below = (bound) => Math.floor(random() * bound);

/** A copy with a few bytes changed, cut out or repeated, somewhere before `reach`. */
function damaged(bytes, reach = bytes.length) {
  const at = below(reach);
  const piece = bytes.subarray(at, at + 1 + below(4));
  const changes = [[piece.map(() => below(256))], [piece.map((byte) => byte ^ 1)], [], Array(below(200)).fill(piece)];
  return Buffer.concat([bytes.subarray(0, at), ...changes[below(changes.length)], bytes.subarray(at + piece.length)]);
}

function fuzz(cases, refusals, parse) {
  let accepted = 0;
  for (let attempt = 0; attempt < cases * LENGTH; attempt++) {
    try {
      parse();
      accepted++;
    } catch (error) {
      if (!refusals.includes(error.constructor)) throw error;
    }
  }
  assert.ok(accepted > 0 && accepted < cases * LENGTH, `${accepted} were accepted`);
}

test('a damaged snapshot is refused, or read into no more records than the stream has bits', () => {
  const { table, cases } = readData('wire-vectors').down;
  const messages = cases.map(({ bytes }) => Uint8Array.from(bytes));
  fuzz(500, [RangeError], () => {
    const last = below(messages.length);
    const stream = [...messages.slice(0, last), damaged(messages[last])];
    const records = Object.values(stream.map(decoder(table)).at(-1)).flat();
    assert.ok(records.length <= 8 * Buffer.concat(stream).length);
  });
});

test('a replay with a damaged header or frame is opened or refused, and never hangs', () => {
  const file = readFileSync(new URL('../data/version-1.replay', import.meta.url));
  // A header that lacks a field ends in a TypeError, which the page reports like the others.
  fuzz(40, [RangeError, SyntaxError, TypeError], () => {
    const replay = new Replay(damaged(file, below(2) ? file.indexOf('\n') : file.length));
    replay.at(random() * replay.lastTick);
  });
});
