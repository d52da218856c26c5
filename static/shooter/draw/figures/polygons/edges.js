// What is drawn along a figure's edges: the rim round it, and the blending that hides its steps.
import { figure, pixelAfter } from './figure.js';
import { blendLayers } from './paint.js';
import { FULL_RIM, box } from './raster.js';

/** An edge counts as in sight unless something is nearer by more than its nearness, halved this many times. */
const SLACK_BITS = 5;
/** In pixels. */
const SHORT_EDGE = 8;
/** In pixels. An edge that starts further out cannot reach the screen, and would overflow its integers. */
const FARTHEST_CROSSING = 8192;

/** The edge being walked along its longer axis, from the box's corner. */
const walk = {
  /** -1 if that axis is down the screen, or 0. */
  steep: 0,
  /** The first step, and the one after the last. */
  first: 0,
  last: 0,
  /** Its place on the other axis, in 65,536ths of a pixel. */
  crossing: 0,
  slope: 0,
  key: 0,
  approach: 0,
};

/** A choice with no branch. @param {number} mask -1 or 0 @param {number} yes @param {number} no */
function either(mask, yes, no) {
  return no ^ ((yes ^ no) & mask);
}

/** Bids for the rim along an edge. Any face outbids it. @param {number} edge */
export function bidForRim(edge) {
  const { wallKeys, keys, left } = box;
  if (isInterior(edge)) return;
  // It overshoots, so that rims meet at the corners.
  follow(edge, true);
  const width = (box.right - left) | 0;
  const { steep, last, slope, approach } = walk;
  const cells = either(steep, width, box.bottom - box.top);
  const along = either(steep, width, 1);
  const across = either(steep, 1, width);
  // A slanting line is wider across: this is within 2% of the root of 1 + slope².
  const reach = (box.rim * (0x10000 + (Math.imul(Math.imul(slope >> 8, slope >> 8), 7) >> 4)) + 0x8000) | 0;
  const breadth = (reach >> 15) + 1;
  let crossing = (walk.crossing - 0x8000) | 0;
  let key = walk.key;
  for (let step = walk.first; step < last; step++, crossing = (crossing + slope) | 0, key = (key + approach) | 0) {
    const before = crossing >> 16;
    const flank = (Math.imul(step, along) + Math.imul(before, across)) | 0;
    if (before >= 0 && before + 1 < cells && Math.min(keys[flank], keys[(flank + across) | 0]) > FULL_RIM) continue;
    const first = ((crossing - reach) >> 16) + 1;
    const end = Math.min(cells, first + breadth);
    for (let cell = Math.max(0, first); cell < end; cell++) {
      const here = (Math.imul(step, along) + Math.imul(cell, across)) | 0;
      const out = ((cell << 16) - crossing) | 0;
      const cover = Math.min(FULL_RIM, (reach - (out ^ (out >> 31))) >> 8);
      keys[here] = Math.max(keys[here], cover & ((wallKeys[(left + either(steep, cell, step)) | 0] - key) >> 31));
    }
  }
}

/**
 * Each pixel that an edge crosses takes its share of the neighbour on the far side.
 * @param {import('./raster.js').Canvas} canvas @param {number} corner The word of the box's first cell. @param {number} edge
 */
export function smooth({ words, width }, corner, edge) {
  const { wallKeys, keys, left, top } = box;
  follow(edge, false);
  const boxWidth = (box.right - left) | 0;
  const { steep, last, slope, approach } = walk;
  const lastCell = (either(steep, boxWidth, box.bottom - top) - 1) | 0;
  const keysAcross = either(steep, 1, boxWidth);
  const across = either(steep, 1, width);
  let crossing = walk.crossing;
  let key = walk.key;
  for (let step = walk.first; step < last; step++, crossing = (crossing + slope) | 0, key = (key + approach) | 0) {
    const cell = crossing >> 16;
    if (cell <= 0 || cell >= lastCell) continue;
    const offset = ((crossing >> 8) & 255) - 128;
    const side = (offset >> 31) | 1;
    const x = either(steep, cell, step);
    const y = either(steep, step, cell);
    const here = (Math.imul(y, boxWidth) + x) | 0;
    const slack = (key + (key >> SLACK_BITS)) | 0;
    const covered = (slack - keys[here]) & (slack - keys[(here + Math.imul(side, keysAcross)) | 0]);
    if ((covered | (key - wallKeys[(left + x) | 0])) < 0) continue;
    const at = (corner + Math.imul(y, width) + x) | 0;
    words[at] = blendLayers(words[at], words[(at + Math.imul(side, across)) | 0], (128 - Math.imul(offset, side)) | 0);
  }
}

/** Most contours are short, and have the figure on all four sides of their middle. @param {number} edge */
function isInterior(edge) {
  const { points } = figure;
  const from = edge & 0xffff;
  const to = edge >> 16;
  if (Math.abs(points[to] - points[from]) + Math.abs(points[to + 1] - points[from + 1]) > SHORT_EDGE) return false;
  const { keys, left, top, right, bottom } = box;
  const x = (points[from] + points[to]) >> 1;
  const y = (points[from + 1] + points[to + 1]) >> 1;
  if (x <= left || x >= right - 1 || y <= top || y >= bottom - 1) return false;
  const width = right - left;
  const here = (y - top) * width + x - left;
  return Math.min(keys[here - 1], keys[here + 1], keys[here - width], keys[here + width]) > FULL_RIM;
}

/** Sets `walk` to the part of an edge that is in the box. @param {number} edge @param {boolean} overshoots */
function follow(edge, overshoots) {
  const { points } = figure;
  const from = edge & 0xffff;
  const to = edge >> 16;
  const major = Number(Math.abs(points[to + 1] - points[from + 1]) > Math.abs(points[to] - points[from]));
  const minor = major ^ 1;
  const steep = (walk.steep = -major | 0);
  const start = points[from + major];
  const length = points[to + major] - start;
  const half = (Math.abs(length) + (overshoots ? box.rim : 0)) / 2;
  const origin = either(steep, box.top, box.left);
  const first = Math.max(origin, pixelAfter(start + length / 2 - half));
  const last = Math.min(either(steep, box.bottom, box.right), pixelAfter(start + length / 2 + half));
  const slope = (points[to + minor] - points[from + minor]) / length;
  const approach = (points[to + 2] - points[from + 2]) / length;
  const lead = first + 0.5 - start;
  const crossing = points[from + minor] + slope * lead - either(steep, box.left, box.top);
  walk.first = (first - origin) | 0;
  // An edge of no length has no crossing either.
  walk.last = (Math.abs(crossing) < FARTHEST_CROSSING ? last - origin : 0) | 0;
  walk.crossing = (crossing * 0x10000) | 0;
  walk.slope = (slope * 0x10000) | 0;
  walk.key = ((points[from + 2] + approach * lead) * box.scale) | 0;
  walk.approach = (approach * box.scale) | 0;
}
