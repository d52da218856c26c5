// Two friends, each in a browser of their own: moving browsers, the tab, draws, claims and the rematch.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { endTurn, openPage, press, waitUntilIdle } from './wars-player.js';
import { launchBrowser, startServer } from './harness.js';

const NEW_GAME = '/wars?map=mirror8&mode=friend';
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

async function visit(t, address, prepare) {
  const page = await openPage(t, browser, new URL(address, server.url), { prepare });
  await page.locator('.friend-notice').waitFor({ state: 'attached' });
  return page;
}

const notice = (page, text) => page.locator('.friend-notice').getByText(text).waitFor();
const title = (page, start) => page.waitForFunction((words) => document.title.startsWith(words), start);
const iconOf = (page) => page.locator('link[rel="icon"]').getAttribute('href');

async function offerDraw(page) {
  await press(page, 'Options');
  await press(page, 'Offer a draw');
}

test('a friend moves browsers, agrees a draw, and both go to the rematch', async (t) => {
  const host = await visit(t, NEW_GAME);
  const link = host.url();
  const chatApp = await visit(t, link);
  const friend = await visit(t, link);
  await press(friend, 'Play here');
  await notice(chatApp, 'Orange has moved to another browser');
  await chatApp.close();

  await title(friend, 'Their turn');
  const usualIcon = await iconOf(friend);
  // A hidden tab gets no frames, so nothing can wait for an animation.
  await friend.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    window.wars.game.togglePause();
  });
  await endTurn(host);
  await title(friend, '● Your turn');
  assert.notEqual(await iconOf(friend), usualIcon);
  await title(host, 'Their turn');
  assert.equal(await iconOf(host), usualIcon);

  await offerDraw(host);
  await title(friend, '● Draw offered');
  // Putting the notice away leaves the offer open, and its answer is still shown.
  await press(host, 'Play on');
  await host.locator('.friend-notice').waitFor({ state: 'hidden' });
  await friend.reload();
  await press(friend, 'Decline');
  await notice(host, 'declined the draw');
  await offerDraw(friend);
  await press(host, 'Accept the draw');
  await friend.getByText('The players agreed a draw').waitFor();

  await press(friend, 'See the board');
  await host.getByRole('button', { name: 'Play again' }).dblclick();
  await notice(friend, 'wants a rematch');
  await host.reload();
  await host.getByText('You have asked for a rematch').waitFor();
  await press(friend, 'Accept');
  await Promise.all([host, friend].map((page) => page.waitForURL((url) => url.href !== link)));
  assert.equal(host.url(), friend.url());
  await waitUntilIdle(host);
  await endTurn(host);
  assert.equal((await waitUntilIdle(friend)).position.to_move, 'north');

  await host.goto(link);
  await press(host, 'Go to the rematch');
  await host.waitForURL(friend.url());
});

test('the page counts down to a claim, which only the server can grant', async (t) => {
  const host = await visit(t, NEW_GAME, (page) => page.clock.install());
  const friend = await visit(t, host.url());
  await host.locator('.invitation').waitFor({ state: 'hidden' });
  await endTurn(host);
  await waitUntilIdle(friend);
  await friend.close();
  await notice(host, 'Your friend has left');
  assert.match(await host.locator('.friend-notice .clock').textContent(), /^[0-2]:\d\d$/);

  // Only the page's clock moves. tests/val/server/wars_friends.rs covers a claim that is due.
  await host.clock.setSystemTime(Date.now() + 600_000);
  await press(host, 'Keep waiting');
  await press(host, 'Options');
  await press(host, 'Claim the game');
  await press(host, 'Claim the win');
  await host.getByText('has not abandoned this game').waitFor();
});

test('a game is claimed at once from a friend who has erased their record', async (t) => {
  const host = await visit(t, NEW_GAME);
  const friend = await visit(t, host.url());
  await host.locator('.invitation').waitFor({ state: 'hidden' });
  await endTurn(host);
  await waitUntilIdle(friend);
  await friend.evaluate(() => fetch('/api/me', { method: 'DELETE' }));
  await press(host, 'Claim the win');
  await host.getByText('One player left, and the other claimed the game').waitFor();
  await title(host, 'Victory');
});
