// The hex game's page against the real server: Play again, a database that cannot be written, and delta states.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import WebSocket from 'ws';
import { applyDelta } from '../../static/wars/net/deltas.js';
import { endTurn, openPage } from './wars-player.js';
import { launchBrowser, startServer } from './harness.js';

let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

async function visit(t, address) {
  const page = await openPage(t, browser, new URL(address, server.url));
  await page.waitForFunction(() => window.wars?.game.shown);
  return page;
}

const resign = (page) => page.evaluate(() => window.wars.game.submit({ type: 'resign' }));

async function doubleClickPlayAgain(page) {
  const finished = page.url();
  await page.getByRole('button', { name: 'Play again' }).dblclick();
  await page.waitForURL((url) => url.href !== finished);
  await page.waitForFunction(() => window.wars?.game.shown);
}

test('a double click on Play again makes one game', async (t) => {
  const page = await visit(t, '/wars?map=mirror8&mode=hot-seat');
  let created = 0;
  page.on('request', (request) => (created += Number(request.method() === 'POST')));
  await resign(page);
  await doubleClickPlayAgain(page);
  assert.equal(created, 1);
});

test('the page says so for as long as the server cannot save', async (t) => {
  const page = await visit(t, '/wars?map=mirror8&mode=hot-seat');
  let cannotSave = true;
  // Node has no SQLite to lock the database with. tests/val/server/wars_storage.rs covers the server's part.
  await page.routeWebSocket(/./, (socket) => {
    const relay = (text) => socket.send(text.replace('"cannot_save":false', `"cannot_save":${cannotSave}`));
    socket.connectToServer().onMessage(relay);
  });
  await page.reload();
  const notice = page.getByText('The server cannot save just now');
  await notice.waitFor();
  cannotSave = false;
  await endTurn(page);
  await notice.waitFor({ state: 'hidden' });
});

test('states rebuilt from deltas equal whole states, through a game with craters, prizes and deaths', async () => {
  const query = 'map=mirror8&mode=ai-vs-ai&ai=marshal-easy&rival=sapper';
  const { id } = await (await fetch(`${server.url}/api/wars/games?${query}`, { method: 'POST' })).json();
  const watch = (suffix) => {
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/wars/g/${id}/ws${suffix}`);
    const byTurn = new Map();
    let latest = null;
    return new Promise((resolve) => {
      socket.on('message', (text) => {
        const notice = JSON.parse(text);
        if (notice.type !== 'state') return;
        latest = applyDelta(latest, notice);
        const { position, advice, outcome } = latest;
        byTurn.set(outcome ? 'end' : position.turn, { position, advice });
        if (!outcome && position.turn < 24) return socket.send(JSON.stringify({ type: 'shown', turn: position.turn }));
        socket.close();
        resolve(byTurn);
      });
    });
  };
  const [whole, rebuilt] = await Promise.all([watch(''), watch('?deltas=true')]);
  const shared = [...whole.keys()].filter((turn) => rebuilt.has(turn));
  assert.ok(shared.length > 3);
  for (const turn of shared) assert.deepEqual(rebuilt.get(turn), whole.get(turn));
});
