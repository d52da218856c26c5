// What a new visitor downloads before they can play.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { brotliCompressSync } from 'node:zlib';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { Player } from './player.js';

const BUDGET_KIB = 150;

test(`the first load of / is under ${BUDGET_KIB} KiB, and holds no other mode's or room's code`, async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const { page, errors } = await newVisitor(browser);
  const requested = new Set();
  page.context().on('request', (request) => requested.add(new URL(request.url()).pathname));
  await Player.join(page, server.url);

  let total = 0;
  for (const path of requested) {
    const body = await (await fetch(server.url + path)).arrayBuffer();
    // A test build compresses in haste, so scripts are compressed here as a release does. Pages are sent plain.
    const bytes = path.endsWith('.js') ? brotliCompressSync(body).length : body.byteLength;
    t.diagnostic(`${path}: ${(bytes / 1024).toFixed(1)} KiB`);
    total += bytes;
  }
  assert.ok(total < BUDGET_KIB * 1024, `${(total / 1024).toFixed(1)} KiB`);
  const names = [...requested].map((path) => path.replace(/\.\w+\.js$/, ''));
  assert.deepEqual(names.sort(), ['/', '/assets/renderer', '/assets/shooter']);
  assert.deepEqual(errors, []);
});
