// How long the first-person view takes to draw, in Chromium with no GPU: `node tests/bench/frame.js`.
// Live play needs the server (`VAL_BIN`, or what `cargo build` made); `--staged` leaves it out.
import { cpus, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { launchBrowser, newVisitor, startServer } from '../browser/harness.js';
import { openStage } from './stage.js';

const FULL_HD = { width: 1920, height: 1080 };
/** Long enough to paint every texture and for the ladder to settle. */
const WARM_UP_SECONDS = 10;
const SECONDS = 10;

/** Runs in the page. Gives the time between frames, and the columns drawn in each. */
async function watchFrames(seconds) {
  const canvas = [...document.querySelectorAll('canvas')].find((each) => each.clientWidth === innerWidth);
  const frames = [];
  let last = await new Promise(requestAnimationFrame);
  for (const end = last + seconds * 1000; last < end;) {
    const now = await new Promise(requestAnimationFrame);
    frames.push({ interval: now - last, columns: canvas.width });
    last = now;
  }
  return frames;
}

/** The main thread's CPU time, which other load on the machine barely changes. */
async function busyMilliseconds(session) {
  const { metrics } = await session.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
}

async function measure(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(watchFrames, WARM_UP_SECONDS);
  const before = await busyMilliseconds(session);
  const frames = await page.evaluate(watchFrames, SECONDS);
  const busy = (await busyMilliseconds(session)) - before;
  const intervals = frames.map(({ interval }) => interval);
  const tenths = (value) => Number(value.toFixed(1));
  return {
    columns: [...new Set(frames.map(({ columns }) => columns))].join(', '),
    'frames a second': tenths((1000 * frames.length) / intervals.reduce((sum, interval) => sum + interval)),
    'main thread ms a frame': tenths(busy / frames.length),
    'longest frame ms': tenths(Math.max(...intervals)),
  };
}

/** `steady` hides slow frames from the ladder, which holds it at the size of a window of 960 columns. */
async function staged(browser, viewport, sceneName, steady) {
  const { page, errors } = await openStage(browser, viewport);
  await page.evaluate(
    ([sceneName, steady]) => {
      const { hello, renderer, scenes } = window;
      const scene = scenes[sceneName](hello);
      requestAnimationFrame(function frame(now) {
        scenes.advance(scene, now);
        if (steady) scene.elapsed = 16;
        renderer.draw(scene, scenes.OPTIONS);
        requestAnimationFrame(frame);
      });
    },
    [sceneName, steady],
  );
  const row = await measure(page);
  await page.context().close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return row;
}

/** The visitor touches nothing, so a bot plays their seat and the view goes where a player's would. */
async function live(browser) {
  const server = await startServer();
  try {
    const { page } = await newVisitor(browser, { viewport: FULL_HD });
    await page.goto(server.url);
    await page.waitForSelector('#first-paint', { state: 'detached' });
    while ((await (await fetch(new URL('/api/status', server.url))).json()).phase === 'buy') await setTimeout(500);
    return await measure(page);
  } finally {
    await server.stop();
  }
}

const browser = await launchBrowser(['--disable-gpu']);
try {
  const small = { width: 960, height: 540 };
  const rows = {
    'quiet scene, 960×540': await staged(browser, small, 'quietScene', true),
    'worst scene, 960×540': await staged(browser, small, 'worstScene', true),
    'worst scene, 1920×1080': await staged(browser, FULL_HD, 'worstScene', false),
  };
  if (!process.argv.includes('--staged')) rows['live play, 1920×1080'] = await live(browser);
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  console.table(rows);
} finally {
  await browser.close();
}
