// Anti-aliases the edges of walls and floors. Each pixel shows the one surface at its centre, so without this an edge
// would move in whole pixels. The pixel that an edge crosses is blended with its neighbour, by coverage.
import { clamp } from '../../numbers.js';
import { ahead, aside } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { isFloor, isWall } from './surfaces.js';
import { SIDE_X, SIDE_Y, TILE } from './tile-map.js';
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */
/** @import { Face } from './face.js' */

const LEFT = -1;
const RIGHT = 1;
/** Edge positions are in this many steps per pixel. */
const SUBPIXELS = 256;

/**
 * Blends the top edge of every span. Call it before bodies are drawn, which these edges often pass behind.
 * @param {FrameBuffer} frameBuffer @param {(Face | null)[]} faces
 */
export function antialiasTopEdges(frameBuffer, faces) {
  const { pixels, width, scissor, spans } = frameBuffer;
  const { starts, surfaces, firstRows, tops, heights } = spans;
  for (let x = scissor.left; x < scissor.right; x++) {
    // Two columns have their surfaces in the same order, so each search of the left one goes on from the last match.
    let unmatched = starts[Math.max(0, x - 1)];
    for (let span = starts[x]; span < starts[x + 1] - 1; span++) {
      let left = unmatched;
      while (left < starts[x] && surfaces[left] !== surfaces[span]) left++;
      const isMatched = left < starts[x];
      if (isMatched) unmatched = left + 1;
      const row = firstRows[span];
      const runsOn = isFloor(surfaces[span] & surfaces[span + 1]) && heights[span] === heights[span + 1];
      if (runsOn) continue;
      if (isMatched && Math.abs(tops[left] - tops[span]) > 1) {
        blendSteepEdge(frameBuffer, faces[surfaces[span]] ?? null, x, left, span);
      } else if (row > 0) {
        const offset = ((tops[span] - row) * SUBPIXELS) | 0;
        const at = (offset < 0 ? row - 1 : row) * width + x;
        pixels[at] = mix(pixels[at], pixels[offset < 0 ? at + width : at - width], Math.abs(offset)) | OPAQUE;
      }
    }
  }
}

/**
 * Blends sideways where a top edge climbs several rows from one column to the next: along a slope, or all at once at a
 * step in a wall's outline, such as the side of a battlement.
 * @param {FrameBuffer} frameBuffer @param {Face | null} face @param {number} x @param {number} left @param {number} right
 */
function blendSteepEdge(frameBuffer, face, x, left, right) {
  const { tops, offsets, firstRows, endRows } = frameBuffer.spans;
  const higher = tops[left] < tops[right] ? left : right;
  const end = Math.min(endRows[higher], Math.max(firstRows[left], firstRows[right]));
  if (face) {
    const { topEdge } = face;
    const from = (offsets[left] / TILE) * topEdge.length;
    const to = (offsets[right] / TILE) * topEdge.length;
    const halfRise = Math.abs(topEdge[to | 0] - topEdge[from | 0]) / 2;
    if (halfRise > 0) {
      let step = (from | 0) + 1;
      while (Math.abs(topEdge[step] - topEdge[from | 0]) < halfRise) step++;
      blendSideways(frameBuffer, x, (((step - from) / (to - from) - 0.5) * SUBPIXELS) | 0, firstRows[higher], end);
      return;
    }
  }
  for (let row = firstRows[higher]; row < end; row++) {
    const crossing = (row + 0.5 - tops[left]) / (tops[right] - tops[left]);
    blendSideways(frameBuffer, x, ((crossing - 0.5) * SUBPIXELS) | 0, row, row + 1);
  }
}

/**
 * Blends the upright edges of walls. Call it after drawing all that a wall can hide, so that bodies at a corner are
 * anti-aliased too.
 * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {(Face | null)[]} faces
 */
export function antialiasWallEdges(frameBuffer, camera, faces) {
  const { scissor, spans } = frameBuffer;
  const { starts, surfaces, firstRows } = spans;
  for (let x = scissor.left + 1; x < scissor.right; x++) {
    let left = starts[x - 1];
    let right = starts[x];
    for (let end = frameBuffer.height; end > 0;) {
      const top = Math.max(firstRows[left], firstRows[right]);
      if (surfaces[left] !== surfaces[right] && (isWall(surfaces[left]) || isWall(surfaces[right]))) {
        // The edge in these rows is the end of one of the two surfaces, if either is a wall that ends here.
        let offset = edgeColumn(frameBuffer, camera, faces, surfaces[left], RIGHT) - x * SUBPIXELS;
        if (Math.abs(offset) > SUBPIXELS / 2) {
          offset = edgeColumn(frameBuffer, camera, faces, surfaces[right], LEFT) - x * SUBPIXELS;
        }
        if (Math.abs(offset) <= SUBPIXELS / 2) blendSideways(frameBuffer, x, offset, top, end);
      }
      if (firstRows[left] === top) left++;
      if (firstRows[right] === top) right++;
      end = top;
    }
  }
}

/**
 * The screen position of one end of a wall, in `SUBPIXELS`. An end behind the camera gives 0, as does a floor or the sky.
 * @param {FrameBuffer} frameBuffer @param {Camera} camera @param {(Face | null)[]} faces
 * @param {number} surface @param {number} end
 */
function edgeColumn({ width }, camera, faces, surface, end) {
  if (!isWall(surface)) return 0;
  const face = /** @type {Face} */ (faces[surface]);
  const x = face.x + (SIDE_Y[face.side] * end * TILE) / 2;
  const y = face.y - (SIDE_X[face.side] * end * TILE) / 2;
  const distance = ahead(camera, x, y);
  return distance > 0
    ? (clamp(width / 2 + (camera.focal * aside(camera, x, y)) / distance, 0, width) * SUBPIXELS) | 0
    : 0;
}

/**
 * @param {FrameBuffer} frameBuffer @param {number} x The column to the right of the step.
 * @param {number} offset From the step to the edge, in `SUBPIXELS`. @param {number} top @param {number} bottom
 */
function blendSideways({ pixels, width }, x, offset, top, bottom) {
  const beyond = offset < 0 ? 1 : -1;
  for (let at = top * width + (offset < 0 ? x - 1 : x); at < bottom * width; at += width) {
    pixels[at] = mix(pixels[at], pixels[at + beyond], Math.abs(offset)) | OPAQUE;
  }
}
