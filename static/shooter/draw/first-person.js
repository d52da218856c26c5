// The first-person view, as the page sees it. A worker draws it, so input, the socket and the interface never wait for
// a picture. This side chooses its size and lens, and never lets frames queue.
import { focalLength } from './camera.js';
import { DynamicResolution } from './dynamic-resolution.js';
/** @import { DrawOptions, Scene } from '../scene.js' */
/** @import { Answer, Order } from './orders.js' */

/** `worker.js` and all that it imports. `build.rs` adds the hash to this name. */
const WORKER_SCRIPT = '/assets/renderer.js';
const RETRY_MILLISECONDS = 2000;
/** How long a picture may take at 60 a second, from its order to its answer. */
const BUDGET_MILLISECONDS = 11;
/** A map's first pictures are slow at any size, while its textures are painted and the code is compiled. */
const WARM_UP_PICTURES = 15;
/** The zoom covers 63% of what is left in this time. */
const ZOOM_MILLISECONDS = 35;
const ZOOM_SETTLED = 0.002;
/** A worker that is held up is owed no more of the past than this. */
const MAX_OWED = { milliseconds: 100, tracers: 32 };
/** Nothing is owed across a gap this long, such as a replay's seek. */
const JUMP_MILLISECONDS = 5000;

export class FirstPerson {
  /** CSS pixels for tan θ = 1, zoom included. */
  focal = 1;
  /**
   * `behind`: the canvas is blank, or has a picture from before the last `rest`. `missing`: the worker did not start.
   * @type {'behind' | 'current' | 'missing'}
   */
  state = 'behind';
  /** How many frames were never drawn, because the worker was busy. */
  skipped = 0;
  /** How long the last picture took. */
  milliseconds = 0;
  #canvas;
  #ladder = new DynamicResolution(BUDGET_MILLISECONDS);
  #cssWidth = 1;
  #zoom = 1;
  /** @type {Worker | null} */
  #worker = null;
  #isFree = false;
  /** What the worker knows already. @type {Scene['map'] | null} */
  #map = null;
  #picturesOfMap = 0;
  /** The newest frame that has not been sent, with the events of any that it replaced. @type {Frame | null} */
  #waiting = null;
  #sent = { at: 0, askedAt: 0, elapsed: 0, isWanted: false };
  /** @type {Error | null} */
  #fault = null;

  /** @param {HTMLCanvasElement} canvas which the page's CSS gives a size */
  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#measure()).observe(canvas);
    this.#measure();
  }

  /** The columns being drawn. */
  get width() {
    return this.#ladder.width;
  }

  /** Fetches the worker, if that has not been done. */
  start() {
    if (this.#worker) return;
    const worker = (this.#worker = new Worker(WORKER_SCRIPT, { type: 'module' }));
    worker.onerror = () => {
      this.state = 'missing';
      setTimeout(() => {
        this.#worker = null;
        this.start();
      }, RETRY_MILLISECONDS);
    };
    // A canvas can be given away only once, so it is kept until the worker has shown that it runs.
    worker.onmessage = () => {
      const canvas = this.#canvas.transferControlToOffscreen();
      worker.postMessage(canvas, [canvas]);
      worker.onerror = () => (this.state = 'missing');
      worker.onmessage = ({ data }) => this.#receive(data);
      this.#isFree = true;
      this.state = 'behind';
      this.#send();
    };
  }

  /**
   * @param {Scene} scene @param {DrawOptions} options
   * @throws What the worker threw while drawing an earlier frame.
   */
  draw(scene, options) {
    const eased = options.reducedMotion ? 1 : 1 - Math.exp(-scene.elapsed / ZOOM_MILLISECONDS);
    this.#zoom += (scene.eye.zoom - this.#zoom) * eased;
    if (Math.abs(scene.eye.zoom - this.#zoom) < ZOOM_SETTLED) this.#zoom = scene.eye.zoom;
    const { focal, width } = this.#film(options.fieldOfView);
    this.focal = (focal * this.#cssWidth) / width;

    if (this.#waiting && this.state === 'current') this.skipped++;
    this.#waiting = {
      scene: this.#waiting ? merged(this.#waiting.scene, scene) : scene,
      options,
      askedAt: performance.now(),
    };
    this.start();
    this.#send();
    const fault = this.#fault;
    this.#fault = null;
    if (fault) throw fault;
  }

  /** Call it in each frame that shows another view. */
  rest() {
    if (this.state === 'current') this.state = 'behind';
    this.#sent.isWanted = false;
    this.#waiting = null;
  }

  /** @param {number} fieldOfView */
  #film(fieldOfView) {
    const { width, height } = this.#ladder;
    return { width, height, focal: focalLength(width, height, fieldOfView) * this.#zoom };
  }

  #send() {
    if (!this.#isFree || !this.#waiting) return;
    const { scene, options, askedAt } = this.#waiting;
    const { map, rules, now, elapsed, eye, bodies, outlines, things, fired, tracers } = scene;
    const { me, spike, round } = scene.view;
    const { fieldOfView, enemyColour, reducedMotion, darkFlash } = options;
    /** @type {Order} */
    const order = {
      setting: map === this.#map ? null : { map, rules },
      moment: { now, elapsed, eye, bodies, outlines, things, fired, tracers, view: { me, spike, round } },
      options: { fieldOfView, enemyColour, reducedMotion, darkFlash },
      film: this.#film(fieldOfView),
    };
    this.#worker?.postMessage(order);
    this.#picturesOfMap = order.setting ? 0 : this.#picturesOfMap + 1;
    this.#map = map;
    this.#sent = { at: performance.now(), askedAt, elapsed, isWanted: true };
    this.#waiting = null;
    this.#isFree = false;
  }

  /** @param {Answer} answer */
  #receive(answer) {
    const { at, askedAt, elapsed, isWanted } = this.#sent;
    const now = performance.now();
    if (isWanted) this.state = 'current';
    this.milliseconds = now - at;
    if (answer instanceof Error) {
      this.#fault = answer;
    } else if (answer === 'drawn' && this.#picturesOfMap >= WARM_UP_PICTURES) {
      this.#ladder.record(Math.max(elapsed, now - askedAt), now - at);
    }
    this.#isFree = true;
    this.#send();
  }

  #measure() {
    // A hidden canvas has no size, and will fill the window when it shows.
    const { clientWidth, clientHeight } = this.#canvas;
    this.#cssWidth = clientWidth || innerWidth;
    this.#ladder.fit(this.#cssWidth * devicePixelRatio, (clientHeight || innerHeight) * devicePixelRatio);
  }
}

/** @typedef {{ scene: Scene, options: DrawOptions, askedAt: number }} Frame */

/** The later scene, which also answers for the time and the shots of one that was never drawn. @param {Scene} skipped @param {Scene} scene */
function merged(skipped, scene) {
  if (scene.now - skipped.now > JUMP_MILLISECONDS) return scene;
  return {
    ...scene,
    elapsed: Math.min(MAX_OWED.milliseconds, skipped.elapsed + scene.elapsed),
    fired: scene.fired ?? skipped.fired,
    tracers: [...skipped.tracers, ...scene.tracers].slice(-MAX_OWED.tracers),
  };
}
