// The worker that draws the first-person view: when it is slow, missing, failing, or not needed.
/* global courier */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { fitCourier, isDrawn } from './pictures.js';
import { Player } from './player.js';

const WORKER = '**/assets/renderer.*.js';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

async function visit(t, options) {
  const server = await startServer();
  const { page, errors } = await newVisitor(browser, options);
  t.after(() => page.context().close().finally(server.stop));
  await page.addInitScript(fitCourier);
  return { page, errors, url: server.url };
}

test('while the worker is held up the game goes on, and its next picture is of now, with the shot that it missed', async (t) => {
  const { page, errors, url } = await visit(t);
  const player = await Player.join(page, url);
  await page.keyboard.press('Backquote');
  await player.capture();
  await player.playUntil(({ round, me }) => round.phase === 'live' && me.action === 'idle');
  await page.evaluate(async () => {
    const { deliver } = courier;
    window.keptAnswer = await new Promise((keep) => (courier.deliver = keep));
    courier.deliver = deliver;
    window.orders = [];
    courier.onOrder = ({ moment }) => window.orders.push(moment);
  });

  const { magazine } = player.view.me;
  await player.fire();
  await page.locator('.magazine', { hasText: String(magazine - 1) }).waitFor();
  await page.locator('.readout dd', { hasText: /^0 \/s$/ }).waitFor();
  const { queued, sent } = await page.evaluate(() => {
    const queued = window.orders.length;
    window.keptAnswer();
    return { queued, sent: window.orders.map(({ fired, view }) => ({ fired, magazine: view.me.magazine })) };
  });
  assert.deepEqual({ queued, sent }, { queued: 0, sent: [{ fired: 'classic', magazine: magazine - 1 }] });
  await page.waitForFunction(() => window.orders.length > 1);
  assert.equal(await page.evaluate(() => window.orders[1].fired), null);
  assert.deepEqual(errors, []);
});

test('the first paint stays until there is a picture, and a worker that did not arrive is asked for again', async (t) => {
  const { page, url } = await visit(t);
  await page.context().route(WORKER, (route) => route.abort());
  await page.goto(url);
  await page.locator('#hud[data-role=player]').waitFor({ state: 'attached' });
  assert.ok(await page.locator('#first-paint').isVisible());
  assert.ok(await page.locator('.top-bar').isHidden());

  await page.context().unroute(WORKER);
  await page.locator('#first-paint').waitFor({ state: 'detached' });
  await page.locator('.top-bar').waitFor();
  await page.waitForFunction(isDrawn);
});

test('a frame that the worker cannot draw is reported, and the next ones are drawn', async (t) => {
  const { page, errors, url } = await visit(t);
  await Player.join(page, url);
  const reported = page.waitForEvent('pageerror');
  await page.evaluate(() => {
    courier.onOrder = (order) => {
      order.moment.things = null;
      courier.onOrder = () => undefined;
    };
  });
  assert.match((await reported).message, /null/);
  await page.evaluate(() => (courier.answers = 0));
  await page.waitForFunction(() => courier.answers > 10);
  assert.equal(errors.length, 1);
});

test('a phone fetches the worker only if a mouse is used', async (t) => {
  const { page, errors, url } = await visit(t, { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true });
  await Player.join(page, url);
  await page.waitForFunction(isDrawn);
  assert.equal(page.workers().length, 0);

  await page.mouse.click(400, 150);
  await page.locator('#stage canvas:first-child').waitFor();
  await page.waitForFunction(isDrawn);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(errors, []);
});
