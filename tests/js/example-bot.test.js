// `docs/bot.mjs` knows nothing of heights. It runs here unchanged, against the real arena on virtual time.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { startArena } from './support/network.js';

const SOURCE = readFileSync(new URL('../../docs/bot.mjs', import.meta.url), 'utf8').replace(/^import .*$/m, '');
const MAX_TICKS = 60 * 64;

/** Seats copies of the bot in a room with nobody else, and returns the messages that each got once `isDone`. */
async function play(t, map, count, isDone = () => true) {
  const tick = startArena(t, 1, { map, bots: 'none', team_size: 1 });
  const arrivals = [];
  const bots = Array.from({ length: count }, (_, visitor) => {
    const socket = Object.assign(new EventEmitter(), { send: (data) => arrivals.push({ visitor, data }) });
    const WebSocket = function () {
      return socket;
    };
    runInNewContext(SOURCE, { WebSocket, process: { argv: [] }, console: { log() {} } });
    arrivals.push({ visitor, format: 'json' });
    return { socket };
  });
  for (let ticks = 0; !bots.every((bot) => bot.view) || !isDone(bots); ticks++) {
    assert.ok(ticks < MAX_TICKS, `a minute passed without ${isDone}`);
    for (const { visitor, data } of await tick(arrivals.splice(0))) {
      const message = JSON.parse(data);
      bots[visitor][message.type] = message;
      // The attacker is shown nobody, so that it walks on into the open and does not stop at a corner to trade misses.
      bots[visitor].socket.emit('message', visitor === 0 ? JSON.stringify({ ...message, bodies: [] }) : data);
    }
  }
  return bots;
}

function isOnSite({ hello: { map, rules }, view: { me } }) {
  const letter = map.floor[Math.floor(me.y / rules.physics.tile)][Math.floor(me.x / rules.physics.tile)];
  return letter === map.places.find(({ role }) => role === 'site').letter;
}

test('the example bot plays every built-in spike map', async (t) => {
  const [{ hello }] = await play(t, null, 1);
  assert.ok(hello.room.maps.length >= 3);
  for (const map of hello.room.maps) {
    await t.test(`on ${map} it reaches its site from each side, and hits an enemy`, async (t) => {
      await play(t, map, 1, ([attacker]) => isOnSite(attacker));
      const [, defender] = await play(t, map, 2, ([attacker]) => attacker.view.me.health < 100);
      assert.ok(isOnSite(defender));
    });
  }
});
