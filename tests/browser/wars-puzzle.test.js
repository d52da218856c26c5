// The daily puzzle in Chromium, against the real server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { binary, launchBrowser, startServer } from './harness.js';
import { assertLayout, sizes } from './layout.js';
import { endTurn, giveOrder, openPage, press, waitUntilIdle } from './wars-player.js';

/** An early day whose puzzle is quick to find. */
const DATE = '2025-01-03';
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

const visit = (t, address, context) => openPage(t, browser, new URL(address, server.url), { context });

const resultTitle = (page, name) =>
  page.getByRole('dialog', { name: 'Result' }).getByRole('heading', { name, exact: true });

test('a puzzle that is failed and then solved with the command’s solution shows in the menu and the record', async (t) => {
  const puzzle = JSON.parse(execFileSync(binary(), ['wars', 'puzzle', '--date', DATE, '--json', '--solution']));
  const page = await visit(t, `/wars/puzzle#${DATE}`);
  await press(page, 'Solve Jan 3');
  await page.getByTitle('Briefing').getByText(puzzle.task).waitFor();
  assert.deepEqual((await waitUntilIdle(page)).position, puzzle.position);
  await endTurn(page);
  await resultTitle(page, 'Not solved').waitFor();
  await press(page, 'Try again');
  await page.waitForFunction(() => !window.wars.game.shown.outcome);

  for (const order of puzzle.solution) await giveOrder(page, order);
  await resultTitle(page, 'Solved').waitFor();
  await page.getByText('does not add to your streak').waitFor();
  await page.goto(new URL(`/wars/puzzle#${DATE}`, server.url).href);
  await page.getByRole('button', { name: 'Open Jan 3' }).waitFor();
  await page.goto(new URL('/me', server.url).href);
  assert.deepEqual(await page.locator('.puzzle dd').allTextContents(), ['0', '0', '1']);
});

test('on a phone, the solution is shown after a warning, a step for each press, and does not count', async (t) => {
  const page = await visit(t, `/wars?puzzle=${DATE}`, PHONE);
  await press(page, 'Show the solution');
  await press(page, 'Keep trying');
  assert.equal((await waitUntilIdle(page)).puzzle.solution, null);
  await assertLayout(page, sizes('320x568 667x375 1280x720'));

  await press(page, 'Show the solution');
  await press(page, 'Show it');
  await page.getByText('Solution, step 1 of').waitFor();
  await assertLayout(page, sizes('320x568 667x375'));
  await page.reload();
  for (const step of (await waitUntilIdle(page)).puzzle.solution) {
    await page.locator('.solution-step').getByText(step).waitFor();
    await press(page, 'Play this step');
  }
  await resultTitle(page, 'The solution').waitFor();
  assert.equal((await waitUntilIdle(page)).puzzle.earned, null);
});
