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

function join(t, server, page = '') {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}${page}/ws?format=json`);
  t.after(() => socket.terminate());
  return socket;
}

/** Starts the example bot, and gives the first thing that it prints. */
async function runBot(t, url) {
  // Read from standard input, it finds `ws` from its working folder.
  const bot = spawn(process.execPath, ['--input-type=module', '-', url], {
    cwd: new URL('..', import.meta.url),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => bot.kill());
  bot.stdin.end(await readFile(new URL('../../docs/bot.mjs', import.meta.url)));
  return String(await once(bot.stdout, 'data'));
}

test('the example bot sits through a lobby and a pause, and then plays', { timeout }, async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const body = JSON.stringify({ lobby: true, bots: 'none' });
  const { code } = await (await fetch(`${server.url}/api/rooms`, { method: 'POST', body })).json();
  const host = join(t, server, `/r/${code}`);
  const send = (request) => host.send(JSON.stringify(request));
  const messages = listen(host);
  async function until(test) {
    for (;;) {
      const { value } = await messages.next();
      if (value.type === 'view' && test(value)) return value;
    }
  }
  await until(() => true);
  assert.match(await runBot(t, `${server.url}/r/${code}`), /^Seat 5 on /);
  // As its teammate, the host is told what it does. With no bots, nothing else could move its body.
  send({ type: 'team', team: 1 });
  const botIn = ({ bodies }) => bodies.find(({ seat }) => seat === 5);
  const first = botIn(await until((view) => view.me.seat === 6 && botIn(view)));
  await until((view) => view.round.phase === 'lobby' && (botIn(view).x !== first.x || botIn(view).y !== first.y));

  send({ type: 'start' });
  await until(({ round }) => round.phase === 'buy');
  send({ type: 'pause' });
  const { tick } = (await until(({ round }) => round.phase === 'paused')).round;
  await until(({ round }) => round.tick > tick + 32);
  send({ type: 'resume' });
  const start = botIn(await until(({ round }) => round.phase === 'buy'));
  await until((view) => botIn(view).weapon === 'ghost' && (botIn(view).x !== start.x || botIn(view).y !== start.y));
});

test('the example bot takes a seat, buys a gun and leaves its spawn', { timeout }, async (t) => {
  const server = await startServer();
  t.after(server.stop);
  assert.match(await runBot(t, server.url), /^Seat 0 on /);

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
