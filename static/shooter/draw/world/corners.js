// A column shows a wall or does not, so an upright edge would step by whole pixels as it moves. Here the column that
// each edge crosses takes its share of the one beyond.
import { ahead, aside } from '../camera.js';
import { OPAQUE, mix } from '../colour.js';
import { MOST_LAYERS } from '../viewport.js';
import { SIDE_X, SIDE_Y, TILE } from './plan.js';
/** @import { Camera } from '../surface.js' */
/** @import { Viewport } from '../viewport.js' */

const LEFT = -1;
const RIGHT = 1;

/**
 * Call it once all that a wall can hide is drawn, so that a body comes round a corner smoothly too.
 * @param {Viewport} viewport @param {Camera} camera @param {{columns: number}} plan
 */
export function smoothCorners(viewport, camera, plan) {
  const { width, layers, faces, tops } = viewport;
  for (let x = 1; x < width; x++) {
    const right = x * MOST_LAYERS;
    const left = right - MOST_LAYERS;
    let same = 0;
    while (same < layers[x] && same < layers[x - 1] && faces[left + same] === faces[right + same]) same++;
    // Where two faces meet, the one on the left blends the rows that they share.
    let sharedFrom = viewport.height;
    let sharedEdge = -1;
    for (let hit = left + same; hit < left + layers[x - 1]; hit++) {
      const edge = edgeOf(viewport, camera, plan, faces[hit], RIGHT);
      if (Math.abs(edge - x) > 0.5) continue;
      blendEdge(viewport, x, edge, tops[hit], bottomOf(viewport, camera, hit));
      sharedFrom = tops[hit];
      sharedEdge = edge;
    }
    for (let hit = right + same; hit < right + layers[x]; hit++) {
      const edge = edgeOf(viewport, camera, plan, faces[hit], LEFT);
      if (Math.abs(edge - x) > 0.5) continue;
      const bottom = bottomOf(viewport, camera, hit);
      blendEdge(viewport, x, edge, tops[hit], edge === sharedEdge ? Math.min(bottom, sharedFrom) : bottom);
    }
  }
}

/**
 * Where one end of a face is across the screen, or -1 if it is behind the eye.
 * @param {Viewport} viewport @param {Camera} camera @param {{columns: number}} plan
 * @param {number} face @param {number} end
 */
function edgeOf({ width }, camera, { columns }, face, end) {
  const tile = face >> 2;
  const side = face & 3;
  const x = ((tile % columns) + (1 + SIDE_X[side] + SIDE_Y[side] * end) / 2) * TILE;
  const y = (Math.floor(tile / columns) + (1 + SIDE_Y[side] - SIDE_X[side] * end) / 2) * TILE;
  const distance = ahead(camera, x, y);
  return distance > 0 ? width / 2 + (camera.focal * aside(camera, x, y)) / distance : -1;
}

/** The row at which a wall meets the floor, or a nearer wall. @param {Viewport} viewport @param {Camera} camera @param {number} hit */
function bottomOf({ tops, distances }, camera, hit) {
  return hit % MOST_LAYERS > 0 ? tops[hit - 1] : camera.horizon + (camera.focal * camera.height) / distances[hit];
}

/**
 * @param {Viewport} viewport @param {number} x The column to the right of the step.
 * @param {number} edge @param {number} top @param {number} bottom
 */
function blendEdge({ words, width, height }, x, edge, top, bottom) {
  const share = (Math.abs(edge - x) * 256) | 0;
  const beyond = edge < x ? 1 : -1;
  const end = (Math.min(height, bottom + 0.5) | 0) * width;
  for (let at = (Math.max(0, top + 0.5) | 0) * width + (edge < x ? x - 1 : x); at < end; at += width) {
    words[at] = mix(words[at], words[at + beyond], share) | OPAQUE;
  }
}
