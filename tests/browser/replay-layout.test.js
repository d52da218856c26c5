// The replay page's controls and cards, over a range of window sizes.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor } from './harness.js';
import { DESKTOP_SIZES, TOUCH_SIZES, assertLayout } from './layout.js';
import { serveHistory } from './history-server.js';

let browser, server, match, busiestRound;

before(async () => {
  server = await serveHistory(['11', 'full']);
  browser = await launchBrowser();
  match = await (await fetch(`${server.url}/api/matches/${server.ids[0]}`)).json();
  [busiestRound] = match.rounds.toSorted((a, b) => b.kills.length - a.kills.length);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/** Opens the replay paused, in the round with the most kills. */
async function openReplay(t, options) {
  const { page } = await newVisitor(browser, options);
  t.after(() => page.context().close());
  const second = busiestRound.live_tick / match.ticks_per_second;
  await page.goto(`${server.url}/matches/${server.ids[0]}/replay#t=${second}&view=map`);
  await page.getByRole('button', { name: 'Pause' }).click();
  return page;
}

/** Runs in the page. A name may be cut short, but a few letters must show. */
function unreadableNames() {
  const names = [...document.querySelectorAll('.card .name')];
  return names.filter((name) => name.offsetWidth < 40).map((name) => `the card hides the name ${name.textContent}`);
}

for (const [device, sizes, options] of [
  ['phones and tablets', TOUCH_SIZES, { hasTouch: true, isMobile: true }],
  ['computers', DESKTOP_SIZES, {}],
]) {
  test(`on ${device}, no controls overlap or are too small, and every card shows its name`, async (t) => {
    const page = await openReplay(t, options);
    await assertLayout(page, sizes, { panels: '.top-bar .clock', atEach: () => page.evaluate(unreadableNames) });
  });
}

test('kills that share a marker are all named by it, and each press shows the next', async (t) => {
  const page = await openReplay(t, { viewport: { width: 568, height: 270 } });
  const markers = page.locator('.markers button');
  const shown = [];
  for (const marker of await markers.all()) {
    for (const title of (await marker.getAttribute('title')).split('\n')) {
      await marker.click();
      await page.evaluate(() => new Promise(requestAnimationFrame));
      if (title.includes('killed')) shown.push(Number(await page.getByRole('slider').inputValue()));
    }
  }
  assert.ok((await markers.count()) < busiestRound.kills.length);
  assert.deepEqual(
    shown,
    busiestRound.kills.map(({ tick }) => tick - 3 * match.ticks_per_second),
  );
});
