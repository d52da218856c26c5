// Maps that players make: from a playtest to a published link, a match on it, and its deletion.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { joinAsLoser } from './loser.js';
import { Player } from './player.js';

const NAME = '<img src=x> & "Quay"';
const PLACE = '<img src=y> Yard';

const panelOf = (page) => page.getByRole('dialog', { name: 'Room' });
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

/** A server, two visitors, and a way for the first to post a map whose every name is markup. */
async function setUp(t) {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await startServer();
  t.after(server.stop);
  const visitors = await Promise.all([newVisitor(browser), newVisitor(browser)]);
  const [author, friend] = visitors.map(({ page }) => page);
  await author.goto(`${server.url}/play`);
  const { text } = await (await fetch(`${server.url}/api/maps/Harbour`)).json();
  const data = text.replace('Harbour', NAME).replace(/^(\w (?:\w+-pen|site|lane) +\w+ +).*/gm, `$1${PLACE}`);
  const post = async (path) => (await author.request.post(server.url + path, { data })).json();
  /** Markup that had been obeyed would have asked for its picture, and failed. */
  const assertNoErrors = () =>
    assert.deepEqual(
      visitors.flatMap(({ errors }) => errors),
      [],
    );
  return { url: server.url, author, friend, post, assertNoErrors };
}

test('a playtest opens no panel, goes live at a key, shows names as text, and leads back to the editor', async (t) => {
  const { url, author, post, assertNoErrors } = await setUp(t);
  const { code } = await post('/api/maps/playtest');
  const player = await Player.join(author, `${url}/r/${code}`);
  const back = author.getByRole('link', { name: 'Back to the editor' });
  assert.equal(await back.getAttribute('href'), '/editor');
  assert.equal(await panelOf(author).isVisible(), false);

  await player.capture();
  await player.hold('KeyW');
  await player.until(({ round }) => round.phase === 'live');
  await author.keyboard.press('KeyP');
  await author.getByText(`Look at ${PLACE}`).first().waitFor();

  // The key deletes a letter while its player types.
  await author.keyboard.press('KeyY');
  await author.locator('input:focus').press('Backspace');
  await author.keyboard.press('Escape');
  await player.capture();
  assertNoErrors();
  assert.equal(author.url(), `${url}/r/${code}`);
  await author.keyboard.press('Backspace');
  await author.waitForURL(`${url}/editor`);
});

test('a published map is played from its link, and its match still replays once it is deleted', async (t) => {
  const { url, author, friend, post, assertNoErrors } = await setUp(t);
  const link = `${url}/maps/${(await post('/api/maps')).id}`;

  // A friend opens the link, and hosts a lobby on the map.
  await friend.goto(link);
  assert.equal(await friend.getByRole('heading', { level: 1 }).textContent(), NAME);
  assert.equal(await friend.getByText('Delete this map').count(), 0);
  const host = new Player(friend);
  await press(friend, 'Play with friends');
  await panelOf(friend).getByRole('tab', { name: 'Settings' }).click();
  const settings = panelOf(friend).getByRole('tabpanel', { name: 'Settings' });
  const chosen = (name) => settings.getByRole('button', { name, pressed: true, exact: true }).waitFor();
  await chosen(NAME);

  // Its link can be pasted into a lobby too, and a wrong one is explained.
  await press(settings, 'Citadel');
  await chosen('Citadel');
  const box = settings.getByLabel('A published map’s link');
  await box.fill(`${url}/maps/0123456789abcdef`);
  await box.press('Enter');
  await panelOf(friend).getByText('no map at that link').waitFor();
  await box.fill(link);
  await box.press('Enter');
  await chosen(NAME);

  // The author deletes it while the room has it.
  await author.goto(link);
  await author.getByText('Delete this map').click();
  await press(author, 'Delete for good');
  await author.waitForURL(`${url}/me`);
  assert.equal((await fetch(link)).status, 404);

  for (const choice of ['1v1', 'None', '5 rounds']) await press(settings, choice);
  await chosen('5 rounds');
  await joinAsLoser(t, friend.url());
  await panelOf(friend).getByText('Everyone is ready').waitFor();
  await press(panelOf(friend), 'Start match');
  await panelOf(friend).waitFor({ state: 'hidden' });
  for (let number = 1; number <= 5; number++) {
    const { round } = await host.until(({ round }) => round.number >= number && round.phase !== 'lobby');
    if (round.number === number && round.phase === 'buy') await friend.keyboard.press('Enter');
  }
  const result = friend.getByRole('region', { name: 'Result' });
  const report = url + (await result.locator('a[href^="/matches/"]').first().getAttribute('href'));

  await author.goto(report);
  await author.locator('.plan').getByText(PLACE).first().waitFor();
  assert.equal(await author.title(), `5 – 0 on ${NAME} · val`);
  await author.goto(`${report}/replay`);
  await author.locator('#first-paint').waitFor({ state: 'detached' });
  await author.locator('.top-bar .score').first().waitFor();
  assertNoErrors();
});
