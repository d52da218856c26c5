// Anti-aliases the vertical edges of walls. Each ray either hits a wall or misses, so without this an edge would move
// in whole pixels. The column that an edge crosses is blended with its neighbour, by coverage.
import { clamp } from '../../numbers.js';
import { ahead, aside, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { MAX_LAYERS } from '../frame-buffer.js';
import { SIDE_X, SIDE_Y, TILE } from './tile-map.js';
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */

const LEFT = -1;
const RIGHT = 1;
/** Edge positions are in this many steps per pixel. */
const SUBPIXELS = 256;

/**
 * Call it after drawing all that a wall can hide, so that bodies at a corner are anti-aliased too.
 * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {{columns: number}} tileMap
 * @param {({topEdge: Float32Array} | null)[]} walls What the rays were cast among.
 */
export function antialiasWallEdges(frameBuffer, camera, tileMap, walls) {
  const { width, layers, faces, tops } = frameBuffer;
  for (let x = 1; x < width; x++) {
    const right = x * MAX_LAYERS;
    const left = right - MAX_LAYERS;
    let same = 0;
    while (same < layers[x] && same < layers[x - 1] && faces[left + same] === faces[right + same]) same++;
    for (let hit = right; hit < right + same; hit++) {
      const wall = walls[faces[hit]];
      if (wall && Math.abs(tops[hit] - tops[hit - MAX_LAYERS]) > 1)
        antialiasTopStep(frameBuffer, camera, x, hit, wall.topEdge);
    }
    // Where two faces meet, the one on the left blends the rows that they share.
    let sharedFrom = frameBuffer.height;
    let sharedOffset = SUBPIXELS;
    for (let hit = left + same; hit < left + layers[x - 1]; hit++) {
      const offset = edgeColumn(frameBuffer, camera, tileMap, faces[hit], RIGHT) - x * SUBPIXELS;
      if (Math.abs(offset) > SUBPIXELS / 2) continue;
      blendEdge(frameBuffer, x, offset, rowAt(frameBuffer, tops[hit]), bottomOf(frameBuffer, camera, hit));
      sharedFrom = rowAt(frameBuffer, tops[hit]);
      sharedOffset = offset;
    }
    for (let hit = right + same; hit < right + layers[x]; hit++) {
      const offset = edgeColumn(frameBuffer, camera, tileMap, faces[hit], LEFT) - x * SUBPIXELS;
      if (Math.abs(offset) > SUBPIXELS / 2) continue;
      const bottom = bottomOf(frameBuffer, camera, hit);
      blendEdge(
        frameBuffer,
        x,
        offset,
        rowAt(frameBuffer, tops[hit]),
        offset === sharedOffset ? Math.min(bottom, sharedFrom) : bottom,
      );
    }
  }
}

/**
 * Blends a step in a wall's top, such as the side of a battlement, if there is one just left of this column.
 * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {number} x @param {number} hit @param {Float32Array} topEdge
 */
function antialiasTopStep(frameBuffer, camera, x, hit, topEdge) {
  const { faceOffsets, tops } = frameBuffer;
  const before = hit - MAX_LAYERS;
  const from = (faceOffsets[before] / TILE) * topEdge.length;
  const to = (faceOffsets[hit] / TILE) * topEdge.length;
  const halfRise = Math.abs(topEdge[to | 0] - topEdge[from | 0]) / 2;
  if (halfRise === 0) return;
  let step = (from | 0) + 1;
  while (Math.abs(topEdge[step] - topEdge[from | 0]) < halfRise) step++;
  const offset = (((step - from) / (to - from) - 0.5) * SUBPIXELS) | 0;
  const bottom = Math.min(rowAt(frameBuffer, Math.max(tops[before], tops[hit])), bottomOf(frameBuffer, camera, hit));
  blendEdge(frameBuffer, x, offset, rowAt(frameBuffer, Math.min(tops[before], tops[hit])), bottom);
}

/**
 * The screen position of one end of a face, in `SUBPIXELS`. An end behind the camera gives 0.
 * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {{columns: number}} tileMap
 * @param {number} face @param {number} end
 */
function edgeColumn({ width }, camera, { columns }, face, end) {
  const tile = face >> 2;
  const side = face & 3;
  const x = ((tile % columns) + (1 + SIDE_X[side] + SIDE_Y[side] * end) / 2) * TILE;
  const y = (Math.floor(tile / columns) + (1 + SIDE_Y[side] - SIDE_X[side] * end) / 2) * TILE;
  const distance = ahead(camera, x, y);
  return distance > 0
    ? (clamp(width / 2 + (camera.focal * aside(camera, x, y)) / distance, 0, width) * SUBPIXELS) | 0
    : 0;
}

/** The row at which a wall meets the floor, or a nearer wall. @param {FrameBuffer} frameBuffer @param {Camera} camera @param {number} hit */
function bottomOf(frameBuffer, camera, hit) {
  const { tops, distances } = frameBuffer;
  return rowAt(frameBuffer, hit % MAX_LAYERS > 0 ? tops[hit - 1] : rowOf(camera, distances[hit], 0));
}

/** @param {FrameBuffer} frameBuffer @param {number} y */
function rowAt({ height }, y) {
  return clamp(y + 0.5, 0, height) | 0;
}

/**
 * @param {FrameBuffer} frameBuffer @param {number} x The column to the right of the step.
 * @param {number} offset From the step to the edge, in `SUBPIXELS`. @param {number} top @param {number} bottom
 */
function blendEdge({ pixels, width }, x, offset, top, bottom) {
  const beyond = offset < 0 ? 1 : -1;
  for (let at = top * width + (offset < 0 ? x - 1 : x); at < bottom * width; at += width) {
    pixels[at] = mix(pixels[at], pixels[at + beyond], Math.abs(offset)) | OPAQUE;
  }
}
