// Materials and pixel blending. A material is a 0xRRGGBB colour, combined with any of these flags.
import { OPAQUE, mix } from '../colour.js';

/** Has specular highlights. */
export const METAL = 1 << 24;
/** Emissive: lighting does not affect it. */
export const GLOW = 1 << 25;
/** Takes its colour from the `tint` that it is drawn with. */
export const TINT = 1 << 26;

/** @param {number} material */
export function toPixel(material) {
  return OPAQUE | ((material & 255) << 16) | (material & 0xff00) | ((material >> 16) & 255);
}

/** @param {number} from @param {number} to @param {number} weight Of `to`, from 0 to 256. */
export function blend(from, to, weight) {
  return OPAQUE | mix(from, to, weight);
}

/** Like `blend`, for pixels with premultiplied alpha. @param {number} from @param {number} to @param {number} weight */
export function blendLayers(from, to, weight) {
  const redBlue = from & 0xff00ff;
  const greenAlpha = (from >> 8) & 0xff00ff;
  return (
    ((redBlue + (Math.imul((to & 0xff00ff) - redBlue, weight) >> 8)) & 0xff00ff) |
    (((greenAlpha << 8) + Math.imul(((to >> 8) & 0xff00ff) - greenAlpha, weight)) & 0xff00ff00)
  );
}

/** Composites a premultiplied pixel over an opaque one. @param {number} behind @param {number} layer */
export function over(behind, layer) {
  const transparency = 256 - (layer >>> 24);
  const shown =
    ((Math.imul(behind & 0xff00ff, transparency) & 0xff00ff00) |
      (Math.imul(behind & 0xff00, transparency) & 0xff0000)) >>>
    8;
  return OPAQUE | (shown + layer);
}
