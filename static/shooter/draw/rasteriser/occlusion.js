// Hides an object behind the map: gives each cell of the z-buffer the key of the wall, cover or ledge in front of it.
import { FACE_BITS } from './screen-geometry.js';
import { NEAREST_KEY, zBuffer } from './z-buffer.js';

/** @typedef {Pick<import('../surface.js').Surface, 'firstHiddenRow' | 'firstNearerRow'>} Occluder */

/** @type {Occluder} */
export const NO_OCCLUDER = { firstHiddenRow: () => 1 << 30, firstNearerRow: () => 1 << 30 };

/** Wall keys that hide no face and every face. */
const CLEAR = 1 << FACE_BITS;
const HIDDEN = 2 * NEAREST_KEY;
/** A sentinel after each row, which ends any run of cells. */
const END_OF_ROW = 0x7fffffff;
/** A wall that is among the object's own depths is located to within this distance. */
const DEPTH_PRECISION = 0.25;

/**
 * The floor that an object stands on hides none of it, but a higher one does, such as the top of a crate that a gun
 * pokes into. In a column, floor at a distance is higher if it is above row `horizon + drop / distance`.
 */
export const highFloor = { horizon: 0.5, drop: 0.5 };

/**
 * Call it after `clearZBuffer`.
 * @param {Occluder} occluder @param {number} nearest @param {number} furthest The object's depths.
 */
export function fillWallKeys(occluder, nearest, furthest) {
  const { left, right, top, bottom } = zBuffer;
  const width = right - left;
  zBuffer.wallStride = 0;
  zBuffer.wallKeys.fill(CLEAR, 0, width);
  zBuffer.wallKeys[width] = END_OF_ROW;
  if (occluder === NO_OCCLUDER) return;
  for (let x = left; x < right; x++) {
    const farRow = hiddenRow(occluder, x, furthest);
    if (farRow === bottom) continue;
    const nearRow = hiddenRow(occluder, x, nearest);
    fillColumn(x, nearRow, bottom, HIDDEN);
    if (nearRow > top) locateWalls(occluder, x, nearest, nearRow, furthest, farRow);
  }
}

/** Leaves only the rim to be drawn. */
export function hideFaces() {
  zBuffer.wallStride = 0;
  zBuffer.wallKeys.fill(HIDDEN, 0, zBuffer.right - zBuffer.left + 1);
}

/**
 * The first row of the z-buffer that is hidden at a distance. A large cell is hidden if either of its sides is.
 * @param {Occluder} occluder @param {number} x @param {number} distance
 */
function hiddenRow(occluder, x, distance) {
  const { cellSize, top, bottom, surfaceWidth, surfaceHeight } = zBuffer;
  let row = occluder.firstHiddenRow(x * cellSize, distance);
  const floorRow = occluder.firstNearerRow(x * cellSize, distance);
  if (floorRow < row && floorRow < highFloor.horizon + highFloor.drop / distance) row = floorRow;
  if (cellSize > 1) {
    row = Math.min(row, occluder.firstHiddenRow(Math.min(surfaceWidth, (x + 1) * cellSize) - 1, distance));
    row = row < surfaceHeight ? (row / cellSize) | 0 : bottom;
  }
  return Math.max(top, Math.min(bottom, row)) | 0;
}

/**
 * Finds, by bisection, the walls that hide the rows from `farRow` to `nearRow`.
 * @param {Occluder} occluder @param {number} x
 * @param {number} near @param {number} nearRow @param {number} far @param {number} farRow
 */
function locateWalls(occluder, x, near, nearRow, far, farRow) {
  if (farRow >= nearRow) return;
  const middle = (near + far) / 2;
  if (far - near < DEPTH_PRECISION) return fillColumn(x, farRow, nearRow, (zBuffer.scale / middle) | 0);
  const middleRow = Math.max(farRow, Math.min(nearRow, hiddenRow(occluder, x, middle)));
  locateWalls(occluder, x, near, nearRow, middle, middleRow);
  locateWalls(occluder, x, middle, middleRow, far, farRow);
}

/** @param {number} x @param {number} from @param {number} until @param {number} key */
function fillColumn(x, from, until, key) {
  const { left, top, bottom } = zBuffer;
  if (from >= until) return;
  if (zBuffer.wallStride === 0) {
    if (from === top && until === bottom) return void (zBuffer.wallKeys[x - left] = key);
    repeatFirstRow();
  }
  const { wallKeys, wallStride } = zBuffer;
  const end = (until - top) * wallStride;
  for (let at = (from - top) * wallStride + x - left; at < end; at += wallStride) wallKeys[at] = key;
}

/** Gives every row keys of its own. */
function repeatFirstRow() {
  const stride = (zBuffer.wallStride = zBuffer.right - zBuffer.left + 1);
  const cells = stride * (zBuffer.bottom - zBuffer.top);
  if (zBuffer.wallKeys.length < cells) {
    const larger = new Int32Array(cells * 2);
    larger.set(zBuffer.wallKeys.subarray(0, stride));
    zBuffer.wallKeys = larger;
  }
  for (let filled = stride; filled < cells; filled *= 2)
    zBuffer.wallKeys.copyWithin(filled, 0, Math.min(filled, cells - filled));
}
