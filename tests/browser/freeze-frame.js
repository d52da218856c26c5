// Stops the real page on one frame, and lets it draw that frame at full size, however busy the machine is.
/* global workerSpy, freezeFrame */
import { spyOnWorker } from './canvas-probes.js';

/** The resolution rises a level in 40 frames. */
const FRAMES_TO_CLIMB = 200;

/** Runs in the page, before its own script. Time stands still within a frame, so drawing never seems slow. */
function installFreezeFrame() {
  const [requestFrame, clock] = [requestAnimationFrame.bind(window), performance.now.bind(performance)];
  const { set: setListener } = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onmessage');
  const freezeFrame = (window.freezeFrame = {
    framesLeft: Infinity,
    draw: null,
    now: 0,
    queuedMessages: [],
    awaitsWorker: false,
  });
  let drawing = false;

  performance.now = () => (drawing ? freezeFrame.now : clock());
  window.requestAnimationFrame = (draw) => (freezeFrame.draw = draw);
  function inFrame(work) {
    drawing = true;
    work();
    drawing = false;
  }
  freezeFrame.redraw = () => inFrame(() => freezeFrame.draw?.(freezeFrame.now));
  freezeFrame.nextFrame = () => new Promise(requestFrame);
  workerSpy.onRequest = () => (freezeFrame.awaitsWorker = true);
  workerSpy.deliver = (answer) => {
    freezeFrame.awaitsWorker = false;
    inFrame(answer);
  };
  requestFrame(function tick(now) {
    requestFrame(tick);
    if (freezeFrame.framesLeft === 0) return;
    for (const deliver of freezeFrame.queuedMessages.splice(0)) deliver();
    freezeFrame.framesLeft -= 1;
    freezeFrame.now = now;
    freezeFrame.redraw();
  });
  Object.defineProperty(WebSocket.prototype, 'onmessage', {
    set(listener) {
      const post = (event) => freezeFrame.queuedMessages.push(() => this.onclose && listener(event));
      setListener.call(this, listener && post);
    },
  });
}

export class FreezeFrame {
  /** Call it before `page` is opened. */
  static async install(page) {
    await page.addInitScript(`(${spyOnWorker})(); (${installFreezeFrame})();`);
    return new FreezeFrame(page);
  }

  constructor(page) {
    this.page = page;
  }

  /** Stops the page as its next click shows. */
  stopAtClick() {
    return this.page.evaluate(() => addEventListener('mousedown', () => (freezeFrame.framesLeft = 2), { once: true }));
  }

  /** Saves the moment as a JPEG, in a window of `size`, and lets the page go on. */
  async save(path, size = this.page.viewportSize()) {
    const { page } = this;
    const before = page.viewportSize();
    await page.evaluate(() => void (freezeFrame.framesLeft === Infinity && (freezeFrame.framesLeft = 0)));
    await page.waitForFunction(() => freezeFrame.framesLeft === 0, null, { polling: 20 });
    await page.setViewportSize(size);
    await page.waitForFunction((width) => innerWidth === width, size.width, { polling: 20 });
    await page.evaluate(async (frames) => {
      // Canvases learn their new size in the browser's next frame.
      await new Promise((done) => new ResizeObserver(done).observe(document.body));
      const canvas = document.querySelector('#stage canvas:not([hidden])');
      async function drawOnce() {
        freezeFrame.redraw();
        do await freezeFrame.nextFrame();
        while (freezeFrame.awaitsWorker);
      }
      do await drawOnce();
      while (frames-- > 0 && canvas.width < innerWidth);
      await drawOnce();
    }, FRAMES_TO_CLIMB);
    await page.screenshot({ path, quality: 86 });
    await page.setViewportSize(before);
    await page.evaluate(() => void (freezeFrame.framesLeft = Infinity));
  }
}
