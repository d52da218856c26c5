// The worker that draws the first-person view: when it is slow, missing, failing, or not needed.
/* global workerSpy */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { showScene } from '../bench/mock-server.js';
import { worstScene } from '../bench/scenes.js';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { spyOnWorker, isDrawn, holdResult } from './canvas-probes.js';
import { Player } from './player.js';

const WORKER = '**/assets/renderer.*.js';
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
const [FIRST_PERSON, TOP_DOWN] = ['#stage canvas:first-of-type', '#stage canvas:last-of-type'];

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

async function visit(t, options) {
  const server = await startServer();
  const { page, errors } = await newVisitor(browser, options);
  t.after(() => page.context().close().finally(server.stop));
  await page.addInitScript(spyOnWorker);
  return { page, errors, url: server.url };
}

test('while the worker is held up the game goes on, and its next picture is of now, with the shot that it missed', async (t) => {
  const { page, errors, url } = await visit(t);
  const player = await Player.join(page, url);
  await page.keyboard.press('Backquote');
  await player.capture();
  await player.playUntil(({ round, me }) => round.phase === 'live' && me.action === 'idle');
  const held = await holdResult(page);
  await held.arrived();
  await page.evaluate(() => {
    window.requests = [];
    workerSpy.onRequest = ({ frame }) => window.requests.push(frame);
  });

  const { magazine } = player.view.me;
  await player.fire();
  await page.locator('.magazine', { hasText: String(magazine - 1) }).waitFor();
  await page.locator('.performance-stats dd', { hasText: /^0 \/s$/ }).waitFor();
  assert.equal(await page.evaluate(() => window.requests.length), 0);
  await held.release();
  await page.waitForFunction(() => window.requests.length > 1);
  const [first, second] = await page.evaluate(() => window.requests);
  assert.deepEqual([first.fired, first.view.me.magazine, second.fired], ['classic', magazine - 1, null]);
  assert.deepEqual(errors, []);
});

test('the first paint stays until there is a picture', async (t) => {
  const { page, url } = await visit(t);
  const held = [];
  await page.context().route(WORKER, (route) => held.push(route));
  await page.goto(url);
  await page.locator('#hud[data-role=player]').waitFor({ state: 'attached' });
  assert.ok(await page.locator('#first-paint').isVisible());
  assert.ok(await page.locator('.top-bar').isHidden());

  await held[0].continue();
  await page.locator('#first-paint').waitFor({ state: 'detached' });
  await page.locator('.top-bar').waitFor();
  await page.waitForFunction(isDrawn);
});

test('without its worker the game is played from above, says why, and goes on asking for it', async (t) => {
  const { page, url } = await visit(t);
  await page.context().route(WORKER, (route) => route.fulfill({ status: 404 }));
  await Player.join(page, url);
  const notice = page.locator('.region.bottom').getByText('The first-person view did not load');
  await notice.waitFor();
  assert.ok(await page.locator(TOP_DOWN).isVisible());

  await page.context().unroute(WORKER);
  await page.locator(TOP_DOWN).waitFor({ state: 'hidden' });
  await notice.waitFor({ state: 'hidden' });
  await page.waitForFunction(isDrawn);
});

test('the view from above stays until first person has a new frame', async (t) => {
  const { page, url } = await visit(t);
  await Player.join(page, url);
  const old = await holdResult(page);
  await old.arrived();
  await page.keyboard.press('KeyV');
  await page.locator(FIRST_PERSON).waitFor({ state: 'hidden' });
  await page.keyboard.press('KeyV');
  await page.locator(FIRST_PERSON).waitFor();

  const next = await holdResult(page);
  await old.release();
  await next.arrived();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.ok(await page.locator(TOP_DOWN).isVisible());
  await next.release();
  await page.locator(TOP_DOWN).waitFor({ state: 'hidden' });
});

test('the worker is given each map once, and draws the next match on the new one', async (t) => {
  const { page, errors, url } = await visit(t);
  await page.addInitScript(() => {
    window.maps = [];
    workerSpy.onRequest = ({ mapData }) => mapData && window.maps.push(mapData.map.name);
  });
  await Player.join(page, url);
  await page.getByRole('button', { name: 'Play with friends' }).click();
  await page.getByRole('tab', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Bazaar' }).click();
  await page.waitForFunction(() => window.maps.length > 1);
  await page.evaluate(() => (workerSpy.results = 0));
  await page.waitForFunction(() => workerSpy.results > 10);
  await page.waitForFunction(isDrawn);
  assert.deepEqual(
    { maps: await page.evaluate(() => window.maps), errors },
    { maps: ['Harbour', 'Bazaar'], errors: [] },
  );
});

test('a frame that the worker cannot draw is reported, and the next ones are drawn', async (t) => {
  const { page, errors, url } = await visit(t);
  await Player.join(page, url);
  const reported = page.waitForEvent('pageerror');
  await page.evaluate(() => {
    workerSpy.onRequest = (request) => {
      request.frame.entities = null;
      workerSpy.onRequest = () => undefined;
    };
  });
  assert.match((await reported).message, /null/);
  await page.evaluate(() => (workerSpy.results = 0));
  await page.waitForFunction(() => workerSpy.results > 10);
  assert.equal(errors.length, 1);
});

/** Runs in the page. Draws the requests on new workers, and gives a digest of each picture. */
async function digestsOf([script, sliceCount]) {
  const worker = new Worker(script, { type: 'module' });
  const answer = () => new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }));
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const offscreen = canvas.transferControlToOffscreen();
  await answer();
  worker.postMessage({ canvas: offscreen, sliceCount }, [offscreen]);
  const digests = [];
  for (const [index, request] of window.requests.entries()) {
    // The canvas takes each frame's own width when it shows that frame.
    const frameSize = { width: 640 + index, height: 360, focal: 300 };
    worker.postMessage({ ...request, frameSize }, []);
    await answer();
    while (canvas.width !== frameSize.width) await new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(frameSize.width, frameSize.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, frameSize.width, frameSize.height);
    digests.push(new Uint32Array(await crypto.subtle.digest('SHA-256', data)).join());
  }
  worker.terminate();
  return digests;
}

test("with four cores and no shared memory, four workers draw, and their picture is one worker's", async (t) => {
  const { page, errors, url } = await visit(t, { viewport: { width: 640, height: 360 }, bypassCSP: true });
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 });
    window.requests = [];
    workerSpy.onRequest = (request) => window.requests.length < 8 && window.requests.push(structuredClone(request));
  });
  await showScene(page, url, worstScene);
  await page.waitForFunction(() => window.requests.length === 8);
  await page.waitForFunction(isDrawn);
  await (await holdResult(page)).arrived();
  assert.deepEqual([page.workers().length, await page.evaluate(() => typeof SharedArrayBuffer)], [4, 'undefined']);

  const script = page.workers()[0].url();
  const alone = await page.evaluate(digestsOf, [script, 1]);
  assert.equal(new Set(alone).size, 8);
  assert.deepEqual(await page.evaluate(digestsOf, [script, 4]), alone);
  assert.deepEqual(errors, []);
});

test('a fixed resolution is used by both views, with any number of workers, and is kept', async (t) => {
  const { page, errors, url } = await visit(t, { viewport: { width: 1280, height: 720 } });
  await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 }));
  await Player.join(page, url);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('combobox', { name: 'Resolution' }).selectOption('360p');
  const isAt640 = (selector) => document.querySelector(selector).width === 640;
  await page.waitForFunction(isAt640, FIRST_PERSON);
  await Player.join(page, url);
  await page.waitForFunction(isAt640, FIRST_PERSON);
  await page.keyboard.press('KeyV');
  await page.waitForFunction(isAt640, TOP_DOWN);
  assert.deepEqual([page.workers().length, errors], [2, []]);
});

test("a phone's settings leave out the mouse's", async (t) => {
  const { page, url } = await visit(t, PHONE);
  await Player.join(page, url);
  await page.getByRole('button', { name: 'Menu' }).tap();
  await page.getByRole('slider', { name: 'Volume' }).waitFor();
  assert.equal(await page.getByRole('slider').count(), 1);
});

test('a phone fetches the worker only if a mouse is used', async (t) => {
  const { page, errors, url } = await visit(t, PHONE);
  await Player.join(page, url);
  await page.waitForFunction(isDrawn);
  assert.equal(page.workers().length, 0);

  await page.mouse.click(400, 150);
  await page.locator(FIRST_PERSON).waitFor();
  await page.waitForFunction(isDrawn);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(errors, []);
});
