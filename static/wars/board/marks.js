// What the page's marks look like: patches and arrows on the ground, and icons over it.
import { PATCH, RIBBON, region } from './decals.js';
import { centre, curvesAlong } from './hexes.js';
import { lerp } from './maths.js';
import { FIRE, FLOOD, GOLD, HARM, HELP, HINT, INK, REACH, WHITE } from './palette.js';
/** @import { Badges } from './badges.js' */
/** @import { Hex, Marks } from './board.js' */
/** @import { Curve } from './hexes.js' */
/** @import { Vector } from './maths.js' */
/** @import { Scene } from './scene.js' */

/** An attack's arrow starts and stops this far from the two hexes' centres, so that the units do not hide it. */
const ARROW_CLEARANCE = 0.42;
const ARROWHEAD_LENGTH = 0.55;

/** @param {Marks} marks */
export function markRibbons({ path = [], suggestedPaths = [], suggestedAttacks = [] }) {
  /** @param {Hex[]} hexes */
  const along = (hexes) => (hexes.length < 2 ? [] : curvesAlong(hexes));
  return [
    ...suggestedPaths.flatMap((hexes) => arrow(along(hexes), HINT)),
    ...suggestedAttacks.flatMap(([from, to]) => arrow(straightBetween(from, to), HARM)),
    ...arrow(along(path), GOLD),
  ];
}

/** @param {Marks} marks */
export function markPatches(marks) {
  const { selected, cursor, pointer, reach = [], threats = [], targets = [], helps = [], floods = [] } = marks;
  const { mayBurn = [], goalHexes = [], suggestedAttacks = [] } = marks;
  return [
    ...region(threats, PATCH.HATCHED, HARM),
    ...region(reach, PATCH.REGION, REACH),
    ...region(floods, PATCH.HATCHED, FLOOD),
    ...region(mayBurn, PATCH.HATCHED, FIRE),
    ...region(goalHexes, PATCH.HATCHED, GOLD),
    ...helps.flatMap((hex) => region([hex], PATCH.REGION, HELP)),
    ...[...targets, ...suggestedAttacks.map(([, to]) => to)].flatMap((hex) => region([hex], PATCH.SIGHT, HARM)),
    ...region(pointer ? [pointer] : [], PATCH.REGION, HINT),
    ...region(cursor ? [cursor] : [], PATCH.OUTLINE, WHITE),
    ...region(selected ? [selected] : [], PATCH.REGION, GOLD),
  ];
}

/** @param {Badges} badges @param {Scene} scene @param {Marks} marks @param {number} seconds For the icons' bobbing. */
export function markIcons(badges, scene, marks, seconds) {
  const { pointer, burns = [], goalHexes = [], goalUnits = [], protectedUnits = [] } = marks;
  /** @param {Hex} hex @param {number} above */
  const over = (hex, above) => scene.terrain.surface(...centre(hex), above);
  /** @param {number[]} units */
  const overUnits = (units) =>
    units.flatMap((id) => {
      const actor = scene.actors[id];
      return actor?.unit.hp > 0 ? [scene.top(scene.actors[actor.unit.inside ?? id])] : [];
    });
  const bob = 0.12 * Math.sin(3 * seconds);
  for (const hex of burns) badges.pin('flame', over(hex, 0.5), FIRE, 0);
  for (const hex of goalHexes) badges.pin('star', over(hex, 1.1), GOLD, bob);
  for (const point of overUnits(goalUnits)) badges.pin('crosshair', point, GOLD, bob);
  for (const point of overUnits(protectedUnits)) badges.pin('shield', point, HELP, bob);
  if (pointer) badges.pin('pointer', over(pointer, 1), WHITE, 0.25 * Math.abs(Math.sin(3 * seconds)), 1.4);
}

/** An edged line along some curves, the last of which is its head. @param {Curve[]} curves @param {Vector} colour */
function arrow(curves, colour) {
  /** @param {number} edge @param {Vector} paint @param {number} opacity */
  const stroke = (edge, paint, opacity) =>
    curves.flatMap((curve, step) =>
      step === curves.length - 1
        ? [...curve, 0.34 + 2 * edge, RIBBON.ARROW, ...paint, opacity]
        : [...curve, 0.1 + edge, RIBBON.LINE, ...paint, opacity],
    );
  return [...stroke(0.045, INK, 0.6), ...stroke(0, colour, 1)];
}

/** A straight line in pieces, which are short enough to follow the ground. @param {Hex} from @param {Hex} to */
function straightBetween(from, to) {
  const [[fromX, fromZ], [toX, toZ]] = [centre(from), centre(to)];
  const distance = Math.hypot(toX - fromX, toZ - fromZ);
  if (distance === 0) return [];
  /** @param {number} start @param {number} end Distances along the line. */
  const piece = (start, end) =>
    [start, (start + end) / 2, end].flatMap((far) => [
      lerp(fromX, toX, far / distance),
      lerp(fromZ, toZ, far / distance),
    ]);
  const neck = distance - ARROW_CLEARANCE - ARROWHEAD_LENGTH;
  const pieces = Math.ceil(neck - ARROW_CLEARANCE);
  /** @param {number} index */
  const joint = (index) => lerp(ARROW_CLEARANCE, neck, index / pieces);
  const shaft = Array.from({ length: pieces }, (_, index) => piece(joint(index), joint(index + 1)));
  return [...shaft, piece(neck, neck + ARROWHEAD_LENGTH)];
}
