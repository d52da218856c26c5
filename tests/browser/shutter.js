// Stops the real page on one frame, and lets it draw that frame at full size, however busy the machine is.
/* global workerSpy, shutter */
import { spyOnWorker } from './pictures.js';

/** The resolution rises a level in 40 frames. */
const FRAMES_TO_CLIMB = 200;

/** Runs in the page, before its own script. Time stands still within a frame, so drawing never seems slow. */
function fitShutter() {
  const [requestFrame, clock] = [requestAnimationFrame.bind(window), performance.now.bind(performance)];
  const { set: setListener } = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onmessage');
  const shutter = (window.shutter = { framesLeft: Infinity, draw: null, now: 0, mail: [], isOwed: false });
  let drawing = false;

  performance.now = () => (drawing ? shutter.now : clock());
  window.requestAnimationFrame = (draw) => (shutter.draw = draw);
  function inFrame(work) {
    drawing = true;
    work();
    drawing = false;
  }
  shutter.redraw = () => inFrame(() => shutter.draw?.(shutter.now));
  shutter.nextFrame = () => new Promise(requestFrame);
  workerSpy.onRequest = () => (shutter.isOwed = true);
  workerSpy.deliver = (answer) => {
    shutter.isOwed = false;
    inFrame(answer);
  };
  requestFrame(function tick(now) {
    requestFrame(tick);
    if (shutter.framesLeft === 0) return;
    for (const deliver of shutter.mail.splice(0)) deliver();
    shutter.framesLeft -= 1;
    shutter.now = now;
    shutter.redraw();
  });
  Object.defineProperty(WebSocket.prototype, 'onmessage', {
    set(listener) {
      const post = (event) => shutter.mail.push(() => this.onclose && listener(event));
      setListener.call(this, listener && post);
    },
  });
}

export class Shutter {
  /** Call it before `page` is opened. */
  static async fit(page) {
    await page.addInitScript(`(${spyOnWorker})(); (${fitShutter})();`);
    return new Shutter(page);
  }

  constructor(page) {
    this.page = page;
  }

  /** Stops the page as its next click shows. */
  stopAtClick() {
    return this.page.evaluate(() => addEventListener('mousedown', () => (shutter.framesLeft = 2), { once: true }));
  }

  /** Saves the moment as a JPEG, in a window of `size`, and lets the page go on. */
  async save(path, size = this.page.viewportSize()) {
    const { page } = this;
    const before = page.viewportSize();
    await page.evaluate(() => void (shutter.framesLeft === Infinity && (shutter.framesLeft = 0)));
    await page.waitForFunction(() => shutter.framesLeft === 0, null, { polling: 20 });
    await page.setViewportSize(size);
    await page.waitForFunction((width) => innerWidth === width, size.width, { polling: 20 });
    await page.evaluate(async (frames) => {
      // Canvases learn their new size in the browser's next frame.
      await new Promise((done) => new ResizeObserver(done).observe(document.body));
      const canvas = document.querySelector('#stage canvas:not([hidden])');
      async function expose() {
        shutter.redraw();
        do await shutter.nextFrame();
        while (shutter.isOwed);
      }
      do await expose();
      while (frames-- > 0 && canvas.width < innerWidth);
      await expose();
    }, FRAMES_TO_CLIMB);
    await page.screenshot({ path, quality: 86 });
    await page.setViewportSize(before);
    await page.evaluate(() => void (shutter.framesLeft = Infinity));
  }
}
