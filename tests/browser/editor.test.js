// The map editor in a real browser, against the real server: by mouse and keys, and by touch and pen.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { after, before, test } from 'node:test';
import { EditorDriver } from './editor-driver.js';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { MIN_TOUCH_TARGET, assertLayout, sizes } from './layout.js';

const DESKTOP = { viewport: { width: 1100, height: 700 } };
const TABLET = { viewport: { width: 820, height: 1110 }, hasTouch: true, isMobile: true };

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.stop()]));

async function openEditor(t, device = DESKTOP, query = '') {
  const { page, errors } = await newVisitor(browser, device);
  t.after(() => page.context().close());
  return { page, errors, editor: await EditorDriver.open(page, server.url, query) };
}

const rowsOf = (text) => text.split('\n\n')[2].split('\n');
const tileOf = (text, [column, row]) => rowsOf(text)[row][column];
const pictureOf = async (page) =>
  createHash('sha1')
    .update(await page.locator('.picture canvas').screenshot())
    .digest('hex');

async function until(condition) {
  while (!(await condition()));
}

test('a deathmatch is drawn from nothing with the mouse and keys, published, and copied by its link', async (t) => {
  const { page, errors, editor } = await openEditor(t);
  assert.deepEqual(await editor.problems(), { errors: [], advice: [] });
  await editor.start('Blank deathmatch map');
  await editor.press('Publish');
  assert.match((await editor.problems()).errors.join(), /needs 100/);

  await editor.place({ name: '<b>wax</b> & "Yard"', theme: 'Garden' });
  await editor.drag([4, 4], [13, 13]);
  await editor.rectangle('Level 1', [4, 4], [13, 6]);
  assert.notDeepEqual((await editor.problems()).errors, []);
  await editor.rectangle('Low wall', [4, 7], [13, 7]);
  await editor.rectangle('Stairs', [8, 7], [9, 7]);
  await page.keyboard.press('m');
  await editor.drag([4, 4], [6, 8]);
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Escape');
  await editor.drag([25, 25]);
  await page.keyboard.press('Control+v');
  assert.match((await editor.problems()).errors.join(), /walled off/);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('y');
  assert.deepEqual((await editor.problems()).errors, []);
  const text = await editor.text();
  assert.match(text, /lane +garden +<b>wax<\/b> & "Yard"\n/);
  assert.match(text, /#0000vv0000#|#\d{4}vv\d{4}#/);

  const link = await editor.publish();
  await editor.put('Crate', [10, 20]);
  const copy = await openEditor(t, DESKTOP, `?map=${link.split('/').pop()}`);
  assert.equal(await copy.editor.text(), text);
  assert.equal(tileOf(await editor.text(), [10, 20]), 'x');
  assert.deepEqual(
    errors.filter((error) => !error.includes('400')),
    [],
  );
});

test('work survives a playtest, a reload and a closed tab, with its view, tool and undo history', async (t) => {
  const { page, editor } = await openEditor(t);
  const original = await editor.text();
  await editor.put('Container', [20, 16]);
  await editor.press('Zoom in', 'Eraser');
  const [edited, view] = [await editor.text(), await editor.pixels([0, 0], [9, 9])];

  await editor.press('Playtest');
  await page.getByRole('link', { name: 'Back to the editor' }).first().click();
  for (const comeBack of [() => {}, () => page.reload()]) {
    await comeBack();
    await editor.ready();
    assert.deepEqual([await editor.text(), await editor.pixels([0, 0], [9, 9])], [edited, view]);
    assert.equal(await page.getByRole('button', { name: 'Eraser' }).getAttribute('aria-pressed'), 'true');
  }
  await editor.press('Undo');
  assert.equal(await editor.text(), original);
  await editor.press('Redo');

  const newTab = await page.context().newPage();
  await page.close();
  assert.equal(await (await EditorDriver.open(newTab, server.url)).text(), edited);
});

test('deleting the last spawns or a site lists a problem that leads there, and undo restores them', async (t) => {
  const { page, errors, editor } = await openEditor(t);
  const original = await editor.text();
  await editor.press('Eraser', 'Brush size 5');
  await editor.drag([17, 26], [21, 26]);
  assert.match((await editor.problems()).errors.join(), /attackers have 0 spawns|attackers have no spawn/);
  await editor.tab('problems');
  await page.locator('button.problem.error').first().click();
  const [[zone], plan] = [await editor.pixels([18, 26]), await page.locator('.plan').boundingBox()];
  assert.ok(Math.hypot(zone.x - plan.x - plan.width / 2, zone.y - plan.y - plan.height / 2) < 60);

  await editor.press('Edit A Site', 'Delete');
  assert.match((await editor.problems()).errors.join(), /1 site/);
  await editor.press('Undo', 'Undo');
  assert.deepEqual([await editor.problems(), await editor.text(), errors], [{ errors: [], advice: [] }, original, []]);
});

test('a faulty file, a dropped file and pasted text all open, and other text does not', async (t) => {
  const { page, editor } = await openEditor(t);
  const faulty = (name) => `\ufeff${name}\r\n\r\nm lane plaza Mid\r\n\r\n#####\r\n#m!mm\r\n#####\r\n`;
  await editor.press('Maps');
  await page.setInputFiles('[type=file]', {
    name: 'map.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(faulty('File')),
  });
  assert.match(await page.locator('.import-dialog').innerText(), /Line 6, column 3/);
  await editor.press('Close');
  const { errors } = await editor.problems();
  await editor.put('Building', [4, 1]);
  assert.equal((await editor.problems()).errors.length, errors.length - 1);

  const send = (type, text) =>
    page.evaluate(
      ([type, text]) => {
        const data = new DataTransfer();
        data.items.add(...(type === 'drop' ? [new File([text], 'map.txt')] : [text, 'text/plain']));
        const options = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new (type === 'drop' ? DragEvent : ClipboardEvent)(type, options));
      },
      [type, text],
    );
  for (const type of ['drop', 'paste']) {
    await send(type, faulty(type));
    await page.locator('.import-dialog').getByRole('button').click();
    assert.equal(await page.locator('.title .name').textContent(), type);
  }
  await send('paste', 'Dear all,\n\nHello.');
  await page.getByText('That cannot be opened as a map.').waitFor({ state: 'attached' });
  await editor.press('Maps');
  assert.deepEqual(await page.locator('.draft .name').allTextContents(), ['paste', 'drop', 'File']);
});

test('drawing goes on while the server is down or the storage is full, and the page says which', async (t) => {
  const { page, editor } = await openEditor(t);
  await editor.problems();
  await page.context().setOffline(true);
  await editor.put('Orb', [20, 16]);
  await page.getByText('The server is not answering.').waitFor();
  await page.context().setOffline(false);
  assert.match((await editor.problems()).errors.join(), /3 orbs/);

  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await editor.rename('A name that is longer than any');
  await page.getByText('storage is full').waitFor();
  await page.evaluate(() => localStorage.removeItem(`filler ${1 << 22}`));
  await editor.put('Orb', [20, 16]);
  await page.getByText('storage is full').waitFor({ state: 'hidden' });
});

test('the preview follows an edit, the camera on the plan and the keys, and then draws nothing', async (t) => {
  const { page, errors } = await newVisitor(browser, DESKTOP);
  t.after(() => page.context().close());
  await page.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.framesAsked = 0;
    window.requestAnimationFrame = (callback) => (window.framesAsked++, request(callback));
  });
  const editor = await EditorDriver.open(page, server.url);
  let picture = null;
  async function changesPicture(action) {
    await until(async () => picture === (picture = await pictureOf(page)));
    await action();
    await until(async () => picture !== (await pictureOf(page)));
  }
  await page.locator('.picture canvas[width]').waitFor();
  await changesPicture(() => editor.drag([11, 12], [19, 16]));
  assert.equal(await page.getByRole('button', { name: 'Undo' }).getAttribute('aria-disabled'), 'true');
  await changesPicture(() => editor.place({ was: 'Mid', theme: 'Garden' }));
  await page.locator('.picture').focus();
  await changesPicture(() => page.keyboard.down('KeyW'));
  await page.keyboard.up('KeyW');
  const framesAsked = () => page.evaluate(() => window.framesAsked);
  await until(async () => (await framesAsked()) + 2 === (await editor.drawn().then(framesAsked)));
  assert.deepEqual(errors, []);
});

test('a balance report shows its figures as they come, and goes stale with an edit', async (t) => {
  const { page, editor } = await openEditor(t);
  await editor.tab('balance');
  await editor.press('Run a balance report');
  // The bots get only the CPU that nothing else wants.
  await page
    .locator('.figure')
    .first()
    .waitFor({ timeout: 10 * 60_000 });
  assert.match(await page.locator('.results').innerText(), /Attackers\s+\d+%\s+\d+–\d+%[^]*B Site\s+\d+%[^]*\d s/);
  await editor.put('Crate', [20, 16]);
  await page.getByText('Out of date').waitFor();
});

test('a finger draws, two zoom without drawing, and once a pen is used fingers only pan', async (t) => {
  const { page, errors, editor } = await openEditor(t, TABLET);
  const input = await page.context().newCDPSession(page);
  async function touch(...frames) {
    for (const [index, touchPoints] of [...frames, []].entries()) {
      const type =
        touchPoints.length === 0
          ? 'touchEnd'
          : touchPoints.length > (frames[index - 1]?.length ?? 0)
            ? 'touchStart'
            : 'touchMove';
      await input.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: touchPoints.map((point, id) => ({ ...point, id })),
      });
    }
  }
  const tileWidth = async () => (await editor.pixels([0, 0], [1, 0])).reduce((left, right) => right.x - left.x);

  await page.getByRole('button', { name: 'Container' }).tap();
  const [from, to, near, far] = await editor.pixels([20, 16], [21, 17], [24, 16], [28, 16]);
  await touch([from], [to]);
  const [drawn, width] = [await editor.text(), await tileWidth()];
  assert.equal(tileOf(drawn, [20, 16]) + tileOf(drawn, [21, 17]), '%%');

  await touch([near], [near, from], [far, from]);
  assert.ok(Math.abs((await tileWidth()) / width - 2) < 0.05);
  assert.equal(await editor.text(), drawn);

  const [tip, palm, slid] = await editor.pixels([17, 11], [20, 12], [22, 12]);
  for (const type of ['mousePressed', 'mouseReleased']) {
    await input.send('Input.dispatchMouseEvent', { type, ...tip, button: 'left', clickCount: 1, pointerType: 'pen' });
  }
  await touch([palm], [slid]);
  const text = await editor.text();
  assert.equal(tileOf(text, [17, 11]) + tileOf(text, [20, 12]), '%m');
  assert.ok(Math.abs((await editor.pixels([20, 12]))[0].x - slid.x) < 2);
  assert.deepEqual(errors, []);
});

test('every control can be pressed on tablets and phones, either way up', async (t) => {
  const { page, editor } = await openEditor(t, { ...TABLET, viewport: { width: 390, height: 664 } });
  const viewports = sizes('320x568 390x664 667x331 844x390 768x950 820x1110 1024x690 1180x760');
  await editor.press('Select');
  for (const panel of ['paint', 'preview', 'map']) {
    await editor.tab(panel);
    await assertLayout(page, viewports, { minTarget: MIN_TOUCH_TARGET });
  }
});
