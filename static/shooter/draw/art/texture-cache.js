// Paints each texture once, with a 2D canvas, when it is first needed or when there is spare time.
import { FLOOR_TEXELS, floorMipLevels } from '../world/floor.js';
import { WallTexture } from '../world/wall-texture.js';
import { TILE } from '../world/tile-map.js';
import { Brush } from './brush.js';

/** @template T */
export class LazyTexture {
  /** @type {T | null} */
  #texture = null;
  /** @type {(() => T) | null} */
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
    this.#texture ??= /** @type {() => T} */ (this.#paint)();
    // The painter refers to its map, which the texture may outlive.
    this.#paint = null;
    return this.#texture;
  }
}

export class TextureCache {
  /** @type {Map<string, LazyTexture<WallTexture>>} */
  #wallTextures = new Map();
  /** @type {Map<string, LazyTexture<Int32Array[]>>} */
  #floorTextures = new Map();
  /** @type {LazyTexture<unknown>[]} */
  #unpainted = [];
  /** Textures of the same name are taken from this one, if it has painted them. @type {TextureCache | undefined} */
  earlier;

  /**
   * The brush works in world units, with y upwards from the lower edge.
   * @param {string} name The cache key. It must name all that the picture depends on, in any map.
   * @param {{width: number, height: number, texelsPerUnit: number, mipCount?: number}} size
   * @param {(brush: Brush) => void} paint
   */
  wallTexture(name, { width, height, texelsPerUnit, mipCount }, paint) {
    return this.#getOrAdd(
      (cache) => cache.#wallTextures,
      name,
      () => {
        // Painted on its side, so that the canvas's rows are the texture's columns.
        const context = blankCanvas(height * texelsPerUnit, width * texelsPerUnit);
        context.setTransform(0, texelsPerUnit, -texelsPerUnit, 0, height * texelsPerUnit, 0);
        paint(new Brush(context, width, height));
        return new WallTexture(texelsOf(context), width, height, texelsPerUnit, mipCount);
      },
    );
  }

  /** A floor tile, with y running north. @param {string} name @param {(brush: Brush) => void} paint */
  floorTexture(name, paint) {
    return this.#getOrAdd(
      (cache) => cache.#floorTextures,
      name,
      () => {
        const context = blankCanvas(FLOOR_TEXELS, FLOOR_TEXELS);
        context.setTransform(FLOOR_TEXELS / TILE, 0, 0, -FLOOR_TEXELS / TILE, 0, FLOOR_TEXELS);
        paint(new Brush(context, TILE, TILE));
        return floorMipLevels(texelsOf(context));
      },
    );
  }

  /** Paints one texture ahead of need, to avoid a hitch when it comes into view. Returns false if none is left. */
  precompute() {
    let lazyTexture = this.#unpainted.pop();
    while (lazyTexture?.painted) lazyTexture = this.#unpainted.pop();
    lazyTexture?.paint();
    return lazyTexture !== undefined;
  }

  /**
   * @template T
   * @param {(cache: TextureCache) => Map<string, LazyTexture<T>>} texturesOf @param {string} name @param {() => T} paint
   */
  #getOrAdd(texturesOf, name, paint) {
    let lazyTexture = texturesOf(this).get(name);
    if (!lazyTexture) {
      const earlier = this.earlier && texturesOf(this.earlier).get(name);
      lazyTexture = earlier?.painted ? earlier : new LazyTexture(paint);
      texturesOf(this).set(name, lazyTexture);
      this.#unpainted.push(lazyTexture);
    }
    return lazyTexture;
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
