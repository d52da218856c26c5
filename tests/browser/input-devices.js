// A seated page whose commands can be read, and fingers to touch it with.
import assert from 'node:assert/strict';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { Player } from './player.js';

/** A browser and a new match, for as long as the test `t` lasts. */
export async function newMatch(t) {
  const match = { browser: await launchBrowser(), server: await startServer(), errors: [] };
  t.after(async () => {
    await Promise.all([match.browser.close(), match.server.stop()]);
    assert.deepEqual(match.errors.flat(), []);
  });
  return match;
}

/** Seats a page. `sent(check)` waits until its newest command passes; `commands` has them all. */
export async function seated({ browser, server, errors }, options, initScript) {
  const { page, errors: itsErrors } = await newVisitor(browser, options);
  errors.push(itsErrors);
  if (initScript) await page.addInitScript(initScript);
  const commands = [];
  const player = await Player.join(page, server.url);
  player.on('command', (command) => commands.push(command));
  async function sent(check = () => true) {
    // Whatever the page has been told is in the commands of its next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const count = commands.length;
    await player.until(() => commands.length > count && check(commands.at(-1)));
    return commands.at(-1);
  }
  return { page, player, commands, sent, devTools: await page.context().newCDPSession(page) };
}

export const isCaptured = () => document.pointerLockElement !== null;

/** Fingers on the screen, by name. */
export class Fingers {
  #down = new Map();

  constructor(page, devTools) {
    this.page = page;
    this.devTools = devTools;
  }

  #send(type, touchPoints = [...this.#down.values()].map(({ id, x, y }) => ({ id, x, y }))) {
    return this.devTools.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  async land(id, selector) {
    await this.page.locator(selector).waitFor();
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    const origin = { x: x + width / 2, y: y + height / 2 };
    this.#down.set(id, { id, ...origin, origin });
    await this.#send('touchStart');
  }

  drag(id, angle, pixels) {
    const finger = this.#down.get(id);
    finger.x = finger.origin.x + Math.cos(angle) * pixels;
    finger.y = finger.origin.y + Math.sin(angle) * pixels;
    return this.#send('touchMove');
  }

  lift(id) {
    const { x, y } = this.#down.get(id);
    this.#down.delete(id);
    return this.#send('touchEnd', [{ id, x, y }]);
  }
}

export const [LEFT, RIGHT] = [0, 1];
export const pad = (action) => `.touch [data-action=${action}]`;
