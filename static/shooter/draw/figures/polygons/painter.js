// Draws one figure at a time: `begin`, `add` each of its models, set the style, `finish`.
import { Light } from './light.js';
import { GLOW, TINT, toPixel } from './paint.js';
import { CORNER, Raster } from './raster.js';

/** @typedef {import('../../surface.js').Surface} Surface */
/** @typedef {Pick<import('../../surface.js').Camera, 'focal' | 'horizon' | 'yaw'>} Lens */
/** @typedef {import('./model.js').Mesh} Mesh */

/** Whatever is nearer than this is cut off. */
export const NEAR = 2;
/** The most points or faces in a mesh, and faces in sight in a figure. */
const CAPACITY = 8192;
const EDGE = 6;
/** Shorter edges than this, in pixels, are not worth smoothing. */
const SHORTEST_SMOOTHED = 3;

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
  #centre = 0;
  #horizon = 0;
  #focal = 1;
  #box = new Float64Array(4);
  /** The mesh being added: its points in the eye's space and on the screen, and which faces are towards the eye. */
  #placed = new Float32Array(CAPACITY * CORNER);
  #projected = new Float32Array(CAPACITY * CORNER);
  #facing = new Uint8Array(CAPACITY);
  /** The figure so far. */
  #corners = new Float32Array(CAPACITY * 5 * CORNER);
  #faceStarts = new Int32Array(CAPACITY + 1);
  #facePixels = new Int32Array(CAPACITY);
  #faceCount = 0;
  #edges = new Float32Array(CAPACITY * 3 * EDGE);
  #isContour = new Uint8Array(CAPACITY * 3);
  #edgeCount = 0;

  /** @param {Surface} surface @param {Lens} lens @param {import('../../surface.js').Shade} shade */
  begin(surface, lens, shade) {
    this.#centre = surface.width / 2;
    this.#horizon = lens.horizon;
    this.#focal = lens.focal;
    this.#faceCount = this.#edgeCount = 0;
    this.#box[0] = surface.width;
    this.#box[1] = surface.height;
    this.#box[2] = this.#box[3] = 0;
    this.light.set(lens.yaw, shade);
    this.opacity = 1;
    this.rim = 0;
    this.filling = 'lit';
    this.walled = this.smooth = true;
  }

  /** @param {import('./model.js').Model} model @param {import('./transform.js').Transform} transform */
  add(model, transform, tint = 0) {
    const { m, size } = transform;
    const mesh = model.mesh((this.#focal * size) / Math.max(NEAR, m[9]));
    const { planes, paints } = mesh;
    this.#place(mesh.points, m);
    this.light.enter(transform);
    const back = -1 / (size * size);
    const eyeX = (m[9] * m[0] + m[10] * m[1] + m[11] * m[2]) * back;
    const eyeY = (m[9] * m[3] + m[10] * m[4] + m[11] * m[5]) * back;
    const eyeZ = (m[9] * m[6] + m[10] * m[7] + m[11] * m[8]) * back;
    for (let face = 0, at = 0; face < paints.length; face++, at += 4) {
      const facing = planes[at] * eyeX + planes[at + 1] * eyeY + planes[at + 2] * eyeZ > planes[at + 3];
      this.#facing[face] = facing ? 1 : 0;
      if (!facing) continue;
      const paint = paints[face] & TINT ? paints[face] | tint : paints[face];
      this.#addFace(mesh, face);
      this.#facePixels[this.#faceCount++] = this.light.shade(paint, planes, at);
    }
    this.#addEdges(mesh);
  }

  /** @param {Surface} surface */
  finish(surface) {
    const raster = this.#raster;
    if (!raster.open(surface, this.#box, this.rim * 1.5 + 2, this.walled)) return;
    const rimPixel = toPixel(this.rimPaint);
    const plain = this.filling === 'flat' ? rimPixel : 0;
    if (this.opacity < 1) raster.keepBackdrop();
    for (let face = 0; face < this.#faceCount; face++) {
      const pixel = this.filling === 'lit' ? this.#facePixels[face] : plain;
      raster.fill(this.#corners, this.#faceStarts[face], this.#faceStarts[face + 1], pixel);
    }
    const edges = this.#edges;
    for (let edge = 0; this.rim > 0 && edge < this.#edgeCount; edge++) {
      if (this.#isContour[edge]) raster.trace(edges, edge * EDGE, this.rim, rimPixel);
    }
    for (let at = 0; this.smooth && at < this.#edgeCount * EDGE; at += EDGE) {
      const length = Math.abs(edges[at + 3] - edges[at]) + Math.abs(edges[at + 4] - edges[at + 1]);
      if (length >= SHORTEST_SMOOTHED) raster.trace(edges, at, 0, 0);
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

  /** Adds the part of a face that is beyond the near plane. @param {Mesh} mesh @param {number} face */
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
    for (let at = start; at < end; at += CORNER) {
      if (out[at] < box[0]) box[0] = out[at];
      if (out[at] > box[2]) box[2] = out[at];
      if (out[at + 1] < box[1]) box[1] = out[at + 1];
      if (out[at + 1] > box[3]) box[3] = out[at + 1];
    }
    this.#faceStarts[this.#faceCount + 1] = end;
  }

  /** @param {Mesh} mesh */
  #addEdges({ edges, paints }) {
    const projected = this.#projected;
    for (let at = 0; at < edges.length; at += 4) {
      const facesInSight = this.#facing[edges[at + 2]] + this.#facing[edges[at + 3]];
      const from = edges[at] * CORNER;
      const to = edges[at + 1] * CORNER;
      if (facesInSight === 0 || this.#placed[from] < NEAR || this.#placed[to] < NEAR) continue;
      if (facesInSight === 2 && paints[edges[at + 2]] & GLOW) continue;
      const out = this.#edgeCount * EDGE;
      for (let i = 0; i < 3; i++) {
        this.#edges[out + i] = projected[from + i];
        this.#edges[out + 3 + i] = projected[to + i];
      }
      this.#isContour[this.#edgeCount++] = facesInSight === 1 ? 1 : 0;
    }
  }
}
