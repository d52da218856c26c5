// Wall materials. Each covers the whole texture, and repeats every tile.
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT } from './brush.js';
/** @import { Brush } from './brush.js' */

const TINTS = ['#ffffff1c', '#ffffff0d', '#5a34200a', '#5a342016'];

/**
 * Staggered courses of blocks, each a little lighter or darker than the next.
 * @param {Brush} brush
 * @param {{width: number, height: number, joint: string, thickness?: number, top?: number}} bond
 */
export function courses(brush, { width, height, joint, thickness = 0.5, top = brush.height }) {
  for (let y = 0, course = 0; y < top; y += height, course++) {
    const shift = course % 2 === 0 ? 0 : -width / 2;
    const split = TINTS[(Math.floor(course * 1.7) % 2) + 1];
    for (let x = shift; x < brush.width; x += width) {
      // A block that crosses the edge must match its other half, in whichever texture is next to it.
      const whole = x >= 0 && x + width <= brush.width;
      brush.box(whole ? TINTS[Math.floor(brush.random(0, TINTS.length))] : split, x, y, width, height);
      brush.box(joint, x, y, thickness, height);
    }
    brush.band(joint, y + height - thickness - 0.25, thickness);
  }
}

/** @param {Brush} brush */
export function plaster(brush) {
  for (let patch = 0; patch < brush.width / 20; patch++) {
    const x = brush.random(2, brush.width - 16);
    const y = Math.floor(brush.random(2, brush.height - 9));
    const tint = patch % 2 === 0 ? '#7a4a2a0f' : '#ffffff1f';
    brush.box(tint, x, y, 6, 2.5);
    brush.box(tint, x + 6.5, y, 6, 2.5);
    brush.box(tint, x + 3, y + 3, 6, 2.5);
  }
}

/** @param {Brush} brush */
export function ashlar(brush) {
  courses(brush, { width: 20, height: 8, joint: '#6a40262b' });
}

/** @param {Brush} brush */
export function brick(brush) {
  courses(brush, { width: 10, height: 4, joint: '#f6e0c836' });
}

/** @param {Brush} brush */
export function clapboard(brush) {
  for (let y = 0; y < brush.height; y += 4) {
    brush.band(FAINT_SHADOW, y + 2.75, 0.75);
    brush.band(FAINT_HIGHLIGHT, y + 3.5, 0.5);
  }
}

/** @param {Brush} brush */
export function corrugated(brush) {
  ribs(brush, 0, 0, brush.width, brush.height);
}

/** @param {Brush} brush @param {number} left @param {number} y @param {number} width @param {number} height */
export function ribs(brush, left, y, width, height) {
  for (let x = left; x < left + width - 3; x += 4) {
    brush.box(FAINT_SHADOW, x + 2.25, y, 1.25, height);
    brush.box(FAINT_HIGHLIGHT, x + 0.5, y, 0.75, height);
  }
}

/** The stone along the foot of a wall. @param {Brush} brush @param {string} colour */
export function plinth(brush, colour) {
  brush.band(colour, 0, 10);
  courses(brush, { width: 20, height: 5, joint: FAINT_SHADOW, top: 10 });
  brush.ledge(colour, 0, 10, brush.width, 1.5);
  brush.band(HIGHLIGHT, 10, 1.5);
}
