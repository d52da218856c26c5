// The raycast: one ray per screen column, stepped through the tile grid (DDA).
import { MAX_LAYERS } from '../frame-buffer.js';
import { TILE } from './tile-map.js';
/** @import { Camera } from '../surface.js' */
/** @import { FrameBuffer } from '../frame-buffer.js' */

/** The depth of a column that meets no wall. */
const FAR = 1e5;

/**
 * Finds the walls in each column. A ray continues past a wall while something taller could still show above it.
 * @param {FrameBuffer} frameBuffer
 * @param {Camera} camera
 * @param {{columns: number, rows: number, maxHeight: number}} tileMap
 * @param {({topEdge: Float32Array} | null)[]} faces four for each tile; `topEdge` is the height from left to right
 */
export function castRays(frameBuffer, camera, tileMap, faces) {
  const { width, depth, layers, distances, tops, faceOffsets } = frameBuffer;
  frameBuffer.camera = camera;
  const columns = tileMap.columns | 0;
  const rows = tileMap.rows | 0;
  const { cos, sin, focal, horizon, height: eye } = camera;
  const startColumn = Math.floor(camera.x / TILE) | 0;
  const startRow = Math.floor(camera.y / TILE) | 0;
  for (let x = 0; x < width; x++) {
    // The ray's forward component is 1, so distances along it are depths and there is no fisheye distortion.
    const rayOffset = (x + 0.5 - width / 2) / focal;
    const rayX = cos - sin * rayOffset || 1e-9;
    const rayY = sin + cos * rayOffset || 1e-9;
    const stepX = rayX > 0 ? 1 : -1;
    const stepY = rayY > 0 ? 1 : -1;
    const strideX = TILE / Math.abs(rayX);
    const strideY = TILE / Math.abs(rayY);
    let nextX = ((startColumn + (stepX > 0 ? 1 : 0)) * TILE - camera.x) / rayX;
    let nextY = ((startRow + (stepY > 0 ? 1 : 0)) * TILE - camera.y) / rayY;
    let column = startColumn;
    let row = startRow;
    let found = 0;
    let steepest = 0;
    let reach = FAR;
    while (found < MAX_LAYERS) {
      const crossesX = nextX < nextY;
      const distance = Math.max(crossesX ? nextX : nextY, 0.01);
      if (crossesX) {
        column += stepX;
        nextX += strideX;
      } else {
        row += stepY;
        nextY += strideY;
      }
      if (distance > reach || column < 0 || row < 0 || column >= columns || row >= rows) break;
      const side = crossesX ? 1 + stepX : 2 + stepY;
      const index = (row * columns + column) * 4 + side;
      const face = faces[index];
      if (face === null) continue;

      const offset = crossesX ? camera.y + rayY * distance - row * TILE : camera.x + rayX * distance - column * TILE;
      const along = Math.min(Math.max(side === 2 || side === 1 ? offset : TILE - offset, 0), TILE - 0.001);
      const slope = (face.topEdge[((along / TILE) * face.topEdge.length) | 0] - eye) / distance;
      if (slope <= steepest) continue;
      const at = x * MAX_LAYERS + found++;
      distances[at] = distance;
      tops[at] = horizon - focal * slope;
      faceOffsets[at] = along;
      frameBuffer.faces[at] = index;
      steepest = slope;
      reach = tops[at] <= 0 ? 0 : (tileMap.maxHeight - eye) / slope;
    }
    layers[x] = found;
    depth[x] = found > 0 ? distances[x * MAX_LAYERS] : FAR;
  }
}
