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
