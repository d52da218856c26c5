// VibeWars as its players meet it: the real page, in Chromium, against the real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import {
  playAggressiveTurn,
  click,
  EASY_GAME,
  endTurn,
  hover,
  nearest,
  openPage,
  press,
  select,
  waitUntilIdle,
  pixelOf,
} from './wars-player.js';
import { launchBrowser, newVisitor, stallable, startServer } from './harness.js';

const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };
const BULWARK = 0;
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

const visit = (t, address, options) => openPage(t, browser, new URL(address, server.url), options);

const status = (page, words) => page.getByRole('status').filter({ hasText: words }).waitFor();

async function advanceBulwark(page) {
  const { position, advice } = await waitUntilIdle(page);
  const { unit } = advice.find((each) => each.reach.length > 0 && position.units[each.unit].kind === 'Bulwark');
  const to = nearest(
    advice.find((each) => each.unit === unit),
    [0, 4],
  );
  await select(page, position.units[unit]);
  assert.ok(await click(page, to));
  assert.deepEqual((await waitUntilIdle(page)).position.units[unit].at, to);
  return { unit, to };
}

test('a whole game against the computer is set up, played by mouse, replayed and listed', async (t) => {
  const page = await visit(t, '/wars');
  await page.getByLabel('Twin Ridge').check();
  await page.getByRole('radio', { name: 'Classic' }).check();
  await page.getByRole('combobox').selectOption('marshal-easy');
  await press(page, 'Start the battle');
  await status(page, 'Your turn');
  const shots = [];
  while (!(await waitUntilIdle(page)).outcome) shots.push(...(await playAggressiveTurn(page)));
  assert.ok(shots.length > 0);
  for (const { forecast, damage } of shots) assert.ok(forecast.includes(damage), `${damage} is not in ${forecast}`);

  const { outcome, position } = await waitUntilIdle(page);
  assert.equal(outcome.ending, 'elimination');
  const verdict = { south: 'Victory', north: 'Defeat' }[outcome.winner] ?? 'Draw';
  await page.getByRole('heading', { name: verdict }).waitFor();
  await press(page, 'Watch the replay');
  await status(page, 'Replay');
  await page.waitForFunction(() => window.wars.replay.turn > 1);
  await press(page, 'Pause');
  await page.getByRole('slider').fill('1');
  await page.locator('.army', { hasText: '5 units · 31 hp' }).nth(1).waitFor();
  await page.getByRole('slider').fill(String(position.turn));
  await press(page, 'Play');
  await page.waitForFunction(() => !window.wars.replay.playing);
  await press(page, 'Leave the replay');
  await status(page, verdict);

  await page.goto(`${server.url}/wars`);
  await page.getByRole('link', { name: `Twin Ridge ${verdict}` }).waitFor();
});

test('on a phone, a first tap previews a move and a second makes it', async (t) => {
  const context = { ...PHONE, reducedMotion: 'reduce' };
  const page = await visit(t, EASY_GAME, { context, visitor: newVisitor });
  await page.getByRole('button', { name: 'Got it' }).tap();
  const tap = async (hex) => {
    const { x, y } = await pixelOf(page, hex);
    await page.touchscreen.tap(x, y);
  };
  const { position, advice } = await waitUntilIdle(page);
  const to = nearest(advice[BULWARK], [7, 5]);
  await tap(position.units[BULWARK].at);
  await page.getByRole('heading', { name: 'Bulwark' }).waitFor();
  await tap(to);
  await page.getByText('Tap again to confirm').waitFor();
  assert.deepEqual((await waitUntilIdle(page)).position, position);
  await tap(to);
  assert.deepEqual((await waitUntilIdle(page)).position.units[BULWARK].at, to);

  for (const [width, height] of [
    [680, 360],
    [360, 680],
  ]) {
    await page.setViewportSize({ width, height });
    const boxes = await page
      .locator('.hud button:visible')
      .evaluateAll((all) => all.map((node) => node.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 5);
    for (const box of boxes) {
      assert.ok(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height, 'a button is off screen');
      assert.ok(Math.min(box.width, box.height) >= 44, 'a button is too small for a finger');
    }
  }
  await page.getByRole('button', { name: 'End turn' }).tap();
  assert.equal((await waitUntilIdle(page)).position.turn, 3);
});

test('two people at one screen play by keyboard alone, with undo, and can resign', async (t) => {
  const page = await visit(t, '/wars?map=mirror8&mode=hot-seat');
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    return (await waitUntilIdle(page)).position;
  };
  const opening = await keys();
  assert.deepEqual((await keys('n', 'ArrowUp', 'Enter')).units[BULWARK].at, [4, 5]);
  assert.deepEqual(await keys('u'), opening);
  await keys('t');
  assert.ok(await page.evaluate(() => window.wars.selection.marks.threats.length > 0));
  await keys('Shift+Enter');
  await status(page, 'Orange’s turn');
  await keys('Escape', 'Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'Enter');
  await page.getByRole('heading', { name: 'Resign this game?' }).waitFor();
  await keys('Shift+Tab', 'Enter');
  await page.getByRole('heading', { name: 'Blue wins' }).waitFor();
});

test('the skill bar loads and unloads a carrier', async (t) => {
  const page = await visit(t, '/wars?map=straits16&mode=hot-seat', {
    context: { viewport: { width: 900, height: 600 } },
  });
  const { position, advice } = await waitUntilIdle(page);
  const carrier = position.units.findIndex(({ kind }) => kind === 'Drover');
  const [passenger] = advice[carrier].skills.find(({ skill }) => skill === 'load').targets;
  await select(page, position.units[carrier]);
  await press(page, 'Load');
  assert.ok(await hover(page, position.units[passenger].at));
  await page.getByText(`Load ${position.units[passenger].kind}`).waitFor();
  await click(page, position.units[passenger].at);
  assert.equal((await waitUntilIdle(page)).position.units[passenger].inside, carrier);
  await press(page, 'Unload');
  await click(page, position.units[passenger].at);
  assert.equal((await waitUntilIdle(page)).position.units[passenger].inside, null);
});

test('the skill bar repairs a wounded tank, and then waits to be ready again', async (t) => {
  const page = await visit(t, '/wars?map=mirror8&mode=hot-seat');
  const order = async (given) => {
    await page.evaluate((order) => window.wars.game.submit({ type: 'order', order }), given);
    return waitUntilIdle(page);
  };
  let state = await waitUntilIdle(page);
  const find = (side, kind) => state.position.units.findIndex((unit) => unit.side === side && unit.kind === kind);
  const [pike, attacker] = [find('south', 'Pike'), find('north', 'Bulwark')];
  const adviceFor = (unit) => state.advice.find((each) => each.unit === unit);
  const tank = () => state.position.units[BULWARK];
  const approach = async (unit) => (state = await order({ do: 'move', unit, to: nearest(adviceFor(unit), tank().at) }));
  const shot = () => adviceFor(attacker).targets.find(({ target }) => target === BULWARK);

  state = await order({ do: 'end_turn' });
  while (!shot()) {
    await approach(attacker);
    await order({ do: 'end_turn' });
    state = await order({ do: 'end_turn' });
  }
  if (!shot().in_range) await order({ do: 'move', unit: attacker, to: shot().from[0] });
  await order({ do: 'attack', unit: attacker, target: BULWARK });
  state = await order({ do: 'end_turn' });
  if (!adviceFor(pike).skills.some(({ skill, targets }) => skill === 'repair' && targets.length)) await approach(pike);

  await select(page, state.position.units[pike]);
  await press(page, 'Repair');
  assert.ok(await click(page, tank().at));
  const { units } = (await waitUntilIdle(page)).position;
  assert.equal(units[BULWARK].hp, tank().hp + 3);
  assert.equal(units[pike].cooldown_turns, 3);
});

test('two browsers play by link, and a third only watches', async (t) => {
  const host = await visit(t, '/wars?map=mirror8&mode=friend');
  await host.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(host, 'Copy');
  await host.getByText('Copied').waitFor();
  const link = await host.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, await host.getByLabel('Link to this game').inputValue());
  const friend = await visit(t, link);
  await status(friend, 'Their turn');
  await host.locator('.invitation').waitFor({ state: 'hidden' });
  for (const [mover, other] of [
    [host, friend],
    [friend, host],
  ]) {
    const { unit, to } = await advanceBulwark(mover);
    await endTurn(mover);
    assert.deepEqual((await waitUntilIdle(other)).position.units[unit].at, to);
    await status(mover, 'Their turn');
  }
  const spectator = await visit(t, link);
  await status(spectator, 'Blue’s turn');
  assert.equal(await spectator.getByRole('button', { name: 'End turn' }).count(), 0);
  await host.goto('about:blank');
  await status(friend, 'Your friend is away');
  await host.goto(link);
  await status(friend, 'Their turn');
});

test('a game carries on by itself after the server is killed and started again', async (t) => {
  const doomed = await startServer();
  t.after(doomed.stop);
  const page = await visit(t, doomed.url + EASY_GAME, { expected: /WebSocket connection to .* failed/ });
  await waitUntilIdle(page);
  await endTurn(page);
  await advanceBulwark(page);
  const { position } = await waitUntilIdle(page);
  const restart = await doomed.crash();
  await page.getByText('Your game is saved').waitFor();
  t.after((await restart()).stop);
  await page.getByText('Your game is saved').waitFor({ state: 'hidden' });
  await page.waitForFunction(() => window.wars.game.shown.events === null);
  assert.deepEqual((await waitUntilIdle(page)).position, position);
  await endTurn(page);
  assert.equal((await waitUntilIdle(page)).position.turn, position.turn + 2);
});

test('an order that goes unanswered is explained, and is carried out once the link is back', async (t) => {
  const page = await visit(t, 'about:blank');
  const stall = await stallable(page);
  await page.goto(server.url + EASY_GAME);
  await waitUntilIdle(page);
  const resume = stall();
  await endTurn(page);
  await page.getByText('Waiting for the server').waitFor();
  resume();
  await page.getByText('Waiting for the server').waitFor({ state: 'hidden' });
  assert.equal((await waitUntilIdle(page)).position.turn, 3);
});

test('two computers play while watched, and wait while paused', async (t) => {
  const page = await visit(t, '/wars?map=random20&mode=ai-vs-ai&ai=marshal-easy');
  await status(page, 'Turn');
  await page.keyboard.press('p');
  await status(page, 'paused');
  const turn = await page.evaluate(() => window.wars.game.shown.position.turn);
  await page.waitForFunction((shown) => window.wars.game.latest.position.turn > shown, turn);
  await status(page, `Turn ${turn} `);
  await page.keyboard.press('p');
  await page.waitForFunction((shown) => window.wars.game.shown.position.turn > shown + 2, turn);
});

test('an unknown value in a link is named with its choices, and an unknown game is explained', async (t) => {
  const page = await visit(t, '/wars?map=atlantis', { expected: /status of 400/ });
  assert.match(await page.getByRole('alert').innerText(), /no map called "atlantis"\. Choose from .*crown14/);
  await press(page, 'Start the battle');
  await status(page, 'Your turn');
  await page.goto(page.url().replace(/.$/, (last) => (last === 'a' ? 'b' : 'a')));
  await page.getByRole('heading', { name: 'No such game' }).waitFor();
});

test('a browser without WebGL2 is told so', async (t) => {
  const plain = await launchBrowser(['--disable-webgl2']);
  t.after(() => plain.close());
  const { page, errors } = await newVisitor(plain);
  await page.goto(server.url + EASY_GAME);
  await page.getByRole('heading', { name: 'VibeWars needs WebGL2' }).waitFor();
  assert.deepEqual(errors, []);
});
