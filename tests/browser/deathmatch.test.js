// A deathmatch in the real page: playing it, its screens at many sizes, and its report and replay.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor } from './harness.js';
import { serveHistory } from './history-server.js';
import { DESKTOP_SIZES, MIN_TOUCH_TARGET, TOUCH_SIZES, assertLayout, sizes } from './layout.js';
import { Player } from './player.js';
import { editViews } from './view-relay.js';

const PANELS = '.kill-notice, .death-card, .kill, .stick, .minimap, .clock, .top-bar .side, .vitals, .ammunition';
const DIALOG_SIZES = sizes('568x270 844x390 320x480 390x664');

let browser, server;
before(
  async () => ([browser, server] = await Promise.all([launchBrowser(), serveHistory(['3', 'full', 'deathmatch'])])),
);
after(() => Promise.all([browser.close(), server.stop()]));

async function visit(t, options) {
  const { page, errors } = await newVisitor(browser, { reducedMotion: 'reduce', ...options });
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
  });
  return page;
}

const publicDeathmatch = () => new URL('/deathmatch', server.url).href;

async function newRoom() {
  const answer = await fetch(new URL('/api/rooms', server.url), { method: 'POST', body: '{"mode":"deathmatch"}' });
  return new URL(`/r/${(await answer.json()).code}`, server.url).href;
}

test('the help leaves out abilities and the spike, with a mouse or without', async (t) => {
  const page = await visit(t);
  await Player.join(page, publicDeathmatch());
  await page.locator('.next-gun').waitFor();
  await page.keyboard.press('KeyH');
  await page.locator('.help .controls', { hasText: 'Choose a gun' }).waitFor();
  const controls = (await page.locator('.help .controls').allTextContents()).join();
  assert.match(controls, /Reload.*Right stick/);
  assert.doesNotMatch(controls, /abilit|plant|defuse|rebuy/i);
});

test('a player chooses a gun, is told who killed them, respawns with it, and has it again in another match', async (t) => {
  const page = await visit(t);
  const player = await Player.join(page, publicDeathmatch());
  await page.getByText('First to 30', { exact: true }).waitFor();
  await page.keyboard.press('KeyB');
  await page.getByRole('button', { name: 'Sheriff' }).click();
  await page.locator('.next-gun', { hasText: 'Sheriff' }).waitFor();
  assert.equal(await page.locator('dialog[open]').count(), 0);

  // The card is up for only a second and a half, so the page itself watches for it.
  await page.waitForFunction(() => /Killed by.*You 0 – \d/.test(document.querySelector('.death-card').textContent));
  await player.until(({ me }) => me.action !== 'dead' && me.weapon === 'sheriff');

  await page.goto(await newRoom());
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.locator('.next-gun', { hasText: 'Vandal' }).waitFor();
  await player.capture();
  await player.hold('KeyW');
  await page.locator('.next-gun', { hasText: 'Sheriff' }).waitFor();
});

/** Puts the widest figures in a view, with the player killing, dead, or at the end of the match. */
function stage(view, moment) {
  const { me, players, round, link } = view;
  const rival = (me.seat + 1) % players.length;
  players.forEach((player, index) =>
    Object.assign(player, { kills: 29 - index, deaths: 24, rank: index + 1, streak: 12 }),
  );
  Object.assign(me, { protected: 0, action: moment === 'dead' ? 'dead' : 'idle', respawn_in: 40 });
  link.control = moment === 'dead' ? 'dead' : 'you';
  view.recap = [{ seat: rival, dealt: 120, hits_dealt: 3, taken: 100, hits_taken: 4 }];
  const [killer, victim] = moment === 'dead' ? [rival, me.seat] : [me.seat, rival];
  // A new kill every second keeps its notice up.
  const id = moment === 'dead' ? 1e6 : 1 + (link.frame >> 6);
  view.feed = [{ id, killer, victim, age: 0, weapon: 'operator', ability: null, head_shot: true, fall: false }];
  if (moment === 'result') Object.assign(round, { phase: 'result', winner: rival, reason: 'kill_limit' });
}

for (const [input, options, windows, minTarget] of [
  ['touch', { hasTouch: true, isMobile: true }, TOUCH_SIZES, MIN_TOUCH_TARGET],
  ['mouse', {}, DESKTOP_SIZES, undefined],
]) {
  test(`by ${input}, nothing overlaps in a fight, the gun picker, the death card or the result`, async (t) => {
    const page = await visit(t, options);
    let moment = 'killing';
    await editViews(page, (view) => stage(view, moment));
    await page.goto(publicDeathmatch());
    const inPlay = { panels: PANELS, ...(minTarget && { minTarget }) };
    await page.locator('.kill-notice', { hasText: '12 in a row' }).waitFor();
    await assertLayout(page, windows, inPlay);

    // A click would switch a touch screen to the mouse's layout.
    const press = (name) => page.getByRole('button', { name })[input === 'touch' ? 'tap' : 'click']();
    await press('Choose a gun');
    await assertLayout(page, input === 'touch' ? DIALOG_SIZES : sizes('1280x720'), {});
    await press('Close');
    await page.evaluate(() => document.exitPointerLock());

    moment = 'dead';
    await page.locator('.death-card', { hasText: 'Your streak ended at 12' }).waitFor();
    await assertLayout(page, windows, inPlay);

    moment = 'result';
    await page.locator('.result', { hasText: 'Kill limit reached' }).waitFor();
    assert.equal(await page.locator('.result tbody tr').count(), 10);
    await assertLayout(page, DIALOG_SIZES, {
      panels: '.result :is(header, table)',
      ignore: '.region, .touch, .mute',
      minFont: 0,
    });
  });
}

test('the list leads to the report, and a kill there to that moment of the replay', async (t) => {
  const page = await visit(t);
  await page.goto(new URL('/matches', server.url).href);
  await page.getByRole('link', { name: 'Deathmatch' }).click();
  await assertLayout(page, sizes('320x568 1280x720'), { ignore: '.where' });
  await page.getByRole('link', { name: 'Crossroads' }).click();
  assert.equal(await page.locator('.standings tbody tr').count(), 10);
  assert.equal(await page.locator('.standings tbody td').first().textContent(), '30');
  await page.locator('summary').last().click();
  const lastKill = page.locator('details[open] li a').last();
  const killer = await lastKill.locator('.name').first().textContent();
  await lastKill.click();
  await page.locator('.watching', { hasText: killer }).waitFor();
  assert.equal(await page.locator('.team-cards .card').count(), 10);
  await page.locator('.banner', { hasText: `${killer} won` }).waitFor();
});
