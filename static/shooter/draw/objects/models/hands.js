// First-person hands, in centimetres, each modelled round what it holds.
import { Model, ring } from '../../rasteriser/model.js';
import { GLOW } from '../../rasteriser/material.js';
import { add, between, cross, direction, dot, unit } from '../../rasteriser/vector.js';

/** @typedef {import('./agents.js').Outfit} Outfit */

/**
 * @typedef {object} HandPose
 * @property {number[]} wrist
 * @property {number[][]} index From its knuckle to its tip.
 * @property {number[][]} little The other fingers lie between these two.
 * @property {number[][]} thumb
 * @property {number[][]} [trigger] Where the index finger goes instead.
 */

const DETAIL_SIZE = 1;
const GLOVE = 0x474b58;
const STRAP = 0x2b2f3a;
const FINGER_RADII = [1.15, 1.08, 0.98, 0.86];
const THUMB_RADII = [2.15, 1.5, 1.15, 1];

/** @type {HandPose} */
const fist = {
  wrist: [-7.2, 1.6, -6.2],
  index: [
    [1.8, 2.8, -2],
    [4.8, 1.3, -2.2],
    [4.2, -1.6, -2.4],
    [2, -2.2, -2.5],
  ],
  little: [
    [0, 2.7, -8],
    [2.9, 1.3, -8.6],
    [2.5, -1.5, -8.6],
    [0.6, -2.1, -8.5],
  ],
  thumb: [
    [-4.6, 0.2, -4.2],
    [-2.4, -1.4, -1.9],
    [0.4, -2.4, -0.9],
    [3.2, -2.4, -1.1],
  ],
};

/** @type {HandPose} */
const open = {
  wrist: [-6.5, 0, -1.4],
  index: [
    [2.6, -3, 0],
    [6, -4.2, 1],
    [7.8, -4.4, 3.2],
    [8.2, -4.2, 5.2],
  ],
  little: [
    [1.4, 3.2, 0],
    [3.8, 5.2, 1],
    [5, 6, 2.8],
    [5, 6.2, 4.4],
  ],
  thumb: [
    [-4, -1.8, -0.6],
    [-2.4, -4.2, 0.4],
    [-1, -6.2, 2.4],
    [0.2, -6.4, 4.8],
  ],
};

/** @param {HandPose} handPose @returns {HandPose} */
function mirror({ wrist, index, little, thumb }) {
  const flip = (/** @type {number[]} */ [x, y, z]) => [x, -y, z];
  return { wrist: flip(wrist), index: index.map(flip), little: little.map(flip), thumb: thumb.map(flip) };
}

/** @satisfies {Record<string, HandPose>} */
const HAND_POSES = {
  fist,
  trigger: {
    ...fist,
    trigger: [
      [1.8, 2.8, -1.8],
      [5.6, 2.3, -1.5],
      [7, 0.8, -1.6],
      [6.8, -0.5, -1.7],
    ],
  },
  /** The left hand under a long gun. */
  cradle: {
    wrist: [-6, -4.6, -4.2],
    index: [
      [3.8, 1.2, -1.2],
      [5, 3.3, 1.6],
      [5.3, 3.3, 4.6],
      [5.2, 2.5, 6.6],
    ],
    little: [
      [-2.2, 2.2, -2],
      [-1.6, 3.5, 0.6],
      [-1.2, 3.4, 3],
      [-1.2, 2.9, 4.8],
    ],
    thumb: [
      [-3.2, -3.9, -1.9],
      [-0.6, -4, 0.9],
      [2.2, -3.6, 3],
      [5, -3, 3.7],
    ],
  },
  openLeft: open,
  openRight: mirror(open),
};

/** @typedef {keyof typeof HAND_POSES} HandPoseName */

/** @param {HandPose} handPose @param {Outfit} outfit */
function glove({ wrist, index, little, thumb, trigger }, outfit) {
  return new Model(DETAIL_SIZE, (shape) => {
    const knuckles = between(index[0], little[0], 0.5);
    const across = direction(little[0], index[0]);
    const through = unit(cross(across, direction(wrist, knuckles)));
    const palm = [
      [-0.1, 2.3, 1.9],
      [0.45, 3.5, 1.9],
      [0.95, 4, 1.45],
      [1.1, 3.5, 0.9],
    ];
    const pad = [
      [0.28, 1.4, 0.5, 1.3],
      [0.36, 2, 0.8, 1.4],
      [0.76, 2.5, 0.8, 1.2],
      [0.84, 2, 0.5, 1],
    ];
    const back = Math.sign(dot(through, direction(index[3], index[0])));
    const section = (/** @type {number[]} */ [along, wide, thick, raised = 0]) =>
      ring(add(between(wrist, knuckles, along), through, back * raised), across, wide, through, thick, 8);
    shape.loft(GLOVE, palm.map(section)).loft(outfit.plates, pad.map(section));

    /** Fingerless: the last two joints are bare. @param {number[][]} path @param {number[]} radii @param {number[][]} root */
    const finger = (path, radii, root = []) => {
      const joints = path.map((joint, i) => [...joint, radii[i]]);
      const hem = between(joints[1], joints[2], 0.7);
      const tip = [...add(path[3], direction(path[2], path[3]), 0.7), radii[3] * 0.5];
      shape.rod(GLOVE, [...root, joints[0], joints[1], hem], 7);
      shape.rod(
        outfit.skin,
        [[...path[1], radii[1] * 0.6], [...path[2], radii[2] * 0.92], [...path[3], radii[3] * 0.92], tip],
        7,
      );
    };
    finger(trigger ?? index, FINGER_RADII);
    for (const share of [1 / 3, 2 / 3, 1])
      finger(
        index.map((joint, i) => between(joint, little[i], share)),
        FINGER_RADII,
      );
    finger(thumb, THUMB_RADII, [[...wrist, 1.9]]);
  });
}

/** An arm that hangs from its wrist. @param {Outfit} outfit */
function arm({ cuff, sleeve, colour }) {
  /** @param {number[]} profile z, radius, z, radius… */
  const levels = (profile) => profile.flatMap((z, i) => (i % 2 ? [] : [[z, profile[i + 1], profile[i + 1] * 0.92]]));
  return new Model(DETAIL_SIZE, (shape) => {
    shape.column(STRAP, levels([1.2, 2, 0, 2.6, -2.6, 2.75]), 10);
    shape.column(colour | GLOW, levels([-1.5, 2.78, -1.9, 2.8]), 10);
    shape.column(cuff, levels([-2.5, 2.8, -3, 3.3, -6, 3.6, -6.4, 3.3]), 10);
    // Each fold of the sleeve sits a little askew.
    shape.column(
      sleeve,
      [
        [-6, 3.2, 3],
        [-7.5, 4.1, 3.7, 0.2],
        [-9.5, 3.7, 3.6, -0.2, 0.2],
        [-12, 4.5, 4.1, 0.3, -0.2],
        [-15, 4.1, 4],
        [-22, 4.9, 4.6, 0.3],
        [-60, 5.6, 5.2],
      ],
      7,
    );
    shape.column(STRAP, levels([-14, 4.3, -14.4, 4.7, -16.6, 4.9, -17, 4.5]), 7);
  });
}

/** @param {Outfit} outfit */
export function makeHands(outfit) {
  const hands = Object.entries(HAND_POSES).map(([name, handPose]) => [
    name,
    { wrist: handPose.wrist, model: glove(handPose, outfit) },
  ]);
  return {
    arm: arm(outfit),
    /** @type {Record<HandPoseName, {wrist: number[], model: Model}>} */
    handPoses: Object.fromEntries(hands),
  };
}
