// Draws one figure at a time: `begin`, set the style, `add` each of its models, `finish`.
import { clamp } from '../../../numbers.js';
import { NEAR } from '../../camera.js';
import { Cutout } from './cutout.js';
import { bidForRim, smooth } from './edges.js';
import { MAX_FACES, MAX_POINTS, POINT, figure, pixelAfter } from './figure.js';
import { Light } from './light.js';
import { TINT, toPixel } from './paint.js';
import { bid, box, colourCells, openBox, widenBox } from './raster.js';

/** @typedef {import('../../surface.js').Surface} Surface */
/** @typedef {Pick<import('../../surface.js').Camera, 'focal' | 'horizon' | 'yaw'>} Lens */
/** @typedef {import('./model.js').Mesh} Mesh */

// How many pixels a model's grain must cover for its finest level of detail, and for the next.
const FINE_PIXELS = 3.2;
const MIDDLING_PIXELS = 1.3;
/** Shorter edges than this, in pixels, are not worth smoothing. */
const SHORTEST_SMOOTHED = 4;
const SHORTEST_CREASE = 7;
/** Nor is a crease between two faces whose greens differ by less than this. */
const FAINTEST_SMOOTHED = 14;
/** Added to the green of a face that is towards the eye, so that one difference finds both creases and contours. */
const FACING = 256;

// The mesh being added: its points in the eye's space, the look of each face, and the faces or edges still wanted.
// A list is sifted by writing every item and counting only the wanted, since a branch would be guessed wrongly.
const scratch = {
  placed: new Float64Array(MAX_POINTS * POINT),
  looks: new Int32Array(MAX_POINTS),
  sifted: new Int32Array(MAX_POINTS),
};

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

  #cutout = new Cutout();
  #width = 0;
  #height = 0;
  /** @type {Float32Array} */
  #depth = new Float32Array(0);
  #centre = 0.5;
  #horizon = 0.5;
  #focal = 0.5;
  // The figure so far.
  #nearest = 0.5;
  #pointsEnd = 0;
  #faceCount = 0;
  #rimCount = 0;
  #smoothCount = 0;

  /**
   * @param {Surface} surface @param {Lens} lens @param {import('../../surface.js').Shade} shade
   * @param {number} zoom Paints in squares of this many pixels.
   */
  begin(surface, lens, shade, zoom = 1) {
    this.#depth = surface.depth;
    this.#centre = surface.width / 2 / zoom;
    this.#horizon = lens.horizon / zoom;
    this.#focal = lens.focal / zoom;
    this.#nearest = 0;
    this.#pointsEnd = this.#faceCount = this.#rimCount = this.#smoothCount = 0;
    box.zoom = zoom | 0;
    box.left = this.#width = Math.ceil(surface.width / zoom) | 0;
    box.top = this.#height = Math.ceil(surface.height / zoom) | 0;
    box.right = box.bottom = 0;
    this.light.set(lens.yaw, shade);
    this.opacity = 1;
    this.rim = 0;
    this.filling = 'lit';
    this.walled = this.smooth = true;
  }

  /** @param {import('./model.js').Model} model @param {import('./transform.js').Transform} transform */
  add(model, transform, tint = 0) {
    const { facePixels } = figure;
    const { looks, sifted } = scratch;
    const { m } = transform;
    const size = Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
    const grainPixels = (this.#focal * size * model.grain) / Math.max(NEAR, m[9]);
    const level = grainPixels > FINE_PIXELS ? 0 : grainPixels > MIDDLING_PIXELS ? 1 : 2;
    const mesh = model.mesh(level);
    const base = this.#pointsEnd;
    if (!this.#place(mesh.points, m)) return;
    const { planes, paints } = mesh;
    const flat = this.filling === 'lit' ? 0 : toPixel(this.rimPaint);
    this.light.enter(transform);
    for (let index = 0, count = siftFacing(planes, m); index < count; index++) {
      const face = sifted[index];
      if (!this.#addFace(mesh, face, base)) continue;
      const paint = paints[face] & TINT ? paints[face] | tint : paints[face];
      const pixel = this.light.shade(paint, planes, face * 4);
      facePixels[this.#faceCount++] = flat || pixel;
      looks[face] += (pixel >> 8) & 255;
    }
    this.#addEdges(mesh, base, level === 0);
  }

  /** @param {Surface} surface */
  finish(surface) {
    const { rimEdges, smoothEdges } = figure;
    if (box.left >= box.right) return;
    box.rim = this.rim;
    openBox(this.#nearest, this.walled ? surface.depth : null);
    for (let face = 0; face < this.#faceCount; face++) bid(face);
    for (let edge = 0; edge < this.#rimCount; edge++) bidForRim(rimEdges[edge]);
    const direct = this.opacity >= 1 && box.zoom === 1;
    if (!direct) this.#cutout.open();
    const canvas = direct ? surface : this.#cutout;
    const corner = direct ? box.top * surface.width + box.left : 0;
    colourCells(canvas, corner, toPixel(this.rimPaint), this.filling === 'hollow');
    for (let edge = 0; edge < this.#smoothCount; edge++) smooth(canvas, corner, smoothEdges[edge]);
    if (!direct) this.#cutout.paste(surface, this.opacity);
  }

  /**
   * Puts a mesh's points on the screen, and answers whether any of it may show.
   * @param {Float32Array} own @param {Float64Array} m
   */
  #place(own, m) {
    const { points } = figure;
    const { placed } = scratch;
    const base = this.#pointsEnd;
    const centre = this.#centre;
    const horizon = this.#horizon;
    const focal = this.#focal;
    const shaded = this.filling === 'lit';
    let left = this.#width;
    let top = this.#height;
    let right = 0;
    let bottom = 0;
    let least = 0x3fffffff;
    for (let at = 0; at < own.length; at += POINT) {
      const x = own[at];
      const y = own[at + 1];
      const z = own[at + 2];
      const ahead = (placed[at] = m[9] + m[0] * x + m[3] * y + m[6] * z);
      const aside = (placed[at + 1] = m[10] + m[1] * x + m[4] * y + m[7] * z);
      const up = (placed[at + 2] = m[11] + m[2] * x + m[5] * y + m[8] * z);
      const nearness = (points[base + at + 2] = 1 / (ahead > NEAR ? ahead : NEAR));
      const column = pixelAfter((points[base + at] = centre + focal * aside * nearness));
      const row = pixelAfter((points[base + at + 1] = horizon - focal * up * nearness));
      points[base + at + 3] = shaded ? own[at + 3] : 1;
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
      least = Math.min(least, ahead | 0);
    }
    const margin = (this.rim * 1.5 + 3.5) | 0;
    left = Math.max(0, left - margin);
    top = Math.max(0, top - margin);
    right = Math.min(this.#width, right + margin);
    bottom = Math.min(this.#height, bottom + margin);
    while (this.walled && left < right && this.#depth[left * box.zoom] < least) left++;
    while (this.walled && left < right && this.#depth[(right - 1) * box.zoom] < least) right--;
    if (left >= right || top >= bottom) return false;
    widenBox(left, top, right, bottom);
    this.#nearest = Math.max(this.#nearest, 1 / Math.max(NEAR, least));
    this.#pointsEnd += own.length;
    return true;
  }

  /**
   * Adds the part of a face that is beyond the near plane, and answers whether it might cover a pixel.
   * @param {Mesh} mesh @param {number} face @param {number} base Where the mesh's points begin.
   */
  #addFace({ corners: own, starts }, face, base) {
    const { points, corners, faceStarts } = figure;
    const { placed } = scratch;
    const start = faceStarts[this.#faceCount];
    const last = starts[face + 1];
    let end = start;
    let from = own[last - 1] * POINT;
    for (let corner = starts[face]; corner < last; corner++) {
      const to = own[corner] * POINT;
      if (placed[from] < NEAR !== placed[to] < NEAR) corners[end++] = this.#addCut(from, to, points[base + to + 3]);
      if (placed[to] >= NEAR) corners[end++] = base + to;
      from = to;
    }
    faceStarts[this.#faceCount + 1] = end;
    let left = box.right;
    let top = box.bottom;
    let right = box.left;
    let bottom = box.top;
    for (let corner = start; corner < end; corner++) {
      const column = pixelAfter(points[corners[corner]]);
      const row = pixelAfter(points[corners[corner] + 1]);
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
    const columns = Math.min(right, box.right) - Math.max(left, box.left);
    const rows = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    return Math.min(columns, rows, MAX_FACES - 1 - this.#faceCount) > 0;
  }

  /**
   * Adds the point at which an edge crosses the near plane, and gives its place.
   * @param {number} from @param {number} to @param {number} tone
   */
  #addCut(from, to, tone) {
    const { points } = figure;
    const { placed } = scratch;
    const at = this.#pointsEnd;
    const share = (NEAR - placed[from]) / (placed[to] - placed[from]);
    const scale = this.#focal / NEAR;
    points[at] = this.#centre + scale * (placed[from + 1] + (placed[to + 1] - placed[from + 1]) * share);
    points[at + 1] = this.#horizon - scale * (placed[from + 2] + (placed[to + 2] - placed[from + 2]) * share);
    points[at + 2] = 1 / NEAR;
    points[at + 3] = tone;
    const column = clamp(pixelAfter(points[at]), 0, this.#width) | 0;
    const row = clamp(pixelAfter(points[at + 1]), 0, this.#height) | 0;
    widenBox(column, row, column, row);
    this.#pointsEnd += POINT;
    return at;
  }

  /** @param {Mesh} mesh @param {number} base @param {boolean} creases Not only the contours. */
  #addEdges({ edges }, base, creases) {
    const { points, rimEdges, smoothEdges } = figure;
    const { placed, looks, sifted } = scratch;
    const least = creases ? FAINTEST_SMOOTHED : FACING;
    let count = 0;
    for (let at = 0; at < edges.length; at += 4) {
      const step = (looks[edges[at + 2]] - looks[edges[at + 3]]) | 0;
      sifted[count] = at;
      count += ((least - 1 - step) | (least - 1 + step)) >>> 31;
    }
    const rimmed = Number(this.rim > 0);
    const smoothed = Number(this.smooth && this.filling !== 'hollow');
    for (let index = 0; index < count; index++) {
      const at = sifted[index];
      if (placed[edges[at] * POINT] < NEAR || placed[edges[at + 1] * POINT] < NEAR) continue;
      const from = base + edges[at] * POINT;
      const to = base + edges[at + 1] * POINT;
      const contour = Number((looks[edges[at + 2]] ^ looks[edges[at + 3]]) >= FACING);
      const length = Math.abs(points[to] - points[from]) + Math.abs(points[to + 1] - points[from + 1]);
      rimEdges[this.#rimCount] = smoothEdges[this.#smoothCount] = from | (to << 16);
      this.#rimCount += rimmed & contour;
      this.#smoothCount +=
        smoothed & Number(length >= SHORTEST_CREASE - contour * (SHORTEST_CREASE - SHORTEST_SMOOTHED));
    }
  }
}

/** Lists the faces that are towards the eye, and counts them. @param {Float32Array} planes @param {Float64Array} m */
function siftFacing(planes, m) {
  const { looks, sifted } = scratch;
  const back = -1 / (m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
  const eyeX = (m[9] * m[0] + m[10] * m[1] + m[11] * m[2]) * back;
  const eyeY = (m[9] * m[3] + m[10] * m[4] + m[11] * m[5]) * back;
  const eyeZ = (m[9] * m[6] + m[10] * m[7] + m[11] * m[8]) * back;
  let count = 0;
  for (let face = 0, at = 0; at < planes.length; face++, at += 4) {
    const facing = Number(planes[at] * eyeX + planes[at + 1] * eyeY + planes[at + 2] * eyeZ > planes[at + 3]);
    looks[face] = facing * FACING;
    sifted[count] = face;
    count += facing;
  }
  return count;
}
