// The flames and smoke that last: of burning trees, damaged units, ruins and working factories. The shaders loop them,
// so a board that is not animated still shows them.
import { centre } from './hexes.js';
import { add, hash, lerp, smoothstep } from './maths.js';
/** @import { Vector } from './maths.js' */
/** @import { Pose } from './poses.js' */
/** @import { Actor, Scene } from './scene.js' */

/** Where a damaged headquarters smokes and burns, from its foot, and how damaged it must be for each. */
const BREACHES = [
  { offset: [0.5, 0.55, 0.25], wear: 0.2 },
  { offset: [-0.5, 0.55, 0.1], wear: 0.45 },
  { offset: [0.05, 1.3, 0.1], wear: 0.7 },
];
/** A unit farther than this from a hex's centre, along both axes together, does not lower its flames. */
const NEAR = 3.6;
/** The top of the chimney of each model that has one, in the model's own space. @type {Record<string, Vector>} */
const CHIMNEYS = { factory: [-0.52, 1.25, 0], silos: [-0.16, 0.8, 0.3] };

/**
 * For each emitter: x, its height above the ground, z and a seed; then the sizes of its tall flame, its low flames and
 * its smoke, and how pale the smoke is.
 * @param {Scene} scene @param {Pose[]} buildings
 */
export function emitters(scene, buildings) {
  /** @type {number[]} */
  const floats = [];
  /** @param {Vector} point @param {number} seed @param {{ flame?: number, low?: number, smoke?: number, pale?: number }} sizes */
  const emit = ([x, y, z], seed, { flame = 0, low = 0, smoke = 0, pale = 0 }) => {
    if (flame + low + smoke > 0) floats.push(x, y - scene.terrain.surface(x, z)[1], z, seed, flame, low, smoke, pale);
  };

  const { visibleActors } = scene;
  for (const { at, heat } of scene.fires.all.filter(({ heat }) => heat > 0)) {
    const [middleX, middleZ] = centre(at);
    const near = visibleActors.filter(({ x, z }) => Math.abs(x - middleX) + Math.abs(z - middleZ) < NEAR);
    scene.scenery.trunksOf(at).forEach((tree, index) => {
      const room = Math.min(1, ...near.map((actor) => roomBeside(actor, tree)));
      const smoke = index % 2 ? 0 : room * smoothstep(heat, 0, 0.5);
      const [flame, low] = [heat * tree.size * room, heat * lerp(0.3, 0.45, room)];
      floats.push(tree.x, 0, tree.z, hash(at[0], at[1], index), flame, low, smoke, 0.2);
    });
  }

  scene.actors.forEach((actor, id) => {
    if (actor.size === 0) return;
    const [wear, seed] = [scene.wearOf(actor), hash(id, 1)];
    emit(scene.foot(actor), seed, { flame: 1.3 * actor.ablaze, low: 0.8 * actor.ablaze });
    if (actor.isHeadquarters) {
      BREACHES.forEach((breach, index) => {
        const beyond = actor.size * (wear - breach.wear);
        const sizes = { smoke: beyond > 0 ? 0.7 + beyond : 0, flame: 0.6 * smoothstep(beyond, 0.1, 0.3) };
        emit(add(scene.foot(actor), breach.offset), hash(id, index), sizes);
      });
    } else if (!actor.isInfantry && wear > 0.3) {
      for (const puff of [0, 1 / 6])
        emit(scene.bodyCentre(actor), seed + puff, { smoke: actor.size * (0.3 + 0.6 * wear) });
    }
  });

  for (const { model, foot, axes, working } of buildings) {
    if (model === 'ruin') emit(foot, 0.3, { flame: 0.6 * axes[1][1], low: 0.4 * axes[1][1], smoke: 1.3 * axes[1][1] });
    if (!working || !CHIMNEYS[model]) continue;
    const top = axes.reduce((point, axis, index) => add(point, axis, CHIMNEYS[model][index]), foot);
    for (const seed of [0, 1 / 6]) emit(top, seed, { smoke: 0.5, pale: 1 });
  }
  return floats;
}

/** Flames are low beside a unit, so that they never hide it. @param {Actor} actor @param {{ x: number, z: number }} tree */
function roomBeside(actor, { x, z }) {
  return lerp(1, 0.3, actor.size * smoothstep(Math.hypot(actor.x - x, actor.z - z), 1.7, 0.75));
}
