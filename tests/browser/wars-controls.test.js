// The VibeWars page under hurried hands and on small screens: double clicks, stray keys, taps, pausing and layout.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import {
  EASY_GAME,
  endTurn,
  hover,
  nearest,
  openPage,
  order,
  press,
  select,
  waitUntilIdle,
  pixelOf,
} from './wars-player.js';
import { launchBrowser, startServer } from './harness.js';
import { assertLayout, MIN_TOUCH_TARGET, sizes } from './layout.js';

const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };
const HOT_SEAT = '/wars?map=mirror8&mode=hot-seat';
/** Fewer sizes than the shooter's, since each costs a frame of software WebGL. */
const TOUCH_SIZES = sizes('568x270 667x331 800x280 932x430 1024x700 320x480 390x664 768x1000');
const PANELS = '.score, .details, .hint, .invitation, .caption';
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

const visit = (t, address, context) => openPage(t, browser, new URL(address, server.url), { context });

const currentTurn = async (page) => (await waitUntilIdle(page)).position.turn;
const waitForStatus = (page, text) => page.getByRole('status').filter({ hasText: text }).waitFor();
const assertTouchLayout = (page, options) =>
  assertLayout(page, TOUCH_SIZES, { panels: PANELS, minTarget: MIN_TOUCH_TARGET, ...options });

test('a double click ends one turn, and neither Space nor Enter then ends another', async (t) => {
  const page = await visit(t, HOT_SEAT);
  const button = page.getByRole('button', { name: 'End turn' });
  await button.click();
  assert.equal(await currentTurn(page), 2);
  // The second half arrives after the server's answer, as it does on a quick link.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button.click({ trial: true });
  await page.keyboard.press('Enter');
  await button.focus();
  await page.keyboard.press('Space');
  assert.equal(await currentTurn(page), 2);
  await button.press('Enter');
  assert.equal(await currentTurn(page), 3);
});

test('a tap on a badge selects its unit, and a tap on the tooltip confirms', async (t) => {
  const page = await visit(t, HOT_SEAT, PHONE);
  const { position, advice } = await waitUntilIdle(page);
  const selected = () => page.evaluate(() => window.wars.selection.selected);
  for (const [id, { at }] of position.units.entries()) {
    const [hex, next] = [await pixelOf(page, at), await pixelOf(page, [at[0] + 2, at[1]])];
    const hexRadius = Math.hypot(next.x - hex.x, next.y - hex.y) / 3;
    // The lower half of the badge, which hangs over the next hex.
    await page.touchscreen.tap(hex.x, hex.y + 0.36 * hexRadius + 11);
    assert.equal(await selected(), id);
    await page.keyboard.press('Escape');
  }

  await select(page, position.units[0]);
  const to = nearest(advice[0], [7, 5]);
  const { x, y } = await pixelOf(page, to);
  await page.touchscreen.tap(x, y);
  await page.getByText('Tap again to confirm').tap();
  assert.deepEqual((await waitUntilIdle(page)).position.units[0].at, to);
});

test('pointing shows the height of any land, and a replay steps to the final position with its log', async (t) => {
  const page = await visit(t, HOT_SEAT);
  const { position } = await waitUntilIdle(page);
  assert.ok(await hover(page, [1, 3]));
  await page.getByText(`Sand, height ${(Math.ceil(position.heights[3][1] / 10) / 10).toFixed(1)}`).waitFor();

  // Blue's Pike walks to the factory, and the game is resigned in the turn of the capture.
  const pike = position.units.findIndex(({ kind }) => kind === 'Pike');
  const { door } = position.buildings[0];
  let state = await waitUntilIdle(page);
  while (!state.position.buildings[0].owner) {
    await order(page, { do: 'end_turn' });
    const { advice } = await order(page, { do: 'end_turn' });
    state = await order(page, { do: 'move', unit: pike, to: nearest(advice[pike], door) });
  }
  await page.evaluate(() => window.wars.game.submit({ type: 'resign' }));
  await press(page, 'Watch the replay');
  await press(page, 'Previous turn');
  await page.getByRole('slider').fill(String(state.position.turn));
  await page.waitForFunction((turn) => window.wars.replay.position?.turn === turn, state.position.turn);
  assert.equal(await page.getByRole('log').innerText(), '');
  await press(page, 'Next turn');
  await waitForStatus(page, 'Final position');
  await page.locator('.army', { hasText: '6 units' }).waitFor();
  assert.match(await page.getByRole('log').innerText(), /^Blue Pike captures a building\s+Blue Sabre joins the fight$/);
  await press(page, 'Previous turn');
  await page.getByText('captures a building').waitFor({ state: 'detached' });
});

test('Pause freezes two computers in the middle of a move, until Play', async (t) => {
  const page = await visit(t, '/wars?map=mirror8&mode=ai-vs-ai&ai=marshal-easy');
  await waitForStatus(page, 'Turn');
  await page.keyboard.press('v');
  const eventsWhilePaused = await page.evaluate(async () => {
    const { board, game } = window.wars;
    const frame = () => new Promise(requestAnimationFrame);
    while (!board.playing) await frame();
    document.querySelector('.turn-bar [aria-label=Pause]').click();
    let events = 0;
    board.onEvent = () => events++;
    // At this speed, one frame that was not paused would finish the turn.
    board.configure({ speed: 1e6 });
    await frame();
    await frame();
    game.skip();
    return events;
  });
  assert.equal(eventsWhilePaused, 0);
  await waitForStatus(page, 'paused');
  await press(page, 'Play');
  await page.waitForFunction(() => !window.wars.board.playing);
});

test('the menu shows every map on any screen, and a bad seed does not block a map that has none', async (t) => {
  const page = await visit(t, '/wars', PHONE);
  await page.getByLabel('Random, small').check();
  const hiddenMaps = () =>
    page.locator('.maps').evaluate((maps) => (maps.scrollWidth > maps.clientWidth ? ['some maps are hidden'] : []));
  await assertTouchLayout(page, { atEach: hiddenMaps });
  await page.getByLabel('Seed').fill('-5');
  await page.getByLabel('Twin Ridge').check();
  await press(page, 'Start the battle');
  await waitForStatus(page, 'Your turn');
});

test('no controls of a game overlap or are too small, and a spectator is told that they watch', async (t) => {
  const page = await visit(t, '/wars?map=straits16&mode=friend', PHONE);
  await waitUntilIdle(page);
  await assertTouchLayout(page);
  await select(page, { kind: 'Drover' });
  await assertTouchLayout(page);
  await endTurn(page);
  await press(page, 'Options');
  await assertTouchLayout(page);
  await press(page, 'Resign');
  await press(page, 'Resign');
  await press(page, 'Watch the replay');
  await press(page, 'Previous turn');
  await assertTouchLayout(page);

  await page.goto(server.url + EASY_GAME);
  await waitUntilIdle(page);
  const spectator = await visit(t, page.url(), PHONE);
  await spectator.getByText('You are watching').waitFor();
  await assertTouchLayout(spectator);
});

test('no controls overlap in a desktop window', async (t) => {
  const page = await visit(t, '/wars?map=straits16&mode=friend');
  await waitUntilIdle(page);
  await select(page, { kind: 'Drover' });
  await assertLayout(page, sizes('420x600 640x360 720x520 720x600 960x540 1280x720'), { panels: PANELS });
});
