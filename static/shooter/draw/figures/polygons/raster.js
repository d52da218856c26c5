// Turns a figure's faces into pixels, in two steps. First each face bids for the cells that it covers, with a key that
// is its nearness above its number, and the highest bid stays. Then each cell is coloured once, by its winner.
// Most faces are a few pixels wide, so it is a branch guessed wrongly that costs, and bidding needs none.
import { OPAQUE } from '../../colour.js';
import { FACE_BITS, MAX_FACES, figure, pixelAfter } from './figure.js';
import { blendLayers } from './paint.js';
/** @typedef {Pick<import('../../surface.js').Surface, 'words' | 'width'>} Canvas A surface or a cutout. */

/** The key of the figure's nearest point. It leaves room above for a plane that overshoots. */
const NEAREST_KEY = 1 << 29;
const FACE_MASK = MAX_FACES - 1;
/** A key up to this is no face's: it is how much of the cell the rim covers. */
export const FULL_RIM = 256;
/** Cells are bid for this many at a time. */
const BATCH = 4;
const ALL = -1;
/** A polygon of fewer pixels is given one tone, and one of fewer still is given one nearness. */
const MIN_TONED_AREA = 24;
const MIN_TILTED_AREA = 1.5;
/** No surface has more rows or columns. */
const MAX_SIDE = 1 << 14;

/** The part of the surface that the figure is in. Its right and bottom are just outside it. */
export const box = {
  left: 0,
  top: 0,
  right: 0,
  bottom: 0,
  /** A cell is this many pixels square. All else here counts in cells. */
  zoom: 1,
  /** The width in pixels of the line round the figure. */
  rim: 0.5,
  /** What a nearness is multiplied by, to make a key. */
  scale: 0.5,
  /** A key for each cell, row by row. */
  keys: new Int32Array(1 << 18),
  /** For each column of the surface, the key that beats its wall. */
  wallKeys: new Int32Array(MAX_SIDE),
  /** For each row of the surface, the first column that was bid for, and the one after the last. */
  rowStarts: new Int32Array(MAX_SIDE),
  rowEnds: new Int32Array(MAX_SIDE),
  /** For each row of a polygon, the columns of its two sides. */
  sides: new Int32Array(MAX_SIDE * 2),
  /** Each face's tone at the surface's corner, and its change across and down, in 65,536ths. They wrap as integers. */
  tones: new Int32Array(MAX_FACES * 4),
};

/** @param {number} left @param {number} top @param {number} right @param {number} bottom */
export function widenBox(left, top, right, bottom) {
  box.left = Math.min(box.left, left) | 0;
  box.top = Math.min(box.top, top) | 0;
  box.right = Math.max(box.right, right) | 0;
  box.bottom = Math.max(box.bottom, bottom) | 0;
}

/**
 * Empties the box, once its sides and rim are set.
 * @param {number} nearest The figure's greatest nearness.
 * @param {Float32Array | null} depth The walls that hide it.
 */
export function openBox(nearest, depth) {
  const { wallKeys, left, right, zoom } = box;
  const cells = (right - left) * (box.bottom - box.top) + BATCH;
  if (box.keys.length < cells) box.keys = new Int32Array(cells * 2);
  box.keys.fill(0, 0, cells);
  box.rowStarts.fill(box.rim > 0 ? left : right, box.top, box.bottom);
  box.rowEnds.fill(box.rim > 0 ? right : left, box.top, box.bottom);
  const scale = (box.scale = NEAREST_KEY / nearest);
  for (let x = left; x < right; x++) {
    const wall = depth ? Math.min(depth[x * zoom], depth[Math.min(depth.length, (x + 1) * zoom) - 1]) : Infinity;
    wallKeys[x] = Math.max(1 << FACE_BITS, Math.min(2 * NEAREST_KEY, scale / wall) | 0);
  }
}

/** Bids for the cells of a convex face. @param {number} face */
export function bid(face) {
  const { points, corners, faceStarts } = figure;
  const { sides, tones, rowStarts, rowEnds, keys, scale, left, right, top: boxTop, bottom: boxBottom } = box;
  const start = faceStarts[face];
  const end = faceStarts[face + 1];
  let top = boxBottom;
  let bottom = boxTop;
  for (let corner = start, from = corners[end - 1]; corner < end; from = corners[corner++]) {
    const to = corners[corner];
    const fromRow = pixelAfter(points[from + 1]);
    const toRow = pixelAfter(points[to + 1]);
    const first = Math.max(boxTop, Math.min(fromRow, toRow));
    const last = Math.min(boxBottom, Math.max(fromRow, toRow));
    top = Math.min(top, first);
    bottom = Math.max(bottom, last);
    const slope = (points[to] - points[from]) / (points[to + 1] - points[from + 1]);
    let column = points[from] + slope * (first + 0.5 - points[from + 1]) + 0.5;
    for (let at = (first << 1) | ((toRow - fromRow) >>> 31); at < last << 1; at += 2, column += slope)
      sides[at] = column;
  }

  // Nearness and tone are planes over the screen. The diagonals of four corners give their tilts.
  const count = end - start;
  const a = corners[start];
  const b = corners[start + (count >> 2)];
  const c = corners[start + (count >> 1)];
  const d = corners[start + ((3 * count) >> 2)];
  const run = points[c] - points[a];
  const fall = points[c + 1] - points[a + 1];
  const crossRun = points[d] - points[b];
  const crossFall = points[d + 1] - points[b + 1];
  const area = run * crossFall - fall * crossRun;
  const middleX = (points[a] + points[b] + points[c] + points[d]) / 4 - 0.5;
  const middleY = (points[a + 1] + points[b + 1] + points[c + 1] + points[d + 1]) / 4 - 0.5;

  const shading = Math.abs(area) < 2 * MIN_TONED_AREA ? 0 : 0x10000 / area;
  const tone = points[c + 3] - points[a + 3];
  const crossTone = points[d + 3] - points[b + 3];
  const brightening = (tones[face * 4 + 1] = ((tone * crossFall - crossTone * fall) * shading) | 0);
  const brighteningDown = (tones[face * 4 + 2] = ((crossTone * run - tone * crossRun) * shading) | 0);
  const middleTone = (points[a + 3] + points[b + 3] + points[c + 3] + points[d + 3]) * 0x4000;
  tones[face * 4] = middleTone - brightening * middleX - brighteningDown * middleY;

  const tilt = Math.abs(area) < 2 * MIN_TILTED_AREA ? 0 : scale / area;
  const nearing = points[c + 2] - points[a + 2];
  const crossNearing = points[d + 2] - points[b + 2];
  const approach = ((nearing * crossFall - crossNearing * fall) * tilt) | 0;
  const approachDown = ((crossNearing * run - nearing * crossRun) * tilt) | 0;
  const middle = ((points[a + 2] + points[b + 2] + points[c + 2] + points[d + 2]) * scale) / 4;
  let rowNear = (middle - approach * middleX + approachDown * (top - middleY)) | 0;

  const width = (right - left) | 0;
  for (let y = top, row = (Math.imul(top - boxTop, width) - left) | 0; y < bottom; y++, row = (row + width) | 0) {
    const one = sides[y << 1];
    const other = sides[(y << 1) | 1];
    const first = Math.max(left, Math.min(one, other, right));
    const after = Math.min(right, Math.max(one, other));
    rowStarts[y] = Math.min(rowStarts[y], first);
    rowEnds[y] = Math.max(rowEnds[y], after);
    const last = (row + after) | 0;
    let near = (rowNear + Math.imul(approach, first)) | 0;
    let at = (row + first) | 0;
    for (; ((at + BATCH) | 0) < last; at = (at + BATCH) | 0, near = (near + approach) | 0) {
      offer(keys, at, near, face, ALL);
      offer(keys, (at + 1) | 0, (near = (near + approach) | 0), face, ALL);
      offer(keys, (at + 2) | 0, (near = (near + approach) | 0), face, ALL);
      offer(keys, (at + 3) | 0, (near = (near + approach) | 0), face, ALL);
    }
    // The last batch bids nothing for cells that are past the end.
    offer(keys, at, near, face, (at - last) >> 31);
    offer(keys, (at + 1) | 0, (near = (near + approach) | 0), face, (at + 1 - last) >> 31);
    offer(keys, (at + 2) | 0, (near = (near + approach) | 0), face, (at + 2 - last) >> 31);
    offer(keys, (at + 3) | 0, (near + approach) | 0, face, (at + 3 - last) >> 31);
    rowNear = (rowNear + approachDown) | 0;
  }
}

/** @param {Int32Array} keys @param {number} at @param {number} near @param {number} face @param {number} mask `ALL` or 0 */
function offer(keys, at, near, face, mask) {
  keys[at] = Math.max(keys[at], ((near & ~FACE_MASK) | face) & mask);
}

/**
 * Colours the cells that were won.
 * @param {Canvas} canvas @param {number} corner The word of the box's first cell.
 * @param {number} rimPixel @param {boolean} hollow
 */
export function colourCells({ words, width }, corner, rimPixel, hollow) {
  const { facePixels } = figure;
  const { wallKeys, tones, rowStarts, rowEnds, keys, left, right, top, bottom } = box;
  if (hollow) wallKeys.fill(2 * NEAREST_KEY, left, right);
  // This ends any run at the end of its row.
  wallKeys[right] = 0x7fffffff;
  for (let y = top; y < bottom; y++) {
    const row = (corner + Math.imul(y - top, width) - left) | 0;
    const cells = (Math.imul(y - top, right - left) - left) | 0;
    for (let x = rowStarts[y]; x < rowEnds[y];) {
      const cell = (cells + x) | 0;
      let key = keys[cell];
      if (key > wallKeys[x]) {
        const face = key & FACE_MASK;
        const redBlue = facePixels[face] & 0xff00ff;
        const green = facePixels[face] & 0xff00;
        const brightening = tones[(face << 2) | 1];
        let tone = (tones[face << 2] + Math.imul(brightening, x) + Math.imul(tones[(face << 2) | 2], y)) | 0;
        do {
          const level = Math.min(tone >>> 8, 256);
          words[(row + x) | 0] =
            OPAQUE | (((Math.imul(redBlue, level) & 0xff00ff00) | (Math.imul(green, level) & 0xff0000)) >>> 8);
          tone = (tone + brightening) | 0;
          x = (x + 1) | 0;
          key = keys[(cells + x) | 0];
        } while ((key & FACE_MASK) === face && key > wallKeys[x]);
      } else if ((key | keys[(cell + 1) | 0] | keys[(cell + 2) | 0] | keys[(cell + 3) | 0]) === 0) {
        x = (x + BATCH) | 0;
      } else {
        if (key > 0 && key <= FULL_RIM) words[(row + x) | 0] = blendLayers(words[(row + x) | 0], rimPixel, key);
        x = (x + 1) | 0;
      }
    }
  }
}
