// What the page costs, in Chromium with no GPU: `node tests/bench/frame.js`.
// The first load and a live round need the server (`VAL_BIN`, or what `cargo build` made). `--staged` leaves them out,
// and `--live` leaves out the rest.
import { cpus, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { launchBrowser, newVisitor, startServer } from '../browser/harness.js';
import { openStage } from './stage.js';

const FULL_HD = { width: 1920, height: 1080 };
/** Long enough to paint every texture and for the ladder to settle. */
const WARM_UP_SECONDS = 10;
const SECONDS = 10;
const LOADS = 5;
/** A frame that comes later than this has missed its turn at 60 a second. */
const LATE_MILLISECONDS = 25;

const tenths = (value) => Number(value.toFixed(1));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const longest = (values) => values.toSorted((a, b) => b - a).slice(0, 3).map(tenths).join(', ');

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

/** Watches frames until `isOver`, which is asked every so many seconds. */
async function measure(page, seconds, isOver = () => true) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const before = await busyMilliseconds(session);
  const frames = [];
  do frames.push(...(await page.evaluate(watchFrames, seconds)));
  while (!(await isOver()));
  const busy = (await busyMilliseconds(session)) - before;
  const intervals = frames.map(({ interval }) => interval);
  return {
    columns: [...new Set(frames.map(({ columns }) => columns))].join(', '),
    frames: frames.length,
    'a second': tenths((1000 * frames.length) / sum(intervals)),
    'main thread ms a frame': tenths(busy / frames.length),
    late: intervals.filter((interval) => interval > LATE_MILLISECONDS).length,
    'longest ms': longest(intervals),
  };
}

/** `steady` hides slow frames from the ladder, which holds it at the size of a window of 960 columns. */
async function staged(browser, viewport, sceneName, { steady = false, topDown = false }) {
  const { page, errors } = await openStage(browser, viewport, topDown);
  await page.evaluate(
    ([sceneName, steady]) => {
      const { hello, renderer, scenes } = window;
      const scene = scenes[sceneName](hello);
      requestAnimationFrame(function frame(now) {
        scenes.advance(scene, now);
        if (steady) scene.elapsed = 16;
        renderer.draw(scene, scenes.OPTIONS, { northUp: innerWidth < 900 });
        requestAnimationFrame(frame);
      });
    },
    [sceneName, steady],
  );
  await page.evaluate(watchFrames, WARM_UP_SECONDS);
  const row = await measure(page, SECONDS);
  await page.context().close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return row;
}

/** A new visitor, with nothing cached: the bytes of every response, headers included, and the wait for a live frame. */
async function firstLoad(browser, server) {
  const { page } = await newVisitor(browser, { viewport: FULL_HD });
  const session = await page.context().newCDPSession(page);
  let bytes = 0;
  session.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));
  await session.send('Network.enable');
  await page.addInitScript(() => {
    new MutationObserver((changes) => {
      const wentLive = changes.some(({ removedNodes }) => [...removedNodes].some(({ id }) => id === 'first-paint'));
      if (wentLive) window.liveAt = performance.now();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(server.url);
  const milliseconds = await (await page.waitForFunction(() => window.liveAt)).jsonValue();
  await page.context().close();
  return { KiB: tenths(bytes / 1024), 'first live frame ms': Math.round(milliseconds) };
}

/** The visitor touches nothing, so a bot plays their seat and the view goes where a player's would. */
async function liveRound(browser, server) {
  const phase = async () => (await (await fetch(new URL('/api/status', server.url))).json()).phase;
  const { page } = await newVisitor(browser, { viewport: FULL_HD });
  await page.goto(server.url);
  while ((await phase()) === 'buy') await setTimeout(200);
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const row = await measure(page, 2, async () => (await phase()) === 'buy');
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const pauses = {};
  for (const [title, kind] of [
    ['script in a frame', 'FireAnimationFrame'],
    ['minor collection', 'MinorGC'],
    ['major collection', 'MajorGC'],
  ]) {
    const events = traceEvents.filter(({ name, ph }) => name === kind && ph === 'X');
    pauses[title] = {
      count: events.length,
      'longest ms': longest(events.map(({ dur }) => dur / 1000)),
      'longest CPU ms': longest(events.map(({ tdur = 0 }) => tdur / 1000)),
    };
  }
  await page.context().close();
  return { row, pauses };
}

async function withServer(use) {
  const server = await startServer();
  try {
    return await use(server);
  } finally {
    await server.stop();
  }
}

const browser = await launchBrowser(['--disable-gpu']);
try {
  if (!process.argv.includes('--live')) {
    const small = { width: 960, height: 540 };
    const phone = { width: 844, height: 390 };
    console.table({
      'quiet scene, 960×540': await staged(browser, small, 'quietScene', { steady: true }),
      'worst scene, 960×540': await staged(browser, small, 'worstScene', { steady: true }),
      'worst scene, 1920×1080': await staged(browser, FULL_HD, 'worstScene', {}),
      'top-down, 844×390': await staged(browser, phone, 'worstScene', { topDown: true }),
      'top-down, 1920×1080': await staged(browser, FULL_HD, 'worstScene', { topDown: true }),
    });
  }
  if (!process.argv.includes('--staged')) {
    const loads = [];
    await withServer(async (server) => {
      while (loads.length < LOADS) loads.push(await firstLoad(browser, server));
    });
    console.table(loads);
    const { row, pauses } = await withServer((server) => liveRound(browser, server));
    console.table({ 'a live round, 1920×1080': row });
    console.table(pauses);
  }
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
} finally {
  await browser.close();
}
