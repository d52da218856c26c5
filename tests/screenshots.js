// Takes the pictures in docs/images from real play: `tests/run screenshots`, or `node tests/screenshots.js phone`.
// No two matches are alike, so the other takes of a fight are left in target/screenshots to choose from.
import { copyFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { terrainOf } from '../static/shooter/net/terrain.js';
import { playAggressiveTurn, endTurn, newWarsPlayer, waitUntilIdle } from './browser/wars-player.js';
import { launchBrowser, newVisitor, startServer } from './browser/harness.js';
import { EditorDriver } from './browser/editor-driver.js';
import { serveHistory } from './browser/history-server.js';
import { Player, distance } from './browser/player.js';
import { FreezeFrame } from './browser/freeze-frame.js';

const TAKES = 4;
const DESKTOP = { width: 1600, height: 900 };
/** Play is cheap in a small window, which grows only for the picture. */
const SMALL = { viewport: { width: 640, height: 480 } };
const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };
const FIGHT_METRES = { best: 6, most: 14 };
/** The board draws coarsely while it changes, and then once in full. */
const SHARPENING_MILLISECONDS = 5000;
const MATCH_MILLISECONDS = 30 * 60_000;

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const image = (name) => inRepository(`docs/images/${name}.jpg`);
const metresToEnemy = ({ view, enemy, hello }) => (enemy ? distance(view.me, enemy) / hello.rules.metre : Infinity);

/** Takes a seat in the public match or a new room, hides the tips, and hands `{ page, player, freezeFrame }` to `play`. */
async function inMatch(browser, device, play, room = null) {
  const server = await startServer({ VAL_BOTS: 'easy' });
  const { page } = await newVisitor(browser, device);
  const freezeFrame = await FreezeFrame.install(page);
  const made = room && (await page.request.post(`${server.url}/api/rooms`, { data: room }));
  const player = await Player.join(page, made ? `${server.url}/r/${(await made.json()).code}` : server.url);
  if (room) await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.evaluate(() => document.querySelector('.tip')?.remove());
  await play({ page, freezeFrame, player });
  await page.close();
  await server.stop();
}

/** Saves up for a rifle. */
async function shop({ page, player, freezeFrame }) {
  await player.capture();
  await player.playUntil((view) => view.shop.some(({ item, refusal }) => item === 'vandal' && !refusal));
  await page.locator('#hud[data-phase=buy]').waitFor({ state: 'attached' });
  await page.keyboard.press('KeyB');
  await page.click('[data-item=vandal]');
  await page.locator('[data-item=vandal] + .sell').waitFor();
  await freezeFrame.save(image('shop'), DESKTOP);
}

/** Closes in on an enemy who is above or below it before it fires. */
async function fight({ player, freezeFrame }) {
  const { map, rules } = player.hello;
  const point = ({ x, y, z }, aside, height) => ({
    x: (x + aside) / rules.unit,
    y: (y + aside) / rules.unit,
    z: (z + height) / rules.unit,
  });
  const isAcrossHeights = () => Math.abs(player.enemy?.z - player.view.me.z) > rules.metre;
  const isInFullView = (me, enemy) =>
    [-rules.metre / 2, rules.metre / 2].every((aside) =>
      terrainOf(map).isClear(point(me, 0, 1.6 * rules.metre), point(enemy, aside, rules.metre / 2)),
    );
  const isMoment = ({ link, me }) =>
    link.control === 'you' &&
    me.action === 'idle' &&
    metresToEnemy(player) < FIGHT_METRES.most &&
    isAcrossHeights() &&
    isInFullView(me, player.enemy);

  const takes = [];
  await player.capture();
  while (takes.length < TAKES) {
    await player.playUntil(isMoment, { shoots: () => !isAcrossHeights() });
    await Promise.all([freezeFrame.stopAtClick(), player.aimAt(player.enemy)]);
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

/** The starter map, after its balance report. */
async function editor(browser) {
  const server = await startServer();
  const { page } = await newVisitor(browser, { viewport: DESKTOP });
  await (await EditorDriver.open(page, server.url)).report(MATCH_MILLISECONDS);
  await page.screenshot({ path: image('editor'), quality: 82 });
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
  fight: (browser) => inMatch(browser, SMALL, fight, { mode: 'deathmatch', map: 'citadel', bots: 'easy' }),
  shop: (browser) => inMatch(browser, SMALL, shop),
  phone: (browser) => inMatch(browser, PHONE, phone),
  match,
  editor,
  wars,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const unknown = names.find((name) => !(name in SCENES));
if (unknown) throw new Error(`There is no scene '${unknown}'; the scenes are: ${Object.keys(SCENES).join(' ')}`);
const browser = await launchBrowser();
for (const name of names) await SCENES[name](browser);
await browser.close();
