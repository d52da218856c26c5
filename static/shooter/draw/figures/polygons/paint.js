// A paint is 0xRRGGBB with any of these finishes added. A pixel is packed as the surface wants it.
import { OPAQUE, mix } from '../../colour.js';

/** Catches highlights. */
export const METAL = 1 << 24;
/** Gives its own light, so nothing shades it. */
export const GLOW = 1 << 25;
/** Takes its colour from whoever draws it. */
export const TINT = 1 << 26;

/** @param {number} paint */
export function toPixel(paint) {
  return OPAQUE | ((paint & 255) << 16) | (paint & 0xff00) | ((paint >> 16) & 255);
}

/** @param {number} from @param {number} to @param {number} share Of `to`, from 0 to 256. */
export function blend(from, to, share) {
  return OPAQUE | mix(from, to, share);
}

/**
 * As `blend`, for pixels that may be partly clear, whose colours are multiplied by their alpha.
 * @param {number} from @param {number} to @param {number} share
 */
export function blendLayers(from, to, share) {
  const redBlue = from & 0xff00ff;
  const greenAlpha = (from >> 8) & 0xff00ff;
  return (
    ((redBlue + (Math.imul((to & 0xff00ff) - redBlue, share) >> 8)) & 0xff00ff) |
    (((greenAlpha << 8) + Math.imul(((to >> 8) & 0xff00ff) - greenAlpha, share)) & 0xff00ff00)
  );
}

/** Lays a pixel that is partly clear on an opaque one. @param {number} behind @param {number} layer */
export function over(behind, layer) {
  const rest = 256 - (layer >>> 24);
  const shown =
    ((Math.imul(behind & 0xff00ff, rest) & 0xff00ff00) | (Math.imul(behind & 0xff00, rest) & 0xff0000)) >>> 8;
  return OPAQUE | (shown + layer);
}
