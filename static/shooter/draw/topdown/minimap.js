// The minimap, and the full-screen map, which is the same with labels.
import { paintFloorPlan } from './floor-plan.js';
import { Graphics, MAX_PIXEL_RATIO } from './graphics.js';
import { GATE } from './ground.js';
import { layoutOf } from './map-layout.js';
import {
  CALLOUT_MILLISECONDS,
  drawCallout,
  drawMinimapBodies,
  drawMinimapPings,
  drawMinimapEntities,
  drawViewCone,
} from './minimap-symbols.js';
import { Visibility, sightRange } from './visibility.js';
/** @import { Callout } from '../../net/records.js' */
/** @import { DrawOptions, Scene } from '../../scene.js' */

/** The minimap is redrawn no more often than this. In that time a running player moves about one pixel on it. */
const MINIMAP_INTERVAL_MILLISECONDS = 45;

export class Minimap {
  #gfx;
  /** @type {{ visibility: Visibility, scale: number, labels: boolean, picture: HTMLCanvasElement } | null} */
  #cached = null;
  /** The latest callout for each place. @type {Map<number, { callout: Callout, time: number }>} */
  #callouts = new Map();
  /** The map's offset in the canvas, in CSS pixels, and its scale. */
  #placement = { left: 0, top: 0, unitsPerPixel: 1 };
  #drawnAt = -Infinity;
  /** The last scene drawn. @type {Scene | null} */
  scene = null;

  /** @param {HTMLCanvasElement} canvas Its size on the page is the caller's to set. */
  constructor(canvas) {
    this.#gfx = new Graphics(canvas);
    new ResizeObserver(() => (this.#drawnAt = -Infinity)).observe(canvas);
  }

  /** The point of the world under a point of the canvas, in CSS pixels. @param {number} x @param {number} y */
  pointAt(x, y) {
    const { left, top, unitsPerPixel } = this.#placement;
    return { x: (x - left) * unitsPerPixel, y: (y - top) * unitsPerPixel };
  }

  /** @param {Scene} scene @param {DrawOptions} options @param {{ labels: boolean }} style */
  draw(scene, options, { labels }) {
    const gfx = this.#gfx;
    const { canvas, context } = gfx;
    for (const callout of scene.callouts) {
      // A ping is drawn at its exact position, and not in the middle of its place.
      if (callout.call !== 'ping') this.#callouts.set(callout.place, { callout, time: scene.now });
    }
    if (scene.now > this.#drawnAt && scene.now - this.#drawnAt < MINIMAP_INTERVAL_MILLISECONDS) return;
    if (!canvas.clientWidth || !canvas.clientHeight) return;
    this.#drawnAt = scene.now;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    gfx.resize(Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio));
    const layout = layoutOf(scene);
    const scale = Math.min(canvas.width / layout.width, canvas.height / layout.height);
    const unitsPerPixel = ratio / scale;
    if (this.#cached?.visibility.layout !== layout) this.#callouts.clear();
    if (this.#cached?.visibility.layout !== layout || this.#cached.scale !== scale || this.#cached.labels !== labels) {
      this.#cached = {
        visibility: new Visibility(layout),
        scale,
        labels,
        picture: paintFloorPlan(layout, scale, unitsPerPixel, labels),
      };
    }
    const { visibility, picture } = this.#cached;
    const left = Math.round((canvas.width - picture.width) / 2);
    const top = Math.round((canvas.height - picture.height) / 2);
    this.scene = scene;
    this.#placement = { left: left / ratio, top: top / ratio, unitsPerPixel };
    // Symbols grow with the map, but more slowly.
    const symbolScale = Math.sqrt(unitsPerPixel * 9);

    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, left, top);
    gfx.push(left, top, 0, scale);
    visibility.compute(scene.eye, sightRange(scene), scene.entities);
    drawViewCone(gfx, visibility, scene, options);
    if (scene.view.round.phase === 'buy') gfx.lines(layout.gates).stroke(GATE, symbolScale * 1.5);
    drawMinimapEntities(gfx, scene, options, symbolScale);
    for (const { callout, time } of this.#callouts.values()) {
      if (scene.now - time < CALLOUT_MILLISECONDS)
        drawCallout(gfx, layout, callout, scene.now - time, options, symbolScale);
    }
    drawMinimapPings(gfx, scene, options, symbolScale);
    drawMinimapBodies(gfx, scene, options, symbolScale, labels);
    gfx.pop();
  }
}
