// The first-person view: a software raycaster. It draws into its own pixels, and CSS scales the canvas to the screen.
import { focalLength, moveCamera, newCamera } from './camera.js';
import { Actors } from './actors.js';
import { buildAhead } from './figures/polygons/model.js';
import { Ladder } from './ladder.js';
import { Viewport } from './viewport.js';
import { Air } from './world/air.js';
import { Floor } from './world/floor.js';
import { castRays } from './world/rays.js';
import { Town } from './world/town.js';
import { drawWalls } from './world/walls.js';
/** @import { DrawOptions, Scene } from '../scene.js' */

/** The zoom covers 63% of what is left in this time. */
const ZOOM_MILLISECONDS = 35;
const ZOOM_SETTLED = 0.002;
/** A frame that is drawn quicker than this has time to make a texture or a mesh for later. */
const TIME_TO_SPARE_MILLISECONDS = 9;

export class Renderer {
  /** CSS pixels for tan θ = 1, zoom included. */
  focal = 1;
  #canvas;
  #context;
  #ladder = new Ladder();
  #camera = newCamera();
  #air = new Air();
  #floor = new Floor();
  #viewport = new Viewport(1, 1);
  #image = new ImageData(1, 1);
  /** What lasts as long as the map does. @type {{town: Town, actors: Actors} | null} */
  #setting = null;
  #cssWidth = 1;
  #zoom = 1;

  /** @param {HTMLCanvasElement} canvas which the page's CSS gives a size */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
    new ResizeObserver(() => this.#measure()).observe(canvas);
    this.#measure();
  }

  /** The columns being drawn. */
  get width() {
    return this.#viewport.width;
  }

  /** @param {Scene} scene @param {DrawOptions} options */
  draw(scene, options) {
    if (this.#setting?.town.plan.map !== scene.map) {
      const town = new Town(scene.map, scene.rules.unit);
      this.#setting = { town, actors: new Actors(town, scene, options) };
    }
    const { town, actors } = this.#setting;
    const started = performance.now();
    const viewport = this.#fittedViewport();
    const camera = this.#aimedCamera(scene, options);
    const air = this.#air;

    air.update(scene);
    town.raiseBarriers(scene.things);
    castRays(viewport, camera, town.plan, town.faces);
    actors.begin(viewport, camera, air, scene, options);
    viewport.findFloor(camera);
    town.sky.draw(viewport, camera, air);
    this.#floor.draw(viewport, camera, air, town);
    actors.drawFloors();
    drawWalls(viewport, camera, air, town.faces);
    actors.draw();
    this.#context.putImageData(this.#image, 0, 0);

    const work = performance.now() - started;
    let prepared = false;
    while (performance.now() - started < TIME_TO_SPARE_MILLISECONDS && (town.studio.workAhead() || buildAhead())) {
      prepared = true;
    }
    // A frame that went on to prepare something says nothing about the ones to come.
    if (!prepared) this.#ladder.record(scene.elapsed, work);
  }

  #measure() {
    // A hidden canvas has no size, and will fill the window when it shows.
    const { clientWidth, clientHeight } = this.#canvas;
    this.#cssWidth = clientWidth || innerWidth;
    this.#ladder.fit(this.#cssWidth * devicePixelRatio, (clientHeight || innerHeight) * devicePixelRatio);
  }

  #fittedViewport() {
    const { width, height } = this.#ladder;
    if (width !== this.#viewport.width || height !== this.#viewport.height) {
      this.#viewport = new Viewport(width, height);
      this.#image = new ImageData(
        new Uint8ClampedArray(this.#viewport.pixels.buffer, 0, width * height * 4),
        width,
        height,
      );
      this.#canvas.width = width;
      this.#canvas.height = height;
    }
    return this.#viewport;
  }

  /** @param {Scene} scene @param {DrawOptions} options */
  #aimedCamera(scene, options) {
    const { width, height } = this.#viewport;
    const camera = this.#camera;
    const eased = options.reducedMotion ? 1 : 1 - Math.exp(-scene.elapsed / ZOOM_MILLISECONDS);
    this.#zoom += (scene.eye.zoom - this.#zoom) * eased;
    if (Math.abs(scene.eye.zoom - this.#zoom) < ZOOM_SETTLED) this.#zoom = scene.eye.zoom;
    moveCamera(camera, scene.eye);
    camera.focal = focalLength(width, height, options.fieldOfView) * this.#zoom;
    camera.horizon = height / 2;
    this.focal = (camera.focal * this.#cssWidth) / width;
    return camera;
  }
}
