// Works the map editor as a person would, by its buttons and by tiles of its plan. A tile is `[column, row]`.
import { readFile } from 'node:fs/promises';

export class EditorDriver {
  /** @param {import('playwright-core').Page} page */
  constructor(page) {
    this.page = page;
  }

  static async open(page, url, query = '') {
    await page.goto(`${url}/editor${query}`);
    const editor = new EditorDriver(page);
    await editor.ready();
    return editor;
  }

  async ready() {
    await this.page.locator('.plan[data-view]').waitFor();
  }

  /** The page redraws on the frame after a change. */
  async drawn() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Presses the button with this name: a tool, a paint, a place, or any other. */
  async press(...names) {
    for (const name of names) await this.page.getByRole('button', { name, exact: true }).last().click();
  }

  /** `paint`, `preview`, `problems`, `balance` or `map`. */
  async tab(name) {
    await this.page.click(`[data-tab=${name}]`);
  }

  /** Opens a card in the Maps dialog, such as "Blank spike map" or "Harbour". */
  async start(name) {
    await this.press('Maps');
    await this.page
      .locator('.card', { has: this.page.getByText(name, { exact: true }) })
      .first()
      .click();
    await this.page.locator('dialog').waitFor({ state: 'detached' });
  }

  /** The middle of each tile, in the window's pixels. */
  async pixels(...tiles) {
    await this.drawn();
    const plan = this.page.locator('.plan');
    const [box, view] = await Promise.all([plan.boundingBox(), plan.getAttribute('data-view')]);
    const [left, top, scale] = view.split(' ').map(Number);
    return tiles.map(([column, row]) => ({
      x: box.x + left + (column + 0.5) * scale,
      y: box.y + top + (row + 0.5) * scale,
    }));
  }

  /** Drags the mouse through some tiles, or clicks one. */
  async drag(...tiles) {
    const [first, ...rest] = await this.pixels(...tiles);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  /** Paints from one corner to the other, both included. */
  async rectangle(paint, from, to = from) {
    await this.press(paint, 'Rectangle');
    await this.drag(from, to);
  }

  /** Puts a paint on each of some single tiles. */
  async put(paint, ...tiles) {
    await this.press(paint, 'Rectangle');
    for (const tile of tiles) await this.drag(tile);
  }

  /** Adds a place, or with `was` changes one. `role` and `theme` are the labels of their buttons. */
  async place({ was, name, role, theme }) {
    await this.press(was ? `Edit ${was}` : 'New place');
    if (name) await this.page.locator('dialog input').fill(name);
    await this.press(...[role, theme].filter(Boolean), 'Done');
  }

  async rename(name) {
    await this.tab('map');
    await this.page.getByLabel('Name').fill(name);
    await this.page.keyboard.press('Enter');
  }

  async resize(columns, rows) {
    await this.tab('map');
    await this.page.getByLabel('Width').fill(String(columns));
    await this.page.getByLabel('Height').fill(String(rows));
    await this.press('Resize');
  }

  /** The messages of the problems, once the server has checked the map as it is now. */
  async problems() {
    await this.drawn();
    await this.page.locator('.problems[aria-busy=false]').waitFor({ state: 'attached' });
    const messagesOf = (severity) => this.page.locator(`.problem.${severity} > :last-child`).allTextContents();
    return { errors: await messagesOf('error'), advice: await messagesOf('advice') };
  }

  /** The map's text, by exporting it. */
  async text() {
    await this.tab('map');
    const exportButton = this.page.locator('.map-settings').getByRole('button', { name: 'Export' });
    const [download] = await Promise.all([this.page.waitForEvent('download'), exportButton.click()]);
    return readFile(await download.path(), 'utf8');
  }

  /** Runs a balance report to its end, and gives the panel's words. */
  async report(timeout) {
    await this.tab('balance');
    await this.page.locator('.balance > .button').click();
    await this.drawn();
    await this.page.locator('.progress').waitFor({ state: 'detached', timeout });
    return this.page.locator('.balance').innerText();
  }

  /** Gives the link. */
  async publish() {
    await this.press('Publish');
    const link = await this.page.locator('.published-dialog input').inputValue();
    await this.press('Close');
    return link;
  }
}
