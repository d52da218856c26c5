// The state that is passed to everything that draws in the top-down view.
import { FRIEND } from './colours.js';
import { Visibility } from './visibility.js';
/** @import { Graphics } from './graphics.js' */
/** @import { MapLayout } from './map-layout.js' */
/** @import { Viewport } from './viewport.js' */
/** @import { DrawOptions, Scene, SceneEntity } from '../../scene.js' */

/** An ability's line of sight starts this far above it. */
const SOURCE_HEIGHT = 12;

export class DrawContext {
  /** @type {Map<number, { x: number, y: number, size: number, path: Path2D }>} */
  #visibleAreas = new Map();

  /**
   * @param {Graphics} gfx @param {Viewport} viewport @param {MapLayout} layout @param {Scene} scene @param {DrawOptions} options
   */
  constructor(gfx, viewport, layout, scene, options) {
    this.gfx = gfx;
    this.viewport = viewport;
    this.layout = layout;
    this.scene = scene;
    this.options = options;
    /** The first is cast from the player. The second is for casting from anywhere else. */
    this.visibility = new Visibility(layout);
    this.probe = new Visibility(layout);
  }

  /** The clock for idle animations. It stands still with reduced motion. */
  get time() {
    return this.options.reducedMotion ? 0 : this.scene.now;
  }

  /** How much small objects are enlarged, to stay readable on a small screen. */
  get sizeBoost() {
    return Math.min(2, Math.max(1.1, 1 / this.viewport.scale));
  }

  /** @param {boolean} friendly */
  teamColour(friendly) {
    return friendly ? FRIEND : this.options.enemyColour;
  }

  /** The floor that a burst lights, or that fire or frost covers, as a path about its centre. @param {SceneEntity} entity */
  visibleAreaOf(entity) {
    const { id, x, y, z, size } = entity;
    const known = this.#visibleAreas.get(id);
    if (known?.x === x && known.y === y && known.size === size) return known.path;
    if (this.#visibleAreas.size > this.scene.entities.length) this.#visibleAreas.clear();
    const [outline, path] = [new Path2D(), new Path2D()];
    const rise = this.scene.rules.area_half_height / this.scene.rules.unit;
    if (entity.kind === 'burst') this.probe.compute({ x, y, z: z + SOURCE_HEIGHT }, size, []);
    else this.probe.compute({ x, y, z: z + SOURCE_HEIGHT }, size, [], z - rise, z + rise);
    this.probe.trace(outline);
    path.addPath(outline, { e: -x, f: -y });
    this.#visibleAreas.set(id, { x, y, size, path });
    return path;
  }
}
