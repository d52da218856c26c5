// The campaign in Chromium, against the real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, startServer } from './harness.js';
import { click, endTurn, followGuide, openPage, press, waitUntilIdle } from './wars-player.js';

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

const visit = (t, address, context) => openPage(t, browser, new URL(address, server.url), { context });

test('on a phone, tapping only where the guide points wins gold, which the menu and the record then show', async (t) => {
  const page = await visit(t, '/wars/campaign', PHONE);
  // As a newcomer, who would be shown the help before any other game.
  await page.evaluate(() => (localStorage['val.wars'] = JSON.stringify({ speed: 0 })));
  await press(page, 'Start');
  await page.getByTitle('Briefing').getByText('Destroy every enemy').waitFor();
  assert.equal(await page.locator('dialog[open]').count(), 0);
  await followGuide(page);
  await page.getByRole('dialog', { name: 'Result' }).getByText('Gold medal').waitFor();

  await press(page, 'Next mission');
  await page.getByRole('dialog', { name: 'Briefing' }).getByRole('heading', { name: 'Swap Targets' }).waitFor();
  await page.getByRole('link', { name: 'Missions' }).click();
  await page.getByRole('radio', { name: '1. First Shots, gold medal' }).waitFor();
  assert.ok(await page.getByRole('radio', { name: '2. Swap Targets, not won yet' }).isChecked());

  await page.goto(new URL('/me', server.url).href);
  await page.getByRole('link', { name: 'First Shots Gold' }).click();
  await page.getByRole('button', { name: 'Play again' }).waitFor();
});

test('a mission marks its objective, can be failed, and starts again under the same link', async (t) => {
  const page = await visit(t, '/wars?mission=finders-keepers');
  await press(page, 'To battle');
  const [opening, link] = [await waitUntilIdle(page), page.url()];
  assert.deepEqual(await page.evaluate(() => window.wars.board.marks.goalHexes), [opening.position.buildings[2].door]);

  // The prize is selected, and will not exist after the restart.
  assert.ok(
    (await click(page, opening.position.units[0].at)) && (await click(page, opening.position.buildings[0].door)),
  );
  const prize = (await waitUntilIdle(page)).position.units.at(-1);
  assert.equal(prize.side, 'south');
  assert.ok(await click(page, prize.at));
  await page.getByTitle('Briefing').click();
  await press(page, 'Start again');
  assert.deepEqual((await waitUntilIdle(page)).position, opening.position);

  while (!(await waitUntilIdle(page)).outcome) await endTurn(page);
  await page.getByRole('heading', { name: 'Mission failed' }).waitFor();
  assert.equal(await page.getByRole('button', { name: 'Next mission' }).count(), 0);
  await press(page, 'Try again');
  await page.getByTitle('Briefing').getByText(`1 of ${opening.objective.turns}`).waitFor();
  assert.deepEqual([(await waitUntilIdle(page)).position, page.url()], [opening.position, link]);
});
