// Leaves, flowers and trees for wall and roof textures.
/** @import { Brush } from './brush.js' */

/** Dark to light. They are olive, so as not to be mistaken for the teammates' mint. */
const GREENS = ['#48633c', '#5d7d44', '#7a9850', '#a0b565'];
export const BLOSSOM = '#d98ab4';

/**
 * A clump of leaves, lit from the upper left.
 * @param {Brush} brush @param {number} x @param {number} y @param {number} radius
 */
export function foliage(brush, x, y, radius, radiusY = radius) {
  brush.oval(GREENS[0], x, y, radius * 0.8, radiusY * 0.8);
  GREENS.forEach((green, layer) => {
    const spread = 1 - layer * 0.14;
    for (let leaf = 0; leaf < (radius * radiusY) / (2.2 + layer) + 2; leaf++) {
      const angle = brush.random(0, 2 * Math.PI);
      const out = Math.sqrt(brush.random()) * spread;
      const leafX = x + (Math.cos(angle) * out - layer * 0.05) * radius;
      brush.oval(green, leafX, y + (Math.sin(angle) * out + layer * 0.1) * radiusY, 1.7, 1, brush.random(0, 3));
    }
  });
}

/** @param {Brush} brush @param {string} colour @param {number} x @param {number} y @param {number} radius */
export function blooms(brush, colour, x, y, radius, radiusY = radius) {
  for (let bloom = 0; bloom < radius + radiusY; bloom++) {
    brush.oval(
      bloom % 3 ? colour : '#fbe9ee',
      x + brush.random(-radius, radius),
      y + brush.random(-radiusY, radiusY),
      0.8,
    );
  }
}

/** Climbs from the floor. @param {Brush} brush */
export function ivy(brush) {
  const clumps = [11, 7, 7, 22, 8, 8, 29, 17, 6, 15, 19, 7, 21, 28, 7, 12, 33, 5, 27, 37, 5, 19, 41, 3];
  for (let at = 0; at < clumps.length; at += 3)
    brush.oval('#2a23501f', clumps[at] + 1, clumps[at + 1] - 2, clumps[at + 2] + 1);
  for (let at = 0; at < clumps.length; at += 3) foliage(brush, clumps[at], clumps[at + 1], clumps[at + 2]);
  blooms(brush, BLOSSOM, 20, 28, 9, 10);
}

/** A clipped tree in a pot. @param {Brush} brush */
export function pottedTree(brush) {
  brush.oval('#2a235026', 23, 25, 8, 15);
  brush.box('#6b4a36', 19.25, 9, 1.5, 10);
  foliage(brush, 20, 28, 6.5, 14);
  brush.shape('#c5764e', [15.5, 0, 24.5, 0, 26.5, 10, 13.5, 10]);
  brush.shape('#a75f40', [21.5, 0, 24.5, 0, 26.5, 10, 22.5, 10]);
  brush.ledge('#d58a5e', 12.5, 9.5, 15, 2);
}
