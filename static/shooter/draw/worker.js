// The entry of the worker that draws the first-person view.
import { Renderer } from './renderer.js';
/** @import { Answer, Order, Setting } from './orders.js' */

/** A frame that is drawn quicker than this has time to make a texture or a mesh for later. */
const TIME_TO_SPARE_MILLISECONDS = 9;

/** @type {Setting} */
let setting;

/** @param {Renderer} renderer @param {Order} order @returns {Answer} */
function fulfil(renderer, order) {
  const started = performance.now();
  setting = order.setting ?? setting;
  try {
    renderer.draw({ ...order.moment, ...setting }, order.options, order.film);
    let prepared = false;
    while (performance.now() - started < TIME_TO_SPARE_MILLISECONDS && renderer.workAhead()) prepared = true;
    return prepared ? 'prepared' : 'drawn';
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}

onmessage = ({ data: canvas }) => {
  const renderer = new Renderer(canvas);
  onmessage = ({ data: order }) => postMessage(fulfil(renderer, order));
};
postMessage('running');
