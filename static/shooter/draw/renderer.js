// The first-person view: a software raycaster. It draws into its own pixels, and CSS scales the canvas to the screen.
import { moveCamera, newCamera, setProjection } from './camera.js';
import { Actors } from './actors.js';
import { prebuildMesh } from './rasteriser/model.js';
import { FrameBuffer } from './frame-buffer.js';
import { Atmosphere } from './world/atmosphere.js';
import { Floor } from './world/floor.js';
import { antialiasTopEdges } from './world/antialiasing.js';
import { Raycaster } from './world/raycast.js';
import { StaticWorld } from './world/static-world.js';
import { drawWalls } from './world/slices.js';
/** @import { DrawOptions, WorldScene } from '../scene.js' */
/** @import { FrameSize } from './worker-messages.js' */

export class Renderer {
  #context;
  #camera = newCamera();
  #atmosphere = new Atmosphere();
  #floor = new Floor();
  #frameBuffer = new FrameBuffer(1, 1);
  #image = new ImageData(1, 1);
  /** Rebuilt when the map changes. @type {{world: StaticWorld, raycaster: Raycaster, actors: Actors} | null} */
  #mapState = null;

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    // `willReadFrequently` keeps the canvas off the GPU, where a worker's canvas crashes WebKitGTK 2.50.
    const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
    this.#context = /** @type {OffscreenCanvasRenderingContext2D} */ (context);
  }

  /** @param {WorldScene} scene @param {DrawOptions} options @param {FrameSize} frameSize */
  draw(scene, options, frameSize) {
    if (this.#mapState?.world.tileMap.map !== scene.map) {
      const world = new StaticWorld(scene.map, scene.rules.unit, this.#mapState?.world);
      this.#mapState = {
        world,
        raycaster: new Raycaster(world, this.#camera),
        actors: new Actors(world, scene, options),
      };
    }
    const { world, raycaster, actors } = this.#mapState;
    const frameBuffer = this.#fitFrameBuffer(frameSize);
    const camera = this.#camera;
    const atmosphere = this.#atmosphere;
    moveCamera(camera, scene.eye);
    setProjection(camera, frameSize.focal, frameSize.height / 2, scene.eye.pitch);

    atmosphere.update(scene);
    world.updateBarriers(scene.entities);
    raycaster.cast(frameBuffer);
    frameBuffer.findFloor(camera, world.tileMap);
    actors.begin(frameBuffer, camera, atmosphere, scene, options);
    actors.addDecalOccluders();
    world.sky.draw(frameBuffer, camera, atmosphere);
    this.#floor.draw(frameBuffer, camera, atmosphere, world);
    actors.drawFloors();
    drawWalls(frameBuffer, camera, atmosphere, world.faces);
    antialiasTopEdges(frameBuffer, world.faces);
    actors.draw();
    this.#context.putImageData(this.#image, 0, 0);
  }

  /** Builds one texture or mesh ahead of need. Returns false if none is left. */
  precompute() {
    return this.#mapState?.world.textures.precompute() || prebuildMesh();
  }

  /** @param {FrameSize} frameSize */
  #fitFrameBuffer({ width, height }) {
    if (width !== this.#frameBuffer.width || height !== this.#frameBuffer.height) {
      this.#frameBuffer = new FrameBuffer(width, height);
      this.#image = new ImageData(
        new Uint8ClampedArray(this.#frameBuffer.unsignedPixels.buffer, 0, width * height * 4),
        width,
        height,
      );
      Object.assign(this.#context.canvas, { width, height });
    }
    return this.#frameBuffer;
  }
}
