// The worker that owns the canvas. It shares each frame out in slices, draws the first itself, and puts them all on the
// canvas in one task, so that no frame shows in part. CSS scales the canvas to the screen.
import { FrameSlices } from './frame-slices.js';
import { SliceRenderer, resize, softwareContext } from './slice-renderer.js';
import { SliceWorker } from './slice-worker.js';
/** @import { DrawRequest, DrawResult, SliceResult, WorkerSetup } from './worker-messages.js' */

export class Presenter {
  #renderer = new SliceRenderer();
  #context;
  #workers;
  #slices;

  /** Every worker must see every frame, so all are started before the first. @param {WorkerSetup} setup */
  static async start({ canvas, sliceCount }) {
    const workers = await Promise.all(Array.from({ length: sliceCount - 1 }, SliceWorker.start));
    return new Presenter(
      canvas,
      workers.filter((worker) => worker !== null),
    );
  }

  /** @param {OffscreenCanvas} canvas @param {SliceWorker[]} workers */
  constructor(canvas, workers) {
    this.#context = softwareContext(canvas);
    this.#workers = workers;
    this.#slices = new FrameSlices(workers.length + 1);
  }

  /** @param {DrawRequest} request @returns {Promise<DrawResult>} */
  async draw(request) {
    const { width, height } = request.frameSize;
    const started = performance.now();
    const answers = this.#workers.map((worker, index) =>
      worker.draw({ request, slice: this.#slices.columns(index + 1, width) }),
    );
    const sharingMilliseconds = performance.now() - started;
    const own = this.#drawOwnSlice(request);
    const others = await Promise.all(answers);
    const drawn = others.flatMap((result) => (result instanceof Error ? [] : [result]));
    try {
      if (own instanceof Error) return own;
      if (drawn.length < others.length) return /** @type {Error} */ (others.find((result) => result instanceof Error));
      resize(this.#context.canvas, width, height);
      this.#context.putImageData(own.picture, 0, 0, 0, 0, this.#slices.columns(0, width).right, height);
      drawn.forEach(({ picture }, index) =>
        this.#context.drawImage(picture, this.#slices.columns(index + 1, width).left, 0),
      );
    } finally {
      for (const { picture } of drawn) picture.close();
    }
    this.#slices.rebalance([own.milliseconds + sharingMilliseconds, ...drawn.map(({ milliseconds }) => milliseconds)]);
    return own.prepared || drawn.some(({ prepared }) => prepared) ? 'prepared' : 'drawn';
  }

  /** @param {DrawRequest} request @returns {SliceResult<ImageData> | Error} */
  #drawOwnSlice(request) {
    try {
      return this.#renderer.draw(request, this.#slices.columns(0, request.frameSize.width));
    } catch (error) {
      return /** @type {Error} */ (error);
    }
  }
}
