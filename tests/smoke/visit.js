// One short visit, the same in any browser: both views, the shop, the keys and the mouse.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { startServer } from '../browser/harness.js';
import { isDrawn } from '../browser/canvas-probes.js';

const PICTURES = new URL('../../target/smoke/', import.meta.url);
const PATIENCE_MILLISECONDS = 60_000;

/**
 * Runs in the page. Firefox stalls for 10 s if a worker's canvas is copied while the worker is painting a texture, so
 * this counts the pictures since the last one was painted.
 */
function countPlainPictures() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (order) {
    Worker.prototype.postMessage = postMessage;
    window.plainPictures = 0;
    this.addEventListener(
      'message',
      ({ data }) => (window.plainPictures = data === 'drawn' ? window.plainPictures + 1 : 0),
    );
    this.postMessage(order);
  };
}

function collectErrors() {
  window.errors = [];
  addEventListener('error', ({ message }) => window.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => window.errors.push(violatedDirective));
}

/**
 * `browser` has `goto(url)`, `evaluate(function, argument)`, `press(key)`, `click(x, y)` and `screenshot()`.
 * The pictures are left in `target/smoke`, to be looked at.
 */
export async function visit(t, name, browser) {
  const server = await startServer();
  t.after(server.stop);
  await mkdir(PICTURES, { recursive: true });
  const photograph = async (what) => writeFile(new URL(`${name}-${what}.png`, PICTURES), await browser.screenshot());
  async function until(check, argument) {
    for (const end = Date.now() + PATIENCE_MILLISECONDS; !(await browser.evaluate(check, argument));) {
      assert.ok(Date.now() < end, `never true: ${check} of ${argument}`);
      await setTimeout(100);
    }
  }
  const untilShown = (selector) => until((selector) => document.querySelector(selector)?.offsetWidth > 0, selector);
  const rounds = () => Number(document.querySelector('.magazine').textContent);

  await browser.goto(server.url);
  await browser.evaluate(collectErrors);
  await until(() => !document.getElementById('first-paint'));
  await browser.evaluate(countPlainPictures);
  await until(() => window.plainPictures > 60);
  await until(isDrawn);
  await photograph('first-person');

  await browser.press('b');
  await untilShown('[data-item=ghost]');
  await photograph('shop');
  await browser.press('b');

  await browser.press('v');
  await untilShown('#stage canvas + canvas');
  await until(isDrawn);
  await photograph('top-down');
  await browser.press('v');

  await browser.click(150, 300);
  await until(() => document.pointerLockElement !== null);
  await until(async () => (await (await fetch('/api/status')).json()).phase === 'live');
  const loaded = await browser.evaluate(rounds);
  for (let clicks = 0; (await browser.evaluate(rounds)) === loaded; clicks++) {
    assert.ok(clicks < 100, 'no click fired the gun');
    await browser.click(150, 300);
    await setTimeout(100);
  }
  await photograph('live');
  assert.deepEqual(await browser.evaluate(() => window.errors), []);
}
