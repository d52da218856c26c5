// Rasterises one object in two passes. First each face is depth-tested into the cells that it covers: a key is the
// inverse depth with the face's index in the low bits, and the largest key wins. Then each cell is shaded once. Most
// faces are a few pixels wide, so mispredicted branches are the main cost, and this depth test has none.
import { OPAQUE } from '../colour.js';
import { MAX_FACES, geometry, firstPixelFrom } from './screen-geometry.js';
import { blendLayers } from './material.js';
/** @typedef {Pick<import('../surface.js').Surface, 'pixels' | 'width'>} RenderTarget A surface or a cutout. */

/** The key of the object's nearest point. It leaves headroom for interpolation that overshoots. */
export const NEAREST_KEY = 1 << 29;
const FACE_MASK = MAX_FACES - 1;
/** Keys up to this are not faces: they give the rim's coverage of the cell. */
export const FULL_RIM = 256;
/** The depth-test loop is unrolled by this many cells. */
const BATCH = 4;
const ALL = -1;
/** A polygon smaller than the first area gets constant brightness, and smaller than the second, constant depth. */
const MIN_TONED_AREA = 24;
const MIN_TILTED_AREA = 1.5;
/** The largest width or height of a surface. */
const MAX_SIDE = 1 << 14;

/** It covers only the object's bounding box on screen. `right` and `bottom` are exclusive. */
export const zBuffer = {
  left: 0,
  top: 0,
  right: 0,
  bottom: 0,
  /** A cell is this many pixels square. Positions are measured in cells. */
  cellSize: 1,
  /** In pixels. */
  surfaceWidth: 0,
  surfaceHeight: 0,
  /** The width in pixels of the line round the silhouette. */
  rim: 0.5,
  /** Converts an inverse depth to a key. */
  scale: 0.5,
  /** A key for each cell, row by row. */
  keys: new Int32Array(1 << 18),
  /** For each cell, the key of the part of the map that can hide it. `occlusion.js` fills it. */
  wallKeys: new Int32Array(MAX_SIDE),
  /** From one row of `wallKeys` to the next. It is 0 when all rows are the same, as they usually are. */
  wallStride: 0,
  /** For each row of the surface, the first column written, and the one after the last. */
  rowStarts: new Int32Array(MAX_SIDE),
  rowEnds: new Int32Array(MAX_SIDE),
  /** For each row of a polygon, the columns of its two sides. */
  sides: new Int32Array(MAX_SIDE * 2),
  /**
   * Each face's brightness at the surface's corner, and its gradient across and down, in 65,536ths. Overflow wraps
   * harmlessly.
   */
  tones: new Int32Array(MAX_FACES * 4),
};

/** @param {number} left @param {number} top @param {number} right @param {number} bottom */
export function growZBuffer(left, top, right, bottom) {
  zBuffer.left = Math.min(zBuffer.left, left) | 0;
  zBuffer.top = Math.min(zBuffer.top, top) | 0;
  zBuffer.right = Math.max(zBuffer.right, right) | 0;
  zBuffer.bottom = Math.max(zBuffer.bottom, bottom) | 0;
}

/** Call it once the bounds and the rim are set. @param {number} nearest The object's least depth. */
export function clearZBuffer(nearest) {
  const { left, right } = zBuffer;
  const cells = (right - left) * (zBuffer.bottom - zBuffer.top) + BATCH;
  if (zBuffer.keys.length < cells) zBuffer.keys = new Int32Array(cells * 2);
  zBuffer.keys.fill(0, 0, cells);
  zBuffer.rowStarts.fill(zBuffer.rim > 0 ? left : right, zBuffer.top, zBuffer.bottom);
  zBuffer.rowEnds.fill(zBuffer.rim > 0 ? right : left, zBuffer.top, zBuffer.bottom);
  zBuffer.scale = NEAREST_KEY * nearest;
}

/** Depth-tests the cells of a convex face. @param {number} face */
export function rasteriseFace(face) {
  const { points, corners, faceStarts } = geometry;
  const { sides, tones, rowStarts, rowEnds, keys, scale, left, right, top: bufferTop, bottom: bufferBottom } = zBuffer;
  const start = faceStarts[face];
  const end = faceStarts[face + 1];
  let top = bufferBottom;
  let bottom = bufferTop;
  for (let corner = start, from = corners[end - 1]; corner < end; from = corners[corner++]) {
    const to = corners[corner];
    const fromRow = firstPixelFrom(points[from + 1]);
    const toRow = firstPixelFrom(points[to + 1]);
    const first = Math.max(bufferTop, Math.min(fromRow, toRow));
    const last = Math.min(bufferBottom, Math.max(fromRow, toRow));
    top = Math.min(top, first);
    bottom = Math.max(bottom, last);
    const slope = (points[to] - points[from]) / (points[to + 1] - points[from + 1]);
    let column = points[from] + slope * (first + 0.5 - points[from + 1]) + 0.5;
    for (let at = (first << 1) | ((toRow - fromRow) >>> 31); at < last << 1; at += 2, column += slope)
      sides[at] = column;
  }

  // Inverse depth and brightness are linear over the screen. The diagonals of four corners give their gradients.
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
  const toneStep = (tones[face * 4 + 1] = ((tone * crossFall - crossTone * fall) * shading) | 0);
  const toneStepDown = (tones[face * 4 + 2] = ((crossTone * run - tone * crossRun) * shading) | 0);
  const middleTone = (points[a + 3] + points[b + 3] + points[c + 3] + points[d + 3]) * 0x4000;
  tones[face * 4] = middleTone - toneStep * middleX - toneStepDown * middleY;

  const tilt = Math.abs(area) < 2 * MIN_TILTED_AREA ? 0 : scale / area;
  const depthChange = points[c + 2] - points[a + 2];
  const crossDepthChange = points[d + 2] - points[b + 2];
  const depthStep = ((depthChange * crossFall - crossDepthChange * fall) * tilt) | 0;
  const depthStepDown = ((crossDepthChange * run - depthChange * crossRun) * tilt) | 0;
  const middle = ((points[a + 2] + points[b + 2] + points[c + 2] + points[d + 2]) * scale) / 4;
  let rowNear = (middle - depthStep * middleX + depthStepDown * (top - middleY)) | 0;

  const width = (right - left) | 0;
  for (let y = top, row = (Math.imul(top - bufferTop, width) - left) | 0; y < bottom; y++, row = (row + width) | 0) {
    const one = sides[y << 1];
    const other = sides[(y << 1) | 1];
    const first = Math.max(left, Math.min(one, other, right));
    const after = Math.min(right, Math.max(one, other));
    rowStarts[y] = Math.min(rowStarts[y], first);
    rowEnds[y] = Math.max(rowEnds[y], after);
    const last = (row + after) | 0;
    let near = (rowNear + Math.imul(depthStep, first)) | 0;
    let at = (row + first) | 0;
    for (; ((at + BATCH) | 0) < last; at = (at + BATCH) | 0, near = (near + depthStep) | 0) {
      depthTest(keys, at, near, face, ALL);
      depthTest(keys, (at + 1) | 0, (near = (near + depthStep) | 0), face, ALL);
      depthTest(keys, (at + 2) | 0, (near = (near + depthStep) | 0), face, ALL);
      depthTest(keys, (at + 3) | 0, (near = (near + depthStep) | 0), face, ALL);
    }
    // In the last batch, a mask skips the cells that are past the end.
    depthTest(keys, at, near, face, (at - last) >> 31);
    depthTest(keys, (at + 1) | 0, (near = (near + depthStep) | 0), face, (at + 1 - last) >> 31);
    depthTest(keys, (at + 2) | 0, (near = (near + depthStep) | 0), face, (at + 2 - last) >> 31);
    depthTest(keys, (at + 3) | 0, (near + depthStep) | 0, face, (at + 3 - last) >> 31);
    rowNear = (rowNear + depthStepDown) | 0;
  }
}

/** @param {Int32Array} keys @param {number} at @param {number} near @param {number} face @param {number} mask `ALL` or 0 */
function depthTest(keys, at, near, face, mask) {
  keys[at] = Math.max(keys[at], ((near & ~FACE_MASK) | face) & mask);
}

/**
 * Colours each cell by the face that won its depth test.
 * @param {RenderTarget} target @param {number} corner The pixel index of the z-buffer's first cell.
 * @param {number} rimPixel
 */
export function shadeCells({ pixels, width }, corner, rimPixel) {
  const { facePixels } = geometry;
  const { wallKeys, wallStride, tones, rowStarts, rowEnds, keys, left, right, top, bottom } = zBuffer;
  for (let y = top; y < bottom; y++) {
    const row = (corner + Math.imul(y - top, width) - left) | 0;
    const cells = (Math.imul(y - top, right - left) - left) | 0;
    const walls = (Math.imul(y - top, wallStride) - left) | 0;
    for (let x = rowStarts[y]; x < rowEnds[y];) {
      const cell = (cells + x) | 0;
      let key = keys[cell];
      if (key > wallKeys[(walls + x) | 0]) {
        const face = key & FACE_MASK;
        const redBlue = facePixels[face] & 0xff00ff;
        const green = facePixels[face] & 0xff00;
        const toneStep = tones[(face << 2) | 1];
        let tone = (tones[face << 2] + Math.imul(toneStep, x) + Math.imul(tones[(face << 2) | 2], y)) | 0;
        do {
          const level = Math.min(tone >>> 8, 256);
          pixels[(row + x) | 0] =
            OPAQUE | (((Math.imul(redBlue, level) & 0xff00ff00) | (Math.imul(green, level) & 0xff0000)) >>> 8);
          tone = (tone + toneStep) | 0;
          x = (x + 1) | 0;
          key = keys[(cells + x) | 0];
        } while ((key & FACE_MASK) === face && key > wallKeys[(walls + x) | 0]);
      } else if ((key | keys[(cell + 1) | 0] | keys[(cell + 2) | 0] | keys[(cell + 3) | 0]) === 0) {
        x = (x + BATCH) | 0;
      } else {
        if (key > 0 && key <= FULL_RIM) pixels[(row + x) | 0] = blendLayers(pixels[(row + x) | 0], rimPixel, key);
        x = (x + 1) | 0;
      }
    }
  }
}
