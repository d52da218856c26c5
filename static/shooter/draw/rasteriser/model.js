// Builds low-poly meshes in code. Every part is a loft: a closed surface stretched over convex rings of points.
import { GLOW } from './material.js';
import { add, cross, direction, dot, unit } from './vector.js';

/** @typedef {import('./vector.js').Vector} Vector */

/**
 * @typedef {object} Mesh
 * @property {Float32Array} points x, y, z and tone, which darkens each part towards its foot.
 * @property {Uint16Array} corners The points of every face, end to end.
 * @property {Uint16Array} starts Where each face begins in `corners`, and where the last one ends.
 * @property {Float32Array} planes Each face's outward normal, and its distance from the origin.
 * @property {Int32Array} materials
 * @property {Uint16Array} edges Two points, and the two faces that meet there.
 */

const BOTTOM_BRIGHTNESS = 0.76;
/** A face must be this far inside another part to count as hidden, since faces are not exactly flat. */
const HIDDEN_FACE_TOLERANCE = 0.03;
/**
 * Each level drops parts narrower than `detailSizes` times the model's detail size, and limits the sides of round
 * parts.
 */
const LEVELS_OF_DETAIL = [
  { detailSizes: 0, rodSides: Infinity, columnSides: Infinity },
  { detailSizes: 1, rodSides: 4, columnSides: 6 },
  { detailSizes: 1.6, rodSides: 3, columnSides: 4 },
];

/** @type {(() => Mesh)[]} */
const unbuilt = [];

/** Builds one mesh ahead of need. Returns false if none is left. */
export function prebuildMesh() {
  return unbuilt.pop()?.() !== undefined;
}

/** A mesh at three levels of detail, each built when it is first needed or when there is spare time. */
export class Model {
  /** @type {(Mesh | null)[]} */
  #meshes = LEVELS_OF_DETAIL.map(() => null);

  /** @param {number} detailSize The size of its small details. @param {(shape: Shape) => void} build */
  constructor(detailSize, build) {
    this.detailSize = detailSize;
    this.build = build;
    unbuilt.push(...LEVELS_OF_DETAIL.map((_, level) => () => this.mesh(level)));
  }

  /** @param {number} level 0 is the finest, and the only one with bevels. */
  mesh(level) {
    return (this.#meshes[level] ??= this.#make(level));
  }

  /** @param {number} level */
  #make(level) {
    const shape = new Shape(this.detailSize, LEVELS_OF_DETAIL[level]);
    this.build(shape);
    return shape.mesh();
  }
}

export class Shape {
  /** @type {number[]} */ #points = [];
  /** @type {number[][]} */ #faces = [];
  /** @type {number[]} */ #planes = [];
  /** @type {number[]} */ #materials = [];
  /** Each loft's first face, and the one after its last. @type {number[][]} */
  #lofts = [];
  #detailSize;
  #level;

  /** @param {number} detailSize @param {(typeof LEVELS_OF_DETAIL)[number]} level */
  constructor(detailSize, level) {
    this.#detailSize = detailSize * level.detailSizes;
    this.#level = level;
  }

  /**
   * Extrudes a convex side profile, with a bevel.
   * @param {number} material @param {number[]} profile x, z, x, z…
   * @param {number} half Half the thickness. @param {number} y Its middle.
   */
  slab(material, profile, half, y = 0, bevel = half * 0.3) {
    const outer = profile.flatMap((x, i) => (i % 2 ? [] : [[x, 0, profile[i + 1]]]));
    const at = (/** @type {Vector[]} */ ring, /** @type {number} */ side) => ring.map(([x, , z]) => [x, y + side, z]);
    if (this.#detailSize || !bevel) return this.loft(material, [at(outer, -half), at(outer, half)]);
    const depth = Math.min(bevel, ...outer.map((point, i) => 0.35 * distance(point, outer[(i + 1) % outer.length])));
    const inner = inset(outer, depth);
    return this.loft(material, [at(inner, -half), at(outer, depth - half), at(outer, half - depth), at(inner, half)]);
  }

  /**
   * @param {number} material @param {number} back @param {number} front @param {number} bottom @param {number} top
   * @param {number} half
   */
  box(material, back, front, bottom, top, half, y = 0, bevel = 0) {
    return this.slab(material, [back, bottom, front, bottom, front, top, back, top], half, y, bevel);
  }

  /**
   * A round bar that may bend and swell.
   * @param {number} material @param {number[][]} path x, y, z and radius at each joint.
   */
  rod(material, path, sides = 8) {
    const count = Math.min(sides, this.#level.rodSides);
    const whole = direction(path[0], path[path.length - 1]);
    let across = Math.abs(whole[1]) > 0.9 ? [1, 0, 0] : [0, 1, 0];
    const rings = path.map((joint, i) => {
      const along = unit(add(direction(path[i - 1] ?? joint, joint), direction(joint, path[i + 1] ?? joint)));
      across = unit(add(across, along, -dot(across, along)));
      return ring(joint, across, joint[3], cross(along, across), joint[3], count);
    });
    return this.loft(material, rings);
  }

  /**
   * A round bar along x, such as a barrel.
   * @param {number} material @param {number} z @param {number[]} profile x, radius, x, radius…
   */
  tube(material, z, profile, y = 0, sides = 10) {
    return this.rod(
      material,
      profile.flatMap((x, i) => (i % 2 ? [] : [[x, y, z, profile[i + 1]]])),
      sides,
    );
  }

  /**
   * An upright form with oval sections, such as a torso.
   * @param {number} material @param {number[][]} levels z, half the depth, half the width, and optionally x and y.
   */
  column(material, levels, sides = 8) {
    const count = Math.min(sides, this.#level.columnSides);
    const rings = levels.map(([z, depth, width, x = 0, y = 0]) =>
      ring([x, y, z], [0, 1, 0], width, [1, 0, 0], depth, count),
    );
    return this.loft(material, rings);
  }

  /** @param {number} material @param {Vector[][]} rings Each with the same number of points. */
  loft(material, rings) {
    const points = rings.flat();
    const lows = [0, 1, 2].map((axis) => Math.min(...points.map((point) => point[axis])));
    const spans = lows.map((low, axis) => Math.max(...points.map((point) => point[axis])) - low);
    const [, breadth, length] = [...spans].sort((a, b) => a - b);
    // Something long, such as a barrel, shows however thin it is.
    if (breadth < this.#detailSize && length < 4.5 * this.#detailSize) return this;

    const sides = rings[0].length;
    const faces = [rings[0].map((_, i) => sides - 1 - i), rings[0].map((_, i) => points.length - sides + i)];
    for (let at = 0; at < points.length - sides; at++) {
      const next = at - (at % sides) + ((at + 1) % sides);
      faces.push([at, next, next + sides, at + sides]);
    }
    const areas = faces.map((face) => areaOf(face.map((i) => points[i])));
    // The rings may wind either way. The normals point outwards when the volume is positive.
    const outward = Math.sign(areas.reduce((volume, area, i) => volume + dot(area, points[faces[i][0]]), 0)) || 1;
    const first = this.#points.length / 4;
    this.#lofts.push([this.#faces.length, this.#faces.length + faces.length]);
    faces.forEach((face, i) => {
      const normal = unit(add([0, 0, 0], areas[i], outward));
      this.#planes.push(...normal, face.reduce((sum, at) => sum + dot(normal, points[at]), 0) / face.length);
      this.#faces.push(face.map((at) => first + at));
      this.#materials.push(material);
    });
    for (const [x, y, z] of points) {
      this.#points.push(
        x,
        y,
        z,
        material & GLOW ? 1 : BOTTOM_BRIGHTNESS + ((1 - BOTTOM_BRIGHTNESS) * (z - lows[2])) / spans[2],
      );
    }
    return this;
  }

  /** Whether a face is wholly inside some loft, where it can never be seen. @param {number[]} face */
  #isHidden(face) {
    const [planes, points] = [this.#planes, this.#points];
    /** @type {(plane: number, at: number) => number} */
    const depth = (plane, at) =>
      planes[plane + 3] -
      planes[plane] * points[at] -
      planes[plane + 1] * points[at + 1] -
      planes[plane + 2] * points[at + 2];
    return this.#lofts.some(([first, end]) => {
      for (let wall = first; wall < end; wall++)
        for (const point of face) if (!(depth(wall * 4, point * 4) > HIDDEN_FACE_TOLERANCE)) return false;
      return true;
    });
  }

  /** @returns {Mesh} */
  mesh() {
    const kept = this.#faces.flatMap((face, index) => (this.#isHidden(face) ? [] : [index]));
    const faces = kept.map((index) => this.#faces[index]);
    const starts = [0];
    /** @type {number[]} */
    const edges = [];
    /** @type {Map<number, number>} */
    const faceByEdge = new Map();
    faces.forEach((face, index) => {
      starts.push(starts[index] + face.length);
      face.forEach((from, i) => {
        const to = face[(i + 1) % face.length];
        const neighbour = faceByEdge.get((to << 15) | from);
        if (neighbour === undefined) faceByEdge.set((from << 15) | to, index);
        else edges.push(from, to, index, neighbour);
      });
    });
    return {
      points: new Float32Array(this.#points),
      corners: new Uint16Array(faces.flat()),
      starts: new Uint16Array(starts),
      planes: new Float32Array(kept.flatMap((index) => this.#planes.slice(index * 4, index * 4 + 4))),
      materials: new Int32Array(kept.map((index) => this.#materials[index])),
      edges: new Uint16Array(edges),
    };
  }
}

/**
 * A polygon round an oval, with a flat side towards `first`.
 * @param {Vector} centre @param {Vector} first @param {number} firstRadius @param {Vector} second
 * @param {number} secondRadius @param {number} sides
 */
export function ring(centre, first, firstRadius, second, secondRadius, sides) {
  const swell = 1 / Math.sqrt(Math.cos(Math.PI / sides));
  return Array.from({ length: sides }, (_, i) => {
    const angle = ((i + 0.5) * 2 * Math.PI) / sides;
    return add(
      add(centre, first, Math.cos(angle) * firstRadius * swell),
      second,
      Math.sin(angle) * secondRadius * swell,
    );
  });
}

/** @param {Vector} a @param {Vector} b */
function distance(a, b) {
  return Math.hypot(...add(a, b, -1));
}

/** A polygon's normal, with a length of twice its area. @param {Vector[]} polygon */
function areaOf(polygon) {
  return polygon.reduce((sum, point, i) => add(sum, cross(point, polygon[(i + 1) % polygon.length])), [0, 0, 0]);
}

/** Moves each side of a convex polygon inwards. @param {Vector[]} polygon @param {number} depth */
function inset(polygon, depth) {
  const normal = unit(areaOf(polygon));
  return polygon.map((point, i) => {
    const before = cross(normal, direction(polygon[(i || polygon.length) - 1], point));
    const after = cross(normal, direction(point, polygon[(i + 1) % polygon.length]));
    return add(point, add(before, after), depth / Math.max(0.4, 1 + dot(before, after)));
  });
}
