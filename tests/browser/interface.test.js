// The shooter's menus and screens, in a real browser against the real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor, stallable, startServer } from './harness.js';
import { Player } from './player.js';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** A blank page that is closed, and checked for errors, when the test ends. */
async function visitor(t, options) {
  const { page, errors } = await newVisitor(browser, options);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** A new match, so that its first and longest buy phase lies ahead. */
async function seated(t, options) {
  const page = await visitor(t, options);
  const server = await startServer();
  t.after(server.stop);
  return { page, server, player: await Player.join(page, server.url) };
}

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function tabTo(page, name) {
  for (let presses = 0; presses < 40; presses++) {
    if (name.test(await focused(page))) return;
    await page.keyboard.press('Tab');
  }
  assert.fail(`Tab never reached ${name}`);
}

test('settings are changed by keyboard alone, move nobody, and outlast a reload', async (t) => {
  const { page, player } = await seated(t);
  const { keyboard } = page;
  await keyboard.press('Shift');
  await keyboard.press('KeyO');
  await tabTo(page, /^Sensitivity, exactly/);
  const { me: before } = await player.until(({ link, me }) => link.control === 'you' && !me.vx && !me.vy);
  await keyboard.type('wax', { delay: 50 });
  await keyboard.press('Enter');
  await page.getByText('Type a number from 0.05 to 5').waitFor();
  await keyboard.press('ControlOrMeta+KeyA');
  await keyboard.type('0,35');
  await tabTo(page, /^Field of view$/);
  await keyboard.press('Home');
  await tabTo(page, /^Yellow/);
  await keyboard.press('Enter');
  const { me } = await player.until(() => true);
  assert.deepEqual([me.x, me.y, me.weapon], [before.x, before.y, before.weapon]);
  await keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });

  await page.reload();
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('button', { name: 'Reset' }).dblclick();
  assert.equal(await page.getByLabel('Sensitivity, exactly', { exact: true }).inputValue(), '0.35');
  assert.equal(await page.getByLabel('Field of view, exactly').inputValue(), '75');
  assert.equal(await page.getByRole('button', { name: 'Yellow', pressed: true }).count(), 1);
});

test('a key is rebound by pressing it, never to Ctrl or by a double click, and the help and the game follow', async (t) => {
  const { page, player } = await seated(t);
  const { keyboard } = page;
  await keyboard.press('KeyH');
  await keyboard.press('ArrowLeft');
  await tabTo(page, /^Forward, first key: W/);
  await keyboard.press('Enter');
  await keyboard.press('ControlLeft');
  await page.getByText('The browser keeps that key').waitFor();
  await keyboard.press('KeyR');
  await page.getByText('“Reload” had that key, and is now: W.').waitFor();
  await page.getByRole('button', { name: 'Drop, first key' }).dblclick();
  await keyboard.press('KeyJ');
  await page.getByRole('button', { name: 'Drop, first key: J' }).waitFor();
  assert.equal(await page.getByRole('button', { name: 'Fire, first key: Click' }).count(), 1);
  await keyboard.press('KeyH');
  assert.deepEqual(await page.locator('.help [data-action=forward], .help [data-action=reload]').allTextContents(), [
    'R',
    'W',
  ]);
  await keyboard.press('KeyH');
  await player.until(({ link, me }) => link.control === 'you' && !me.vx && !me.vy);
  await player.hold('KeyR');
  await player.until(({ me }) => me.vx || me.vy);
});

test('the shop swaps agent, buys and sells by keyboard', async (t) => {
  const { page, player } = await seated(t);
  const { keyboard } = page;
  const charges = ({ kit }) => kit.find(({ key }) => key === 'q').held;
  const wanted = player.hello.rules.agents.find(({ agent }) => agent !== player.view.me.agent);
  await keyboard.press('KeyB');
  await tabTo(page, new RegExp(`^${wanted.name}`));
  await page.locator('.details h3', { hasText: wanted.name }).waitFor();
  await keyboard.press('Space');
  await player.until(({ me }) => me.agent === wanted.agent);
  for (const digit of [2, 3, 8]) await keyboard.press(`Shift+Digit${digit}`);
  await keyboard.press('KeyQ');
  await player.until((view) => charges(view) === 1);
  await keyboard.press('Shift+KeyQ');
  await player.until((view) => charges(view) === 0 && view.me.credits === 800);
  await keyboard.press('KeyB');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
});

test('with an ability bound to 4, 4 buys that ability, and Mend with nobody hurt says why it failed', async (t) => {
  const storage = { name: 'val.settings', value: JSON.stringify({ bindings: { abilityQ: ['Digit4'] } }) };
  const page = await visitor(t, { viewport: { width: 640, height: 360 } });
  await page.addInitScript(({ name, value }) => localStorage.setItem(name, value), storage);
  const server = await startServer();
  t.after(server.stop);
  const player = await Player.join(page, server.url);
  await page.keyboard.press('KeyB');
  await page.click('.agent-card[data-agent=mender]');
  await player.until(({ me }) => me.agent === 'mender');
  assert.deepEqual(await page.locator('[data-item]:has(kbd:text-is("4")) b').allTextContents(), ['Frost']);
  for (const { item } of player.view.shop.filter(({ sellable }) => sellable))
    await page.click(`[data-item=${item}] + .sell`);
  await player.until(({ me }) => me.credits === 800);
  await page.keyboard.press('Digit4');
  await player.until(({ kit }) => kit.find(({ key }) => key === 'q').held === 1);

  await page.keyboard.press('Enter');
  await player.until(({ round }) => round.phase === 'live');
  await page.locator('#hud[data-phase=live]').waitFor();
  await page.keyboard.down('KeyE');
  await page.locator('.aim-hint', { hasText: 'Nobody to heal' }).waitFor();
  await page.keyboard.up('KeyE');
  await page.locator('.messages .toast-outlet', { hasText: 'Nobody to heal' }).waitFor();
});

test('a double tap on a buy button is two taps, and no zoom', async (t) => {
  const { page, player } = await seated(t, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await page.getByRole('button', { name: 'Buy' }).tap();
  const agent = player.view.me.agent === 'rook' ? 'sable' : 'rook';
  await page.tap(`.agent-card[data-agent=${agent}]`);
  await player.until(({ me }) => me.agent === agent);
  for (const { item } of player.view.shop.filter(({ sellable }) => sellable))
    await page.tap(`[data-item=${item}] + .sell`);
  await player.until(({ me }) => me.credits === 800);
  const { x, y, width, height } = await page.locator('[data-item=ability_c]').boundingBox();
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x + width / 2, y + height * 0.7);
  await player.until(({ kit }) => kit.find(({ key }) => key === 'c').held === 2);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

test('a second tab takes the seat, and the first is told and can take it back', async (t) => {
  const { page, server } = await seated(t);
  const second = await page.context().newPage();
  await second.goto(server.url);
  await page.bringToFront();
  await page.getByRole('button', { name: 'Play here' }).waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.connection').waitFor({ state: 'hidden' });
  await second.bringToFront();
  await second.getByText('Playing in another tab').waitFor();

  // A setting changed in one tab reaches the other.
  await page.bringToFront();
  await page.keyboard.press('KeyO');
  await page.getByRole('button', { name: 'Yellow' }).click();
  await second.bringToFront();
  await second.locator('#hud[style*="#ffee33"]').waitFor({ state: 'attached' });
});

test('a stall is explained for as long as it lasts', async (t) => {
  const page = await visitor(t);
  const server = await startServer();
  t.after(server.stop);
  const stall = await stallable(page);
  await page.goto(server.url);
  await page.locator('.minimap').waitFor();
  const resume = stall();
  await page.getByText('Waiting for the server').waitFor();
  resume();
  await page.locator('.connection').waitFor({ state: 'hidden' });
});

test('a spectator is told why, and sees the scores but no map and no sides', async (t) => {
  // It only holds sockets, and its complaint that JSON has no icon is not the game's.
  const { page } = await newVisitor(browser);
  const server = await startServer();
  t.after(server.stop);
  await page.goto(`${server.url}/healthz`);
  await page.evaluate(async () => {
    const sit = () =>
      new Promise((resolve) => (new WebSocket(`ws://${location.host}/ws?format=json`).onmessage = resolve));
    await Promise.all(Array.from({ length: 10 }, sit));
  });
  const watcher = await visitor(t);
  await watcher.goto(server.url);
  await watcher.getByText('The match is full').waitFor();
  assert.match(await watcher.locator('.queue').textContent(), /^Next/);
  assert.equal(await watcher.locator('.spectator tbody tr').count(), 10);
  assert.equal(await watcher.locator('.chart:visible, #stage canvas:visible').count(), 0);
  assert.doesNotMatch(await watcher.locator('#hud').innerText(), /attack|defen/i);

  await page.close();
  await watcher.locator('.minimap').waitFor();
  assert.equal(await watcher.locator('.spectator').isVisible(), false);
});
