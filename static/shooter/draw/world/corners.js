// A column shows a wall or does not, so an upright edge would step by whole pixels as it moves. Here the column that
// each edge crosses takes its share of the one beyond.
import { clamp } from '../../numbers.js';
import { ahead, aside, rowOf } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { MAX_LAYERS } from '../viewport.js';
import { SIDE_X, SIDE_Y, TILE } from './plan.js';
/** @import { Camera } from '../surface.js' */
/** @import { Viewport } from '../viewport.js' */

const LEFT = -1;
const RIGHT = 1;
/** An edge is placed to so many parts of a pixel. */
const PARTS = 256;

/**
 * Call it once all that a wall can hide is drawn, so that a body comes round a corner smoothly too.
 * @param {Viewport} viewport @param {Camera} camera @param {{columns: number}} plan
 * @param {({outline: Float32Array} | null)[]} walls What the rays were cast among.
 */
export function smoothCorners(viewport, camera, plan, walls) {
  const { width, layers, faces, tops } = viewport;
  for (let x = 1; x < width; x++) {
    const right = x * MAX_LAYERS;
    const left = right - MAX_LAYERS;
    let same = 0;
    while (same < layers[x] && same < layers[x - 1] && faces[left + same] === faces[right + same]) same++;
    for (let hit = right; hit < right + same; hit++) {
      const wall = walls[faces[hit]];
      if (wall && Math.abs(tops[hit] - tops[hit - MAX_LAYERS]) > 1) smoothStep(viewport, camera, x, hit, wall.outline);
    }
    // Where two faces meet, the one on the left blends the rows that they share.
    let sharedFrom = viewport.height;
    let sharedOffset = PARTS;
    for (let hit = left + same; hit < left + layers[x - 1]; hit++) {
      const offset = edgeOf(viewport, camera, plan, faces[hit], RIGHT) - x * PARTS;
      if (Math.abs(offset) > PARTS / 2) continue;
      blendEdge(viewport, x, offset, rowAt(viewport, tops[hit]), bottomOf(viewport, camera, hit));
      sharedFrom = rowAt(viewport, tops[hit]);
      sharedOffset = offset;
    }
    for (let hit = right + same; hit < right + layers[x]; hit++) {
      const offset = edgeOf(viewport, camera, plan, faces[hit], LEFT) - x * PARTS;
      if (Math.abs(offset) > PARTS / 2) continue;
      const bottom = bottomOf(viewport, camera, hit);
      blendEdge(
        viewport,
        x,
        offset,
        rowAt(viewport, tops[hit]),
        offset === sharedOffset ? Math.min(bottom, sharedFrom) : bottom,
      );
    }
  }
}

/**
 * Blends a step in a wall's top, such as the side of a battlement, if there is one just left of this column.
 * @param {Viewport} viewport @param {Camera} camera @param {number} x @param {number} hit @param {Float32Array} outline
 */
function smoothStep(viewport, camera, x, hit, outline) {
  const { alongs, tops } = viewport;
  const before = hit - MAX_LAYERS;
  const from = (alongs[before] / TILE) * outline.length;
  const to = (alongs[hit] / TILE) * outline.length;
  const halfRise = Math.abs(outline[to | 0] - outline[from | 0]) / 2;
  if (halfRise === 0) return;
  let step = (from | 0) + 1;
  while (Math.abs(outline[step] - outline[from | 0]) < halfRise) step++;
  const offset = (((step - from) / (to - from) - 0.5) * PARTS) | 0;
  const bottom = Math.min(rowAt(viewport, Math.max(tops[before], tops[hit])), bottomOf(viewport, camera, hit));
  blendEdge(viewport, x, offset, rowAt(viewport, Math.min(tops[before], tops[hit])), bottom);
}

/**
 * Where one end of a face is across the screen, in `PARTS`. One that is behind the eye is at the left side.
 * @param {Viewport} viewport @param {Camera} camera @param {{columns: number}} plan
 * @param {number} face @param {number} end
 */
function edgeOf({ width }, camera, { columns }, face, end) {
  const tile = face >> 2;
  const side = face & 3;
  const x = ((tile % columns) + (1 + SIDE_X[side] + SIDE_Y[side] * end) / 2) * TILE;
  const y = (Math.floor(tile / columns) + (1 + SIDE_Y[side] - SIDE_X[side] * end) / 2) * TILE;
  const distance = ahead(camera, x, y);
  return distance > 0 ? (clamp(width / 2 + (camera.focal * aside(camera, x, y)) / distance, 0, width) * PARTS) | 0 : 0;
}

/** The row at which a wall meets the floor, or a nearer wall. @param {Viewport} viewport @param {Camera} camera @param {number} hit */
function bottomOf(viewport, camera, hit) {
  const { tops, distances } = viewport;
  return rowAt(viewport, hit % MAX_LAYERS > 0 ? tops[hit - 1] : rowOf(camera, distances[hit], 0));
}

/** @param {Viewport} viewport @param {number} y */
function rowAt({ height }, y) {
  return clamp(y + 0.5, 0, height) | 0;
}

/**
 * @param {Viewport} viewport @param {number} x The column to the right of the step.
 * @param {number} offset From the step to the edge, in `PARTS`. @param {number} top @param {number} bottom
 */
function blendEdge({ words, width }, x, offset, top, bottom) {
  const beyond = offset < 0 ? 1 : -1;
  for (let at = top * width + (offset < 0 ? x - 1 : x); at < bottom * width; at += width) {
    words[at] = mix(words[at], words[at + beyond], Math.abs(offset)) | OPAQUE;
  }
}
