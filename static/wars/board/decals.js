// Ground decals. Ribbons follow curves and patches are hex-shaped; the shaders project both onto the terrain.
import { curveAcross, centre, hexKey, neighbours } from './hexes.js';
import { rgb, smoothstep } from './maths.js';
import { FIRE, TEAM_COLOURS } from './palette.js';
/** @import { Hex } from './board.js' */
/** @import { Effects } from './effects.js' */
/** @import { Vector } from './maths.js' */
/** @import { Scene } from './scene.js' */

export const RIBBON = { PLAIN: 0, DASHED: 1, TREADS: 2, LINE: 3, ARROW: 4 };
export const PATCH = {
  PAD: 0,
  BURN: 1,
  REGION: 2,
  HATCHED: 3,
  OUTLINE: 4,
  RING: 5,
  DIAMOND: 6,
  SIGHT: 7,
  ASH: 8,
  GLOW: 9,
};
const VERGE = rgb(0xd9cba6);
const ASPHALT = rgb(0x77757f);
const ASH = rgb(0x4b4547);
const MUD = rgb(0x3d2c18);

/** For each road hex, the directions that the road leaves it in. Three in a triangle are joined by two sides. @param {Hex[]} roads */
export function roadExits(roads) {
  const paved = new Set(roads.map(hexKey));
  const exits = new Map(
    roads.map((hex) => [
      hexKey(hex),
      new Set(neighbours(hex).flatMap((next, direction) => (paved.has(hexKey(next)) ? [direction] : []))),
    ]),
  );
  const links = roads.flatMap((hex) => {
    const own = exits.get(hexKey(hex)) ?? new Set();
    return [...own].map((direction) => ({
      own,
      direction,
      theirs: exits.get(hexKey(neighbours(hex)[direction])) ?? new Set(),
    }));
  });
  /** @param {(typeof links)[0]} link */
  const triangles = ({ own, direction, theirs }) =>
    [1, 5].filter((turn) => own.has((direction + turn) % 6) && theirs.has((direction + 2 * turn) % 6)).length;
  /** Dropping a side that two triangles share, or else the one between the busiest corners, leaves no dead end. */
  const redundancy = (/** @type {(typeof links)[0]} */ link) => 12 * triangles(link) + link.own.size + link.theirs.size;
  for (const { own, direction, theirs } of links.sort((a, b) => redundancy(b) - redundancy(a))) {
    if (triangles({ own, direction, theirs })) {
      own.delete(direction);
      theirs.delete((direction + 3) % 6);
    }
  }
  return roads.map((hex) => [...(exits.get(hexKey(hex)) ?? [])]);
}

/** A ribbon is its curve, half its width, its style, and its colour and opacity. @param {Hex[]} roads */
export function roadRibbons(roads) {
  const stretches = roadExits(roads).flatMap((directions, index) => {
    const [hex, around] = [roads[index], neighbours(roads[index])];
    const style = directions.length > 2 ? RIBBON.PLAIN : RIBBON.DASHED;
    if (directions.length < 2) return [{ curve: curveAcross(around[directions[0] ?? 1], hex, hex), style }];
    return directions.slice(1).map((direction) => {
      const straightest = [3, 2, 4, 1, 5]
        .map((turn) => (direction + turn) % 6)
        .filter((other) => directions.includes(other));
      return {
        curve: curveAcross(
          around[direction],
          hex,
          around[direction === directions[1] ? directions[0] : straightest[0]],
        ),
        style,
      };
    });
  });
  return [
    ...stretches.flatMap(({ curve }) => [...curve, 0.31, RIBBON.PLAIN, ...VERGE, 1]),
    ...stretches.flatMap(({ curve, style }) => [...curve, 0.25, style, ...ASPHALT, 1]),
  ];
}

/** Vehicle tracks, which fade with age. @param {Scene} scene */
export function trackRibbons({ trails }) {
  /** @type {number[]} */
  const floats = [];
  trails.forEach(({ kind, curves }, index) => {
    const [gauge, opacity] = [kind === 'Road' ? 0.07 : 0.38, 0.3 * 0.96 ** (trails.length - index)];
    for (const curve of curves) floats.push(...curve, gauge, RIBBON.TREADS, ...MUD, opacity);
  });
  return floats;
}

/** The ground where forest has burnt. @param {Scene} scene */
export function ashPatches({ fires }) {
  return fires.all.flatMap(({ at, char }) => [...centre(at), 1.3, PATCH.ASH, ...ASH, smoothstep(char, 0, 0.5), 0]);
}

/**
 * The buildings' yards, scorches, firelight, the ring under each unit, and ripples.
 * @param {Scene} scene @param {Effects} effects
 */
export function scenePatches({ scorchMarks, buildings, visibleActors, fires }, effects) {
  /** @type {number[]} */
  const floats = [];
  for (const { pieces, owner } of buildings)
    floats.push(...region(pieces, PATCH.PAD, TEAM_COLOURS[owner ?? 'neutral'].body));
  for (const scorch of scorchMarks) floats.push(...scorch, PATCH.BURN, ...MUD, 0.7, 0);
  for (const { at, heat } of fires.all) if (heat) floats.push(...centre(at), 1.7, PATCH.GLOW, ...FIRE, heat, 0);
  for (const { x, z, size, unit } of visibleActors.filter((actor) => actor.unit.hp > 0 && !actor.isHeadquarters)) {
    floats.push(
      x,
      z,
      0.92,
      unit.side === 'south' ? PATCH.RING : PATCH.DIAMOND,
      ...TEAM_COLOURS[unit.side].body,
      size,
      1,
    );
  }
  for (const { at, radius, colour, opacity } of effects.ripples())
    floats.push(at[0], at[2], radius, PATCH.RING, ...colour, opacity, 0);
  return floats;
}

/**
 * Hexes that share one outline. A patch is x, z, its radius and style, its colour and opacity, and a bit for each edge
 * to outline.
 * @param {Hex[]} hexes @param {number} style @param {Vector} colour
 */
export function region(hexes, style, colour) {
  const inside = new Set(hexes.map(hexKey));
  return hexes.flatMap((hex) => {
    const edges = neighbours(hex).reduce(
      (bits, next, direction) => bits | (inside.has(hexKey(next)) ? 0 : 1 << direction),
      0,
    );
    return [...centre(hex), 1, style, ...colour, 1, edges];
  });
}
