// Needs the binary but no browser.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import WebSocket from 'ws';
import { startServer } from './harness.js';

const timeout = 120_000;

/** Every message of a new socket, parsed. */
async function* listen(socket) {
  for await (const [text] of on(socket, 'message')) yield JSON.parse(text);
}

function join(t, server) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws?format=json`);
  t.after(() => socket.terminate());
  return socket;
}

test('the example bot takes a seat, buys a gun and leaves its spawn', { timeout }, async (t) => {
  const server = await startServer();
  t.after(server.stop);
  // Read from standard input, it finds `ws` from its working folder.
  const bot = spawn(process.execPath, ['--input-type=module', '-', server.url], {
    cwd: new URL('..', import.meta.url),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => bot.kill());
  bot.stdin.end(await readFile(new URL('../../docs/bot.mjs', import.meta.url)));
  assert.match(String(await once(bot.stdout, 'data')), /^Seat 0 on /);

  // Teams are kept even, so the second to come after it is its teammate, and is told what it does.
  await once(join(t, server), 'message');
  let hello;
  for await (const message of listen(join(t, server))) {
    if (message.type === 'hello') hello = message;
    if (message.type !== 'view') continue;
    const { x, y, weapon } = message.bodies.find(({ seat }) => seat === 0);
    const { map, rules } = hello;
    const letter = map.rows[Math.floor(y / rules.physics.tile)][Math.floor(x / rules.physics.tile)];
    if (map.places.find((place) => place.letter === letter).role === 'attack-pen') continue;
    assert.equal(weapon, 'ghost');
    assert.ok(message.round.tick < 20 * rules.ticks_per_second, 'a built-in bot would have covered for it by now');
    break;
  }
});

test('the binary command in the protocol page is read as that page says', { timeout }, async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const page = await readFile(new URL('../../docs/protocol.md', import.meta.url), 'utf8');
  const socket = join(t, server);
  for await (const { type, link, me } of listen(socket)) {
    if (type === 'hello') socket.send(Buffer.from(/the bytes `([0-9a-f ]+)`/.exec(page)[1].replaceAll(' ', ''), 'hex'));
    if (type !== 'view' || link.sequence === 0) continue;
    assert.deepEqual([link.sequence, link.control, me.yaw, me.vx > 0, me.vy], [1, 'you', 0, true, 0]);
    break;
  }
});
