// What the page says as its seat is lost, waited for and given. The arena runs on virtual time, so rounds pass quickly.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startArena } from '../js/support/network.js';
import { launchBrowser, newVisitor, startServer } from './harness.js';

const PAGE = 0;
const TICKS_PER_STEP = 256;
const MAX_STEPS = 400;

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser?.close(), server?.stop()]));

async function openPage(t) {
  const { page, errors } = await newVisitor(browser);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * Opens the real page on an arena of its own, with visitors who never press a key seated `before` and `after` it.
 * Nothing that the page sends arrives. Gives a function that plays on until a locator is visible.
 */
async function joinVirtualMatch(t, page, { before, after }) {
  const tick = startArena(t, 7);
  let socket;
  await page.routeWebSocket(/./, (route) => (socket = route));
  await page.goto(server.url);
  while (!socket) await page.evaluate(() => new Promise(requestAnimationFrame));
  const build = await page.locator('meta[name="build"]').getAttribute('content');
  const visitors = Array.from({ length: before + after }, (_, index) => index + 1).toSpliced(before, 0, PAGE);
  send(await tick(visitors.map((visitor) => ({ visitor, format: 'binary' }))));

  function send(messages) {
    for (const { data } of messages.filter(({ visitor }) => visitor === PAGE)) {
      socket.send(typeof data === 'string' ? data.replace('"build":"test"', `"build":"${build}"`) : Buffer.from(data));
    }
  }

  // A socket is sent only 48 snapshots beyond the one that it has acknowledged, which keeps the traffic small.
  const acknowledge = (visitor) => ({
    visitor,
    data: JSON.stringify({ type: 'seen', frame: visitor === PAGE ? 2 ** 31 : 1 }),
  });
  return async function playUntil(locator) {
    for (let step = 0; !(await locator.isVisible()); step++) {
      assert.ok(step < MAX_STEPS, `${locator} did not appear`);
      const ticks = Array.from({ length: TICKS_PER_STEP }, (_, index) => tick(index ? [] : visitors.map(acknowledge)));
      send((await Promise.all(ticks)).flat());
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  };
}

test('an idle player is warned, then told why the seat has gone, and gets the mouse back', async (t) => {
  const page = await openPage(t);
  const playUntil = await joinVirtualMatch(t, page, { before: 0, after: 10 });
  await page.keyboard.press('KeyV');
  await playUntil(page.getByText('A bot is playing for you'));
  await page.mouse.click(120, 270);
  await page.waitForFunction(() => document.pointerLockElement);

  await playUntil(page.getByText(/You are idle · .* to keep your seat/));
  await playUntil(page.getByRole('heading', { name: 'You were idle' }));
  await page.waitForFunction(() => !document.pointerLockElement);
});

test("a round's result does not cover a spectator's explanation, and being seated is announced", async (t) => {
  const page = await openPage(t);
  const playUntil = await joinVirtualMatch(t, page, { before: 10, after: 0 });
  await playUntil(page.locator('.spectator').getByText('won the round'));
  assert.equal(await page.locator('.banner .headline').isVisible(), false);
  assert.ok(await page.getByRole('heading', { name: 'The match is full' }).isVisible());
  await playUntil(page.locator('.minimap'));
  await page.getByRole('alert').getByText('You have a seat').first().waitFor();
});

test("a private match's link outlasts a reload and its room", async (t) => {
  const page = await openPage(t);
  const id = 'a'.repeat(24);
  await page.routeWebSocket(/\/r\//, (socket) => {
    const withLastMatch = (data) => data.replace('"last_match":null', `"last_match":"${id}"`);
    socket.connectToServer().onMessage((data) => socket.send(typeof data === 'string' ? withLastMatch(data) : data));
  });
  const { code } = await (await fetch(`${server.url}/api/rooms`, { method: 'POST' })).json();
  await page.goto(`${server.url}/r/${code}`);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.keyboard.press('KeyO');
  assert.equal(await page.getByRole('link', { name: 'Last match' }).getAttribute('href'), `/matches/${id}`);

  await page.goto(server.url);
  await page.locator('#first-paint').waitFor({ state: 'detached' });
  await page.keyboard.press('KeyO');
  assert.equal(await page.getByRole('link', { name: 'Last match' }).getAttribute('href'), `/matches/${id}`);
});
