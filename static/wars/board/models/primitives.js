// The primitives that models are built from. A model faces +x, stands on y = 0, and is a list of flat faces.
import { TAU, add, cross, dot, length, rgb, scale, subtract, normalize } from '../maths.js';
/** @import { Vector } from '../maths.js' */

/** `paint` is 0xRRGGBB or one of the team's colours. @typedef {{ points: Vector[], paint: number, part: number }} Face */

/** Paints that are taken from the owner's team colours. */
export const [BODY, SHADE, TRIM, GLOW] = [-1, -2, -3, -4];
/** Parts that move. A turret, its barrel and a rotor all turn about the y axis. */
export const [TURRET, BARREL, ROTOR, LEG, FLAG] = [1, 2, 3, 4, 5];
/** Position, normal, colour, team paint and part. */
export const VERTEX_FLOATS = 11;

export const RUBBER = 0x2b2f38;
export const STEEL = 0x737d8c;
export const CHROME = 0xc5ccd6;
export const GLASS = 0x16324d;
export const AMBER = 0xffc857;

/** The convex solid through some rings of points, capped at both ends. @param {number} paint @param {Vector[][]} rings */
export function loft(paint, ...rings) {
  const all = rings.flat();
  const middle = all.reduce((sum, point) => add(sum, point, 1 / all.length), [0, 0, 0]);
  const sides = rings.slice(1).flatMap((ring, index) =>
    ring.map((point, corner) => {
      const next = (corner + 1) % ring.length;
      return [rings[index][corner], rings[index][next], ring[next], point];
    }),
  );
  return [rings[0], rings[rings.length - 1], ...sides].map((points) => {
    const outward = dot(areaOf(points), subtract(points[0], middle)) > 0;
    return /** @type {Face} */ ({ points: outward ? points : points.toReversed(), paint, part: 0 });
  });
}

/**
 * @param {number} paint @param {Vector} foot The middle of its base. @param {Vector} size
 * @param {number} [taper] The top's size against the base's. @param {number} [lean] How far forward the top is.
 */
export function block(paint, [x, y, z], [long, high, wide], taper = 1, lean = 0) {
  /** @param {number} up @param {number} size */
  const ring = (up, size) =>
    pairs([-1, -1, 1, -1, 1, 1, -1, 1]).map(([ahead, aside]) => [
      x + up * lean + (ahead * size * long) / 2,
      y + up * high,
      z + (aside * size * wide) / 2,
    ]);
  return loft(paint, ring(0, 1), ring(1, taper));
}

/** @param {number} paint @param {Vector} from @param {Vector} to @param {number[]} radii At even steps along it. */
export function rod(paint, from, to, radii, sides = 6) {
  const axis = subtract(to, from);
  const aside = normalize(cross(axis, axis[0] || axis[2] ? [0, 1, 0] : [1, 0, 0]));
  const binormal = normalize(cross(axis, aside));
  const rings = (radii.length > 1 ? radii : [radii[0], radii[0]]).map((radius, step, all) =>
    Array.from({ length: sides }, (_, corner) => {
      const angle = (TAU * (corner + 0.5)) / sides;
      const hub = add(from, axis, step / (all.length - 1));
      return add(add(hub, aside, radius * Math.cos(angle)), binormal, radius * Math.sin(angle));
    }),
  );
  return loft(paint, ...rings);
}

/** An upright rod. @param {number} paint @param {Vector} foot @param {number} high @param {number[]} radii */
export function post(paint, foot, high, radii, sides = 6) {
  return rod(paint, foot, add(foot, [0, high, 0]), radii, sides);
}

/** @param {number} paint @param {Vector} middle @param {number} radius */
export function ball(paint, middle, radius, sides = 6) {
  return post(
    paint,
    add(middle, [0, -0.9 * radius, 0]),
    1.8 * radius,
    [0.45, 1, 1, 0.45].map((fraction) => fraction * radius),
    sides,
  );
}

/** A side view, as x and y in turn, given width. @param {number} paint @param {number[]} outline @param {number} wide */
export function profile(paint, outline, wide, z = 0) {
  return loft(paint, ...[z - wide / 2, z + wide / 2].map((side) => pairs(outline).map(([x, y]) => [x, y, side])));
}

/**
 * A view from above, as x and z in turn, given height.
 * @param {number} paint @param {number[]} outline @param {number} y @param {number} high
 */
export function plate(paint, outline, y, high, taper = 1) {
  const corners = pairs(outline);
  return loft(
    paint,
    corners.map(([x, z]) => [x, y, z]),
    corners.map(([x, z]) => [x * taper, y + high, z * taper]),
  );
}

/** An outline's right half, from bow to stern, with its left. @param {number[]} half */
export function symmetric(half) {
  const left = pairs(half).filter(([, z]) => z);
  return [...half, ...left.reverse().flatMap(([x, z]) => [x, -z])];
}

/** Solids, and their mirror images on the other side. @param {Face[][]} solids */
export function both(...solids) {
  const mirrored = solids
    .flat()
    .map((face) => ({ ...face, points: face.points.map(([x, y, z]) => [x, y, -z]).reverse() }));
  return [...solids.flat(), ...mirrored];
}

/** @param {number} part @param {Face[][]} solids */
export function moving(part, ...solids) {
  return solids.flat().map((face) => ({ ...face, part }));
}

/** Copies at even turns about the y axis. @param {number} count @param {Face[]} solid */
export function around(count, solid) {
  return Array.from({ length: count }, (_, copy) => {
    const [cos, sin] = [Math.cos((TAU * copy) / count), Math.sin((TAU * copy) / count)];
    return solid.map((face) => ({
      ...face,
      points: face.points.map(([x, y, z]) => [x * cos - z * sin, y, x * sin + z * cos]),
    }));
  }).flat();
}

/** As triangles, anticlockwise from outside. @param {Face[][]} solids */
export function mesh(solids) {
  /** @type {number[]} */
  const floats = [];
  for (const { points, paint, part } of solids.flat()) {
    const look = [...normalize(areaOf(points)), ...rgb(Math.max(0, paint)), Math.max(0, -paint), part];
    for (let corner = 2; corner < points.length; corner++) {
      const triangle = [points[0], points[corner - 1], points[corner]];
      if (length(areaOf(triangle)) > 1e-7) for (const point of triangle) floats.push(...point, ...look);
    }
  }
  return new Float32Array(floats);
}

/** Along the face's normal, and as long as its area. @param {Vector[]} points */
function areaOf(points) {
  const twice = points.reduce(
    (sum, point, corner) => add(sum, cross(point, points[(corner + 1) % points.length])),
    [0, 0, 0],
  );
  return scale(twice, 0.5);
}

/** @param {number[]} numbers */
function pairs(numbers) {
  return Array.from({ length: numbers.length / 2 }, (_, pair) => numbers.slice(2 * pair, 2 * pair + 2));
}
