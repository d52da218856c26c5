// Upright sheets of light, straight or round, drawn a column at a time.
import { NEAR, ahead, aside, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { clamp } from '../../numbers.js';
import { PROFILE_STEPS } from './profiles.js';
/** @import { Brush } from './brush.js' */

/** @typedef {{fromX: number, fromY: number, x: number, y: number}} Segment */

/** Where the screen's columns cross a segment on the floor. */
export class Crossing {
  /** The columns that do, the last one excluded. */
  first = 0;
  end = 0;
  /** Set by `look`: how far ahead, and how far along the segment from 0 to 1. */
  distance = 0.5;
  part = 0.5;
  #ahead = 0.5;
  #right = 0.5;
  #runAhead = 0.5;
  #runRight = 0.5;

  /** @param {Brush} brush @param {Segment} segment */
  begin({ camera, viewport: { width } }, { fromX, fromY, x, y }) {
    const from = (this.#ahead = ahead(camera, fromX, fromY));
    const right = (this.#right = aside(camera, fromX, fromY));
    const run = (this.#runAhead = ahead(camera, x, y) - from);
    const runRight = (this.#runRight = aside(camera, x, y) - right);
    this.first = this.end = 0;
    if (from < NEAR && from + run < NEAR) return;
    const start = from < NEAR ? (NEAR - from) / run : 0;
    const end = from + run < NEAR ? (NEAR - from) / run : 1;
    const a = (camera.focal * (right + runRight * start)) / (from + run * start);
    const b = (camera.focal * (right + runRight * end)) / (from + run * end);
    this.first = clamp(width / 2 + Math.min(a, b) + 0.5, 0, width) | 0;
    this.end = clamp(width / 2 + Math.max(a, b) + 0.5, 0, width) | 0;
  }

  /** @param {Brush} brush @param {number} column */
  look({ camera, viewport }, column) {
    const lean = (column + 0.5 - viewport.width / 2) / camera.focal;
    this.part = (this.#ahead * lean - this.#right) / (this.#runRight - this.#runAhead * lean);
    this.distance = this.#ahead + this.#runAhead * this.part;
  }
}

const crossing = new Crossing();

/** @param {Brush} brush @param {Segment} segment @param {Uint8Array} profile @param {number} height */
export function curtain(brush, segment, profile, height) {
  crossing.begin(brush, segment);
  for (let column = crossing.first; column < crossing.end; column++) {
    crossing.look(brush, column);
    hang(brush, column, profile, height);
  }
}

/**
 * A ring round the brush's point.
 * @param {Brush} brush @param {number} radius @param {Uint8Array} profile @param {number} height whole units
 */
export function drum(brush, radius, profile, height) {
  const { viewport, camera, distance, right } = brush;
  for (let column = 0; column < viewport.width; column++) {
    const lean = (column + 0.5 - viewport.width / 2) / camera.focal;
    const stretch = 1 + lean * lean;
    const middle = (distance + right * lean) / stretch;
    const square = (radius * radius - (right - distance * lean) ** 2 / stretch) / stretch;
    if (square <= 0) continue;
    crossing.distance = middle + Math.sqrt(square);
    hang(brush, column, profile, height);
    crossing.distance = middle - Math.sqrt(square);
    hang(brush, column, profile, height);
  }
}

/**
 * One column, at the distance in `crossing`.
 * @param {Brush} brush @param {number} column @param {Uint8Array} profile @param {number} height
 */
function hang(brush, column, profile, height) {
  const { viewport, camera, colour } = brush;
  const { distance } = crossing;
  if (distance < NEAR) return;
  const { words, width } = viewport;
  const opacity = brush.opacityAt(distance);
  const top = rowOf(camera, distance, height);
  const foot = rowOf(camera, distance, 0);
  const first = Math.max(0, top + 0.5) | 0;
  const end = Math.min(foot + 0.5, brush.through ? viewport.height : viewport.hiddenFrom(column, distance)) | 0;
  const step = (((PROFILE_STEPS - 1) << 16) / (foot - top)) | 0;
  let up = ((foot - first - 0.5) * step) | 0;
  for (let at = first * width + column; at < end * width; at += width, up -= step) {
    words[at] = mix(words[at], colour, (profile[up >> 16] * opacity) >> 8) | OPAQUE;
  }
}
