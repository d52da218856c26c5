// A paint is 0xRRGGBB with any of these finishes added. A pixel is packed as the surface wants it.

/** Catches highlights. */
export const METAL = 1 << 24;
/** Gives its own light, so nothing shades it. */
export const GLOW = 1 << 25;
/** Takes its colour from whoever draws it. */
export const TINT = 1 << 26;

/** @param {number} paint */
export function toPixel(paint) {
  return 0xff000000 | ((paint & 255) << 16) | (paint & 0xff00) | ((paint >> 16) & 255);
}

/**
 * Blends two pixels, red and blue in one multiplication.
 * @param {number} from @param {number} to @param {number} share Of `to`, from 0 to 256.
 */
export function blend(from, to, share) {
  const rest = 256 - share;
  const redBlue = (Math.imul(from & 0xff00ff, rest) + Math.imul(to & 0xff00ff, share)) >>> 8;
  const green = (Math.imul(from & 0xff00, rest) + Math.imul(to & 0xff00, share)) >>> 8;
  return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}
