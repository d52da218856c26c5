// First-person hands, in centimetres, each modelled round what it holds.
import { Model, ring } from '../polygons/model.js';
import { GLOW } from '../polygons/paint.js';
import { add, between, cross, direction, unit } from '../polygons/vector.js';

/** @typedef {import('./agents.js').Outfit} Outfit */

/**
 * @typedef {object} Grasp
 * @property {number[]} wrist
 * @property {number[][]} index From its knuckle to its tip.
 * @property {number[][]} little The other fingers lie between these two.
 * @property {number[][]} thumb
 * @property {number[][]} [trigger] Where the index finger goes instead.
 */

const GRAIN = 1;
const FINGER_RADII = [1.15, 1.08, 0.98, 0.86];
const THUMB_RADII = [2.1, 1.6, 1.2, 1];

/** @type {Grasp} */
const fist = {
  wrist: [-7.2, 1.6, -6.2],
  index: [[1.8, 2.8, -2], [4.8, 1.3, -2.2], [4.2, -1.6, -2.4], [2, -2.2, -2.5]],
  little: [[0, 2.7, -8], [2.9, 1.3, -8.6], [2.5, -1.5, -8.6], [0.6, -2.1, -8.5]],
  thumb: [[-5, 0.4, -4.6], [-2.6, -1.2, -1.9], [0.4, -2.4, -0.9], [3.2, -2.4, -1.1]],
};

/** @type {Grasp} */
const open = {
  wrist: [-6.5, 0, -1.4],
  index: [[2.6, -3, 0], [6, -4.2, 1], [7.8, -4.4, 3.2], [8.2, -4.2, 5.2]],
  little: [[1.4, 3.2, 0], [3.8, 5.2, 1], [5, 6, 2.8], [5, 6.2, 4.4]],
  thumb: [[-4.4, -1.2, -0.8], [-2.4, -4.2, 0.4], [-1, -6.2, 2.4], [0.2, -6.4, 4.8]],
};

/** @param {Grasp} grasp @returns {Grasp} */
function mirror({ wrist, index, little, thumb }) {
  const flip = (/** @type {number[]} */ [x, y, z]) => [x, -y, z];
  return { wrist: flip(wrist), index: index.map(flip), little: little.map(flip), thumb: thumb.map(flip) };
}

/** @satisfies {Record<string, Grasp>} */
const GRASPS = {
  fist,
  trigger: { ...fist, trigger: [[1.8, 2.8, -1.8], [5.6, 2.3, -1.5], [7, 0.8, -1.6], [6.8, -0.5, -1.7]] },
  /** The left hand under a long gun. */
  cradle: {
    wrist: [-6, -4, -4.4],
    index: [[3.8, 1.2, -1.2], [5, 3.3, 1.6], [5.3, 3.3, 4.6], [5.2, 2.5, 6.6]],
    little: [[-2.2, 2.2, -2], [-1.6, 3.5, 0.6], [-1.2, 3.4, 3], [-1.2, 2.9, 4.8]],
    thumb: [[-4.2, -3.4, -2.8], [-1.4, -3.6, 0], [1.6, -3.4, 2.2], [4.8, -3.1, 3.2]],
  },
  /** The left hand round the right, on a pistol. */
  cup: {
    wrist: [-5.6, -4.6, -8.4],
    index: [[3.4, -3.2, -4.2], [6.2, -1.2, -4.8], [6, 1.8, -4.9], [4.2, 3.4, -4.8]],
    little: [[1.6, -3.2, -10], [4.2, -1.4, -10.4], [4.2, 1.2, -10.3], [2.8, 2.8, -10]],
    thumb: [[-3.4, -3.8, -6.6], [0.2, -3.3, -3.6], [3.8, -2.8, -1.7], [7.2, -2.3, -0.7]],
  },
  openLeft: open,
  openRight: mirror(open),
};

/** @typedef {keyof typeof GRASPS} GraspName */

/** @param {Grasp} grasp @param {Outfit} outfit */
function glove({ wrist, index, little, thumb, trigger }, outfit) {
  return new Model(GRAIN, (s) => {
    const knuckles = between(index[0], little[0], 0.5);
    const across = direction(little[0], index[0]);
    const through = unit(cross(across, direction(wrist, knuckles)));
    const palm = [[-0.1, 2.4, 2], [0.45, 3.8, 2.05], [0.95, 4.2, 1.5], [1.1, 3.6, 0.9]];
    s.loft(outfit.glove, palm.map(([along, wide, thick]) => ring(between(wrist, knuckles, along), across, wide, through, thick, 8)));

    /** Fingerless: the last joint is bare. @param {number[][]} path @param {number[]} radii */
    const digit = (path, radii) => {
      const joints = path.map((joint, i) => [...joint, radii[i]]);
      const hem = between(joints[2], joints[3], 0.2);
      const tip = [...add(path[3], direction(path[2], path[3]), 0.7), radii[3] * 0.5];
      s.rod(outfit.glove, [...joints.slice(0, 3), hem], 7);
      s.rod(outfit.skin, [[...path[2], radii[2] * 0.85], [...path[3], radii[3] * 0.95], tip], 7);
    };
    digit(trigger ?? index, FINGER_RADII);
    for (const share of [1 / 3, 2 / 3, 1]) digit(index.map((joint, i) => between(joint, little[i], share)), FINGER_RADII);
    digit(thumb, THUMB_RADII);
  });
}

/** An arm that hangs from its wrist. @param {Outfit} outfit */
function arm({ glove: strap, cuff, sleeve, colour }) {
  /** @param {number[]} profile z, radius, z, radius… */
  const levels = (profile) => profile.flatMap((z, i) => (i % 2 ? [] : [[z, profile[i + 1], profile[i + 1] * 0.92]]));
  return new Model(GRAIN, (s) => {
    s.column(strap, levels([1.2, 2, 0, 2.6, -2.6, 2.75]), 10);
    s.column(colour | GLOW, levels([-1.5, 2.78, -1.9, 2.8]), 10);
    s.column(cuff, levels([-2.5, 2.8, -3, 3.3, -6, 3.6, -6.4, 3.3]), 10);
    s.column(sleeve, levels([-6, 3.2, -8, 4, -10, 3.8, -13, 4.5, -16, 4.3, -24, 5, -60, 5.6]), 10);
  });
}

/** @param {Outfit} outfit */
export function makeHands(outfit) {
  const hands = Object.entries(GRASPS).map(([name, grasp]) => [name, { wrist: grasp.wrist, model: glove(grasp, outfit) }]);
  return {
    arm: arm(outfit),
    /** @type {Record<GraspName, {wrist: number[], model: Model}>} */
    grasps: Object.fromEntries(hands),
  };
}
