// Both ends of the link to a worker that draws a slice for the presenter. A slice comes back as an ImageBitmap: plain
// HTTP has no shared memory, and once any ArrayBuffer is transferred, V8 checks every typed array, which costs 8%.
import { SliceRenderer, resize, softwareContext } from './slice-renderer.js';
/** @import { SliceRequest, SliceResult } from './worker-messages.js' */

/** A worker with this name draws slices, and is not the presenter. */
export const SLICE_WORKER_NAME = 'slice';

export class SliceWorker {
  #worker;

  /** Gives null if it does not start. @returns {Promise<SliceWorker | null>} */
  static start() {
    return new Promise((resolve) => {
      const worker = new Worker(location.href, { type: 'module', name: SLICE_WORKER_NAME });
      worker.onerror = () => resolve(null);
      worker.onmessage = () => resolve(new SliceWorker(worker));
    });
  }

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
  }

  /** @param {SliceRequest} request @returns {Promise<SliceResult<ImageBitmap> | Error>} */
  draw(request) {
    this.#worker.postMessage(request);
    return new Promise((resolve) => (this.#worker.onmessage = ({ data }) => resolve(data)));
  }
}

/** Runs in a slice's worker. */
export function serveSlices() {
  const renderer = new SliceRenderer();
  const context = softwareContext(new OffscreenCanvas(1, 1));
  onmessage = (/** @type {MessageEvent<SliceRequest>} */ { data: { request, slice } }) => {
    try {
      const result = renderer.draw(request, slice);
      resize(context.canvas, Math.max(1, slice.right - slice.left), result.picture.height);
      context.putImageData(result.picture, -slice.left, 0);
      const picture = context.canvas.transferToImageBitmap();
      postMessage({ ...result, picture }, { transfer: [picture] });
    } catch (error) {
      postMessage(error);
    }
  };
}
