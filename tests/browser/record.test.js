// A player's own record in the real pages: /me, the result screen, moving to another device, and being forgotten.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor } from './harness.js';
import { serveHistory } from './history-server.js';
import { assertLayout, sizes } from './layout.js';
import { editViews } from './view-relay.js';
import { endTurn, newWarsPlayer, waitUntilIdle } from './wars-player.js';

/** Each has played ten matches. The first two keep their records, and the others are moved and forgotten. */
const [SPIKE, DEATHMATCH, MOVER, FORGOTTEN] = ['a', 'b', 'c', 'd'].map((digit) => digit.repeat(32));

let browser, server;
before(async () => {
  const matches = [
    ['1', 'short', SPIKE],
    ['2', 'short', 'deathmatch', DEATHMATCH],
    ['3', 'short', 'deathmatch', MOVER],
    ['4', 'short', 'deathmatch', FORGOTTEN],
  ];
  [browser, server] = await Promise.all([launchBrowser(), serveHistory(...matches)]);
});
after(() => Promise.all([browser.close(), server.stop()]));

async function visitor(t, cookie, open = newVisitor) {
  const { page, errors } = await open(browser, { reducedMotion: 'reduce', baseURL: server.url });
  if (cookie) await page.context().addCookies([{ name: 'val_session', value: cookie, url: server.url }]);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(
      errors.filter((error) => !error.includes('410')),
      [],
    );
  });
  return page;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const stored = (page, key) => page.evaluate((key) => JSON.parse(localStorage[key] ?? '{}'), key);
const store = (page, key, value) =>
  page.evaluate(([key, text]) => (localStorage[key] = text), [key, JSON.stringify(value)]);
const SIZES = sizes('320x568 390x844 820x1110 1280x720');

test('the record is linked from other pages, starts empty, and then has charts and links to reports', async (t) => {
  const newcomer = await visitor(t);
  for (const path of ['/play', '/matches']) {
    await newcomer.goto(path);
    await newcomer.getByRole('link', { name: 'Record' }).click();
    await newcomer.getByText('It starts with your first match').waitFor();
  }
  await assertLayout(newcomer, SIZES, {});

  const page = await visitor(t, SPIKE);
  await page.goto('/me');
  await page.locator('.career .picture img').waitFor();
  assert.equal(await page.locator('.trends figure', { hasText: 'Damage a round' }).locator('circle').count(), 10);
  await assertLayout(page, SIZES, { ignore: '.where' });
  await page.getByRole('link', { name: 'spike against people' }).click();
  await page.getByRole('button', { name: 'Play with friends' }).waitFor();
  await page.locator('.played .where a').first().click();
  await page.waitForURL(`/matches/${server.ids[0]}-9`);
});

for (const [path, cookie, index] of [
  ['/', SPIKE, 0],
  ['/deathmatch', DEATHMATCH, 1],
]) {
  test(`the result screen at ${path} says which personal bests the match set`, async (t) => {
    const page = await visitor(t, cookie);
    // A whole match takes minutes, so the page is told that a stored one has just ended.
    const reason = path === '/' ? 'elimination' : 'kill_limit';
    const relay = await editViews(page, ({ round }) => Object.assign(round, { phase: 'result', winner: 0, reason }));
    await page.goto(path);
    await page.locator('.result').getByRole('link', { name: 'Record' }).waitFor();
    relay.downstream.send(JSON.stringify({ type: 'result', id: `${server.ids[index]}-0` }));
    const { matches } = await (await page.request.get('/api/me')).json();
    await page.locator('.result .new-bests', { hasText: `Kills ${matches.at(-1).kills}` }).waitFor();
    await assertLayout(page, sizes('568x270 320x480 1280x720'), { ignore: '.region, .touch, .mute', minFont: 0 });
    relay.downstream.send(JSON.stringify({ type: 'result', id: server.ids[index] }));
    await page.locator('.new-bests').waitFor({ state: 'hidden' });
  });
}

test('what only local storage knew comes into the record, and outlasts local storage', async (t) => {
  const page = await visitor(t, null, newWarsPlayer);
  await page.goto('/play');
  const { id } = await (await fetch(`${server.url}/api/wars/games?map=ford10`, { method: 'POST' })).json();
  await store(page, 'val.wars', { speed: 0, games: [{ id, terms: {}, seenAt: 1 }, null] });
  await store(page, 'val.range', { flicks: 1250, strafing: 'broken' });

  await page.route('**/api/me/import*', (route) => route.fulfill({ status: 410 }), { times: 1 });
  await Promise.all([page.waitForResponse(/import/), page.goto('/me')]);
  assert.equal((await stored(page, 'val.range')).flicks, 1250);
  await page.reload();
  await page.locator('.range', { hasText: '1,250' }).waitFor();
  assert.deepEqual(await stored(page, 'val.wars'), { speed: 0 });

  await page.evaluate(() => localStorage.clear());
  await page.goto('/wars');
  await page.locator(`.saved [href="/wars/g/${id}"]`, { hasText: 'Two Fords' }).waitFor();
  await page.getByRole('link', { name: 'Your record' }).click();
  await page.locator('.range', { hasText: '1,250' }).waitFor();
});

test('a link moves the record, name, settings and games to another device, once', async (t) => {
  const [old, phone] = [await visitor(t, MOVER), await visitor(t, null, newWarsPlayer)];
  await old.request.post('/api/wars/games?map=mirror8&mode=friend');
  await old.goto('/me');
  await store(old, 'val.settings', { name: '<b>Ada</b>', sensitivity: 2.5 });
  await press(old, 'Move to another device');
  await old.waitForFunction(() => document.querySelector('#move img').naturalWidth > 0);
  const link = await old.getByLabel('The link', { exact: true }).inputValue();

  // Opening it, as a preview that runs scripts would, leaves it working.
  const preview = await visitor(t);
  for (const page of [preview, phone]) {
    await page.goto(link);
    await page.getByText('<b>Ada</b>’s record: 10 matches and 1 VibeWars game').waitFor();
  }
  await phone.getByRole('button', { name: 'Move it here' }).dblclick();
  await phone.locator('h1', { hasText: /^<b>Ada<\/b>$/ }).waitFor();
  assert.equal(await phone.locator('.played li').count(), 10);
  assert.equal((await stored(phone, 'val.settings')).sensitivity, 2.5);
  await phone.locator('.wars .item', { hasText: 'Your turn' }).click();
  await waitUntilIdle(phone);
  await endTurn(phone);
  await phone.waitForFunction(() => window.wars.game.shown.position.turn === 2);

  await press(preview, 'Move it here');
  await preview.getByText('This link has been used').waitFor();
  await old.getByText('Your record has moved').waitFor();
  await press(old, 'Close');
  await old.getByText('It starts with your first match').waitFor();
});

test('Forget me asks first, and then deletes the record and the name but not the settings', async (t) => {
  const page = await visitor(t, FORGOTTEN);
  await page.goto('/me');
  await store(page, 'val.settings', { name: 'Ada', sensitivity: 2.5 });
  await press(page, 'Forget me');
  await page.keyboard.press('Enter');
  await page.reload();
  assert.equal(await page.locator('.played li').count(), 10);

  await store(page, 'val.range', { flicks: 500 });
  await press(page, 'Forget me');
  await press(page, 'Delete my record');
  await page.getByText('Your record has been deleted').waitFor();
  await page.getByText('It starts with your first match').waitFor();
  assert.deepEqual(await stored(page, 'val.settings'), { name: '', sensitivity: 2.5 });
  assert.deepEqual(
    [await stored(page, 'val.range'), (await (await page.request.get('/api/me')).json()).range],
    [{}, {}],
  );
});
