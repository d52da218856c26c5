// What the page costs, in Chromium with no GPU: `node tests/bench/frame.js`, or name the parts to run, as in
// `node tests/bench/frame.js worst load`. The page comes from the server (`VAL_BIN`, or what `cargo build` made).
/* global workerSpy */
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { get } from 'node:http';
import { cpus, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { launchBrowser, newVisitor, startServer } from '../browser/harness.js';
import { spyOnWorker } from '../browser/canvas-probes.js';
import { highGroundScene, lookingDownScene, lookingUpScene, quietScene, worstScene } from './scenes.js';
import { showScene } from './mock-server.js';

const FULL_HD = { width: 1920, height: 1080 };
const PHONE = { width: 844, height: 390 };
/** Long enough to paint every texture and for the dynamic resolution to settle. */
const WARM_UP_SECONDS = 10;
const SECONDS = 10;
const LOADS = 5;
/** A frame that comes later than this has missed its turn at 60 a second. */
const LATE_MILLISECONDS = 25;
const FRAME_MICROSECONDS = 1e6 / 60;

const tenths = (value) => Number(value.toFixed(1));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const longest = (values) =>
  values
    .toSorted((a, b) => b - a)
    .slice(0, 3)
    .map(tenths)
    .join(', ');

/** Runs in the page. Gives the time between frames, the columns drawn, and 1 for each frame that got a new picture. */
async function watchFrames(seconds) {
  const canvas = document.querySelector('#stage canvas:not([hidden])');
  const isTopDown = canvas.previousSibling !== null;
  const frames = [];
  let last = await new Promise(requestAnimationFrame);
  for (const end = last + seconds * 1000; last < end;) {
    workerSpy.results = 0;
    const now = await new Promise(requestAnimationFrame);
    frames.push({
      interval: now - last,
      pictures: isTopDown ? 1 : Math.min(1, workerSpy.results),
      columns: canvas.width,
    });
    last = now;
  }
  return frames;
}

/** The CPU time of the page's main thread and of each worker, which other load on the machine barely changes. */
async function busyMilliseconds(page, session) {
  const { metrics } = await session.send('Performance.getMetrics');
  const browserSession = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await browserSession.send('SystemInfo.getProcessInfo');
  const threads = processInfo.flatMap(({ id }) =>
    readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}`),
  );
  const workers = threads.filter((thread) => readFileSync(`${thread}/comm`, 'utf8').startsWith('DedicatedWorker'));
  return {
    main: metrics.find(({ name }) => name === 'TaskDuration').value * 1000,
    workers: workers.map((thread) => parseInt(readFileSync(`${thread}/schedstat`, 'utf8')) / 1e6),
  };
}

/** Watches frames until `isOver`, which is asked every so many seconds. */
async function measure(page, seconds, isOver = () => true) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const before = await busyMilliseconds(page, session);
  const frames = [];
  do frames.push(...(await page.evaluate(watchFrames, seconds)));
  while (!(await isOver()));
  const after = await busyMilliseconds(page, session);
  const intervals = frames.map(({ interval }) => interval);
  const drawn = sum(frames.map(({ pictures }) => pictures));
  const eachFrame = (milliseconds) => Number((milliseconds / drawn).toFixed(2));
  const workers = after.workers.map((milliseconds, index) => milliseconds - before.workers[index]);
  const isLate = ({ interval, pictures }) => interval > LATE_MILLISECONDS || pictures === 0;
  const isNearResize = (at) => frames[Math.max(0, at - 3)].columns !== (frames[at + 3] ?? frames[at]).columns;
  return {
    columns: [...new Set(frames.map(({ columns }) => columns))].join(', '),
    frames: drawn,
    'a second': tenths((1000 * drawn) / sum(intervals)),
    'main thread ms a frame': eachFrame(after.main - before.main),
    'each worker': workers.map(eachFrame).join(', '),
    'all threads': eachFrame(after.main - before.main + sum(workers)),
    late: frames.filter(isLate).length,
    'of those, on changing columns': frames.filter((frame, at) => isLate(frame) && isNearResize(at)).length,
    'longest ms': longest(intervals),
  };
}

/** Runs in the page. Sets the resolution as the settings do, and says how many cores the machine has. */
function setUp({ rows = 0, cores = 2 }) {
  localStorage.setItem('val.settings', JSON.stringify({ resolution: rows }));
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: cores });
}

async function staged(browser, server, scene, { rows, cores, topDown = false, ...device }) {
  const { page, errors } = await newVisitor(browser, { viewport: FULL_HD, bypassCSP: true, ...device });
  await page.addInitScript(spyOnWorker);
  await page.addInitScript(setUp, { rows, cores });
  await showScene(page, server.url, scene);
  await page.locator('#first-paint').waitFor({ state: 'detached' });
  // Any key starts the sound, and this one is bound to nothing.
  await page.keyboard.press(topDown ? 'KeyV' : 'F9');
  await setTimeout(WARM_UP_SECONDS * 1000);
  const row = await measure(page, SECONDS);
  await page.context().close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return row;
}

/** A whole response, headers included. The browser does not report the size of a worker's script. */
async function bytesOf(url, coding) {
  const [response] = await once(get(url, { agent: false, headers: { 'accept-encoding': coding } }), 'response');
  const { socket } = response;
  await once(response.resume(), 'end');
  return socket.bytesRead;
}

/** A new visitor, with nothing cached: the bytes of all that the page asks for, and the wait for a live frame. */
async function firstLoad(browser, server) {
  const { page } = await newVisitor(browser, { viewport: FULL_HD });
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    new MutationObserver((changes) => {
      const wentLive = changes.some(({ removedNodes }) => [...removedNodes].some(({ id }) => id === 'first-paint'));
      if (wentLive) window.liveAt = performance.now();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(server.url);
  const milliseconds = await (await page.waitForFunction(() => window.liveAt)).jsonValue();
  await page.context().close();
  const KiB = async (coding) => tenths(sum(await Promise.all(requests.map((url) => bytesOf(url, coding)))) / 1024);
  return {
    requests: requests.length,
    'KiB, Brotli': await KiB('br'),
    'KiB, gzip': await KiB('gzip'),
    'first live frame ms': Math.round(milliseconds),
  };
}

/** The visitor touches nothing, so a bot plays their seat and the view goes where a player's would. */
async function liveRound(browser, server, { rows }) {
  const phase = async () => (await (await fetch(new URL('/api/status', server.url))).json()).phase;
  const { page, errors } = await newVisitor(browser, { viewport: FULL_HD });
  await page.addInitScript(spyOnWorker);
  await page.addInitScript(setUp, { rows });
  await page.goto(server.url);
  while ((await phase()) === 'buy') await setTimeout(200);
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const row = await measure(page, 2, async () => (await phase()) === 'buy');
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const pauses = {};
  for (const [title, kind] of [
    ['script, on either thread', 'FunctionCall'],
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
  const collections = traceEvents.flatMap(({ args }) => (args?.usedHeapSizeAfter ? [args] : []));
  const freed = sum(collections.map((heap) => heap.usedHeapSizeBefore - heap.usedHeapSizeAfter));
  const stops = traceEvents.filter(({ name, ph }) => /^M..orGC$/.test(name) && ph === 'X');
  const stopsWithin = (call) =>
    stops.filter(({ tid, ts }) => tid === call.tid && ts >= call.ts && ts < call.ts + call.dur);
  const stoppedFor = (call) => sum(stopsWithin(call).map(({ dur }) => dur));
  const overruns = traceEvents.filter(({ name, dur }) => name === 'FunctionCall' && dur > FRAME_MICROSECONDS);
  const memory = {
    'scripts over a frame': overruns.length,
    'of those, only by a collection': overruns.filter((call) => call.dur - stoppedFor(call) <= FRAME_MICROSECONDS)
      .length,
    'KiB collected a frame': tenths(freed / 1024 / row.frames),
    'largest heap MiB': tenths(Math.max(...collections.map((heap) => heap.usedHeapSizeBefore)) / 2 ** 20),
  };
  await page.context().close();
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return [{ 'a live round': row }, pauses, [memory]];
}

const stagedPart = (title, scene, how) => async (browser, server) => [
  { [title]: await staged(browser, server, scene, how) },
];

/** Each gives its tables. */
const PARTS = {
  quiet: stagedPart('quiet scene', quietScene, { rows: 540 }),
  worst: stagedPart('worst scene', worstScene, { rows: 540 }),
  high: stagedPart('worst scene, from high ground', highGroundScene, { rows: 540 }),
  down: stagedPart('worst scene, 45° down', lookingDownScene, { rows: 540 }),
  up: stagedPart('worst scene, 45° up', lookingUpScene, { rows: 540 }),
  native: stagedPart('worst scene, 1920×1080', worstScene, { rows: 1080 }),
  slices: stagedPart('worst scene, 1920×1080, four slices', worstScene, { rows: 1080, cores: 4 }),
  dynamic: stagedPart('worst scene, free to climb', worstScene, {}),
  phone: stagedPart('top-down, 844×390', worstScene, { viewport: PHONE, hasTouch: true, isMobile: true }),
  'top-down': stagedPart('top-down, 1920×1080', worstScene, { topDown: true }),
  async load(browser, server) {
    const loads = [];
    while (loads.length < LOADS) loads.push(await firstLoad(browser, server));
    return [loads];
  },
  round: (browser, server) => liveRound(browser, server, { rows: 540 }),
  'free-round': (browser, server) => liveRound(browser, server, {}),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part '${unknown}'; the parts are: ${Object.keys(PARTS).join(' ')}`);
const browser = await launchBrowser(['--disable-gpu']);
try {
  for (const name of names) {
    const server = await startServer();
    for (const table of await PARTS[name](browser, server).finally(server.stop)) console.table(table);
  }
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
} finally {
  await browser.close();
}
