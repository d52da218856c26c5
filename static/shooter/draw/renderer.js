// The first-person view: a software raycaster. It draws into its own pixels, and CSS scales the canvas to the screen.
import { moveCamera, newCamera } from './camera.js';
import { Actors } from './actors.js';
import { buildAhead } from './figures/polygons/model.js';
import { Viewport } from './viewport.js';
import { Air } from './world/air.js';
import { Floor } from './world/floor.js';
import { castRays } from './world/raycast.js';
import { Town } from './world/town.js';
import { drawWalls } from './world/slices.js';
/** @import { DrawOptions, WorldScene } from '../scene.js' */
/** @import { Film } from './orders.js' */

export class Renderer {
  #context;
  #camera = newCamera();
  #air = new Air();
  #floor = new Floor();
  #viewport = new Viewport(1, 1);
  #image = new ImageData(1, 1);
  /** What lasts as long as the map does. @type {{town: Town, actors: Actors} | null} */
  #setting = null;

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    // Nothing reads it, but this keeps it off the GPU, where a worker's canvas crashes WebKitGTK 2.50.
    const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
    this.#context = /** @type {OffscreenCanvasRenderingContext2D} */ (context);
  }

  /** @param {WorldScene} scene @param {DrawOptions} options @param {Film} film */
  draw(scene, options, film) {
    if (this.#setting?.town.plan.map !== scene.map) {
      const town = new Town(scene.map, scene.rules.unit);
      this.#setting = { town, actors: new Actors(town, scene, options) };
    }
    const { town, actors } = this.#setting;
    const viewport = this.#fittedViewport(film);
    const camera = this.#camera;
    const air = this.#air;
    moveCamera(camera, scene.eye);
    camera.focal = film.focal;
    camera.horizon = film.height / 2;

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
  }

  /** Makes one texture or mesh before it is needed, and answers whether there was one left. */
  workAhead() {
    return this.#setting?.town.studio.workAhead() || buildAhead();
  }

  /** @param {Film} film */
  #fittedViewport({ width, height }) {
    if (width !== this.#viewport.width || height !== this.#viewport.height) {
      this.#viewport = new Viewport(width, height);
      this.#image = new ImageData(
        new Uint8ClampedArray(this.#viewport.pixels.buffer, 0, width * height * 4),
        width,
        height,
      );
      Object.assign(this.#context.canvas, { width, height });
    }
    return this.#viewport;
  }
}
