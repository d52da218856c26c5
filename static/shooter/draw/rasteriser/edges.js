// Edge passes for a mesh: the coloured rim round its silhouette, and anti-aliasing.
import { geometry, firstPixelFrom } from './screen-geometry.js';
import { blendLayers } from './material.js';
import { FULL_RIM, zBuffer } from './z-buffer.js';

/** An edge is hidden only by something nearer by more than 1 / 2^this of its inverse depth. */
const DEPTH_TOLERANCE_BITS = 5;
/** In pixels. */
export const SHORT_EDGE = 8;
/** In pixels. An edge that starts further out cannot reach the screen, and would overflow 32 bits. */
const MAX_CROSSING = 8192;

/** The edge being stepped along its major axis, relative to the z-buffer's corner. */
const edgeWalk = {
  /** -1 if the major axis is vertical, otherwise 0. */
  steep: 0,
  /** The first step, and the one after the last. */
  first: 0,
  last: 0,
  /** The position on the minor axis, in 65,536ths of a pixel. */
  crossing: 0,
  slope: 0,
  key: 0,
  depthStep: 0,
};

/** Chooses between two values without a branch. @param {number} mask -1 or 0 @param {number} yes @param {number} no */
function select(mask, yes, no) {
  return no ^ ((yes ^ no) & mask);
}

/** Writes the rim along an edge into the z-buffer, behind every face. @param {number} edge */
export function rasteriseRim(edge) {
  const { wallKeys, wallStride, keys, left } = zBuffer;
  if (isOutside(edge) || isInterior(edge)) return;
  // Overshoot, so that rims meet at the corners.
  beginEdge(edge, true);
  const width = (zBuffer.right - left) | 0;
  const { steep, last, slope, depthStep } = edgeWalk;
  const cells = select(steep, width, zBuffer.bottom - zBuffer.top);
  const along = select(steep, width, 1);
  const across = select(steep, 1, width);
  // A slanted line covers more pixels across. This is within 2% of √(1 + slope²).
  const reach = (zBuffer.rim * (0x10000 + (Math.imul(Math.imul(slope >> 8, slope >> 8), 7) >> 4)) + 0x8000) | 0;
  const breadth = (reach >> 15) + 1;
  let crossing = (edgeWalk.crossing - 0x8000) | 0;
  let key = edgeWalk.key;
  for (let step = edgeWalk.first; step < last; step++, crossing = (crossing + slope) | 0, key = (key + depthStep) | 0) {
    const before = crossing >> 16;
    const neighbour = (Math.imul(step, along) + Math.imul(before, across)) | 0;
    if (before >= 0 && before + 1 < cells && Math.min(keys[neighbour], keys[(neighbour + across) | 0]) > FULL_RIM)
      continue;
    const first = ((crossing - reach) >> 16) + 1;
    const end = Math.min(cells, first + breadth);
    for (let cell = Math.max(0, first); cell < end; cell++) {
      const here = (Math.imul(step, along) + Math.imul(cell, across)) | 0;
      const out = ((cell << 16) - crossing) | 0;
      const coverage = Math.min(FULL_RIM, (reach - (out ^ (out >> 31))) >> 8);
      const wall = (Math.imul(select(steep, step, cell), wallStride) + select(steep, cell, step)) | 0;
      keys[here] = Math.max(keys[here], coverage & ((wallKeys[wall] - key) >> 31));
    }
  }
}

/**
 * Blends each pixel that an edge crosses with its neighbour across the edge, by coverage.
 * @param {import('./z-buffer.js').RenderTarget} target @param {number} corner The pixel index of the z-buffer's first cell. @param {number} edge
 */
export function antialiasEdge({ pixels, width }, corner, edge) {
  const { wallKeys, wallStride, keys, left, top } = zBuffer;
  if (isOutside(edge)) return;
  beginEdge(edge, false);
  const bufferWidth = (zBuffer.right - left) | 0;
  const { steep, last, slope, depthStep } = edgeWalk;
  const lastCell = (select(steep, bufferWidth, zBuffer.bottom - top) - 1) | 0;
  const keysAcross = select(steep, 1, bufferWidth);
  const across = select(steep, 1, width);
  let crossing = edgeWalk.crossing;
  let key = edgeWalk.key;
  for (let step = edgeWalk.first; step < last; step++, crossing = (crossing + slope) | 0, key = (key + depthStep) | 0) {
    const cell = crossing >> 16;
    if (cell <= 0 || cell >= lastCell) continue;
    const offset = ((crossing >> 8) & 255) - 128;
    const side = (offset >> 31) | 1;
    const x = select(steep, cell, step);
    const y = select(steep, step, cell);
    const here = (Math.imul(y, bufferWidth) + x) | 0;
    const tolerantKey = (key + (key >> DEPTH_TOLERANCE_BITS)) | 0;
    const covered = (tolerantKey - keys[here]) & (tolerantKey - keys[(here + Math.imul(side, keysAcross)) | 0]);
    if ((covered | (key - wallKeys[(Math.imul(y, wallStride) + x) | 0])) < 0) continue;
    const at = (corner + Math.imul(y, width) + x) | 0;
    pixels[at] = blendLayers(
      pixels[at],
      pixels[(at + Math.imul(side, across)) | 0],
      (128 - Math.imul(offset, side)) | 0,
    );
  }
}

/** Whether an edge and its rim are wholly to one side of the z-buffer. @param {number} edge */
function isOutside(edge) {
  const from = geometry.points[edge & 0xffff];
  const to = geometry.points[edge >> 16];
  const reach = 2 * zBuffer.rim + 2;
  return (
    (from < zBuffer.left - reach && to < zBuffer.left - reach) ||
    (from > zBuffer.right + reach && to > zBuffer.right + reach)
  );
}

/** Whether a short contour is surrounded by faces, and so needs no rim. Most are. @param {number} edge */
function isInterior(edge) {
  const { points } = geometry;
  const from = edge & 0xffff;
  const to = edge >> 16;
  if (Math.abs(points[to] - points[from]) + Math.abs(points[to + 1] - points[from + 1]) > SHORT_EDGE) return false;
  const { keys, left, top, right, bottom } = zBuffer;
  const x = (points[from] + points[to]) >> 1;
  const y = (points[from + 1] + points[to + 1]) >> 1;
  if (x <= left || x >= right - 1 || y <= top || y >= bottom - 1) return false;
  const width = right - left;
  const here = (y - top) * width + x - left;
  return Math.min(keys[here - 1], keys[here + 1], keys[here - width], keys[here + width]) > FULL_RIM;
}

/**
 * Sets `edgeWalk` to the part of an edge that is inside the z-buffer.
 * @param {number} edge @param {boolean} overshoots
 */
function beginEdge(edge, overshoots) {
  const { points } = geometry;
  const from = edge & 0xffff;
  const to = edge >> 16;
  const major = Number(Math.abs(points[to + 1] - points[from + 1]) > Math.abs(points[to] - points[from]));
  const minor = major ^ 1;
  const steep = (edgeWalk.steep = -major | 0);
  const start = points[from + major];
  const length = points[to + major] - start;
  const half = (Math.abs(length) + (overshoots ? zBuffer.rim : 0)) / 2;
  const origin = select(steep, zBuffer.top, zBuffer.left);
  // Round at the edge's first pixel on the screen, and step on from there, so that the scissor changes no rounding.
  const first = Math.max(0, firstPixelFrom(start + length / 2 - half));
  const skipped = Math.max(0, origin - first);
  const last = Math.min(select(steep, zBuffer.bottom, zBuffer.right), firstPixelFrom(start + length / 2 + half));
  const slope = (points[to + minor] - points[from + minor]) / length;
  const depthStep = (points[to + 2] - points[from + 2]) / length;
  const lead = first + 0.5 - start;
  const crossing = points[from + minor] + slope * lead;
  const minorOrigin = select(steep, zBuffer.left, zBuffer.top) << 16;
  edgeWalk.first = (first + skipped - origin) | 0;
  // This also skips a zero-length edge, whose crossing is NaN.
  edgeWalk.last = (Math.abs(crossing) < MAX_CROSSING ? last - origin : 0) | 0;
  edgeWalk.slope = (slope * 0x10000) | 0;
  edgeWalk.depthStep = (depthStep * zBuffer.scale) | 0;
  edgeWalk.crossing = (((crossing * 0x10000) | 0) + Math.imul(skipped, edgeWalk.slope) - minorOrigin) | 0;
  const key = ((points[from + 2] + depthStep * lead) * zBuffer.scale) | 0;
  edgeWalk.key = (key + Math.imul(skipped, edgeWalk.depthStep)) | 0;
}
