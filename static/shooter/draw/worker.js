// The entry point of the worker that draws the first-person view.
import { Renderer } from './renderer.js';
/** @import { DrawResult, DrawRequest, MapData } from './worker-messages.js' */

/** What a frame leaves of this time is spent building textures and meshes ahead of need. */
const PRECOMPUTE_BUDGET_MILLISECONDS = 9;

/** @type {MapData} */
let mapData;

/** @param {Renderer} renderer @param {DrawRequest} request @returns {DrawResult} */
function handle(renderer, request) {
  const started = performance.now();
  mapData = request.mapData ?? mapData;
  try {
    renderer.draw({ ...request.frame, ...mapData }, request.options, request.frameSize);
    let prepared = false;
    while (performance.now() - started < PRECOMPUTE_BUDGET_MILLISECONDS && renderer.precompute()) prepared = true;
    return prepared ? 'prepared' : 'drawn';
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}

onmessage = ({ data: canvas }) => {
  const renderer = new Renderer(canvas);
  onmessage = ({ data: request }) => postMessage(handle(renderer, request));
};
postMessage('running');
