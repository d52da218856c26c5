/* global board, canvas, skirmish, siege, picks, Board */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { openBoard } from '../bench/board-stage.js';
import { launchBrowser } from './harness.js';

let browser, page, errors;

before(async () => {
  browser = await launchBrowser();
  ({ page, errors } = await openBoard(
    browser,
    { viewport: { width: 400, height: 300 }, hasTouch: true },
    { still: true },
  ));
  await page.evaluate(() => {
    window.picks = [];
    board.onPick = (pick) => picks.push(pick);
    board.show(skirmish.opening);
  });
});
after(() => browser.close());

const spotOf = (hex) => page.evaluate((hex) => board.project(hex), hex);
const takePicks = () => page.evaluate(() => picks.splice(0));

/** How long a stretch of the map looks, and its angle on the screen. */
async function look() {
  const [from, to] = [await spotOf([2, 2]), await spotOf([4, 2])];
  return { long: Math.hypot(to.x - from.x, to.y - from.y), angle: Math.atan2(to.y - from.y, to.x - from.x) };
}

/** A drawing buffer can be read only in the frame that drew it. */
function picture() {
  return page.evaluate(async () => {
    board.configure({});
    await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
}

test('a click picks the hex under it, a drag carries the map, and the wheel and keys move the camera', async () => {
  const { x, y } = await spotOf([3, 1]);
  await page.mouse.click(x, y);
  await page.mouse.click(2, 2, { button: 'right' });
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 20, { steps: 2 });
  await page.mouse.up();
  assert.deepEqual(await takePicks(), [
    { hex: [3, 1], touch: false, secondary: false },
    { hex: null, touch: false, secondary: true },
  ]);
  const carried = await spotOf([3, 1]);
  assert.ok(Math.hypot(carried.x - x - 40, carried.y - y - 20) < 4);

  const start = await look();
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((long) => board.project([4, 2]).x - board.project([2, 2]).x > 1.2 * long, start.long);
  await page.keyboard.press('KeyQ');
  assert.ok((await look()).angle < start.angle - 0.03);
  await page.keyboard.press('Home');
  assert.ok(Math.abs((await spotOf([3, 1])).x - x) < 0.5);
});

test('two fingers zoom and twist without picking, and one taps', async () => {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  const start = await look();
  await touch('touchStart', [170, 150], [230, 150]);
  await touch('touchMove', [160, 130], [240, 170]);
  await touch('touchEnd');
  const end = await look();
  assert.ok(end.long > 1.25 * start.long && end.angle > start.angle + 0.2);
  const { x, y } = await spotOf([4, 2]);
  await page.touchscreen.tap(x, y);
  assert.deepEqual(await takePicks(), [{ hex: [4, 2], touch: true, secondary: false }]);
});

test('every event plays in order, and the same picture returns after the context is lost', async () => {
  const opening = await picture();
  const [announced, given] = await page.evaluate(async () => {
    const announced = [];
    board.onEvent = (event) => announced.push(event);
    board.configure({ speed: 12 });
    await Promise.all(skirmish.steps.map(({ events, after }) => board.play(events, after)));
    board.skip();
    return [announced, skirmish.steps.flatMap(({ events }) => events)];
  });
  assert.deepEqual(announced, given);
  const ending = await picture();
  assert.ok(ending !== opening);

  await page.evaluate(async () => {
    const switcher = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const next = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
    await Promise.all([next('webglcontextlost'), switcher.loseContext()]);
    await board.play([], skirmish.steps.at(-1).after);
    await Promise.all([next('webglcontextrestored'), switcher.restoreContext()]);
  });
  assert.ok((await picture()) === ending);
  assert.equal(await page.evaluate(() => canvas.getContext('webgl2').getError()), 0);
  assert.deepEqual(errors, []);
});

test('a fire is drawn on its own hex, and flickers unless motion is reduced', async () => {
  /** The share of the pixels round a hex that have a flame's colours. */
  const flames = (position, hex) =>
    page.evaluate(
      async ([position, hex]) => {
        board.show(position);
        board.frame();
        await new Promise(requestAnimationFrame);
        const { x, y } = board.project(hex);
        const crop = new OffscreenCanvas(16, 16).getContext('2d');
        crop.drawImage(canvas, 8 - x, 14 - y);
        const { data } = crop.getImageData(0, 0, 16, 16);
        return data.filter((red, at) => at % 4 === 0 && red > 230 && data[at + 2] < 110).length / 256;
      },
      [position, hex],
    );
  const opening = await page.evaluate(() => siege.opening);
  assert.equal(await flames({ ...opening, fires: [] }, [9, 3]), 0);
  assert.equal(await flames(opening, [1, 1]), 0);
  assert.ok((await flames(opening, [9, 3])) > 0.2);

  const flickers = async (reducedMotion) => {
    await page.evaluate((reducedMotion) => board.configure({ still: false, reducedMotion }), reducedMotion);
    return (await picture()) !== (await picture());
  };
  assert.deepEqual([await flickers(false), await flickers(true)], [true, false]);
  await page.evaluate(() => board.configure({ still: true, reducedMotion: false }));
});

test("the advanced rules' events play, and a click on a headquarters' tower picks it", async () => {
  const [foot, behind] = [await spotOf([3, 5]), await spotOf([3, 4])];
  await page.mouse.click(foot.x, (foot.y + 3 * behind.y) / 4);
  assert.deepEqual(await takePicks(), [{ hex: [3, 5], touch: false, secondary: false }]);
  await page.evaluate(() => Promise.all(siege.steps.map(({ events, after }) => board.play(events, after))));
  await page.evaluate(() => board.skip());
  assert.equal(await page.evaluate(() => canvas.getContext('webgl2').getError()), 0);
  assert.deepEqual(errors, []);
});

test('a still board draws nothing until something changes, though it burns', async () => {
  await picture();
  const drawn = await page.evaluate(async () => {
    const framesAfter = async (change) => {
      const { frames } = board.renderStats;
      change();
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
      return board.renderStats.frames - frames;
    };
    const point = () => board.mark({ cursor: [1, 1] });
    return [await framesAfter(() => {}), await framesAfter(point), await framesAfter(point)];
  });
  assert.deepEqual(drawn, [0, 1, 0]);
});

test('a canvas that cannot have WebGL2 gives no board', async () => {
  const made = await page.evaluate(() => {
    const taken = document.createElement('canvas');
    taken.getContext('2d');
    return Board.create(taken);
  });
  assert.equal(made, null);
});
