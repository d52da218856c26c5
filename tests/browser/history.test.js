import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Replay } from '../../static/shooter/replay/file.js';
import { launchBrowser, newVisitor } from './harness.js';
import { serveHistory } from './history-server.js';
import { spyOnWorker, isDrawn, holdResult } from './canvas-probes.js';

let browser, server, match, matchUrl;

before(async () => {
  server = await serveHistory(['11', 'full', 'hostile']);
  browser = await launchBrowser();
  matchUrl = `${server.url}/matches/${server.ids[0]}`;
  match = await (await fetch(`${server.url}/api/matches/${server.ids[0]}`)).json();
});
after(() => Promise.all([browser?.close(), server?.stop()]));

async function visit(t, options) {
  const visitor = await newVisitor(browser, options);
  t.after(() => visitor.page.context().close());
  return visitor;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const twoFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await twoFrames(page);
}

async function openPaused(page, url) {
  await page.goto(url);
  await page.waitForSelector('#first-paint', { state: 'detached' });
  await press(page, 'Space');
}

async function goTo(page, fragment) {
  await page.evaluate(
    (hash) => new Promise((done) => ((onhashchange = () => done()), (location.hash = hash))),
    fragment,
  );
  await twoFrames(page);
}

test('the report and the replay call a team what its host did', async (t) => {
  const { page } = await visit(t);
  const [name] = match.team_names;
  await page.goto(matchUrl);
  assert.deepEqual(await texts(page, 'h1 bdi'), [name, 'Team 2']);
  assert.doesNotMatch(await page.content(), /Team 1/);
  await openPaused(page, `${matchUrl}/replay`);
  await page.getByRole('group', { name }).waitFor();
  assert.doesNotMatch(await page.content(), /Team 1/);
});

test('with no script, on a phone, the list leads to a match whose report can be read whole', async (t) => {
  const { page, errors } = await visit(t, { javaScriptEnabled: false, viewport: { width: 390, height: 844 } });
  await page.goto(`${server.url}/matches`);
  await page.getByRole('link', { name: match.map }).click();
  await page.waitForURL(matchUrl);
  assert.deepEqual(await texts(page, 'h1 b'), match.score.map(String));
  const hostile = page.getByRole('row').filter({ hasText: match.players[0].name });
  assert.equal(await hostile.getByRole('cell').first().textContent(), String(match.players[0].kills));
  assert.equal(await page.locator('img, script').count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const width of [320, 390, 570]) {
    await page.setViewportSize({ width, height: 844 });
    const isCut = (cell) => cell.getBoundingClientRect().right > innerWidth || cell.scrollWidth > cell.clientWidth + 1;
    const cutCells = `[...document.querySelectorAll('.scoreboard :is(th, td)')].filter(${isCut}).map((cell) => cell.innerText)`;
    assert.deepEqual(await page.evaluate(cutCells), [], `at ${width} px`);
  }

  await page.locator('label', { hasText: 'Team 2' }).click();
  const deaths = match.players.filter(({ team }) => team === 1).reduce((sum, player) => sum + player.deaths, 0);
  assert.equal(await page.locator('.deaths a:visible').count(), deaths);
  await page.locator('#round-2 summary').click();
  assert.equal(await page.locator('#round-2 .cause:visible').count(), match.rounds[1].kills.length);
  assert.deepEqual(errors, []);
});

test('a match replays with the same kills and score as its result, and a hostile name is only text', async (t) => {
  const { page, errors } = await visit(t);
  await openPaused(page, `${matchUrl}/replay`);
  const score = [0, 0];
  for (const { end_tick, winner, kills } of match.rounds) {
    await goTo(page, `t=${(end_tick + 8) / match.ticks_per_second}&view=map`);
    score[winner]++;
    assert.deepEqual(await texts(page, '.top-bar .score'), score.map(String));
    const recent = kills.filter(({ tick }) => tick <= end_tick + 8 && tick > end_tick - 3 * match.ticks_per_second);
    const victims = await texts(page, '.kill .who:last-child');
    assert.deepEqual(
      victims.slice(victims.length - recent.length),
      recent.map(({ victim }) => match.players[victim].name),
    );
  }
  const tallies = match.players.map(({ kills, deaths, assists }) => `${kills} / ${deaths} / ${assists}`);
  assert.deepEqual(await texts(page, '.card .tally'), tallies);
  assert.deepEqual(
    await texts(page, '.card .name'),
    match.players.map(({ name }) => name),
  );
  assert.equal(
    await page.textContent('.banner h2'),
    `${match.team_names[match.winner] ?? `Team ${match.winner + 1}`} won`,
  );
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  assert.deepEqual(errors, []);
});

test('a link to a kill plays up to it in the killer’s eyes, and keys and buttons move about', async (t) => {
  const { page, errors } = await visit(t);
  const [kill] = match.rounds[2].kills;
  const [killer, victim] = [kill.killer, kill.victim].map((seat) => match.players[seat].name);
  await page.goto(matchUrl);
  await page.click('#round-3 summary');
  await page
    .locator('#round-3 li a', { has: page.locator('.cause') })
    .first()
    .click();
  await page.locator('.kill', { hasText: victim }).first().waitFor();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.locator('.scrubber input').fill(String(kill.tick - 8));
  await twoFrames(page);
  assert.equal(await page.textContent('.watching'), killer);
  assert.equal(await page.locator('.kill').count(), 0);

  await page.getByRole('button', { name: 'Round 5:' }).click();
  await press(page, 'n', '8', 'v', 'ArrowUp', 'c');
  const seconds = Number(((match.rounds[5].live_tick - 3 * 64) / 64).toFixed(2));
  assert.equal(new URL(page.url()).hash, `#t=${seconds}&seat=7&view=above`);
  assert.equal(await page.getByLabel('Speed').inputValue(), '2');
  assert.deepEqual(errors, []);
});

test('shots that were never drawn are not carried over a seek', async (t) => {
  const { page } = await visit(t);
  await page.addInitScript(spyOnWorker);
  const { tick, killer } = match.rounds[0].kills[0];
  await openPaused(page, `${matchUrl}/replay#t=${tick / match.ticks_per_second - 1}&seat=${killer}`);
  const kept = await holdResult(page);
  await press(page, 'Space');
  await kept.arrived();
  await page.locator('.kill').first().waitFor();
  await press(page, 'Space');
  await goTo(page, 't=1');
  const order = await page.evaluateHandle(() => {
    const order = {};
    window.workerSpy.onRequest = ({ frame }) => (order.frame ??= frame);
    return order;
  });
  await kept.release();
  const { tracers, fired, view } = await order.evaluate(({ frame }) => frame);
  assert.deepEqual([tracers, fired, view.round.phase], [[], null, 'buy']);
});

test('a replay whose worker does not load is shown from above', async (t) => {
  const { page } = await visit(t);
  await page.context().route('**/assets/renderer.*.js', (route) => route.fulfill({ status: 404 }));
  await openPaused(page, `${matchUrl}/replay`);
  assert.equal(await page.locator('body').getAttribute('data-view'), 'above');
  assert.equal(await page.locator('.toast').textContent(), 'The first-person view did not load');
  await page.waitForFunction(isDrawn);
});

test('the replays that are kept for ever draw in every view, and a damaged one says so', async (t) => {
  const { page, errors } = await visit(t);
  for (const [version, looks] of [
    [1, 9],
    [2, 3],
  ]) {
    const path = fileURLToPath(new URL(`../data/version-${version}.replay`, import.meta.url));
    await page.route('**/api/matches/*/replay', (route) => route.fulfill({ path }));
    await openPaused(page, `${matchUrl}/replay`);
    for (let look = 0; look < looks; look++) {
      await press(page, 'n', 'k', 'k', 'v');
      await page.waitForFunction(isDrawn);
    }
  }

  await page.route('**/api/matches/*/replay', (route) => route.fulfill({ body: '{}\n' }));
  await page.reload();
  await page.getByText('This replay cannot be played: it is not a replay').waitFor();
  assert.deepEqual(errors, []);
});

test('a replay still plays once an ability in it has been replaced', async (t) => {
  const { page, errors } = await visit(t);
  const kept = readFileSync(new URL('../data/version-1.replay', import.meta.url), 'latin1');
  const body = Buffer.from(kept.replaceAll('"shroud"', '"retired"'), 'latin1');
  const replay = new Replay(body);
  const castAt = (tick) =>
    replay.at(tick).from.noises.find(({ ability, seat }) => ability === 'retired' && seat !== null);
  let tick = replay.firstTick;
  while (!castAt(tick)) tick++;
  const second = Math.floor(tick / replay.header.rules.ticks_per_second);

  await page.route('**/api/matches/*/replay', (route) => route.fulfill({ body }));
  await openPaused(page, `${matchUrl}/replay`);
  for (const view of ['eyes', 'above']) {
    await goTo(page, `t=${second}&seat=${castAt(tick).seat}&view=${view}`);
    await press(page, 'Space');
    const position = page.getByRole('slider');
    while (Number(await position.inputValue()) < tick + 64) await twoFrames(page);
    await press(page, 'Space');
  }
  assert.deepEqual(errors, []);
});
