// A replay stores every body. This works out which of them one player could see. It mirrors
// `src/shooter/world/visibility.rs`, and `tests/data/rule-vectors.json` holds the two together.
import { clamp } from '../numbers.js';
import { topOf } from '../net/eye.js';
import { terrainOf } from '../net/terrain.js';

/** @import { Rules } from '../net/messages.js' */
/** @import { Point3 } from '../net/terrain.js' */
/** @import { Scene, SceneBody } from '../scene.js' */

/** A gap is found if it shows this many units of a body. */
const SMALLEST_GAP = 1 / 4;
/** A body's edges are tested this far inside it, so that an edge that touches a wall is not inside the wall. */
const EDGE_INSET = 1 / 8;
/** A gun's muzzle is this far along the aim, from this far below the eye. */
const MUZZLE = { reach: 18, depth: 6 };
const GUN_RADIUS = 1;

/** @type {(one: Point3, other: Point3) => number} */
const groundDistance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(one: Point3, other: Point3) => Point3} */
const midpoint = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, z: (one.z + other.z) / 2 });

/** @type {(centre: Point3, radius: number, from: Point3, to: Point3) => boolean} */
function crossesSphere(centre, radius, from, to) {
  const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const [dx, dy, dz] = [centre.x - from.x, centre.y - from.y, centre.z - from.z];
  const along = clamp((dx * x + dy * y + dz * z) / (x * x + y * y + z * z), 0, 1);
  return Math.hypot(dx - x * along, dy - y * along, dz - z * along) <= radius;
}

/**
 * The left and right ends of the top of a body's outline. The terrain hides all of the body if it hides this.
 * @type {(body: SceneBody, eye: Point3, rules: Rules) => Point3[]}
 */
function topEdge(body, eye, rules) {
  const { hitboxes, physics, unit } = rules;
  const [top, radius] = [topOf(body, rules), physics.radius / unit];
  // From above or below, the far or near side of the head or the shoulders looks higher than the middle does.
  const slope = Math.abs(top - eye.z) / Math.max(groundDistance(eye, body), radius);
  const z = top + Math.max(hitboxes.head_radius * slope, physics.radius * slope - hitboxes.limb_depth) / unit;
  const bearing = Math.atan2(body.y - eye.y, body.x - eye.x);
  return [EDGE_INSET - radius, radius - EDGE_INSET].map((right) => {
    return { x: body.x - Math.sin(bearing) * right, y: body.y + Math.cos(bearing) * right, z };
  });
}

/**
 * The ends of a level line that the gun stays under, whether it is aimed or lowered, on the side that faces the eye.
 * @type {(body: SceneBody, eye: Point3, rules: Rules) => Point3[]}
 */
function gunOutline(body, eye, rules) {
  const shoulder = topOf(body, rules) - rules.physics.eye_depth / rules.unit - MUZZLE.depth;
  const z = shoulder + Math.max(0, MUZZLE.reach * Math.sin(body.pitch));
  return [0, MUZZLE.reach].map((ahead) => {
    const [x, y] = [body.x + Math.cos(body.yaw) * ahead, body.y + Math.sin(body.yaw) * ahead];
    const share = GUN_RADIUS / Math.hypot(eye.x - x, eye.y - y, eye.z - z);
    return { x: x + (eye.x - x) * share, y: y + (eye.y - y) * share, z: z + (eye.z - z) * share };
  });
}

/**
 * Whether any part of a level segment shows, even through a slit. A tile that hides both ends hides all between.
 * @type {(obstacleTo: (point: Point3) => number | undefined, left: Point3, right: Point3) => boolean}
 */
function canSeeSegment(obstacleTo, left, right) {
  const [first, last] = [obstacleTo(left), obstacleTo(right)];
  if (first === undefined || last === undefined) return true;
  if (first === last || groundDistance(left, right) <= SMALLEST_GAP) return false;
  const middle = midpoint(left, right);
  return canSeeSegment(obstacleTo, left, middle) || canSeeSegment(obstacleTo, middle, right);
}

/** @param {Pick<Scene, 'eye' | 'map' | 'rules' | 'view' | 'entities'>} scene @param {SceneBody} body */
export function canSeeBody({ eye, map, rules, view: { me }, entities }, body) {
  const { unit } = rules;
  if (me.blind > 0 || (me.nearsighted > 0 && groundDistance(eye, body) > rules.nearsight_range / unit)) return false;
  const barriers = entities.filter(({ kind }) => kind === 'barrier');
  const smokes = entities
    .filter(({ kind }) => kind === 'smoke')
    .map(({ x, y, z, size }) => ({ x, y, z: z + rules.smoke_centre_height / unit, size }));
  const obstacleTo = (/** @type {Point3} */ point) => terrainOf(map).raycast(eye, point, barriers)?.tile;
  const isSmoked = (/** @type {Point3} */ point) =>
    groundDistance(eye, point) > rules.sight_in_smoke / unit &&
    smokes.some((smoke) => crossesSphere(smoke, smoke.size, eye, point));
  const canSee = (/** @type {Point3} */ point) => !isSmoked(point) && obstacleTo(point) === undefined;

  const height = topOf(body, rules) - body.z;
  const head = { x: body.x, y: body.y, z: body.z + height - rules.hitboxes.head_radius / unit };
  if (canSee(head)) return true;
  const isNearSmoke = smokes.some((smoke) => crossesSphere(smoke, smoke.size + height, eye, head));
  const [grip, muzzle] = gunOutline(body, eye, rules);
  if (body.action !== 'dead' && (isNearSmoke ? canSee(muzzle) : canSeeSegment(obstacleTo, grip, muzzle))) return true;
  const [left, right] = topEdge(body, eye, rules);
  if (!canSeeSegment(obstacleTo, left, right)) return false;
  if (!isNearSmoke) return true;
  // A smoke can hide the top of a body and not its feet.
  const heights = [left.z, left.z - height / 2, body.z + 1];
  return [left, midpoint(left, right), right].some((top) => heights.some((z) => canSee({ ...top, z })));
}
