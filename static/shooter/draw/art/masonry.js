// What walls are made of. Each painter covers the whole panel, and repeats every tile.
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT } from './pen.js';
/** @import { Pen } from './pen.js' */

const TINTS = ['#ffffff1c', '#ffffff0d', '#5a34200a', '#5a342016'];

/**
 * Staggered courses of blocks, each a little lighter or darker than the next.
 * @param {Pen} pen
 * @param {{width: number, height: number, joint: string, thickness?: number, top?: number}} bond
 */
export function courses(pen, { width, height, joint, thickness = 0.5, top = pen.height }) {
  for (let y = 0, course = 0; y < top; y += height, course++) {
    const shift = course % 2 === 0 ? 0 : -width / 2;
    const split = TINTS[(Math.floor(course * 1.7) % 2) + 1];
    for (let x = shift; x < pen.width; x += width) {
      // A block that runs over the edge must match its other half, on whichever panel comes next.
      const whole = x >= 0 && x + width <= pen.width;
      pen.box(whole ? TINTS[Math.floor(pen.roll(0, TINTS.length))] : split, x, y, width, height);
      pen.box(joint, x, y, thickness, height);
    }
    pen.band(joint, y + height - thickness - 0.25, thickness);
  }
}

/** @param {Pen} pen */
export function plaster(pen) {
  for (let patch = 0; patch < pen.width / 20; patch++) {
    const x = pen.roll(2, pen.width - 16);
    const y = Math.floor(pen.roll(2, pen.height - 9));
    const tint = patch % 2 === 0 ? '#7a4a2a0f' : '#ffffff1f';
    pen.box(tint, x, y, 6, 2.5);
    pen.box(tint, x + 6.5, y, 6, 2.5);
    pen.box(tint, x + 3, y + 3, 6, 2.5);
  }
}

/** @param {Pen} pen */
export function ashlar(pen) {
  courses(pen, { width: 20, height: 8, joint: '#6a40262b' });
}

/** @param {Pen} pen */
export function brick(pen) {
  courses(pen, { width: 10, height: 4, joint: '#f6e0c836' });
}

/** @param {Pen} pen */
export function clapboard(pen) {
  for (let y = 0; y < pen.height; y += 4) {
    pen.band(FAINT_SHADOW, y + 2.75, 0.75);
    pen.band(FAINT_HIGHLIGHT, y + 3.5, 0.5);
  }
}

/** @param {Pen} pen */
export function corrugated(pen) {
  ribs(pen, 0, 0, pen.width, pen.height);
}

/** @param {Pen} pen @param {number} left @param {number} y @param {number} width @param {number} height */
export function ribs(pen, left, y, width, height) {
  for (let x = left; x < left + width - 3; x += 4) {
    pen.box(FAINT_SHADOW, x + 2.25, y, 1.25, height);
    pen.box(FAINT_HIGHLIGHT, x + 0.5, y, 0.75, height);
  }
}

/** The stone along the foot of a wall. @param {Pen} pen @param {string} colour */
export function plinth(pen, colour) {
  pen.band(colour, 0, 10);
  courses(pen, { width: 20, height: 5, joint: FAINT_SHADOW, top: 10 });
  pen.ledge(colour, 0, 10, pen.width, 1.5);
  pen.band(HIGHLIGHT, 10, 1.5);
}

/** Darkens where a wall meets the floor. Steps, not a gradient, keep the column brush's runs long. @param {Pen} pen */
export function contactShadow(pen) {
  for (const height of [0.5, 1, 1.75, 2.5, 3.5, 4.5]) pen.band('#2a23500f', 0, height);
}
