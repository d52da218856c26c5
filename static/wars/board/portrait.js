// Unit portraits for the panels, drawn by a small software rasteriser so that they do not wait for the GPU.
import { cross, dot, normalize } from './maths.js';
import { meshOf } from './models/index.js';
import { VERTEX_FLOATS } from './models/primitives.js';
import { TEAM_COLOURS } from './palette.js';
/** @import { Kind, Side } from './board.js' */

const TO_CAMERA = normalize([0.72, 0.55, 0.85]);
const RIGHT = normalize(cross([0, 1, 0], TO_CAMERA));
const UP = cross(TO_CAMERA, RIGHT);
const LIGHT = normalize([0.2, 1, 0.6]);

/** Red, green, blue and alpha, top row first. @param {Kind} kind @param {Side} side @param {number} size */
export function paintPortrait(kind, side, size) {
  const floats = meshOf(kind);
  const vertices = Array.from({ length: floats.length / VERTEX_FLOATS }, (_, index) => [
    ...floats.subarray(index * VERTEX_FLOATS, (index + 1) * VERTEX_FLOATS),
  ]);
  const [xs, ys] = [vertices.map((vertex) => dot(vertex, RIGHT)), vertices.map((vertex) => -dot(vertex, UP))];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const zoom = (0.94 * size) / Math.max(right - left, bottom - top);
  const corners = vertices.map((vertex, index) => [
    size / 2 + (xs[index] - (left + right) / 2) * zoom,
    size / 2 + (ys[index] - (top + bottom) / 2) * zoom,
    dot(vertex, TO_CAMERA),
  ]);
  const { body, trim, glow } = TEAM_COLOURS[side];
  const pixels = new Uint8ClampedArray(4 * size * size);
  const nearest = new Float32Array(size * size).fill(-Infinity);
  for (let first = 0; first < vertices.length; first += 3) {
    const [faceNormal, ownColour, paint] = [
      vertices[first].slice(3, 6),
      vertices[first].slice(6, 9),
      vertices[first][9],
    ];
    if (dot(faceNormal, TO_CAMERA) <= 0) continue;
    const light = (paint === 2 ? 0.66 : 1) * (0.66 + 0.5 * Math.max(0, dot(faceNormal, LIGHT)));
    const colour = [...[ownColour, body, body, trim, glow][paint].map((fraction) => 20 + 235 * fraction * light), 255];
    rasteriseTriangle(corners.slice(first, first + 3), (x, y, depth) => {
      if (depth <= nearest[y * size + x]) return;
      nearest[y * size + x] = depth;
      pixels.set(colour, 4 * (y * size + x));
    });
  }
  return pixels;
}

/** @param {Kind} kind @param {Side} side @param {number} size */
export function portraitCanvas(kind, side, size) {
  // Painted twice as large and shrunk, which smooths its edges.
  const [large, small] = [2 * size, size].map((width) =>
    Object.assign(document.createElement('canvas'), { width, height: width }),
  );
  large.getContext('2d')?.putImageData(new ImageData(paintPortrait(kind, side, 2 * size), 2 * size), 0, 0);
  small.getContext('2d')?.drawImage(large, 0, 0, size, size);
  return small;
}

/** Visits each pixel of a triangle. @param {number[][]} corners @param {(x: number, y: number, depth: number) => void} visit */
function rasteriseTriangle([[ax, ay, az], [bx, by, bz], [cx, cy, cz]], visit) {
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  for (let y = Math.ceil(Math.min(ay, by, cy)); y <= Math.max(ay, by, cy); y++) {
    for (let x = Math.ceil(Math.min(ax, bx, cx)); x <= Math.max(ax, bx, cx); x++) {
      const b = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
      const c = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
      if (b >= 0 && c >= 0 && b + c <= 1) visit(x, y, az + b * (bz - az) + c * (cz - az));
    }
  }
}
