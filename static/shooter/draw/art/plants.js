/** @import { Pen } from './pen.js' */

/** Dark to light. They are olive, well away from the mint that marks a friend. */
const GREENS = ['#48633c', '#5d7d44', '#7a9850', '#a0b565'];
export const BLOSSOM = '#d98ab4';

/**
 * A clump of leaves, lit from the upper left.
 * @param {Pen} pen @param {number} x @param {number} y @param {number} radius
 */
export function foliage(pen, x, y, radius, upright = radius) {
  pen.oval(GREENS[0], x, y, radius * 0.8, upright * 0.8);
  GREENS.forEach((green, layer) => {
    const spread = 1 - layer * 0.14;
    for (let leaf = 0; leaf < (radius * upright) / (2.2 + layer) + 2; leaf++) {
      const angle = pen.roll(0, 2 * Math.PI);
      const out = Math.sqrt(pen.roll()) * spread;
      const leafX = x + (Math.cos(angle) * out - layer * 0.05) * radius;
      pen.oval(green, leafX, y + (Math.sin(angle) * out + layer * 0.1) * upright, 1.7, 1, pen.roll(0, 3));
    }
  });
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} radius */
export function blooms(pen, colour, x, y, radius, upright = radius) {
  for (let bloom = 0; bloom < radius + upright; bloom++) {
    pen.oval(bloom % 3 ? colour : '#fbe9ee', x + pen.roll(-radius, radius), y + pen.roll(-upright, upright), 0.8);
  }
}

/** Climbs from the floor. @param {Pen} pen */
export function ivy(pen) {
  const clumps = [11, 7, 7, 22, 8, 8, 29, 17, 6, 15, 19, 7, 21, 28, 7, 12, 33, 5, 27, 37, 5, 19, 41, 3];
  for (let at = 0; at < clumps.length; at += 3)
    pen.oval('#2a23501f', clumps[at] + 1, clumps[at + 1] - 2, clumps[at + 2] + 1);
  for (let at = 0; at < clumps.length; at += 3) foliage(pen, clumps[at], clumps[at + 1], clumps[at + 2]);
  blooms(pen, BLOSSOM, 20, 28, 9, 10);
}

/** A clipped tree in a pot. @param {Pen} pen */
export function pottedTree(pen) {
  pen.oval('#2a235026', 23, 25, 8, 15);
  pen.box('#6b4a36', 19.25, 9, 1.5, 10);
  foliage(pen, 20, 28, 6.5, 14);
  pen.shape('#c5764e', [15.5, 0, 24.5, 0, 26.5, 10, 13.5, 10]);
  pen.shape('#a75f40', [21.5, 0, 24.5, 0, 26.5, 10, 22.5, 10]);
  pen.ledge('#d58a5e', 12.5, 9.5, 15, 2);
}
