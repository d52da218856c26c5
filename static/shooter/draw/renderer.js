// The first-person view: a software raycaster. It draws a frame, or one vertical slice of it, into its own pixels.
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
/** @import { Columns } from './surface.js' */
/** @import { FrameSize } from './worker-messages.js' */

/**
 * A slice is drawn this much wider on each side. Anti-aliasing and interpolation read the pixel next door, so the
 * outermost columns come out wrong.
 */
const GUARD_COLUMNS = 8;

export class Renderer {
  #camera = newCamera();
  #atmosphere = new Atmosphere();
  #floor = new Floor();
  #frameBuffer = new FrameBuffer(1, 1);
  #image = new ImageData(1, 1);
  /** Rebuilt when the map changes. @type {{world: StaticWorld, raycaster: Raycaster, actors: Actors} | null} */
  #mapState = null;

  /**
   * Returns an image of the whole frame, which is right only within the slice, and is reused by the next call. A
   * renderer keeps state such as bullet holes, so each of a frame's slices must have been drawn for every frame before.
   * @param {WorldScene} scene @param {DrawOptions} options @param {FrameSize} frameSize @param {Columns} slice
   */
  draw(scene, options, frameSize, slice) {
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
    frameBuffer.scissor.left = Math.max(0, slice.left - GUARD_COLUMNS) | 0;
    frameBuffer.scissor.right = Math.min(frameSize.width, slice.right + GUARD_COLUMNS) | 0;
    const camera = this.#camera;
    const atmosphere = this.#atmosphere;
    moveCamera(camera, scene.eye);
    setProjection(camera, frameSize.focal, frameSize.height / 2, scene.eye.pitch);

    atmosphere.update(scene);
    world.updateBarriers(scene.entities);
    // Every slice casts the whole frame, since a run of floor is textured from its ends, which may lie outside.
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
    return this.#image;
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
    }
    return this.#frameBuffer;
  }
}
