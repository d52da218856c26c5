// Draws one figure at a time: `begin`, set the style, `add` each of its models, `finish`.
import { NEAR } from '../../camera.js';
import { Light } from './light.js';
import { TINT, toPixel } from './paint.js';
import { CORNER, Raster } from './raster.js';

/** @typedef {import('../../surface.js').Surface} Surface */
/** @typedef {Pick<import('../../surface.js').Camera, 'focal' | 'horizon' | 'yaw'>} Lens */
/** @typedef {import('./model.js').Mesh} Mesh */

/** The most points or faces in a mesh, and faces in sight in a figure. */
const CAPACITY = 8192;
const EDGE = 6;
// How many pixels a model's grain must cover for its finest level of detail, and for the next.
const FINE_PIXELS = 3.2;
const MIDDLING_PIXELS = 1.3;
/** Shorter edges than this, in pixels, are not worth smoothing. */
const SHORTEST_SMOOTHED = 4;
const SHORTEST_CREASE = 7;
/** Nor is a crease between two faces whose greens differ by less than this. */
const FAINTEST_SMOOTHED = 14;
/** Stands for the shade of a face that is towards the eye, and too thin to cover a pixel. */
const UNSEEN = 1;
// What an edge is kept for.
const RIMMED = 1;
const SMOOTHED = 2;

export class Painter {
  light = new Light();
  // The style, which `begin` resets.
  opacity = 1;
  /** The width in pixels of a line round the figure. */
  rim = 0;
  rimPaint = 0;
  /** @type {'lit' | 'flat' | 'hollow'} A flat figure is all `rimPaint`, and a hollow one is only its rim. */
  filling = 'lit';
  /** Walls hide it. */
  walled = true;
  /** Edges are blended with what is behind them. */
  smooth = true;

  #raster = new Raster();
  #width = 0;
  #height = 0;
  #centre = 0;
  #horizon = 0;
  #focal = 1;
  #box = new Int32Array(4);
  /** The mesh being added: its points in the eye's space and on the screen, and its faces' pixels: 0 if turned away. */
  #placed = new Float32Array(CAPACITY * CORNER);
  #projected = new Float32Array(CAPACITY * CORNER);
  #shades = new Int32Array(CAPACITY);
  /** The figure so far. */
  #corners = new Float32Array(CAPACITY * 5 * CORNER);
  #faceStarts = new Int32Array(CAPACITY + 1);
  #facePixels = new Int32Array(CAPACITY);
  #faceCount = 0;
  #edges = new Float32Array(CAPACITY * 3 * EDGE);
  #edgeUses = new Uint8Array(CAPACITY * 3);
  #edgeCount = 0;

  /** @param {Surface} surface @param {Lens} lens @param {import('../../surface.js').Shade} shade */
  begin(surface, lens, shade) {
    this.#centre = surface.width / 2;
    this.#horizon = lens.horizon;
    this.#focal = lens.focal;
    this.#faceCount = this.#edgeCount = 0;
    this.#box[0] = this.#width = surface.width;
    this.#box[1] = this.#height = surface.height;
    this.#box[2] = this.#box[3] = 0;
    this.light.set(lens.yaw, shade);
    this.opacity = 1;
    this.rim = 0;
    this.filling = 'lit';
    this.walled = this.smooth = true;
  }

  /** @param {import('./model.js').Model} model @param {import('./transform.js').Transform} transform */
  add(model, transform, tint = 0) {
    const { m } = transform;
    const size = Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
    const grainPixels = (this.#focal * size * model.grain) / Math.max(NEAR, m[9]);
    const level = grainPixels > FINE_PIXELS ? 0 : grainPixels > MIDDLING_PIXELS ? 1 : 2;
    const mesh = model.mesh(level);
    const { planes, paints } = mesh;
    this.#place(mesh.points, m);
    this.light.enter(transform);
    const back = -1 / (size * size);
    const eyeX = (m[9] * m[0] + m[10] * m[1] + m[11] * m[2]) * back;
    const eyeY = (m[9] * m[3] + m[10] * m[4] + m[11] * m[5]) * back;
    const eyeZ = (m[9] * m[6] + m[10] * m[7] + m[11] * m[8]) * back;
    for (let face = 0, at = 0; face < paints.length; face++, at += 4) {
      const facing = planes[at] * eyeX + planes[at + 1] * eyeY + planes[at + 2] * eyeZ > planes[at + 3];
      this.#shades[face] = facing ? UNSEEN : 0;
      if (!facing || !this.#addFace(mesh, face)) continue;
      const paint = paints[face] & TINT ? paints[face] | tint : paints[face];
      this.#facePixels[this.#faceCount++] = this.#shades[face] = this.light.shade(paint, planes, at);
    }
    this.#addEdges(mesh, level === 0);
  }

  /** @param {Surface} surface */
  finish(surface) {
    const raster = this.#raster;
    raster.rim = this.rim;
    if (!raster.open(surface, this.#box, this.walled)) return;
    const rimPixel = toPixel(this.rimPaint);
    const plain = this.filling === 'flat' ? rimPixel : 0;
    if (this.opacity < 1) raster.keepBackdrop();
    for (let face = 0; face < this.#faceCount; face++) {
      const pixel = this.filling === 'lit' ? this.#facePixels[face] : plain;
      raster.fill(this.#corners, this.#faceStarts[face], this.#faceStarts[face + 1], pixel);
    }
    for (let edge = 0; edge < this.#edgeCount; edge++) {
      if (this.#edgeUses[edge] & RIMMED) raster.outline(this.#edges, edge * EDGE, rimPixel);
    }
    for (let edge = 0; edge < this.#edgeCount; edge++) {
      if (this.#edgeUses[edge] & SMOOTHED) raster.smooth(this.#edges, edge * EDGE);
    }
    if (this.opacity < 1) raster.fade(this.opacity);
  }

  /** @param {Float32Array} points @param {Float64Array} m */
  #place(points, m) {
    const placed = this.#placed;
    const projected = this.#projected;
    const shaded = this.filling === 'lit';
    for (let at = 0; at < points.length; at += CORNER) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      const ahead = (placed[at] = m[9] + m[0] * x + m[3] * y + m[6] * z);
      const right = (placed[at + 1] = m[10] + m[1] * x + m[4] * y + m[7] * z);
      const up = (placed[at + 2] = m[11] + m[2] * x + m[5] * y + m[8] * z);
      const nearness = 1 / Math.max(NEAR, ahead);
      projected[at] = this.#centre + this.#focal * right * nearness;
      projected[at + 1] = this.#horizon - this.#focal * up * nearness;
      projected[at + 2] = nearness;
      projected[at + 3] = shaded ? points[at + 3] : 1;
    }
  }

  /**
   * Adds the part of a face that is beyond the near plane, and answers whether it might cover a pixel.
   * @param {Mesh} mesh @param {number} face
   */
  #addFace({ corners, starts }, face) {
    const placed = this.#placed;
    const out = this.#corners;
    const box = this.#box;
    const start = this.#faceStarts[this.#faceCount];
    let end = start;
    let from = corners[starts[face + 1] - 1] * CORNER;
    for (let corner = starts[face]; corner < starts[face + 1]; corner++) {
      const to = corners[corner] * CORNER;
      if (placed[from] < NEAR !== placed[to] < NEAR) {
        const share = (NEAR - placed[from]) / (placed[to] - placed[from]);
        out[end++] = this.#centre + (this.#focal / NEAR) * (placed[from + 1] + (placed[to + 1] - placed[from + 1]) * share);
        out[end++] = this.#horizon - (this.#focal / NEAR) * (placed[from + 2] + (placed[to + 2] - placed[from + 2]) * share);
        out[end++] = 1 / NEAR;
        out[end++] = this.#projected[to + 3];
      }
      if (placed[to] >= NEAR) for (let i = 0; i < CORNER; i++) out[end++] = this.#projected[to + i];
      from = to;
    }
    this.#faceStarts[this.#faceCount + 1] = end;
    let left = this.#width;
    let top = this.#height;
    let right = 0;
    let bottom = 0;
    for (let at = start; at < end; at += CORNER) {
      const column = (out[at] + 0.5) | 0;
      const row = (out[at + 1] + 0.5) | 0;
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
    if (right === 0 || bottom === 0 || left === this.#width || top === this.#height) return false;
    box[0] = Math.min(box[0], left);
    box[1] = Math.min(box[1], top);
    box[2] = Math.max(box[2], right);
    box[3] = Math.max(box[3], bottom);
    return left < right && top < bottom;
  }

  /** @param {Mesh} mesh @param {boolean} creases Not only the contours. */
  #addEdges({ edges }, creases) {
    const projected = this.#projected;
    for (let at = 0; at < edges.length; at += 4) {
      const one = this.#shades[edges[at + 2]];
      const other = this.#shades[edges[at + 3]];
      const contour = (one === 0) !== (other === 0);
      if (!contour && !(creases && Math.abs((one & 0xff00) - (other & 0xff00)) >= FAINTEST_SMOOTHED << 8)) continue;
      const from = edges[at] * CORNER;
      const to = edges[at + 1] * CORNER;
      const length = Math.abs(projected[to] - projected[from]) + Math.abs(projected[to + 1] - projected[from + 1]);
      const smoothed = this.smooth && length >= (contour ? SHORTEST_SMOOTHED : SHORTEST_CREASE);
      const uses = (contour && this.rim > 0 ? RIMMED : 0) | (smoothed ? SMOOTHED : 0);
      if (uses === 0 || this.#placed[from] < NEAR || this.#placed[to] < NEAR) continue;
      const out = this.#edgeCount * EDGE;
      for (let i = 0; i < 3; i++) {
        this.#edges[out + i] = projected[from + i];
        this.#edges[out + 3 + i] = projected[to + i];
      }
      this.#edgeUses[this.#edgeCount++] = uses;
    }
  }
}
