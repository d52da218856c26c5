// Packed colour arithmetic. A colour is 0xBBGGRR: a pixel without its alpha byte, which JavaScript engines keep as a
// small integer.

export const OPAQUE = 0xff << 24;

/** @param {number} rgb 0xRRGGBB */
export function fromRgb(rgb) {
  return (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
}

/** @param {string} hex such as `#ff4655` */
export function packed(hex) {
  return fromRgb(parseInt(hex.slice(1), 16));
}

/** @param {number} rgb 0xRRGGBB */
export function cssOf(rgb) {
  return `#${rgb.toString(16).padStart(6, '0')}`;
}

/** @param {number} colour */
export function hexOf(colour) {
  return cssOf(fromRgb(colour));
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} amount from 0 to 256
 */
export function mix(from, to, amount) {
  const redBlue = from & 0xff00ff;
  const green = from & 0xff00;
  return (
    ((redBlue + (Math.imul((to & 0xff00ff) - redBlue, amount) >> 8)) & 0xff00ff) |
    ((green + (Math.imul((to & 0xff00) - green, amount) >> 8)) & 0xff00)
  );
}

/** The average of two colours, rounded down. @param {number} a @param {number} b */
export function average(a, b) {
  return ((a & b) + (((a ^ b) & 0xfefefe) >> 1)) & 0xffffff;
}

/** A 256-entry gradient through evenly spaced colours. @param {string[]} stops */
export function palette(stops) {
  const colours = stops.map(packed);
  return Int32Array.from({ length: 256 }, (_, index) => {
    const along = index * (colours.length - 1);
    return mix(colours[along >> 8], colours[(along >> 8) + 1], along & 255);
  });
}
