// How long the replay page takes to open and to seek, in Chromium with no GPU: `node tests/bench/seek.js`.
// It needs `cargo build --bins --examples`.
import { cpus, loadavg } from 'node:os';
import { launchBrowser, newVisitor } from '../browser/harness.js';
import { serveHistory } from '../browser/past.js';

const SEEKS = 60;

/** Runs in the page. Each time is from asking for a far-off moment to the end of the frame that draws it. */
async function seekAbout([view, seconds, seeks]) {
  const times = [];
  for (let seek = 1; seek <= seeks; seek++) {
    await new Promise((done) => setTimeout(done, 100));
    const asked = performance.now();
    await new Promise((done) => {
      onhashchange = () => requestAnimationFrame(done);
      location.hash = `t=${((seek * 0.618) % 1) * seconds}&seat=${seek % 10}&view=${view}`;
    });
    times.push(performance.now() - asked);
  }
  return times;
}

const server = await serveHistory(['1', 'full']);
const browser = await launchBrowser(['--disable-gpu']);
try {
  const match = await (await fetch(`${server.url}/api/matches/${server.ids[0]}`)).json();
  const { page, errors } = await newVisitor(browser, { viewport: { width: 1280, height: 720 } });
  await page.goto(`${server.url}/matches/${match.id}/replay`);
  await page.waitForSelector('#first-paint', { state: 'detached' });
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  console.log(
    `${match.rounds.length} rounds; first frame by ${Math.round(await page.evaluate(() => performance.now()))} ms`,
  );

  const rows = {};
  for (const view of ['eyes', 'above', 'map']) {
    const times = await page.evaluate(seekAbout, [view, match.ticks / match.ticks_per_second, SEEKS]);
    const first = times.shift();
    const [median, p95, longest] = [0.5, 0.95, 1].map(
      (share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1],
    );
    const figures = { 'first ms': first, 'median ms': median, 'p95 ms': p95, 'longest ms': longest };
    rows[view] = Object.fromEntries(Object.entries(figures).map(([name, time]) => [name, Math.round(time)]));
  }
  if (errors.length > 0) throw new Error(errors.join('\n'));
  console.table(rows);
} finally {
  await browser.close();
  await server.stop();
}
