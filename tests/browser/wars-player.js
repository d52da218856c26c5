// Plays VibeWars through its page. It reads the game to decide and, but for `order`, acts only by pointer and keys.
import assert from 'node:assert/strict';
import { newVisitor } from './harness.js';

export const SMALL_WINDOW = { viewport: { width: 760, height: 440 } };
export const EASY_GAME = '/wars?map=mirror8&ai=marshal-easy';

/** A visitor who has read the help and skips animations. With reduced motion, the board draws only on a change. */
export async function newWarsPlayer(browser, options = SMALL_WINDOW) {
  const visitor = await newVisitor(browser, { reducedMotion: 'reduce', ...options });
  await visitor.page.addInitScript(() => {
    if (location.protocol === 'http:') localStorage['val.wars'] ??= JSON.stringify({ taught: true, speed: 0 });
  });
  return visitor;
}

/** Opens a page for one test, which fails on any console error but those `expected`. `prepare` runs before it loads. */
export async function openPage(t, browser, url, { context, expected, prepare, visitor = newWarsPlayer } = {}) {
  const { page, errors } = await visitor(browser, context);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
  await prepare?.(page);
  await page.goto(url.href);
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Waits until the player may give an order or the game is over, and gives the state. */
export async function waitUntilIdle(page) {
  const isIdle = () =>
    window.wars && !window.wars.game.busy && (window.wars.game.canOrder || window.wars.game.shown?.outcome);
  await page.waitForFunction(isIdle, null, { polling: 20 });
  return page.evaluate(() => window.wars.game.shown);
}

export const pixelOf = (page, hex) => page.evaluate((at) => window.wars.board.project(at), hex);

/** Brings the mouse over a hex, and says whether it could: an aircraft may hide the middle, and a panel the rest. */
export async function hover(page, hex) {
  const { x, y } = await pixelOf(page, hex);
  for (const [right, down] of [
    [0, 0],
    [0, 7],
    [-9, 0],
    [9, 0],
    [0, -7],
  ]) {
    await page.mouse.move(x + right, y + down);
    if (String(await page.evaluate(() => window.wars.selection.cursor)) === String(hex)) return true;
  }
  return false;
}

export async function click(page, hex) {
  if (!(await hover(page, hex))) return false;
  await page.mouse.down();
  await page.mouse.up();
  return true;
}

/** Selects by its portrait a unit that is not yet selected. */
export async function select(page, { kind }) {
  if (await page.locator('.roster').isHidden()) await page.keyboard.press('Escape');
  await page.locator('.roster').getByTitle(kind).first().click();
}

export async function endTurn(page) {
  await press(page, 'End turn');
  const anyway = page.getByRole('button', { name: 'End anyway' });
  if (await anyway.isVisible()) await anyway.click();
}

/** The hex in a unit's reach that lies nearest to `goal`. */
export function nearest({ reach }, [column, row]) {
  const distance = (hex) => Math.hypot(hex[0] - column, hex[1] - row);
  return reach.map(({ path }) => path.at(-1)).sort((a, b) => distance(a) - distance(b))[0];
}

/** Each unit attacks if it can, and otherwise walks at the enemy. Gives the damage forecast and dealt by each shot. */
export async function playAggressiveTurn(page) {
  let state = await waitUntilIdle(page);
  const shots = [];
  for (const { unit } of state.advice.filter(({ reach, targets }) => reach.length + targets.length > 0)) {
    const { units } = state.position;
    const advice = state.advice.find((each) => each.unit === unit);
    if (state.outcome || !advice) continue;
    const [attackOption] = advice.targets;
    const enemy = units.find(({ side, hp }) => hp > 0 && side !== units[unit].side);
    const goal = attackOption ? units[attackOption.target].at : nearest(advice, enemy.at);
    if (goal && (await click(page, units[unit].at)) && (await click(page, goal))) {
      // A move and its attack may be answered apart.
      if (attackOption) await page.waitForFunction((id) => !window.wars.game.latest.position.units[id].action, unit);
      state = await waitUntilIdle(page);
      const hit = state.events.find(({ event }) => event === 'unit_attacked');
      if (attackOption) shots.push({ forecast: attackOption.forecast.by_roll, damage: hit.damage });
    }
    if (!state.outcome && (await page.evaluate(() => window.wars.selection.selected !== null)))
      await page.keyboard.press('Escape');
  }
  if (!state.outcome) await endTurn(page);
  return shots;
}

/** Gives an order without the pointer, to reach a position quickly. Gives the state that follows. */
export async function order(page, order) {
  await page.evaluate((order) => window.wars.game.submit({ type: 'order', order }), order);
  return waitUntilIdle(page);
}

/** Plays a guided mission by touch, tapping only what the page points at. */
export async function followGuide(page, afterEachTap = () => {}) {
  while (!(await waitUntilIdle(page)).outcome) {
    const pointer = await page.evaluate(() => window.wars.board.marks.pointer);
    if (pointer) {
      const { x, y } = await pixelOf(page, pointer);
      await page.touchscreen.tap(x, y);
    } else await page.locator('.points-at-end-turn').getByRole('button', { name: 'End turn' }).tap();
    await afterEachTap();
  }
}

/** Gives an order in the socket's format as a player would: with clicks, or on a touch screen with taps. */
export async function giveOrder(page, { do: verb, unit, target, to }) {
  const { position } = await waitUntilIdle(page);
  const selected = await page.evaluate(() => window.wars.selection.selected);
  if (selected !== unit) await select(page, position.units[unit]);
  if (verb !== 'move' && verb !== 'attack')
    await page.locator('.skills').getByRole('button', { name: verb }).first().click();
  const hex = to ?? position.units[target].at;
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) {
    const { x, y } = await pixelOf(page, hex);
    // The first tap shows the forecast, and the second confirms.
    for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x, y);
  } else await click(page, hex);
  const hasChanged = (before) => JSON.stringify(window.wars.game.shown.position) !== before;
  await page.waitForFunction(hasChanged, JSON.stringify(position), { polling: 20 });
}
