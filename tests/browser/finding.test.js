// Finding a match, and watching one: /play, the spectator's way out, and the observer's page.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { DESKTOP_SIZES, TOUCH_SIZES, assertLayout, sizes } from './layout.js';
import { Player } from './player.js';

const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

async function serve(t, variables) {
  const server = await startServer(variables);
  t.after(server.stop);
  return server.url;
}

/** A page that must end with no errors. */
async function visitor(t, options) {
  const { page, errors } = await newVisitor(browser, options);
  t.after(() => page.context().close());
  t.after(() => assert.deepEqual(errors, []));
  return page;
}

async function makeRoom(url, options) {
  const response = await fetch(`${url}/api/rooms`, { method: 'POST', body: JSON.stringify(options) });
  return `/r/${(await response.json()).code}`;
}

test('one control on / leads to /play, whose list follows the server and fits every screen', async (t) => {
  const url = await serve(t);
  const page = await visitor(t, PHONE);
  await Player.join(page, url);
  await page.getByRole('link', { name: 'Modes' }).tap();
  await page.waitForURL(`${url}/play`);
  const ways = await page.locator('.mode').evaluateAll((all) => all.map((way) => way.pathname ?? way.form.method));
  assert.deepEqual(ways, ['/spike', '/deathmatch', '/range', 'post', '/wars']);

  await page.locator('.room').focus();
  await makeRoom(url, {});
  const listed = await makeRoom(url, { listed: true, mode: 'deathmatch' });
  await page.locator(`.room[href="${listed}"]`).getByText('10 free').waitFor();
  assert.equal(await page.locator('.room').count(), 2);
  assert.equal(await page.evaluate(() => document.activeElement.pathname), '/');
  await assertLayout(page, [...TOUCH_SIZES, ...DESKTOP_SIZES]);

  const player = await Player.join(page, url + listed);
  assert.equal(player.hello.mode, 'deathmatch');
});

test('a spectator’s double click seats them in one other match, and past the limit the page says why not', async (t) => {
  const url = await serve(t, { VAL_PUBLIC_MATCHES: '1' });
  const household = { ...PHONE, extraHTTPHeaders: { 'x-forwarded-for': '192.0.2.1' } };
  const pages = [await visitor(t, household), await visitor(t, household), await visitor(t, household)];
  await Player.join(pages[0], url);
  for (const page of pages.slice(1)) {
    await page.goto(url);
    await page.getByText('Your address has a seat').waitFor();
    await page.getByRole('link', { name: 'Join another match' }).dblclick();
    await page.locator('#hud[data-role=player], .connection .offer').waitFor();
  }
  await pages[1].reload();
  await pages[1].locator('#hud[data-role=player]').waitFor();
  await pages[2].getByText('this server can hold no more').waitFor();
  const { rooms } = await (await fetch(`${url}/api/rooms`)).json();
  assert.deepEqual(
    rooms.map(({ players }) => players),
    [1, 1],
  );
});

test('a host makes an observer link, which follows the room from lobby to match until it is revoked', async (t) => {
  const url = await serve(t);
  const [host, observer] = [await visitor(t), await visitor(t, PHONE)];
  await Player.join(host, url + (await makeRoom(url, { lobby: true })));
  await host.getByRole('button', { name: 'Make an observer link' }).click();
  await observer.goto(await host.getByLabel('The observer link').inputValue());
  await observer.getByText(/60 s behind the players. The picture starts in \d+ s/).waitFor();
  await host.locator('.observer-badge').getByText('1 observer · 60 s behind').waitFor();

  await host.getByRole('group', { name: 'Delay' }).getByRole('button', { name: 'None' }).click();
  await observer.locator('#first-paint').waitFor({ state: 'detached' });
  const automatic = observer.getByRole('button', { name: 'Auto' });
  assert.equal(await automatic.getAttribute('aria-pressed'), 'true');
  await observer.getByRole('button', { name: 'Map' }).tap();
  await observer.locator('.card[aria-pressed=false]').first().tap();
  await automatic.and(observer.locator('[aria-pressed=false]')).waitFor();
  await assertLayout(observer, [...sizes('568x270 844x390 320x480 390x844 1280x720')], { ignore: '#hud' });

  await host.getByRole('button', { name: /^Start/ }).click();
  await observer.locator('.clock').getByText(/buy/i).waitFor();
  assert.equal(await observer.locator('.card').count(), 10);
  assert.equal(await observer.locator('body').getAttribute('data-view'), 'map');

  await host.getByRole('button', { name: /^Room/ }).click();
  await host.getByRole('tab', { name: 'Invite' }).click();
  await host.getByRole('button', { name: 'Revoke' }).click();
  await host.getByRole('button', { name: 'Revoke the link?' }).click();
  await observer.getByText('The host has revoked this observer link').waitFor();
  await host.locator('.observer-badge').waitFor({ state: 'hidden' });
});
