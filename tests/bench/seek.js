// How long the replay page takes to seek, in Chromium with no GPU: `node tests/bench/seek.js`.
// It needs `cargo build --bins --example past-match`.
/* global workerSpy */
import { cpus, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { launchBrowser, newVisitor } from '../browser/harness.js';
import { serveHistory } from '../browser/history-server.js';
import { spyOnWorker } from '../browser/canvas-probes.js';

const SEEKS = 60;
/** Long enough for a view to have painted its textures. */
const WARM_UP_MILLISECONDS = 10_000;

/** Runs in the page. The time from asking for a moment to the end of the frame that draws it. */
async function seek(fragment) {
  const asked = performance.now();
  await new Promise((done) => {
    onhashchange = () => {
      // An answer to an earlier order does not count.
      if (document.body.dataset.view === 'eyes')
        workerSpy.onRequest = () => (workerSpy.deliver = (answer) => done(answer()));
      else requestAnimationFrame(done);
    };
    location.hash = fragment;
  });
  return performance.now() - asked;
}

const percentiles = (times) =>
  [0.5, 0.95, 1].map((share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]));

const server = await serveHistory(['2', 'full']);
const browser = await launchBrowser(['--disable-gpu']);
try {
  const match = await (await fetch(`${server.url}/api/matches/${server.ids[0]}`)).json();
  const { page, errors } = await newVisitor(browser, { viewport: { width: 1280, height: 720 } });
  await page.addInitScript(spyOnWorker);
  await page.goto(`${server.url}/matches/${match.id}/replay`);
  await page.waitForSelector('#first-paint', { state: 'detached' });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  // Other load barely changes this. It also counts any frames drawn while it is being asked for.
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;

  const rows = {};
  for (const view of ['eyes', 'above', 'map']) {
    await page.evaluate((fragment) => (location.hash = fragment), `t=0&view=${view}`);
    await setTimeout(WARM_UP_MILLISECONDS);
    const [waits, works] = [[], []];
    for (let count = 1; count <= SEEKS; count++) {
      const seconds = (((count * 0.618) % 1) * match.ticks) / match.ticks_per_second;
      const before = await busy();
      waits.push(await page.evaluate(seek, `t=${seconds}&seat=${count % 10}`));
      works.push((await busy()) - before);
    }
    rows[view] = { 'wall clock': percentiles(waits).join(' / '), 'main thread': percentiles(works).join(' / ') };
  }
  if (errors.length > 0) throw new Error(errors.join('\n'));
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  console.log(`${SEEKS} far seeks in ${match.rounds.length} rounds. Milliseconds: median / p95 / longest`);
  console.table(rows);
} finally {
  await browser.close();
  await server.stop();
}
