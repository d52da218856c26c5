// The hex game's coach, in Chromium against the real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, startServer } from './harness.js';
import { assertLayout, MIN_TOUCH_TARGET, sizes } from './layout.js';
import { endTurn, openPage, press, waitUntilIdle } from './wars-player.js';

const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };
const PHONE_SIZES = sizes('320x568 390x844 667x375 844x390');
const LEVEL_GAME = '/wars?map=mirror8&ai=level-1&rules=advanced';
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

const visit = (t, address, context) => openPage(t, browser, new URL(address, server.url), { context });

const hintButton = (page) => page.getByRole('button', { name: 'Hint', exact: true });
const resign = (page) => page.evaluate(() => window.wars.game.submit({ type: 'resign' }));

async function passTurn(page) {
  const { turn } = (await waitUntilIdle(page)).position;
  await endTurn(page);
  await page.waitForFunction((turn) => window.wars.game.shown.position.turn > turn, turn);
  return waitUntilIdle(page);
}

test('a hint warns of its price, which a double click does not accept, and can be played', async (t) => {
  const page = await visit(t, LEVEL_GAME, PHONE);
  const opening = await waitUntilIdle(page);
  await hintButton(page).dblclick();
  await page.getByText('With a hint, this game earns no level.').waitFor();
  await page.reload();
  assert.equal((await waitUntilIdle(page)).coach.hint_forfeits, true);

  await press(page, 'Hint');
  await press(page, 'Show it');
  await page.getByText(/^(Move|Have) your/).waitFor();
  await assertLayout(page, PHONE_SIZES, { controls: '.turn-bar button, .view-bar button', minTarget: 0, minFont: 0 });
  await press(page, 'Do it');
  await page.locator('.hint-card').waitFor({ state: 'hidden' });
  const { position, coach } = await waitUntilIdle(page);
  assert.notDeepEqual(position.units, opening.position.units);
  assert.equal(coach.hint_forfeits, false);
});

test('a review marks a costly turn, plays the better one, and the game goes on from there', async (t) => {
  const page = await visit(t, LEVEL_GAME, PHONE);
  const hasLostUnit = ({ position }) => position.units.some(({ side, hp }) => side === 'south' && hp === 0);
  while (!hasLostUnit(await passTurn(page)));
  await resign(page);
  await press(page, 'Review with the coach');

  const worst = page.locator('.review .turns button').first();
  // An unoptimised server reviews slowly, and last of all on a busy machine.
  await worst.waitFor({ timeout: 180_000 });
  const turn = Number(/Turn (\d+)/.exec(await worst.textContent())[1]);
  assert.equal(await page.getByRole('slider', { name: 'Who was ahead' }).inputValue(), String(turn));
  await assertLayout(page, PHONE_SIZES, { controls: '.review button', minTarget: MIN_TOUCH_TARGET, minFont: 0 });
  await press(page, 'Better turn');
  await page.waitForFunction((turn) => window.wars.replay.position.turn > turn, turn);
  const { units } = await page.evaluate(() => window.wars.replay.position);

  const reviewed = page.url();
  await press(page, 'Go on from here');
  await page.waitForURL((url) => url.href !== reviewed);
  await page.waitForFunction((turn) => window.wars?.game.shown?.position.turn === turn + 2, turn);
  assert.equal((await waitUntilIdle(page)).coach.hint_forfeits, false);
  // The computer has replied since, which moves none of the player's units.
  const now = (await waitUntilIdle(page)).position.units;
  units.forEach(({ side, at, hp }, id) => side === 'south' && hp > 0 && assert.deepEqual(now[id].at, at));
});

test('a game between friends has no hints, even from another tab, until it is over', async (t) => {
  const host = await visit(t, '/wars?map=mirror8&mode=friend');
  await host.waitForURL('**/wars/g/*');
  const friend = await visit(t, host.url());
  await friend.waitForFunction(() => window.wars?.game.hello?.sides.length);
  await host.locator('.hint-button').waitFor({ state: 'attached' });
  assert.ok(await host.locator('.hint-button').isHidden());

  const tab = await host.context().newPage();
  await tab.goto(`${server.url}/wars?map=mirror8&ai=marshal-easy`);
  await waitUntilIdle(tab);
  await press(tab, 'Hint');
  const link = tab.getByRole('link', { name: 'Open that game' });
  assert.equal(await link.getAttribute('href'), new URL(host.url()).pathname);

  await resign(friend);
  await host.getByRole('button', { name: 'Review with the coach' }).waitFor();
  await press(tab, 'Hint');
  await tab.getByRole('button', { name: 'Do it' }).waitFor();
});
