// The software polygon renderer. It draws one object at a time: `begin`, set the style, `add` each model, `finish`.
import { clamp } from '../../numbers.js';
import { NEAR } from '../camera.js';
import { Layer } from './layer.js';
import { SHORT_EDGE, rasteriseRim, antialiasEdge } from './edges.js';
import { MAX_FACES, MAX_POINTS, POINT, geometry, firstPixelFrom } from './screen-geometry.js';
import { Lighting } from './lighting.js';
import { TINT, toPixel } from './material.js';
import { NO_OCCLUDER, fillWallKeys, hideFaces, highFloor } from './occlusion.js';
import { rasteriseFace, zBuffer, shadeCells, clearZBuffer, growZBuffer } from './z-buffer.js';

/** @typedef {import('./occlusion.js').Occluder} Occluder */
/** @typedef {Pick<import('../surface.js').Surface, 'pixels' | 'width' | 'height' | 'scissor'> & Occluder} Surface */
/** @typedef {Pick<import('../surface.js').Camera, 'focal' | 'horizon' | 'yaw'>} Projection */
/** @typedef {import('./model.js').Mesh} Mesh */

// How many pixels a model's `detailSize` must cover for the highest level of detail, and for the next.
const HIGH_DETAIL_PIXELS = 3.2;
const MEDIUM_DETAIL_PIXELS = 1.3;
/** Shorter edges than this, in pixels, are not anti-aliased. */
const MIN_CONTOUR_LENGTH = 4;
const MIN_CREASE_LENGTH = 7;
/** Nor is a crease between two faces whose green channels differ by less than this. */
const MIN_CREASE_CONTRAST = 14;
/**
 * A face's signature is its green channel, plus this if it faces the camera. One subtraction then finds both creases
 * and contours.
 */
const FACING = 256;
/** Floor up to this far above an object's foot is its own, such as the next few steps. */
const OWN_FLOOR_RISE = 10;

// For the mesh being added: its points in view space, each face's signature, and the faces or edges selected. Lists are
// filtered by writing every item and counting only those wanted, which avoids mispredicted branches.
const scratch = {
  viewPoints: new Float64Array(MAX_POINTS * POINT),
  faceSignatures: new Int32Array(MAX_POINTS),
  selected: new Int32Array(MAX_POINTS),
};

export class MeshRenderer {
  light = new Lighting();
  // The style, which `begin` resets.
  opacity = 1;
  /** The width in pixels of a coloured line round the silhouette. */
  rim = 0;
  rimColour = 0;
  /** @type {'lit' | 'flat' | 'hollow'} A flat object is all `rimColour`, and a hollow one is only its rim. */
  fillMode = 'lit';
  /** Whether it is depth-tested against the map. */
  hiddenByWalls = true;
  /** The height of the object's foot, relative to the eye. Floor that is well above it hides what sinks into it. */
  foot = 0.5;
  /** Whether edges are anti-aliased. */
  antialias = true;

  #layer = new Layer();
  #width = 0;
  #height = 0;
  /** @type {Occluder} */
  #occluder = NO_OCCLUDER;
  #centre = 0.5;
  #horizon = 0.5;
  #focal = 0.5;
  // The object so far.
  #nearest = 0.5;
  #furthest = 0.5;
  #pointsEnd = 0;
  #faceCount = 0;
  #rimCount = 0;
  #smoothCount = 0;

  /**
   * @param {Surface} surface @param {Projection} projection @param {import('../surface.js').Shade} shade
   * @param {number} cellSize Paints in squares of this many pixels.
   */
  begin(surface, projection, shade, cellSize = 1) {
    this.#occluder = surface;
    this.#centre = surface.width / 2 / cellSize;
    this.#horizon = projection.horizon / cellSize;
    this.#focal = projection.focal / cellSize;
    this.#nearest = Infinity;
    this.#furthest = 0;
    this.#pointsEnd = this.#faceCount = this.#rimCount = this.#smoothCount = 0;
    zBuffer.cellSize = cellSize | 0;
    zBuffer.surfaceWidth = surface.width;
    zBuffer.surfaceHeight = surface.height;
    zBuffer.left = this.#width = Math.ceil(surface.width / cellSize) | 0;
    zBuffer.top = this.#height = Math.ceil(surface.height / cellSize) | 0;
    zBuffer.right = zBuffer.bottom = 0;
    this.light.set(projection.yaw, shade);
    this.opacity = 1;
    this.foot = Infinity;
    this.rim = 0;
    this.fillMode = 'lit';
    this.hiddenByWalls = this.antialias = true;
  }

  /** @param {import('./model.js').Model} model @param {import('./transform.js').Transform} transform */
  add(model, transform, tint = 0) {
    const { facePixels } = geometry;
    const { faceSignatures, selected } = scratch;
    const { matrix } = transform;
    const size = Math.sqrt(matrix[0] * matrix[0] + matrix[1] * matrix[1] + matrix[2] * matrix[2]);
    const detailPixels = (this.#focal * size * model.detailSize) / Math.max(NEAR, matrix[9]);
    const level = detailPixels > HIGH_DETAIL_PIXELS ? 0 : detailPixels > MEDIUM_DETAIL_PIXELS ? 1 : 2;
    const mesh = model.mesh(level);
    const base = this.#pointsEnd;
    if (!this.#place(mesh.points, matrix)) return;
    const { planes, materials } = mesh;
    const flat = this.fillMode === 'lit' ? 0 : toPixel(this.rimColour);
    this.light.setModel(transform);
    for (let index = 0, count = selectFrontFaces(planes, matrix); index < count; index++) {
      const face = selected[index];
      if (!this.#addFace(mesh, face, base)) continue;
      const material = materials[face] & TINT ? materials[face] | tint : materials[face];
      const pixel = this.light.shade(material, planes, face * 4);
      facePixels[this.#faceCount++] = flat || pixel;
      faceSignatures[face] += (pixel >> 8) & 255;
    }
    this.#addEdges(mesh, base, level === 0);
  }

  /** @param {Surface} surface */
  finish(surface) {
    const { faceColumns, rimEdges, smoothEdges } = geometry;
    // Scissor only now, since the bounds decide which faces and edges are kept. A rim looks at the cells around it.
    const margin = this.rim > 0 ? (SHORT_EDGE / 2 + 2 * this.rim + 2) | 0 : 1;
    zBuffer.left = Math.max(zBuffer.left, ((surface.scissor.left / zBuffer.cellSize) | 0) - margin);
    zBuffer.right = Math.min(zBuffer.right, ((surface.scissor.right / zBuffer.cellSize) | 0) + margin);
    if (zBuffer.left >= zBuffer.right) return;
    zBuffer.rim = this.rim;
    clearZBuffer(this.#nearest);
    highFloor.horizon = this.#horizon * zBuffer.cellSize;
    highFloor.drop = -this.#focal * zBuffer.cellSize * (this.foot + OWN_FLOOR_RISE);
    fillWallKeys(this.hiddenByWalls ? surface : NO_OCCLUDER, this.#nearest, this.#furthest);
    for (let face = 0; face < this.#faceCount; face++) {
      if (faceColumns[2 * face] <= zBuffer.right && faceColumns[2 * face + 1] >= zBuffer.left) rasteriseFace(face);
    }
    for (let edge = 0; edge < this.#rimCount; edge++) rasteriseRim(rimEdges[edge]);
    const direct = this.opacity >= 1 && zBuffer.cellSize === 1;
    if (!direct) this.#layer.clear();
    const target = direct ? surface : this.#layer;
    const corner = direct ? zBuffer.top * surface.width + zBuffer.left : 0;
    if (this.fillMode === 'hollow') hideFaces();
    shadeCells(target, corner, toPixel(this.rimColour));
    for (let edge = 0; edge < this.#smoothCount; edge++) antialiasEdge(target, corner, smoothEdges[edge]);
    if (!direct) this.#layer.composite(surface, this.opacity);
  }

  /**
   * Projects a mesh's points onto the screen. Returns false if none of it can be visible.
   * @param {Float32Array} source @param {Float64Array} matrix
   */
  #place(source, matrix) {
    const { points } = geometry;
    const { viewPoints } = scratch;
    const base = this.#pointsEnd;
    const centre = this.#centre;
    const horizon = this.#horizon;
    const focal = this.#focal;
    const shaded = this.fillMode === 'lit';
    let left = this.#width;
    let top = this.#height;
    let right = 0;
    let bottom = 0;
    let minimum = 0x3fffffff;
    let maximum = 0;
    for (let at = 0; at < source.length; at += POINT) {
      const x = source[at];
      const y = source[at + 1];
      const z = source[at + 2];
      const ahead = (viewPoints[at] = matrix[9] + matrix[0] * x + matrix[3] * y + matrix[6] * z);
      const aside = (viewPoints[at + 1] = matrix[10] + matrix[1] * x + matrix[4] * y + matrix[7] * z);
      const up = (viewPoints[at + 2] = matrix[11] + matrix[2] * x + matrix[5] * y + matrix[8] * z);
      const inverseDepth = (points[base + at + 2] = 1 / (ahead > NEAR ? ahead : NEAR));
      const column = firstPixelFrom((points[base + at] = centre + focal * aside * inverseDepth));
      const row = firstPixelFrom((points[base + at + 1] = horizon - focal * up * inverseDepth));
      points[base + at + 3] = shaded ? source[at + 3] : 1;
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
      minimum = Math.min(minimum, ahead | 0);
      maximum = Math.max(maximum, ahead | 0);
    }
    const margin = (this.rim * 1.5 + 3.5) | 0;
    left = Math.max(0, left - margin);
    top = Math.max(0, top - margin);
    right = Math.min(this.#width, right + margin);
    bottom = Math.min(this.#height, bottom + margin);
    if (top >= bottom) return false;
    while (left < right && this.#isHidden(left, top, minimum)) left++;
    while (left < right && this.#isHidden(right - 1, top, minimum)) right--;
    if (left >= right) return false;
    growZBuffer(left, top, right, bottom);
    this.#nearest = Math.min(this.#nearest, Math.max(NEAR, minimum));
    this.#furthest = Math.max(this.#furthest, maximum + 1);
    this.#pointsEnd += source.length;
    return true;
  }

  /** Whether the map hides a cell, and so all below it. @param {number} x @param {number} y @param {number} distance */
  #isHidden(x, y, distance) {
    const { cellSize } = zBuffer;
    return this.hiddenByWalls && this.#occluder.firstHiddenRow(x * cellSize, distance) <= y * cellSize;
  }

  /**
   * Clips a face to the near plane and adds it. Returns false if it covers no pixel.
   * @param {Mesh} mesh @param {number} face @param {number} base Where the mesh's points begin.
   */
  #addFace({ corners: source, starts }, face, base) {
    const { points, corners, faceStarts, faceColumns } = geometry;
    const { viewPoints } = scratch;
    const start = faceStarts[this.#faceCount];
    const last = starts[face + 1];
    let end = start;
    let from = source[last - 1] * POINT;
    for (let corner = starts[face]; corner < last; corner++) {
      const to = source[corner] * POINT;
      if (viewPoints[from] < NEAR !== viewPoints[to] < NEAR)
        corners[end++] = this.#addClippedPoint(from, to, points[base + to + 3]);
      if (viewPoints[to] >= NEAR) corners[end++] = base + to;
      from = to;
    }
    faceStarts[this.#faceCount + 1] = end;
    let left = zBuffer.right;
    let top = zBuffer.bottom;
    let right = zBuffer.left;
    let bottom = zBuffer.top;
    for (let corner = start; corner < end; corner++) {
      const column = firstPixelFrom(points[corners[corner]]);
      const row = firstPixelFrom(points[corners[corner] + 1]);
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
    faceColumns[2 * this.#faceCount] = left;
    faceColumns[2 * this.#faceCount + 1] = right;
    const columns = Math.min(right, zBuffer.right) - Math.max(left, zBuffer.left);
    const rows = Math.min(bottom, zBuffer.bottom) - Math.max(top, zBuffer.top);
    return Math.min(columns, rows, MAX_FACES - 1 - this.#faceCount) > 0;
  }

  /**
   * Adds the point where an edge crosses the near plane, and returns its index.
   * @param {number} from @param {number} to @param {number} tone
   */
  #addClippedPoint(from, to, tone) {
    const { points } = geometry;
    const { viewPoints } = scratch;
    const at = this.#pointsEnd;
    const weight = (NEAR - viewPoints[from]) / (viewPoints[to] - viewPoints[from]);
    const scale = this.#focal / NEAR;
    points[at] = this.#centre + scale * (viewPoints[from + 1] + (viewPoints[to + 1] - viewPoints[from + 1]) * weight);
    points[at + 1] =
      this.#horizon - scale * (viewPoints[from + 2] + (viewPoints[to + 2] - viewPoints[from + 2]) * weight);
    points[at + 2] = 1 / NEAR;
    points[at + 3] = tone;
    const column = clamp(firstPixelFrom(points[at]), 0, this.#width) | 0;
    const row = clamp(firstPixelFrom(points[at + 1]), 0, this.#height) | 0;
    growZBuffer(column, row, column, row);
    this.#pointsEnd += POINT;
    return at;
  }

  /** @param {Mesh} mesh @param {number} base @param {boolean} creases Not only the contours. */
  #addEdges({ edges }, base, creases) {
    const { points, rimEdges, smoothEdges } = geometry;
    const { viewPoints, faceSignatures, selected } = scratch;
    const minimum = creases ? MIN_CREASE_CONTRAST : FACING;
    let count = 0;
    for (let at = 0; at < edges.length; at += 4) {
      const step = (faceSignatures[edges[at + 2]] - faceSignatures[edges[at + 3]]) | 0;
      selected[count] = at;
      count += ((minimum - 1 - step) | (minimum - 1 + step)) >>> 31;
    }
    const rimmed = Number(this.rim > 0);
    const smoothed = Number(this.antialias && this.fillMode !== 'hollow');
    for (let index = 0; index < count; index++) {
      const at = selected[index];
      if (viewPoints[edges[at] * POINT] < NEAR || viewPoints[edges[at + 1] * POINT] < NEAR) continue;
      const from = base + edges[at] * POINT;
      const to = base + edges[at + 1] * POINT;
      const contour = Number((faceSignatures[edges[at + 2]] ^ faceSignatures[edges[at + 3]]) >= FACING);
      const length = Math.abs(points[to] - points[from]) + Math.abs(points[to + 1] - points[from + 1]);
      rimEdges[this.#rimCount] = smoothEdges[this.#smoothCount] = from | (to << 16);
      this.#rimCount += rimmed & contour;
      this.#smoothCount +=
        smoothed & Number(length >= MIN_CREASE_LENGTH - contour * (MIN_CREASE_LENGTH - MIN_CONTOUR_LENGTH));
    }
  }
}

/**
 * Back-face culling: lists the faces that face the camera, and returns their number.
 * @param {Float32Array} planes @param {Float64Array} matrix
 */
function selectFrontFaces(planes, matrix) {
  const { faceSignatures, selected } = scratch;
  const back = -1 / (matrix[0] * matrix[0] + matrix[1] * matrix[1] + matrix[2] * matrix[2]);
  const eyeX = (matrix[9] * matrix[0] + matrix[10] * matrix[1] + matrix[11] * matrix[2]) * back;
  const eyeY = (matrix[9] * matrix[3] + matrix[10] * matrix[4] + matrix[11] * matrix[5]) * back;
  const backUp = -1 / (matrix[6] * matrix[6] + matrix[7] * matrix[7] + matrix[8] * matrix[8]);
  const eyeZ = (matrix[9] * matrix[6] + matrix[10] * matrix[7] + matrix[11] * matrix[8]) * backUp;
  let count = 0;
  for (let face = 0, at = 0; at < planes.length; face++, at += 4) {
    const facing = Number(planes[at] * eyeX + planes[at + 1] * eyeY + planes[at + 2] * eyeZ > planes[at + 3]);
    faceSignatures[face] = facing * FACING;
    selected[count] = face;
    count += facing;
  }
  return count;
}
