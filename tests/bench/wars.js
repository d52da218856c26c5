// What VibeWars costs: its first load, a frame of its largest map, and the shooter's ticks while the computer thinks.
// `VAL_BIN=target/*/release/val node tests/bench/wars.js`. It fails if a figure is over its budget.
import { execFile } from 'node:child_process';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { binary, launchBrowser, newVisitor, startServer } from '../browser/harness.js';
import { latenessWithin, readMetrics } from './metrics.js';

const FRAMES = 120;
const QUEUED = 10;
const MEASURED_SECONDS = 20;
/** All that one address may start at once. */
const MAX_GAMES = 30;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

async function firstLoad({ page }, { url }) {
  await page.goto(`${url}/wars`);
  await page.getByRole('button', { name: 'Start the battle' }).waitFor();
  const sizes = await page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
  return [
    { figure: 'first load of the menu, KiB', value: sizes.reduce((sum, size) => sum + size) / 1024, budget: 150 },
  ];
}

/** Runs in the page. The view turns all the while, so that every frame is drawn. */
async function sampleFrames(count) {
  const { board } = window.wars;
  const samples = new Map();
  while (samples.size < count) {
    board.nudge(0.01, 1);
    await new Promise(requestAnimationFrame);
    samples.set(board.renderStats.frames, { ...board.renderStats });
  }
  return [...samples.values()];
}

async function frames({ page }, { url }) {
  await page.goto(`${url}/wars?map=random50&mode=ai-vs-ai&ai=marshal-easy`);
  await page.waitForFunction(() => window.wars?.game.shown && window.wars.board.renderStats.frames > 3);
  const samples = await page.evaluate(sampleFrames, FRAMES);
  const times = samples.map(({ milliseconds }) => milliseconds);
  return [
    { figure: 'random50: most draw calls', value: Math.max(...samples.map(({ drawCalls }) => drawCalls)), budget: 30 },
    { figure: 'random50: median main-thread ms', value: percentile(times, 0.5), budget: 3 },
    { figure: 'random50: p95 main-thread ms', value: percentile(times, 0.95) },
  ];
}

/** Runs in the page. Watches games between computers without drawing them, so that each always has a search. */
async function watchGames(count) {
  window.sockets = [];
  while (window.sockets.length < count) {
    const made = await fetch('/api/wars/games?map=random50&mode=ai-vs-ai&ai=marshal-hard', { method: 'POST' });
    const socket = new WebSocket(`ws://${location.host}/wars/g/${(await made.json()).id}/ws`);
    socket.onmessage = ({ data }) => {
      const { position } = JSON.parse(data);
      if (position) socket.send(JSON.stringify({ type: 'shown', turn: position.turn }));
    };
    window.sockets.push(socket);
  }
}

async function lateness({ page }, { url }) {
  const searching = Math.max(1, availableParallelism() - 1);
  await page.goto(`${url}/metrics`);
  // Two spare, since a game has no search for a moment between its turns.
  await page.evaluate(watchGames, Math.min(MAX_GAMES, searching + QUEUED + 2));
  const flags = [`--url=${url}`, '--rooms=1', '--warm-up=1', `--seconds=${MEASURED_SECONDS + 5}`];
  const load = promisify(execFile)(binary(), ['load', ...flags]);
  await sleep(3000);
  const readings = [await readMetrics(url)];
  while (readings.length <= MEASURED_SECONDS) readings.push(await sleep(1000).then(() => readMetrics(url)));
  await load;
  const queued = Math.min(...readings.map((reading) => reading.get('val_wars_searches'))) - searching;
  if (queued < QUEUED) throw new Error(`At one time only ${queued} searches were queued.`);
  const value = latenessWithin(0.99, readings[0], readings.at(-1));
  return [{ figure: `p99 tick lateness with ${queued} searches queued, ms at most`, value, budget: 4 }];
}

const browser = await launchBrowser();
const rows = [];
try {
  for (const measure of [firstLoad, frames, lateness]) {
    const server = await startServer();
    const visitor = await newVisitor(browser, { viewport: { width: 1280, height: 720 } });
    try {
      rows.push(...(await measure(visitor, server)));
      // The page that `lateness` opens is plain text, and complains of having no icon.
      if (measure !== lateness && visitor.errors.length > 0) throw new Error(visitor.errors.join('\n'));
    } finally {
      await visitor.page.context().close();
      await server.stop();
    }
  }
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  console.table(rows.map((row) => ({ ...row, value: Number(row.value.toPrecision(3)) })));
  if (rows.some(({ value, budget = Infinity }) => value > budget)) process.exitCode = 1;
} finally {
  await browser.close();
}
