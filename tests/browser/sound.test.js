import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';

/** Runs in the page before its own script, and notes what it does with Web Audio. */
function spyOnAudio() {
  const heard = (window.heard = { contexts: [], voices: 0 });
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      heard.contexts.push(this);
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    heard.voices++;
    start.call(this);
  };
  // A browser drops touches on a page that it has not yet shown.
  const announce = () =>
    document.querySelector('.touch:not([hidden])') ? console.info('playable') : requestAnimationFrame(announce);
  requestAnimationFrame(announce);
}

test('after a first touch that is a drag, and after a call, the next tap brings sound', async (t) => {
  const browser = await launchBrowser(['--autoplay-policy=document-user-activation-required']);
  t.after(() => browser.close());
  const server = await startServer();
  t.after(server.stop);
  const { page, errors } = await newVisitor(browser, {
    viewport: { width: 844, height: 390 },
    hasTouch: true,
    isMobile: true,
  });
  page.on('console', (message) => message.text().includes('AudioContext') && errors.push(message.text()));
  await page.addInitScript(spyOnAudio);
  await Promise.all([page.waitForEvent('console', (message) => message.text() === 'playable'), page.goto(server.url)]);

  // Whatever Playwright runs in a page counts as a gesture, so nothing is run until after the drag.
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: 150, y: 250 });
  await touch('touchMove', { x: 150, y: 170 });
  await touch('touchCancel');
  assert.equal(await page.evaluate(() => window.heard.contexts.length), 0);

  const tapAndHear = async () => {
    await page.touchscreen.tap(150, 250);
    await page.waitForFunction(() => window.heard.contexts[0]?.state === 'running');
    await page.evaluate(() => (window.heard.voices = 0));
    await touch('touchStart', { x: 150, y: 250 });
    await touch('touchMove', { x: 230, y: 250 });
    await page.waitForFunction(() => window.heard.voices > 0);
    await touch('touchEnd');
  };
  await tapAndHear();
  await page.evaluate(() => window.heard.contexts[0].suspend());
  await tapAndHear();

  assert.equal(await page.evaluate(() => window.heard.contexts.length), 1);
  assert.deepEqual(errors, []);
});
