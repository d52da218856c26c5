// Paints textures with the browser's 2D canvas, each only once, and not before it is needed or there is time.
import { SLAB_TEXELS, slabLevels } from '../world/floor.js';
import { Panel } from '../world/panel.js';
import { TILE } from '../world/plan.js';
import { Pen } from './pen.js';

/** @template T */
export class Sheet {
  /** @type {T | null} */
  #texture = null;
  #paint;

  /** @param {() => T} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  get texture() {
    return this.#texture ?? this.paint();
  }

  get painted() {
    return this.#texture !== null;
  }

  paint() {
    return (this.#texture = this.#paint());
  }
}

export class TextureCache {
  /** @type {Map<string, Sheet<Panel>>} */
  #panels = new Map();
  /** @type {Map<string, Sheet<Int32Array[]>>} */
  #slabs = new Map();
  /** @type {Sheet<unknown>[]} */
  #waiting = [];

  /**
   * A wall panel. The pen works in world units, with y upwards from the lower edge.
   * @param {string} name the same name is the same panel
   * @param {{width: number, height: number, density: number, halvings?: number}} size
   * @param {(pen: Pen) => void} paint
   */
  panel(name, { width, height, density, halvings }, paint) {
    return this.#order(this.#panels, name, () => {
      // Painted on its side, so that the canvas's rows are the panel's columns.
      const context = blankCanvas(height * density, width * density);
      context.setTransform(0, density, -density, 0, height * density, 0);
      paint(new Pen(context, width, height));
      return new Panel(texelsOf(context), width, height, density, halvings);
    });
  }

  /** A floor tile, with y running north. @param {string} name @param {(pen: Pen) => void} paint */
  slab(name, paint) {
    return this.#order(this.#slabs, name, () => {
      const context = blankCanvas(SLAB_TEXELS, SLAB_TEXELS);
      context.setTransform(SLAB_TEXELS / TILE, 0, 0, -SLAB_TEXELS / TILE, 0, SLAB_TEXELS);
      paint(new Pen(context, TILE, TILE));
      return slabLevels(texelsOf(context));
    });
  }

  /** Paints one sheet that nobody has looked at yet, so that turning a corner later costs nothing. */
  workAhead() {
    let sheet = this.#waiting.pop();
    while (sheet?.painted) sheet = this.#waiting.pop();
    sheet?.paint();
    return sheet !== undefined;
  }

  /** @template T @param {Map<string, Sheet<T>>} shelf @param {string} name @param {() => T} paint */
  #order(shelf, name, paint) {
    let sheet = shelf.get(name);
    if (!sheet) {
      sheet = new Sheet(paint);
      shelf.set(name, sheet);
      this.#waiting.push(sheet);
    }
    return sheet;
  }
}

/** @param {number} width @param {number} height */
function blankCanvas(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  return /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
}

/** @param {OffscreenCanvasRenderingContext2D} context */
function texelsOf(context) {
  return new Int32Array(context.getImageData(0, 0, context.canvas.width, context.canvas.height).data.buffer);
}
