// How long a turn of the mouse takes to reach the screen, in the worst scene: `node tests/bench/latency.js`.
// Chromium records what it composites, and a turn is the frame that differs most from the one before.
// The window is small, since recording a large one with no GPU would itself hold frames up.
import { setTimeout } from 'node:timers/promises';
import { launchBrowser, newVisitor, startServer } from '../browser/harness.js';
import { worstScene } from './scenes.js';
import { showScene } from './mock-server.js';

const VISITS = 5;
const TURNS = 40;
const MOUSE_COUNTS_PER_TURN = 180;
const WARM_UP_MILLISECONDS = 6000;
const TURN_INTERVAL_MILLISECONDS = 200;
const FRAME_MILLISECONDS = 1000 / 60;

function playedScene(tick) {
  const scene = worstScene(tick);
  return { ...scene, link: { ...scene.link, control: 'you' } };
}

/** Runs in the page. Gives how much each picture differs from the one before. */
async function differences(pictures) {
  const context = new OffscreenCanvas(32, 18).getContext('2d', { willReadFrequently: true });
  const found = [];
  let last;
  for (const picture of pictures) {
    context.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(picture)])), 0, 0, 32, 18);
    const { data } = context.getImageData(0, 0, 32, 18);
    found.push(last ? data.reduce((sum, byte, at) => sum + Math.abs(byte - last[at]), 0) : 0);
    last = data;
  }
  return found;
}

async function visit(browser, server) {
  const { page } = await newVisitor(browser, { viewport: { width: 960, height: 540 }, bypassCSP: true });
  await showScene(page, server.url, playedScene);
  await page.locator('#first-paint').waitFor({ state: 'detached' });
  await page.mouse.click(400, 200);
  await page.waitForFunction(() => document.pointerLockElement);
  await setTimeout(WARM_UP_MILLISECONDS);
  await page.evaluate(() => {
    window.turnedAt = [];
    addEventListener(
      'mousemove',
      ({ movementX, timeStamp }) => movementX && window.turnedAt.push(performance.timeOrigin + timeStamp),
    );
  });

  const session = await page.context().newCDPSession(page);
  const frames = [];
  session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    frames.push({ data, at: metadata.timestamp * 1000 });
    session.send('Page.screencastFrameAck', { sessionId }).catch(() => undefined);
  });
  await session.send('Page.startScreencast', { format: 'jpeg', maxWidth: 64, maxHeight: 36 });
  for (let turn = 0; turn < TURNS; turn++) {
    // A move is answered in a frame, so the next is put off a little more each time to fall anywhere between two.
    await setTimeout(TURN_INTERVAL_MILLISECONDS + (FRAME_MILLISECONDS * turn) / TURNS);
    await page.mouse.move(turn % 2 ? 400 : 400 + MOUSE_COUNTS_PER_TURN, 200);
  }
  await setTimeout(TURN_INTERVAL_MILLISECONDS);
  await session.send('Page.stopScreencast');

  const changes = await page.evaluate(
    differences,
    frames.map(({ data }) => data),
  );
  const waits = (await page.evaluate(() => window.turnedAt)).map((turnedAt) => {
    const later = frames.map(({ at }, index) => ({ wait: at - turnedAt, change: changes[index] }));
    return later
      .filter(({ wait }) => wait > 0 && wait < TURN_INTERVAL_MILLISECONDS)
      .sort((a, b) => b.change - a.change)[0].wait;
  });
  await page.context().close();
  waits.sort((a, b) => a - b);
  const within = (share) => Math.round(waits[Math.floor(share * (waits.length - 1))]);
  return {
    turns: waits.length,
    'frames recorded a second': Math.round((1000 * (frames.length - 1)) / (frames.at(-1).at - frames[0].at)),
    'least ms': within(0),
    'median ms': within(0.5),
    'nine in ten within': within(0.9),
  };
}

const server = await startServer();
const browser = await launchBrowser(['--disable-gpu']);
try {
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(browser, server));
  console.table(visits);
} finally {
  await browser.close();
  await server.stop();
}
