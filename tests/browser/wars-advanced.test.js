// The advanced rules and the ladder in the VibeWars page: forecasts, help, a long game's production, and progress.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { on } from 'node:events';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { click, hover, nearest, openPage, order, press, select, waitUntilIdle } from './wars-player.js';
import { binary, launchBrowser, startServer } from './harness.js';
import { assertLayout, MIN_TOUCH_TARGET, sizes } from './layout.js';

const WINDOW = { viewport: { width: 900, height: 540 } };
const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };
const TINDER_WOOD = '/wars?map=tinder10&mode=hot-seat&rules=advanced';
const END_TURN = { do: 'end_turn' };
/** Keeps within a socket's rate limit. */
const REQUEST_GAP_MILLISECONDS = 25;
let browser, server;

before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

const visit = (t, address, context = WINDOW) => openPage(t, browser, new URL(address, server.url), { context });

const adviceOf = ({ advice }, id) => advice.find(({ unit }) => unit === id);
const findUnit = ({ position }, side, kind) => position.units.findIndex((it) => it.side === side && it.kind === kind);
const distance = ([column, row], hex) => Math.hypot(hex[0] - column, hex[1] - row);
const rulesInPlay = (page) => page.evaluate(() => window.wars.game.hello.rules.on);

async function tooltipAt(page, hex) {
  assert.ok(await hover(page, hex));
  return page.locator('.tooltip').innerText();
}

/** Plays the page's game over a socket of its own, which is far quicker than drawing every move. */
async function bySocket(page, play) {
  await waitUntilIdle(page);
  const [address, cookies] = [page.url(), await page.context().cookies()];
  await page.goto('about:blank');
  const headers = { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') };
  const socket = new WebSocket(`${address.replace('http', 'ws')}/ws`, { headers });
  const messages = on(socket, 'message');
  const player = {
    state: null,
    async order(order) {
      await sleep(REQUEST_GAP_MILLISECONDS);
      socket.send(JSON.stringify({ type: 'order', order }));
      await readState();
    },
  };
  async function readState() {
    const notice = JSON.parse((await messages.next()).value[0]);
    assert.notEqual(notice.type, 'refused', notice.message);
    if (notice.type === 'state') player.state = notice;
    else await readState();
  }
  try {
    await readState();
    await play(player);
  } finally {
    socket.close();
  }
  await page.goto(address);
  return waitUntilIdle(page);
}

/** Walks one of Blue's units towards an enemy, turn after turn, until it can attack. Gives that attack's advice. */
async function approach(player, unit, enemy) {
  const attack = () => adviceOf(player.state, unit).targets.find(({ target }) => target === enemy);
  while (!attack()) {
    const to = nearest(adviceOf(player.state, unit), player.state.position.units[enemy].at);
    await player.order({ do: 'move', unit, to });
    await player.order(END_TURN);
    await player.order(END_TURN);
  }
  return attack();
}

/** The side to move walks a Pike to its factory or, once it has that, clears the door. Then it ends its turn. */
async function tendFactory(player, door) {
  const { units, buildings, to_move: side, turn } = player.state.position;
  assert.ok(turn < 120, 'nothing more is built');
  const isCaptured = buildings.some(({ production, owner }) => production && owner === side);
  const unit = isCaptured
    ? units.findIndex(({ hp, at }) => hp > 0 && distance(at, door) === 0)
    : findUnit(player.state, side, 'Pike');
  const stops = (adviceOf(player.state, unit)?.reach ?? []).map(({ path }) => path.at(-1));
  const to = stops.sort((a, b) => distance(a, door) - distance(b, door)).at(isCaptured ? -1 : 0);
  if (to) await player.order({ do: 'move', unit, to });
  await player.order(END_TURN);
}

/** Plays Blue to the end of the game, as a level far above the first would. */
async function playWell(page) {
  let state = await waitUntilIdle(page);
  while (!state.outcome) {
    const input = JSON.stringify(state.position);
    const { orders } = JSON.parse(execFileSync(binary(), ['wars', 'plan', '--ai', 'level-5'], { input }));
    for (const next of orders) {
      state = await order(page, next);
      // A plan assumes average rolls and no prize.
      const isSurprise = next.do === 'attack' || state.events?.some(({ event }) => event === 'prize_released');
      if (state.outcome || isSurprise) break;
    }
  }
  return state.outcome;
}

test('the menu starts a newcomer on the advanced rules at level 1, and a win moves them up', async (t) => {
  const page = await visit(t, '/wars');
  assert.ok(await page.getByRole('radio', { name: 'Level 1', exact: true }).isChecked());
  await press(page, 'Start the battle');
  await waitUntilIdle(page);
  assert.deepEqual(await rulesInPlay(page), ['wounds', 'return-fire', 'fire', 'production', 'headquarters']);
  // The dice are the server's own, so a rare game is lost.
  while ((await playWell(page)).winner !== 'south')
    await page.goto(`${server.url}/wars?map=tinder10&rules=advanced&ai=level-1`);

  await page.getByText('Level 1 beaten').waitFor();
  await page.getByRole('link', { name: 'Play level 2' }).click();
  await page.locator('.army', { hasText: 'Level 2' }).waitFor();
  assert.equal((await rulesInPlay(page)).length, 5);

  await page.goto(`${server.url}/me`);
  await page.getByTitle('Level 1: beaten').waitFor();
  await page.getByTitle('Level 2: not beaten yet').waitFor();
  // The record holds the progress, and not the browser's storage.
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${server.url}/wars`);
  await page.getByRole('radio', { name: 'Level 1, beaten' }).waitFor();
  assert.ok(await page.getByRole('radio', { name: 'Level 2', exact: true }).isChecked());
});

test('a link without rules is classic, and only an advanced game has help for the five rules', async (t) => {
  const page = await visit(t, '/wars?map=tinder10&mode=hot-seat');
  await waitUntilIdle(page);
  assert.deepEqual(await rulesInPlay(page), []);
  await press(page, 'How to play');
  assert.ok(await page.getByText('Advanced rules').isHidden());

  await page.goto(server.url + TINDER_WOOD);
  await page.getByRole('note').getByText('Destroy the enemy’s headquarters').waitFor();
  await press(page, 'How to play');
  await page.getByRole('radio', { name: 'Advanced rules' }).check();
  const titles = await page.getByRole('dialog').getByRole('heading', { level: 3 }).allTextContents();
  assert.deepEqual(titles, ['Wounds', 'Return fire', 'Fire', 'Production', 'Headquarters']);
});

test('return fire and wounds are forecast, and then happen as forecast', async (t) => {
  const page = await visit(t, TINDER_WOOD);
  const opening = await waitUntilIdle(page);
  const [ours, theirs] = [findUnit(opening, 'south', 'Bulwark'), findUnit(opening, 'north', 'Bulwark')];
  const enemyHex = opening.position.units[theirs].at;
  await bySocket(page, (player) => approach(player, ours, theirs));

  await select(page, { kind: 'Bulwark' });
  // Hit for 4 to 6 of its 10 hp, a Bulwark answers with 0.4 to 0.6 of its 4 to 6.
  assert.match(await tooltipAt(page, enemyHex), /4–6 damage.*Bulwark survives.*It shoots back for 2–4/is);
  await click(page, enemyHex);
  await page
    .getByRole('log')
    .getByText(/Orange Bulwark shoots back for [2-4]/)
    .waitFor();
  await waitUntilIdle(page);
  await order(page, END_TURN);
  await select(page, { kind: 'Bulwark' });
  await page.getByText('Wounds lower its damage from 4–6').waitFor();
  const { position } = await waitUntilIdle(page);
  assert.match(await tooltipAt(page, position.units[ours].at), /Your wounds lower it from 4–6/);
});

test('a fire is forecast when it is lit, walked into and stood in', async (t) => {
  const page = await visit(t, TINDER_WOOD);
  const opening = await waitUntilIdle(page);
  const ignite = ({ skills }) => skills.find(({ skill }) => skill === 'ignite');
  const pike = opening.advice.find((advice) => ignite(advice)?.hexes.length > 0);
  const [forest] = ignite(pike).hexes;
  await click(page, opening.position.units[pike.unit].at);
  await page.getByRole('button', { name: 'Ignite' }).click();
  assert.match(await tooltipAt(page, forest), /Start a fire.*Burns for 6 turns.*May spread to \d+ more/is);
  await click(page, forest);
  await page.getByRole('log').getByText('Blue Pike sets the forest alight').waitFor();

  await waitUntilIdle(page);
  assert.match(await tooltipAt(page, forest), /Burning forest.*The fire takes 1 health.*It burns again next turn/is);
  await click(page, forest);
  await page.getByRole('log').getByText('Blue Pike burns for 1').waitFor();
  await page.getByText('It burns next turn if it stays here').waitFor();
  await press(page, 'End turn');
  await page.getByRole('button', { name: 'End anyway' }).waitFor();
  await page.getByText('1 unit in the fire').waitFor();
});

test('a skill explains itself when pointed at, and on a long press that does not choose it', async (t) => {
  const desktop = await visit(t, TINDER_WOOD);
  await waitUntilIdle(desktop);
  await select(desktop, { kind: 'Pike' });
  await desktop.getByRole('button', { name: 'Repair' }).hover();
  assert.match(await desktop.locator('.skill-help').innerText(), /Gives 3 health.*Ready again in 3 turns/s);
  await desktop.mouse.move(450, 10);
  await desktop.locator('.skill-help').waitFor({ state: 'hidden' });

  const phone = await visit(t, TINDER_WOOD, PHONE);
  await waitUntilIdle(phone);
  await phone.locator('.roster').getByTitle('Pike').last().tap();
  const button = phone.getByRole('button', { name: 'Ignite' });
  const { x, y } = await button.boundingBox();
  const touchscreen = await phone.context().newCDPSession(phone);
  await touchscreen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 20, y: y + 20 }] });
  const help = phone.getByText('Sets a forest hex next to it alight');
  await help.waitFor();
  await touchscreen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  assert.equal(await button.getAttribute('aria-pressed'), 'false');
  assert.ok(await help.isVisible());
  await button.tap();
  await phone.getByRole('button', { name: 'Ignite', pressed: true }).waitFor();
});

test('factories build on past 32 units, and a unit with a dead one’s number can be played', async (t) => {
  const page = await visit(t, TINDER_WOOD);
  const opening = await waitUntilIdle(page);
  const [halberd, lost] = [findUnit(opening, 'south', 'Halberd'), findUnit(opening, 'north', 'Nightjar')];
  const [south, north] = opening.position.buildings.filter(({ sealed }) => sealed).map(({ door }) => door);
  let state = await bySocket(page, async (player) => {
    const { in_range, from } = await approach(player, halberd, lost);
    if (!in_range) await player.order({ do: 'move', unit: halberd, to: from[0] });
    await player.order({ do: 'attack', unit: halberd, target: lost });
    const playTurn = () => tendFactory(player, { north, south }[player.state.position.to_move]);
    while (player.state.position.units.length < 32) await playTurn();
    await playTurn();
  });

  // The page sees the Nightjar's number go to a new unit.
  assert.equal(state.position.units[lost].hp, 0);
  while (state.position.units[lost].hp === 0) state = await order(page, END_TURN);
  const built = state.position.units[lost];
  assert.match(await page.getByRole('log').innerText(), /Orange Sabre is built$/);
  assert.ok(await click(page, built.at));
  await page.getByRole('heading', { name: 'Sabre' }).waitFor();
  const to = nearest(adviceOf(state, lost), [5, 5]);
  assert.ok(await click(page, to));
  assert.deepEqual((await waitUntilIdle(page)).position.units[lost].at, to);
  await page.keyboard.press('Escape');
  assert.match(await tooltipAt(page, built.at), /Its next Sabre waits while the army is full/);
  assert.equal(await page.locator('.roster button').count(), 15);
  await assertLayout(page, sizes('320x480 568x270 960x540'), { panels: '.score, .hint', minTarget: MIN_TOUCH_TARGET });
});
