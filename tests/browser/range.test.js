import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { Player, angleTo } from './player.js';

const NORTH = -Math.PI / 2;

test('a new player takes the lesson, sprays the wall and sets a personal best', { timeout: 600_000 }, async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await startServer();
  t.after(server.stop);
  const { page, errors } = await newVisitor(browser, { viewport: { width: 900, height: 506 } });
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  const hasRangeCode = async () => (await Promise.all(scripts)).some((text) => text.includes('Targets that dodge'));
  const player = await Player.join(page, server.url);
  const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const isAtStep = (step) => page.locator(`.lesson[data-step=${step}][data-passed=false]`).isVisible();
  const awaitStep = (step) => sees(`.lesson[data-step=${step}][data-passed=false]`);

  async function shootEnemy() {
    await player.until(({ me }) => me.action === 'idle' && me.recoil_pitch === 0);
    if (!player.enemy) return;
    await player.aimAt(player.enemy);
    await player.fire();
  }

  /** Walks, so that a slow page does not run past it. */
  async function followMarker(hasArrived) {
    while (!(await hasArrived())) {
      const { me, pings } = await player.until(() => true);
      if (pings.length > 0) await player.face(angleTo(me, pings[0]));
      await player.hold(...(pings.length > 0 ? ['KeyW', 'ShiftLeft'] : []));
    }
    await player.hold();
  }

  await t.test('the public match offers the lesson while the mouse is free, and has none of its code', async () => {
    await sees('.lesson-offer a');
    await player.capture();
    await page.locator('.lesson-offer').waitFor({ state: 'hidden' });
    await page.evaluate(() => document.exitPointerLock());
    assert.equal(await hasRangeCode(), false);
    await page.click('.lesson-offer a');
    await awaitStep('move');
    assert.equal(await hasRangeCode(), true);
  });

  await t.test('the lesson: move, then a reload keeps the step', async () => {
    await player.capture();
    await followMarker(async () => !(await isAtStep('move')));
    await awaitStep('shoot');
    await page.reload();
    await awaitStep('shoot');
  });

  await t.test('the lesson: shoot, crouch, cast, plant and defuse', async () => {
    await player.capture();
    while (await isAtStep('shoot')) await shootEnemy();
    await awaitStep('crouch');
    await page.keyboard.down('KeyZ');
    await followMarker(async () => !(await isAtStep('crouch')));
    await page.keyboard.up('KeyZ');
    await awaitStep('cast');
    await player.face(0, 0.2);
    await page.keyboard.press('KeyC');
    await awaitStep('plant');
    await followMarker(() => player.view.me.interaction === 'plant');
    await player.hold('KeyF');
    await player.until(({ spike }) => spike.state === 'defused');
    await player.hold();
    await sees('.lesson-finished[open] a[href="/"]', 'Play a match');
    await page.getByRole('button', { name: 'Keep practising' }).click();
  });

  await t.test('the loadout gives any gun and agent, and a dummy reports its damage', async () => {
    await page.keyboard.press('KeyB');
    await page.click('.loadout [data-item=phantom]');
    await page.click('.loadout .agent-card[data-agent=rook]');
    await player.until(({ me }) => me.weapon === 'phantom' && me.agent === 'rook');
    await page.click('.loadout [data-activity=strafing]');
    await sees('.range-bar', 'Stop');
    await page.keyboard.press('KeyN');
    await sees('.world-label .distance', '50 m');
    await player.capture();
    // The page drops part of a sudden large turn, so the first shot may miss.
    const report = page.locator('.world-label .report', { hasText: '156 in 1 hit' });
    while (!(await report.first().isVisible())) await shootEnemy();
  });

  await t.test('a spray at the wall is plotted against the recoil pattern', async () => {
    await player.until(({ me }) => me.recoil_pitch === 0 && me.cooldown === 0);
    await player.face(NORTH);
    await page.mouse.down();
    await sees('.spray-card', /Phantom · \d\d shots · 11 m.*With no control/);
    await page.mouse.up();
  });

  await t.test('a drill ends with a personal best, which the next visit shows', async () => {
    await page.keyboard.press('Enter');
    await sees('.range-bar', 'Flicks');
    await sees('.range-bar .time', /0:\d\d/);
    const kills = () => player.view.players[0].kills;
    for (const before = kills(); kills() < before + 2;) await shootEnemy();
    await sees('.drill-banner', 'New personal best');
    const score = await page.locator('.drill-banner h2').textContent();
    assert.ok(Number(score) >= 100, score);
    await page.reload();
    await page.getByRole('button', { name: 'Loadout' }).click();
    await sees('.loadout [data-activity=flicks]', `Best ${score}`);
  });

  await t.test('the lesson is not offered again, and no match was stored', async () => {
    await page.goto(server.url);
    await sees('.prompt', 'A bot is playing for you');
    assert.equal(await page.locator('.lesson-offer').isVisible(), false);
    assert.deepEqual((await (await fetch(`${server.url}/api/matches?mode=range`)).json()).matches, []);
    assert.deepEqual(errors, []);
  });
});

test('on a phone, no button covers the nearest dummy, and the loadout names no price', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await startServer();
  t.after(server.stop);
  const { page } = await newVisitor(browser, { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true });
  await page.addInitScript(() => (localStorage['val.settings'] = '{"version":1,"touchFirstPerson":true}'));
  await page.goto(`${server.url}/range`);
  await page.locator('.touch.first-person [data-action=jump]').waitFor();
  const label = page.locator('.world-label .distance', { hasText: /^5 m$/ });
  await label.waitFor();
  // The dummy stands under its label, and is about as wide.
  const dummy = await label.boundingBox();
  for (const button of await page.locator('.touch-button:visible').all()) {
    const { x, width } = await button.boundingBox();
    assert.ok(x > dummy.x + dummy.width || x + width < dummy.x, await button.getAttribute('data-action'));
  }

  await page.getByRole('button', { name: 'Loadout' }).tap();
  await page.locator('.loadout .details', { hasText: 'Blaze' }).waitFor();
  assert.doesNotMatch(await page.locator('.loadout').textContent(), /credits|bought/i);
});
