// A replay stores every body. This works out which of them one player could see. It mirrors
// `src/shooter/world/visibility.rs`, and `tests/data/rule-vectors.json` holds the two together.
import { clamp } from '../numbers.js';
import { topOf } from '../net/eye.js';
import { terrainOf } from '../net/terrain.js';

/** @import { Rules } from '../net/messages.js' */
/** @import { Point3 } from '../net/terrain.js' */
/** @import { Scene, SceneBody } from '../scene.js' */

/** Where to look across the top of a body, from left to right. The server searches it for any gap; this samples it. */
const ACROSS = [0, -1, 1, -0.75, -0.5, -0.25, 0.25, 0.5, 0.75];
/** A body's edges are tested this far inside it, so that an edge that touches a wall is not inside the wall. */
const EDGE_INSET = 1 / 8;
/** A gun's muzzle is this far along the aim, from this far below the eye. */
const MUZZLE = { reach: 18, depth: 6 };

/** @type {(one: Point3, other: Point3) => number} */
const groundDistance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(centre: Point3, radius: number, from: Point3, to: Point3) => boolean} */
function crossesSphere(centre, radius, from, to) {
  const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const [dx, dy, dz] = [centre.x - from.x, centre.y - from.y, centre.z - from.z];
  const along = clamp((dx * x + dy * y + dz * z) / (x * x + y * y + z * z), 0, 1);
  return Math.hypot(dx - x * along, dy - y * along, dz - z * along) <= radius;
}

/**
 * The points of a body that an eye may see, the likeliest first.
 * @param {SceneBody} body @param {Point3} eye @param {Rules} rules
 * @param {boolean} throughSmoke The terrain hides all of a body whose top it hides, but a smoke need not.
 * @returns {Generator<Point3>}
 */
function* pointsOf(body, eye, rules, throughSmoke) {
  const { hitboxes, physics, unit } = rules;
  const { x, y, z, yaw, pitch } = body;
  const [top, headRadius, radius] = [topOf(body, rules), hitboxes.head_radius / unit, physics.radius / unit];
  yield { x, y, z: top - headRadius };

  // From above or below, the far or near side of the head or the shoulders looks higher than the middle does.
  const slope = Math.abs(top - eye.z) / Math.max(groundDistance(eye, body), radius);
  const outline = top + Math.max(headRadius * slope, radius * slope - hitboxes.limb_depth / unit);
  const bearing = Math.atan2(y - eye.y, x - eye.x);
  for (const height of throughSmoke ? [outline, outline - (top - z) / 2, z + 1] : [outline]) {
    for (const share of ACROSS) {
      const right = share * (radius - EDGE_INSET);
      yield { x: x - Math.sin(bearing) * right, y: y + Math.cos(bearing) * right, z: height };
    }
  }

  if (body.action === 'dead') return;
  const ahead = MUZZLE.reach * Math.cos(pitch);
  const gunZ = top - physics.eye_depth / unit - MUZZLE.depth;
  yield { x: x + Math.cos(yaw) * ahead, y: y + Math.sin(yaw) * ahead, z: gunZ + MUZZLE.reach * Math.sin(pitch) };
}

/** @param {Pick<Scene, 'eye' | 'map' | 'rules' | 'view' | 'entities'>} scene @param {SceneBody} body */
export function canSeeBody({ eye, map, rules, view: { me }, entities }, body) {
  const { unit } = rules;
  if (me.blind > 0 || (me.nearsighted > 0 && groundDistance(eye, body) > rules.nearsight_range / unit)) return false;
  const [smokes, barriers] = ['smoke', 'barrier'].map((wanted) => entities.filter(({ kind }) => kind === wanted));
  const isInSmoke = (/** @type {Point3} */ point) =>
    groundDistance(eye, point) > rules.sight_in_smoke / unit &&
    smokes.some(({ x, y, z, size }) =>
      crossesSphere({ x, y, z: z + rules.smoke_centre_height / unit }, size, eye, point),
    );
  for (const point of pointsOf(body, eye, rules, smokes.length > 0)) {
    if (!isInSmoke(point) && terrainOf(map).isClear(eye, point, barriers)) return true;
  }
  return false;
}
