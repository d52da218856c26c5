// The transform and joint angles of each model, for one frame.
import { centre, sameHex } from './hexes.js';
import { add, cross, dot, heading, scale, normalize } from './maths.js';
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
 * @property {number} [wear] From 0 to 1, how damaged it looks.
 * @property {boolean} [working] Whether it is building a unit.
 * @property {number[]} joints The turret's turn, the rotor's, the recoil and the stride.
 */

const UP = [0, 1, 0];
/** A depot's three back pieces lie in three columns in a row, and so all differ. @type {ModelName[]} */
const DEPOT_PIECES = ['hangar', 'tower', 'silos'];
/** A unit stands in these, so they face the player squarely and keep their size. @type {ModelName[]} */
const DOORWAYS = ['gate', 'checkpoint'];
const UNIT_SIZE = 1.08;
const HEADQUARTERS_SIZE = 1.14;
/** How far a building is turned from the player, so that two of its walls show. */
const BUILDING_TURN = 0.5;
/** How far a unit on its last point of health leans. */
const WOUNDED_LEAN = 0.3;

/**
 * @param {Scene} scene @param {number} seconds For idle movement. @param {boolean} flashes
 * @param {number} facing Towards the player. @returns {Pose[]}
 */
export function unitPoses(scene, seconds, flashes, facing = 0) {
  return scene.actors.map((actor, id) => {
    const { gait, unit, aim, recoil, stride, isHeadquarters } = actor;
    const wear = scene.wearOf(actor);
    const sway = gait === 'fly' || gait === 'sail' ? Math.sin(seconds * 1.9 + id) : 0;
    const ahead = heading(isHeadquarters ? facing - BUILDING_TURN : actor.yaw);
    const rest = gait === 'roll' && !isHeadquarters ? slopeUnder(scene, actor) : UP;
    // A wounded trooper stoops, and a damaged aircraft or boat lists.
    const lean = gait === 'walk' ? ahead : gait === 'roll' ? UP : cross(ahead, UP);
    const up = add(add(rest, lean, WOUNDED_LEAN * wear), cross(ahead, UP), Math.tan(actor.roll + 0.04 * sway));
    return {
      model: unit.kind,
      foot: add(
        add(scene.foot(actor), UP, sway * (gait === 'fly' ? 0.04 : 0.012)),
        heading(actor.yaw + aim),
        -0.06 * recoil,
      ),
      axes: axesOf(ahead, up, actor.size * (isHeadquarters ? HEADQUARTERS_SIZE : UNIT_SIZE)),
      side: unit.side,
      spent: unit.side === scene.toMove && !unit.action && !isHeadquarters,
      // Soot must leave the side's colour showing, and the shape of a trooper or a keep.
      wear: wear * (isHeadquarters || actor.isInfantry ? 0.55 : 0.8),
      flash: flashes ? actor.flash : 0,
      joints: [aim, 0.5 + seconds * (isHeadquarters ? 1 : 11), recoil, isHeadquarters ? seconds * 4 : stride],
    };
  });
}

/**
 * Buildings face the player, and draw back to make room for a unit on their hex.
 * @param {Scene} scene @param {number} seconds @param {number} facing @returns {Pose[]}
 */
export function buildingPoses(scene, seconds, facing) {
  const { buildings, terrain } = scene;
  return buildings.flatMap(({ pieces, door, owner, sealed, factory, headquarters, production, bounce }) =>
    pieces.flatMap((piece) => {
      const [x, z] = centre(piece);
      const isDoor = sameHex(piece, door);
      const crowding = scene.crowding(piece);
      /** @param {ModelName} model @param {number} size @param {Vector} offset @returns {Pose} */
      const pose = (model, size, offset) => {
        const [ahead, up, aside] = axesOf(heading(facing - (DOORWAYS.includes(model) ? 0 : BUILDING_TURN)), UP, size);
        const foot = terrain.surface(x + offset[0], z + offset[2]);
        return {
          model,
          foot,
          axes: [ahead, scale(up, 1 + bounce), aside],
          side: owner ?? 'neutral',
          working: production !== undefined,
          joints: [0, seconds, 0, seconds * 4],
        };
      };
      if (headquarters && sameHex(piece, headquarters.unit.at))
        return [pose('ruin', headquarters.unit.hp > 0 ? 0 : HEADQUARTERS_SIZE * (1 - headquarters.size), [0, 0, 0])];
      /** @type {ModelName[]} */
      const [doorModel, backModel] = headquarters ? ['checkpoint', 'bunker'] : ['gate', DEPOT_PIECES[piece[0] % 3]];
      const model = factory ? 'factory' : isDoor ? doorModel : backModel;
      const [shrink, retreat] = DOORWAYS.includes(model) ? [0, 0.36] : [0.55, 0.8];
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
