// The transform and joint angles of each model, for one frame.
import { centre, sameHex } from './hexes.js';
import { add, cross, dot, heading, scale, smoothstep, normalize } from './maths.js';
/** @import { TEAM_COLOURS } from './palette.js' */
/** @import { Vector } from './maths.js' */
/** @import { ModelName } from './models/index.js' */
/** @import { Actor, Scene } from './scene.js' */

/**
 * @typedef {object} Pose
 * @property {ModelName} model
 * @property {Vector} foot
 * @property {Vector[]} axes Where its x, y and z point, as long as it is large.
 * @property {keyof typeof TEAM_COLOURS} side
 * @property {boolean} [spent]
 * @property {number} [flash]
 * @property {number[]} joints The turret's turn, the rotor's, the recoil and the stride.
 */

const UP = [0, 1, 0];
/** A depot's three back pieces lie in three columns in a row, and so all differ. @type {ModelName[]} */
const DEPOT_PIECES = ['hangar', 'tower', 'silos'];
const UNIT_SIZE = 1.08;

/** @param {Scene} scene @param {number} seconds For idle movement. @param {boolean} flashes @returns {Pose[]} */
export function unitPoses(scene, seconds, flashes) {
  return scene.actors.map((actor, id) => {
    const { gait, unit, aim, recoil, stride } = actor;
    const sway = gait === 'fly' || gait === 'sail' ? Math.sin(seconds * 1.9 + id) : 0;
    const ahead = heading(actor.yaw);
    const up = add(
      gait === 'roll' ? slopeUnder(scene, actor) : UP,
      cross(ahead, UP),
      Math.tan(actor.roll + 0.04 * sway),
    );
    return {
      model: unit.kind,
      foot: add(
        add(scene.foot(actor), UP, sway * (gait === 'fly' ? 0.04 : 0.012)),
        heading(actor.yaw + aim),
        -0.06 * recoil,
      ),
      axes: axesOf(ahead, up, actor.size * UNIT_SIZE),
      side: unit.side,
      spent: unit.side === scene.toMove && !unit.action,
      flash: flashes ? actor.flash : 0,
      joints: [aim, 0.5 + seconds * 11, recoil, stride],
    };
  });
}

/**
 * Buildings face the player, and draw back to make room for a unit on their hex.
 * @param {Scene} scene @param {number} seconds @param {number} facing @returns {Pose[]}
 */
export function buildingPoses({ buildings, visibleActors, terrain }, seconds, facing) {
  return buildings.flatMap(({ pieces, door, owner, sealed, factory, bounce }) =>
    pieces.flatMap((piece) => {
      const [x, z] = centre(piece);
      const isDoor = sameHex(piece, door);
      const crowding = Math.max(
        0,
        ...visibleActors.map((actor) => actor.size * smoothstep(Math.hypot(actor.x - x, actor.z - z), 1.5, 0.7)),
      );
      /** @param {ModelName} model @param {number} size @param {Vector} offset @returns {Pose} */
      const pose = (model, size, offset) => {
        const [ahead, up, aside] = axesOf(heading(facing - (model === 'gate' ? 0 : 0.5)), UP, size);
        const foot = terrain.surface(x + offset[0], z + offset[2]);
        return {
          model,
          foot,
          axes: [ahead, scale(up, 1 + bounce), aside],
          side: owner ?? 'neutral',
          joints: [0, seconds, 0, seconds * 4],
        };
      };
      const model = factory ? 'factory' : isDoor ? 'gate' : DEPOT_PIECES[piece[0] % 3];
      const [shrink, retreat] = model === 'gate' ? [0, 0.36] : [0.55, 0.8];
      const building = pose(model, 1.2 - shrink * crowding, scale(heading(facing), -retreat * crowding));
      const crate = pose(
        'crate',
        sealed ? 1 - crowding : 0,
        scale(heading(facing + (factory ? 0.75 : 0)), factory ? 0.68 : 0.15),
      );
      return isDoor ? [building, crate] : [building];
    }),
  );
}

/** The ground's normal, across the width of a vehicle. @param {Scene} scene @param {Actor} actor */
function slopeUnder({ terrain }, { x, z }) {
  /** @param {number} east @param {number} south */
  const fall = (east, south) => terrain.surface(x - east, z - south)[1] - terrain.surface(x + east, z + south)[1];
  return normalize([fall(0.4, 0), 0.8, fall(0, 0.4)]);
}

/** @param {Vector} ahead @param {Vector} upward @param {number} size */
function axesOf(ahead, upward, size) {
  const up = normalize(upward);
  const forward = normalize(add(ahead, up, -dot(ahead, up)));
  return [forward, up, cross(forward, up)].map((axis) => scale(axis, size));
}
