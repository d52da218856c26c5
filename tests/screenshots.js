// Takes the pictures in docs/images from real play: `tests/run screenshots`, or `node tests/screenshots.js phone`.
// No two matches are alike, so the other takes of a fight are left in target/screenshots to choose from.
import { copyFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { playAggressiveTurn, endTurn, newWarsPlayer, waitUntilIdle } from './browser/wars-player.js';
import { launchBrowser, newVisitor, startServer } from './browser/harness.js';
import { serveHistory } from './browser/history-server.js';
import { Player, angleTo, distance } from './browser/player.js';
import { FreezeFrame } from './browser/freeze-frame.js';

const TAKES = 3;
const DESKTOP = { width: 1600, height: 900 };
/** Play is cheap in a small window, which grows only for the picture. */
const SMALL = { viewport: { width: 640, height: 480 } };
const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };
const FIGHT_METRES = { best: 5, most: 11 };
/** Within this many radii of its middle, a smoke tints the whole view. */
const SMOKE_HAZE = 1.5;
/** The board draws coarsely while it changes, and then once in full. */
const SHARPENING_MILLISECONDS = 5000;
const MATCH_MILLISECONDS = 30 * 60_000;

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const image = (name) => inRepository(`docs/images/${name}.jpg`);
const metresToEnemy = ({ view, enemy, hello }) => (enemy ? distance(view.me, enemy) / hello.rules.metre : Infinity);

/** Takes a seat in a new match, with the first visit's tips hidden, and hands `{ page, player, freezeFrame }` to `play`. */
async function inMatch(browser, device, play) {
  const server = await startServer({ VAL_BOTS: 'easy' });
  const { page } = await newVisitor(browser, device);
  const freezeFrame = await FreezeFrame.install(page);
  const player = await Player.join(page, server.url);
  await page.locator('.tip').evaluate((tip) => tip.remove());
  await play({ page, freezeFrame, player });
  await page.close();
  await server.stop();
}

/** Saves up for a rifle, and then closes in on enemies before it fires. */
async function fight({ page, player, freezeFrame }) {
  const isArmed = ({ me }) => me.weapon === 'vandal';
  const canBuy = ({ shop }) => shop.some(({ item, refusal }) => item === 'vandal' && !refusal);
  const isMoment = ({ link, me, round, things }) =>
    link.control === 'you' &&
    round.phase !== 'over' &&
    isArmed({ me }) &&
    me.action === 'idle' &&
    !me.blind &&
    !me.nearsighted &&
    !things.some((thing) => thing.kind === 'smoke' && distance(me, thing) < SMOKE_HAZE * thing.size) &&
    !player.enemy?.revealed &&
    metresToEnemy(player) < FIGHT_METRES.most;

  const takes = [];
  await player.capture();
  while (takes.length < TAKES) {
    await player.playUntil((view) => canBuy(view) || isMoment(view), {
      shoots: () => !isArmed(player.view),
    });
    if (canBuy(player.view)) {
      await page.locator('#hud[data-phase=buy]').waitFor({ state: 'attached' });
      await page.keyboard.press('KeyB');
      await page.click('[data-item=vandal]');
      await player.until(isArmed);
      await page.locator('[data-item=vandal] + .sell').waitFor();
      await freezeFrame.save(image('shop'), DESKTOP);
      await page.keyboard.press('Enter');
      continue;
    }
    await Promise.all([freezeFrame.stopAtClick(), player.face(angleTo(player.view.me, player.enemy))]);
    await player.fire();
    const isSpoilt = !isMoment(player.view);
    const path = inRepository(`target/screenshots/fight-${takes.length + 1}.jpg`);
    takes.push({ path, miss: isSpoilt ? FIGHT_METRES.most : Math.abs(metresToEnemy(player) - FIGHT_METRES.best) });
    await freezeFrame.save(path, DESKTOP);
    console.log(path);
  }
  await copyFile(takes.sort((one, other) => one.miss - other.miss)[0].path, image('fight'));
}

/** The bot walks to a fight, and a thumb takes over there. */
async function phone({ page, player, freezeFrame }) {
  await player.until(
    ({ link }) => link.control === 'bot' && metresToEnemy(player) < FIGHT_METRES.most,
    MATCH_MILLISECONDS,
  );
  await page.touchscreen.tap(120, 300);
  await page.locator('#hud:not([data-control=bot])').waitFor({ state: 'attached' });
  await freezeFrame.save(image('phone'));
}

async function match(browser) {
  const server = await serveHistory(['11', 'full']);
  const { page } = await newVisitor(browser, { viewport: { width: 1280, height: 1000 } });
  await page.goto(`${server.url}/matches/${server.ids[0]}`);
  await page.screenshot({ path: image('match'), quality: 80 });
  await server.stop();
}

/** Plays two turns of VibeWars on each of three maps. The first is the one that the docs show. */
async function wars(browser) {
  const server = await startServer();
  for (const [index, map] of ['straits16', 'crown14', 'rotor12x18'].entries()) {
    const { page } = await newWarsPlayer(browser);
    await page.goto(`${server.url}/wars?map=${map}&ai=marshal-easy`);
    await playAggressiveTurn(page);
    await endTurn(page);
    await waitUntilIdle(page);
    await page.setViewportSize({ width: 1440, height: 810 });
    await page.reload();
    await waitUntilIdle(page);
    await page.locator('.roster').getByRole('button').first().click();
    await page.waitForTimeout(SHARPENING_MILLISECONDS);
    await page.screenshot({
      path: index === 0 ? image('wars') : inRepository(`target/screenshots/${map}.jpg`),
      quality: 82,
    });
    await page.close();
  }
  await server.stop();
}

const SCENES = {
  fight: (browser) => inMatch(browser, SMALL, fight),
  phone: (browser) => inMatch(browser, PHONE, phone),
  match,
  wars,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const unknown = names.find((name) => !(name in SCENES));
if (unknown) throw new Error(`There is no scene '${unknown}'; the scenes are: ${Object.keys(SCENES).join(' ')}`);
const browser = await launchBrowser();
for (const name of names) await SCENES[name](browser);
await browser.close();
