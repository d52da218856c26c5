// One worker's part of each frame: it draws a slice, and spends what time is left on textures and meshes.
import { Renderer } from './renderer.js';
/** @import { Columns } from './surface.js' */
/** @import { DrawRequest, MapData, SliceResult } from './worker-messages.js' */

/** What a frame leaves of this time is spent building textures and meshes ahead of need. */
const PRECOMPUTE_BUDGET_MILLISECONDS = 9;

export class SliceRenderer {
  #renderer = new Renderer();
  /** @type {MapData | null} */
  #mapData = null;

  /** @param {DrawRequest} request @param {Columns} slice @returns {SliceResult<ImageData>} */
  draw(request, slice) {
    const started = performance.now();
    const mapData = /** @type {MapData} */ (this.#mapData = request.mapData ?? this.#mapData);
    const picture = this.#renderer.draw({ ...request.frame, ...mapData }, request.options, request.frameSize, slice);
    const milliseconds = performance.now() - started;
    let prepared = false;
    while (performance.now() - started < PRECOMPUTE_BUDGET_MILLISECONDS && this.#renderer.precompute()) prepared = true;
    return { picture, milliseconds, prepared };
  }
}

/** @param {OffscreenCanvas} canvas */
export function softwareContext(canvas) {
  // `willReadFrequently` keeps the canvas off the GPU, where a worker's canvas crashes WebKitGTK 2.50.
  const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/** Setting a canvas's size clears it, even to the size that it has. @param {OffscreenCanvas} canvas @param {number} width @param {number} height */
export function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
