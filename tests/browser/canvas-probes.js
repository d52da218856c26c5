// Looks at what the shooter's canvases show, and at what passes to and from the worker that draws one of them.
/* global workerSpy */

/** Runs in the page. A blank or failed view has a handful of colours, and a drawn one has hundreds. */
export function isDrawn() {
  const [canvas, over] = document.querySelectorAll('#stage canvas:not([hidden])');
  if (!canvas || over) return false;
  // A canvas that a worker draws on can be copied, but not read.
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer).filter((_, at) => at % 37 === 0)).size > 200;
}

/**
 * Runs in the page, before its own script. `workerSpy` stands between the page and its worker. It counts the results, and
 * hands each to `deliver` as a function to call. `onRequest` sees each request, and may change it.
 */
export function spyOnWorker() {
  const workerSpy = (window.workerSpy = { results: 0, deliver: (result) => result(), onRequest: () => undefined });
  window.Worker = class extends Worker {
    set onmessage(listener) {
      super.onmessage = (event) => {
        workerSpy.results++;
        workerSpy.deliver(() => listener(event));
      };
    }

    postMessage(message, transfer) {
      if (!transfer) workerSpy.onRequest(message);
      super.postMessage(message, transfer);
    }
  };
}

/** Keeps the worker's next result from the page. Gives `{ arrived, release }`, to wait for it and to let it through. */
export async function holdResult(page) {
  const held = await page.evaluateHandle(() => {
    const held = { result: null };
    workerSpy.deliver = (result) => {
      held.result = result;
      workerSpy.deliver = (later) => later();
    };
    return held;
  });
  return {
    arrived: () => page.waitForFunction(({ result }) => result, held),
    release: () => held.evaluate(({ result }) => result()),
  };
}
