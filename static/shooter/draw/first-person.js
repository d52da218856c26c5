// The page's side of the first-person view. A worker draws it, so input, the socket and the HUD never wait for a frame.
// This side chooses the resolution and focal length, and keeps at most one frame pending.
import { focalLength } from './camera.js';
import { DynamicResolution } from './dynamic-resolution.js';
import { sliceCountFor } from './frame-slices.js';
/** @import { DrawOptions, WorldScene } from '../scene.js' */
/** @import { DrawResult, DrawRequest } from './worker-messages.js' */

/** The bundle of `worker.js`. The build script adds the content hash to this name. */
const WORKER_SCRIPT = '/assets/renderer.js';
const RETRY_MILLISECONDS = 2000;
/** The time allowed from request to result, at 60 frames a second. */
const BUDGET_MILLISECONDS = 11;
/**
 * A map's first frames are slow at any resolution, while textures are painted and code is compiled, so they are not
 * timed.
 */
const WARM_UP_FRAMES = 15;
/** The time constant of the zoom's easing. */
const ZOOM_MILLISECONDS = 35;
const ZOOM_TOLERANCE = 0.002;
/** The most that skipped frames pass on to the next one drawn. */
const MAX_CARRIED_OVER = { milliseconds: 100, tracers: 32 };
/** Nothing is carried over a gap this long, such as a replay's seek. */
const SEEK_MILLISECONDS = 5000;

export class FirstPerson {
  /** The focal length in CSS pixels, zoom included. */
  focal = 1;
  /**
   * `stale`: the canvas is blank, or has a picture from before the last `pause`. `unavailable`: the worker did not start.
   * @type {'stale' | 'current' | 'unavailable'}
   */
  state = 'stale';
  /** How many frames were never drawn, because the worker was busy. */
  skipped = 0;
  /** How long the last frame took to draw. */
  milliseconds = 0;
  #canvas;
  #sliceCount;
  #dynamicResolution = new DynamicResolution(BUDGET_MILLISECONDS);
  #cssWidth = 1;
  #zoom = 1;
  /** @type {Worker | null} */
  #worker = null;
  #isWorkerIdle = false;
  /** The map that the worker has been sent. @type {WorldScene['map'] | null} */
  #map = null;
  #framesOfMap = 0;
  /** The newest frame that has not been sent, with the events of any that it replaced. @type {PendingFrame | null} */
  #pending = null;
  #sent = { at: 0, requestedAt: 0, elapsed: 0, isWanted: false };
  /** @type {Error | null} */
  #workerError = null;

  /**
   * @param {HTMLCanvasElement} canvas which the page's CSS gives a size
   * @param {number} sliceCount how many workers draw each frame
   */
  constructor(canvas, sliceCount = sliceCountFor(navigator.hardwareConcurrency)) {
    this.#canvas = canvas;
    this.#sliceCount = sliceCount;
    new ResizeObserver(() => this.#measure()).observe(canvas);
    this.#measure();
  }

  /** The current width, in pixels. */
  get width() {
    return this.#dynamicResolution.width;
  }

  /** Starts the worker, unless it is already started. */
  start() {
    if (this.#worker) return;
    const worker = (this.#worker = new Worker(WORKER_SCRIPT, { type: 'module' }));
    worker.onerror = () => {
      this.state = 'unavailable';
      setTimeout(() => {
        this.#worker = null;
        this.start();
      }, RETRY_MILLISECONDS);
    };
    // A canvas can be transferred only once, so wait until the worker has shown that it runs.
    worker.onmessage = () => {
      const canvas = this.#canvas.transferControlToOffscreen();
      worker.postMessage({ canvas, sliceCount: this.#sliceCount }, [canvas]);
      worker.onerror = () => (this.state = 'unavailable');
      worker.onmessage = ({ data }) => this.#receive(data);
      this.#isWorkerIdle = true;
      this.state = 'stale';
      this.#send();
    };
  }

  /**
   * @param {WorldScene} scene @param {DrawOptions} options
   * @throws What the worker threw while drawing an earlier frame.
   */
  draw(scene, options) {
    this.#dynamicResolution.fix(options.resolution);
    const eased = options.reducedMotion ? 1 : 1 - Math.exp(-scene.elapsed / ZOOM_MILLISECONDS);
    this.#zoom += (scene.eye.zoom - this.#zoom) * eased;
    if (Math.abs(scene.eye.zoom - this.#zoom) < ZOOM_TOLERANCE) this.#zoom = scene.eye.zoom;
    const { focal, width } = this.#frameSize(options.fieldOfView);
    this.focal = (focal * this.#cssWidth) / width;

    if (this.#pending && this.state === 'current') this.skipped++;
    this.#pending = {
      scene: this.#pending ? mergeScenes(this.#pending.scene, scene) : scene,
      options,
      requestedAt: performance.now(),
    };
    this.start();
    this.#send();
    const workerError = this.#workerError;
    this.#workerError = null;
    if (workerError) throw workerError;
  }

  /** Call it instead of `draw` in each frame that shows another view. */
  pause() {
    if (this.state === 'current') this.state = 'stale';
    this.#sent.isWanted = false;
    this.#pending = null;
  }

  /** @param {number} fieldOfView */
  #frameSize(fieldOfView) {
    const { width, height } = this.#dynamicResolution;
    return { width, height, focal: focalLength(width, height, fieldOfView) * this.#zoom };
  }

  #send() {
    if (!this.#isWorkerIdle || !this.#pending) return;
    const { scene, options, requestedAt } = this.#pending;
    const { map, rules, now, elapsed, eye, bodies, outlines, entities, fired, tracers } = scene;
    const { me, spike, round } = scene.view;
    const { fieldOfView, enemyColour, reducedMotion, darkFlash } = options;
    /** @type {DrawRequest} */
    const request = {
      mapData: map === this.#map ? null : { map, rules },
      frame: { now, elapsed, eye, bodies, outlines, entities, fired, tracers, view: { me, spike, round } },
      options: { fieldOfView, enemyColour, reducedMotion, darkFlash },
      frameSize: this.#frameSize(fieldOfView),
    };
    this.#worker?.postMessage(request);
    this.#framesOfMap = request.mapData ? 0 : this.#framesOfMap + 1;
    this.#map = map;
    this.#sent = { at: performance.now(), requestedAt, elapsed, isWanted: true };
    this.#pending = null;
    this.#isWorkerIdle = false;
  }

  /** @param {DrawResult} result */
  #receive(result) {
    const { at, requestedAt, elapsed, isWanted } = this.#sent;
    const now = performance.now();
    if (isWanted) this.state = 'current';
    this.milliseconds = now - at;
    if (result instanceof Error) {
      this.#workerError = result;
    } else if (result === 'drawn' && this.#framesOfMap >= WARM_UP_FRAMES) {
      this.#dynamicResolution.record(Math.max(elapsed, now - requestedAt), now - at);
    }
    this.#isWorkerIdle = true;
    this.#send();
  }

  #measure() {
    // A hidden canvas has no size, and will fill the window when it shows.
    const { clientWidth, clientHeight } = this.#canvas;
    this.#cssWidth = clientWidth || innerWidth;
    this.#dynamicResolution.fit(this.#cssWidth * devicePixelRatio, (clientHeight || innerHeight) * devicePixelRatio);
  }
}

/** @typedef {{ scene: WorldScene, options: DrawOptions, requestedAt: number }} PendingFrame */

/**
 * The later scene, with the elapsed time and shots of a skipped one added.
 * @param {WorldScene} skipped @param {WorldScene} scene
 */
function mergeScenes(skipped, scene) {
  if (scene.now - skipped.now > SEEK_MILLISECONDS) return scene;
  return {
    ...scene,
    elapsed: Math.min(MAX_CARRIED_OVER.milliseconds, skipped.elapsed + scene.elapsed),
    fired: scene.fired ?? skipped.fired,
    tracers: [...skipped.tracers, ...scene.tracers].slice(-MAX_CARRIED_OVER.tracers),
  };
}
