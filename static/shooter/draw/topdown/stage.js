// What everything in the top-down view draws with.
import { FRIEND } from './colours.js';
import { Sight } from './sight.js';
/** @import { Pen } from './pen.js' */
/** @import { Plan } from './plan.js' */
/** @import { Viewport } from './viewport.js' */
/** @import { DrawOptions, Scene, SceneEntity } from '../../scene.js' */

export class Stage {
  /** @type {Map<number, { x: number, y: number, size: number, path: Path2D }>} */
  #spreads = new Map();

  /**
   * @param {Pen} pen @param {Viewport} viewport @param {Plan} plan @param {Scene} scene @param {DrawOptions} options
   */
  constructor(pen, viewport, plan, scene, options) {
    this.pen = pen;
    this.viewport = viewport;
    this.plan = plan;
    this.scene = scene;
    this.options = options;
    /** From the eye. */
    this.sight = new Sight(plan);
    this.probe = new Sight(plan);
  }

  /** The clock for idle motion, which stands still for those who ask for less of it. */
  get time() {
    return this.options.reducedMotion ? 0 : this.scene.now;
  }

  /** How much larger than life small things are drawn, to stay readable on a small screen. */
  get emphasis() {
    return Math.min(2, Math.max(1.1, 1 / this.viewport.scale));
  }

  /** @param {boolean} friendly */
  teamColour(friendly) {
    return friendly ? FRIEND : this.options.enemyColour;
  }

  /** The floor within a thing's radius that it has a line to, about its centre. @param {SceneEntity} thing */
  spreadOf(thing) {
    const { id, x, y, size } = thing;
    const known = this.#spreads.get(id);
    if (known?.x === x && known.y === y && known.size === size) return known.path;
    if (this.#spreads.size > this.scene.things.length) this.#spreads.clear();
    const [outline, path] = [new Path2D(), new Path2D()];
    this.probe.look(thing, size, []);
    this.probe.trace(outline);
    path.addPath(outline, { e: -x, f: -y });
    this.#spreads.set(id, { x, y, size, path });
    return path;
  }
}
