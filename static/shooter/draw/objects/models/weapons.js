// The guns and the knife, in centimetres. Each has its origin at the top of its grip, so one hand fits them all.
import { Model } from '../../rasteriser/model.js';
import { GLOW, METAL } from '../../rasteriser/material.js';

/** @typedef {import('../../rasteriser/model.js').Shape} Shape */

/**
 * @typedef {object} WeaponModel
 * @property {Model} frame
 * @property {Model} [magazine]
 * @property {Model} [slide] What flies back with each shot.
 * @property {number[]} muzzle
 * @property {number[]} magazineWell Where a hand takes the magazine.
 * @property {number[]} [foregrip] Where the left hand holds a long gun.
 * @property {number} flash The size of its muzzle flash.
 * @property {{at: number[], yaw: number, pitch: number, roll: number, back: number, up: number}} firstPerson In first person:
 *   where its grip is, how it is turned, and how hard it kicks back and up.
 * @property {{parts: number[][], colour: string}} topDown In the top-down view: each part's start, length and width, in
 *   world units from the grip forwards.
 */

const DETAIL_SIZE = 2.4;
const BLACK = 0x181b22;
const RUBBER = 0x2a2e37;
const IRON = 0x424a59 | METAL;
const STEEL = 0x5b6574 | METAL;
const SILVER = 0xaab3bd | METAL;
const BRASS = 0xd9a648 | METAL;
const WOOD = 0x8f4d2c;
const IVORY = 0xd9d4c5;
const SAND = 0xa8966f;
const NAVY = 0x35506b | METAL;
const OLIVE = 0x5a7058;
const TEAL = 0x4ff0dc | GLOW;
const AMBER = 0xffb648 | GLOW;

/** @param {(shape: Shape) => void} build */
const part = (build) => new Model(DETAIL_SIZE, build);

/** The grip, the trigger and its guard. @param {Shape} shape @param {number} material */
function grip(shape, material) {
  shape.slab(material, [-0.6, 0.5, 4, 0.5, 1.4, -10, -3.6, -9.6], 1.5, 0, 0.7);
  shape
    .slab(IRON, [3, -3.6, 8, -3.6, 8.4, -3, 3, -3], 0.5, 0, 0)
    .slab(IRON, [7.8, -3.4, 8.4, -3, 9, 0.4, 8.3, 0.4], 0.5, 0, 0);
  shape.slab(SILVER, [5, 0, 5.8, 0, 6.1, -2.3, 5.6, -2.1], 0.3, 0, 0);
}

/**
 * A flat mark on both sides of a gun.
 * @param {Shape} shape @param {number} material @param {number[]} bounds Its back, front, bottom and top.
 * @param {number} half How far out the sides are.
 */
function inlay(shape, material, [back, front, bottom, top], half, slant = 0) {
  for (const y of [-half, half])
    shape.loft(material, [
      [
        [back, y, bottom],
        [front, y, bottom],
        [front + slant, y, top],
        [back + slant, y, top],
      ],
    ]);
}

/**
 * A row of inlays: vents or grooves.
 * @param {Shape} shape @param {number} material @param {number} count @param {number} pitch
 * @param {number[]} first Its back, front, bottom and top. @param {number} half
 */
function ribs(shape, material, count, pitch, [back, front, bottom, top], half, slant = 0) {
  for (let rib = 0; rib < count; rib++)
    inlay(shape, material, [back + rib * pitch, front + rib * pitch, bottom, top], half, slant);
}

/** @param {Shape} shape @param {number} back @param {number} teeth @param {number} z */
function rail(shape, back, teeth, z) {
  shape.box(BLACK, back, back + teeth * 1.8 - 0.7, z, z + 0.45, 0.75);
  for (let tooth = 0; tooth < teeth; tooth++)
    shape.box(IRON, back + tooth * 1.8, back + tooth * 1.8 + 1.1, z + 0.3, z + 0.75, 1);
}

/** A pin through the gun. @param {Shape} shape @param {number} material @param {number} x @param {number} z @param {number} half */
function pin(shape, material, x, z, half, radius = 0.4) {
  shape.rod(
    material,
    [
      [x, -half, z, radius],
      [x, half, z, radius],
    ],
    6,
  );
}

/**
 * A notch and a post, with dots that glow.
 * @param {Shape} shape @param {number} rear @param {number} front @param {number} z @param {number} dots
 */
function sights(shape, rear, front, z, dots, tall = 0.75) {
  for (const y of [-0.62, 0.62]) {
    shape.slab(IRON, [rear, z, rear + 1.9, z, rear + 0.9, z + tall, rear, z + tall], 0.32, y, 0);
    shape.box(dots, rear - 0.05, rear, z + tall - 0.45, z + tall - 0.17, 0.14, y);
  }
  shape.slab(IRON, [front, z, front + 1.6, z, front + 0.9, z + tall, front, z + tall], 0.24, 0, 0);
  shape.box(dots, front - 0.05, front, z + tall - 0.45, z + tall - 0.1, 0.17);
}

const pistolMagazine = part((shape) => {
  shape.slab(STEEL, [0.2, -1, 3, -1, 0.9, -10, -2.6, -9.7], 1, 0, 0);
  shape.slab(BLACK, [-3.8, -9.6, 1.9, -10, 1.8, -11.1, -3.7, -10.7], 1.6);
});

/** @type {WeaponModel} */
const classic = {
  frame: part((shape) => {
    grip(shape, RUBBER);
    shape.slab(RUBBER, [-3, 1.2, -0.5, 0, 14.5, 0, 16, 1, 16, 2, -2.6, 2], 1.5).tube(IRON, 3.5, [8, 0.75, 17.6, 0.75]);
    shape.box(SILVER, 3, 6, 1.1, 1.7, 1.7).box(BRASS, -0.8, 0.8, 1.1, 1.7, 1.7);
    ribs(shape, BLACK, 3, 1.4, [10.4, 11, 0.45, 1.3], 1.53);
  }),
  slide: part((shape) => {
    shape.slab(SILVER, [-2.2, 2, 17, 2, 17, 4.2, 16, 5.1, -1.4, 5.1, -2.2, 4.2], 1.5, 0, 0.55);
    shape.box(IRON, -2.3, -2, 2.4, 4.1, 0.75).box(IRON, 1, 14, 5, 5.2, 0.5).box(IRON, 5.5, 9.5, 3.7, 5.14, 1.2, 0.36);
    ribs(shape, IRON, 4, 0.9, [-1, -0.6, 2.5, 4.4], 1.54, 0.5);
    ribs(shape, IRON, 3, 0.9, [12.4, 12.8, 2.5, 4.4], 1.54, 0.5);
    inlay(shape, 0xe8743b, [4, 11, 2.7, 3.1], 1.54);
    sights(shape, -1.2, 14.4, 5.1, TEAL);
  }),
  magazine: pistolMagazine,
  muzzle: [17.6, 0, 3.5],
  magazineWell: [-1, 0, -10],
  flash: 0.7,
  firstPerson: { at: [50, 18, -11.5], yaw: -0.27, pitch: 0.05, roll: -0.05, back: 3, up: 0.15 },
  topDown: { parts: [[0, 7, 2.4]], colour: '#69737f' },
};

/** @type {WeaponModel} */
const ghost = {
  frame: part((shape) => {
    grip(shape, IVORY);
    shape.slab(IVORY, [-3.4, 1.4, -0.5, 0, 13, -0.3, 18, 1.2, 18, 2.2, -2.8, 2.2], 1.5);
    shape.tube(IRON, 3.4, [17, 1, 18.4, 1, 19, 1.6, 30, 1.6, 31, 1.1]).tube(SILVER, 3.4, [19.6, 1.68, 20.6, 1.68]);
    shape.tube(TEAL, 3.4, [28, 1.64, 28.4, 1.64]).box(IRON, 3, 6, 1.1, 1.7, 1.7);
  }),
  slide: part((shape) => {
    shape.slab(NAVY, [-2.8, 2.2, 18, 2.2, 17.4, 4.9, 0, 4.9, -2.2, 3.9], 1.45, 0, 0.65);
    ribs(shape, BLACK, 4, 0.9, [-0.6, -0.2, 2.7, 4.1], 1.5, 0.7);
    inlay(shape, TEAL, [5, 15, 3.2, 3.45], 1.49);
    shape.box(SILVER, 3, 14, 4.8, 5, 0.4);
    sights(shape, 0, 15.4, 4.9, TEAL);
  }),
  magazine: pistolMagazine,
  muzzle: [31, 0, 3.4],
  magazineWell: [-1, 0, -10],
  flash: 0.4,
  firstPerson: { at: [50, 19, -11.5], yaw: -0.24, pitch: 0.04, roll: -0.05, back: 2.4, up: 0.09 },
  topDown: {
    parts: [
      [0, 6, 2.2],
      [6, 6, 1.6],
    ],
    colour: '#aab6c4',
  },
};

/** @type {WeaponModel} */
const sheriff = {
  frame: part((shape) => {
    grip(shape, WOOD);
    shape
      .slab(SILVER, [-2, 0, 2.6, 0, 2.6, 6.3, 1, 6.3, -1.2, 3.6], 1.4)
      .box(SILVER, 2, 10, 0, 1, 1.2)
      .box(SILVER, 2, 10, 5.5, 6.3, 1);
    shape
      .slab(SILVER, [9, 0, 11.5, 0.4, 11.5, 6.3, 9, 6.3], 1.3)
      .slab(SILVER, [11, 3.2, 25, 3.2, 25, 6.3, 11, 6.3], 1.25, 0, 0.55);
    shape.slab(IRON, [11, 1, 22.5, 1.4, 24.6, 3.3, 11, 3.3], 1.05).tube(BLACK, 4.8, [24, 0.8, 25.4, 0.8]);
    ribs(shape, BLACK, 3, 2, [18, 19.1, 4.6, 5.6], 1.29, 0.5);
    inlay(shape, BRASS, [11.6, 16.8, 4.4, 4.9], 1.29);
    shape.box(IRON, 3, 23, 6.2, 6.5, 0.45);
    shape.slab(IRON, [-0.8, 3.4, 0.4, 4.8, -2.4, 6, -3, 5.4], 0.45);
    pin(shape, BRASS, 0.6, 2, 1.55, 0.55);
    sights(shape, 1.2, 22.8, 6.3, AMBER);
  }),
  magazine: part((shape) => {
    shape.tube(STEEL, 3.2, [2.8, 1.9, 3.3, 2.35, 8.4, 2.35, 8.9, 2], 0, 12);
    for (let chamber = 0; chamber < 6; chamber++) {
      const [y, z] = [Math.cos((chamber * Math.PI) / 3), Math.sin((chamber * Math.PI) / 3)];
      shape
        .tube(BLACK, 3.2 + z * 1.95, [4.8, 0.5, 8.5, 0.5], y * 1.95, 6)
        .tube(BRASS, 3.2 + z * 1.5, [2.6, 0.5, 3, 0.5], y * 1.5, 6);
    }
  }),
  muzzle: [25.4, 0, 4.8],
  magazineWell: [5, -2, 2],
  flash: 1.1,
  firstPerson: { at: [50, 19, -12.6], yaw: -0.26, pitch: 0.04, roll: -0.05, back: 5, up: 0.28 },
  topDown: {
    parts: [
      [0, 4, 3.6],
      [4, 6, 2],
    ],
    colour: '#d8d2c0',
  },
};

/** @type {WeaponModel} */
const spectre = {
  frame: part((shape) => {
    grip(shape, RUBBER);
    shape.slab(IRON, [-5, 0, 16, -0.6, 16, 3.4, -6, 3.4], 2).slab(IRON, [9.4, 0, 15, 0, 14.6, -3.8, 10, -3.4], 1.7);
    shape.slab(SAND, [-6.4, 3, 29, 3, 29, 6, 26.5, 7.8, -3.6, 7.8, -6.4, 6], 2.3, 0, 0.9);
    shape.slab(RUBBER, [16, 0, 27, 0.6, 29, 3.1, 16, 3.1], 2.1);
    shape.tube(IRON, 5, [29, 1.2, 30.4, 1.2, 31, 2, 44, 2, 45, 1.4]).tube(BRASS, 5, [32, 2.07, 33, 2.07]);
    ribs(shape, BLACK, 4, 2.2, [17.5, 18.7, 4.3, 6.3], 2.34, 0.9);
    inlay(shape, BLACK, [3, 14, 5.3, 6.1], 2.34);
    inlay(shape, AMBER, [-3.6, 0.8, 4.4, 4.8], 2.34);
    for (const y of [-1.3, 1.3]) shape.tube(STEEL, 4, [-21, 0.5, -6, 0.5], y, 6);
    shape.slab(RUBBER, [-23, 6, -20.6, 6, -20.4, -3, -22.6, -4], 1.9);
    pin(shape, SILVER, 1, 1.6, 2.15);
    pin(shape, SILVER, 12, 1.4, 2.15);
    rail(shape, 1, 12, 7.8);
    sights(shape, -2, 24, 7.8, AMBER, 1.9);
  }),
  slide: part((shape) => shape.box(SILVER, 11.6, 13.4, 5.2, 6.2, 0.7, -2.8, 0.25)),
  magazine: part((shape) => {
    shape
      .slab(STEEL, [10.5, -2, 14.2, -2, 15.4, -17, 11.8, -17.3], 1.15)
      .slab(SAND, [11.3, -16.4, 15.8, -16, 16, -18, 11.4, -18.3], 1.4);
  }),
  muzzle: [45, 0, 5],
  magazineWell: [13, 0, -12],
  foregrip: [22.5, 0, 0.4],
  flash: 0.6,
  firstPerson: { at: [45, 21.5, -18.4], yaw: -0.17, pitch: 0.04, roll: -0.06, back: 1.7, up: 0.014 },
  topDown: {
    parts: [
      [-3, 10, 3.2],
      [7, 6, 2.2],
    ],
    colour: '#4f6b78',
  },
};

/** @type {WeaponModel} */
const phantom = {
  frame: part((shape) => {
    grip(shape, RUBBER);
    shape.slab(IRON, [-4.5, 0, 19, -0.4, 19, 3.6, -6, 3.6], 1.9).slab(IRON, [9.4, 0, 18, 0, 17.6, -4.4, 10, -3.4], 1.8);
    shape.slab(NAVY, [-6.5, 3.2, 20, 3.2, 20, 8, -3.4, 8, -6.5, 6.2], 2.15, 0, 0.9);
    shape.slab(IVORY, [18, 1, 38, 1.4, 42, 4, 42, 7, 40, 8, 21.5, 8], 2.4, 0, 1);
    ribs(shape, BLACK, 5, 3.2, [23, 25, 4.9, 6.4], 2.44, 0.9);
    shape.tube(IRON, 5.2, [42, 1.1, 43.4, 1.1, 44, 2.05, 61, 2.05, 62, 1.4]).tube(SILVER, 5.2, [45, 2.12, 46.2, 2.12]);
    shape.tube(TEAL, 5.2, [58, 2.09, 58.6, 2.09]);
    inlay(shape, TEAL, [-2.6, 3, 4.4, 4.75], 2.19);
    inlay(shape, BLACK, [5, 17, 5.4, 6.3], 2.19);
    shape.tube(IRON, 4.6, [-16, 1.5, -6, 1.5]).slab(NAVY, [-28, 6.8, -13, 6.8, -13, 2.4, -25, -4.6, -28, -4.6], 1.9);
    shape.box(RUBBER, -29.4, -28, -5, 7, 2).slab(SILVER, [0, 1.4, 3, 1.8, 3, 2.3, 0, 2.4], 2.1, 0, 0);
    pin(shape, SILVER, 8, 1.6, 2.05);
    pin(shape, SILVER, 16, -1.6, 1.95);
    rail(shape, 1, 19, 8);
    sights(shape, -2, 37, 8, TEAL, 2);
  }),
  slide: part((shape) => shape.box(SILVER, 14.4, 16.4, 5.3, 6.4, 0.7, -2.7, 0.25)),
  magazine: part((shape) => {
    shape
      .slab(RUBBER, [10.6, -2, 17, -2, 18.8, -15, 12.4, -16], 1.3)
      .slab(IVORY, [12, -15, 19, -14, 19.4, -15.8, 12.3, -17], 1.55);
    shape.slab(TEAL, [14, -6, 14.5, -6, 15.5, -13, 15, -13], 1.34, 0, 0);
  }),
  muzzle: [62, 0, 5.2],
  magazineWell: [15, 0, -11],
  foregrip: [29, 0, 1.2],
  flash: 0.65,
  firstPerson: { at: [43, 22, -18.4], yaw: -0.15, pitch: 0.035, roll: -0.06, back: 2.1, up: 0.016 },
  topDown: {
    parts: [
      [-5, 14, 3],
      [9, 9, 2.4],
    ],
    colour: '#535d7c',
  },
};

/** @type {WeaponModel} */
const vandal = {
  frame: part((shape) => {
    grip(shape, WOOD);
    shape.slab(IRON, [-6, 0.4, 21, -0.8, 21, 5, -6, 5], 2.05, 0, 0.4);
    shape
      .slab(STEEL, [-6, 4.8, 17, 4.8, 17, 7.9, -2.6, 7.9], 1.9, 0, 1.05)
      .slab(IRON, [16, 4, 23, 4, 23, 8.2, 17, 8.6], 1.8);
    shape
      .slab(WOOD, [21, 0.2, 37, 1.4, 37, 5.2, 21, 5.2], 2.4, 0, 0.9)
      .slab(WOOD, [23, 5.6, 36, 5.6, 36, 8, 23, 8.4], 1.85, 0, 0.9);
    shape.box(BLACK, 23, 37, 5, 6, 1.5);
    ribs(shape, 0x4a2616, 4, 3, [24.4, 26.4, 3.2, 3.9], 2.44, 0.4);
    shape.box(IRON, 36.6, 38.6, 1.2, 8.2, 2.1, 0, 0.7).box(BRASS, 21.4, 22.3, 0.1, 5.3, 2.47, 0, 0.8);
    shape
      .tube(STEEL, 4, [38, 0.95, 56, 0.85])
      .tube(IRON, 6.9, [38, 0.9, 45, 0.9])
      .slab(IRON, [44, 3, 48, 3, 47.4, 5.6, 45.4, 7.9, 44, 7.9], 1.05);
    shape.tube(IRON, 4, [55, 1, 55.6, 1.4, 60.4, 1.4, 61, 1]).slab(IRON, [51, 3, 54.4, 3, 53.6, 8.4, 52.2, 8.4], 0.75);
    shape
      .slab(WOOD, [-28, 4.4, -6, 4.2, -6, 0.6, -26, -6, -28, -6], 1.75, 0, 0.8)
      .box(RUBBER, -29.4, -28, -6.2, 4.6, 1.85);
    inlay(shape, BLACK, [4, 15.5, 3.9, 4.6], 2.09);
    inlay(shape, BRASS, [-4, 2.4, 2.9, 3.6], 2.09, 0.6);
    ribs(shape, BRASS, 2, 1, [3, 3.5, 2.9, 3.6], 2.09, 0.6);
    inlay(shape, RUBBER, [10.5, 16, 1.1, 2.7], 2.09, 0.6);
    shape.box(IRON, -5.4, -3.4, 5.6, 6.7, 0.6, 0, 0.2);
    for (const [x, z] of [
      [-4, 1.5],
      [7.5, 1.5],
      [19, 1],
      [19, 3.4],
    ])
      pin(shape, SILVER, x, z, 2.18, 0.33);
    rail(shape, -1, 9, 7.8);
    sights(shape, 17.6, 52.2, 8.4, AMBER, 1.5);
  }),
  slide: part((shape) => shape.box(SILVER, 13, 15, 4.4, 5.4, 0.8, -2.7, 0.25)),
  magazine: part((shape) => {
    const section = (/** @type {number} */ step, /** @type {number} */ half, /** @type {number} */ deep) => {
      const angle = step * 0.15;
      const at = (/** @type {number} */ radius, /** @type {number} */ y) => [
        42 - radius * Math.cos(angle),
        y,
        1 - radius * Math.sin(angle),
      ];
      return [at(28 + deep, -half), at(28 + deep, half), at(28 - deep, half), at(28 - deep, -half)];
    };
    shape.loft(
      IRON,
      [0, 1, 2, 3, 4, 5].map((step) => section(step, 1.25, 3.3)),
    );
    shape.loft(
      WOOD,
      [1, 2, 3, 4, 4.6].map((step) => section(step, 1.4, 1.2)),
    );
    shape.loft(
      BRASS,
      [4.9, 5.2].map((step) => section(step, 1.45, 3.55)),
    );
  }),
  muzzle: [61, 0, 4],
  magazineWell: [16, 0, -10],
  foregrip: [29, 0, 0.8],
  flash: 1.15,
  firstPerson: { at: [43, 22, -18], yaw: -0.15, pitch: 0.035, roll: -0.06, back: 2.8, up: 0.022 },
  topDown: {
    parts: [
      [-5, 15, 3],
      [10, 8, 1.2],
    ],
    colour: '#93603e',
  },
};

/** @type {WeaponModel} */
const operator = {
  frame: part((shape) => {
    grip(shape, RUBBER);
    shape
      .slab(OLIVE, [-7, 0, 20, -1.4, 46, 1, 48, 4.8, -7, 4.8], 2.4, 0, 0.8)
      .tube(IRON, 5.2, [-6, 1.2, -4.6, 1.9, 24, 1.9]);
    shape.tube(STEEL, 5.2, [24, 1.35, 76, 1]).slab(IRON, [75, 3.6, 84, 3.6, 84, 6.8, 76, 6.8], 1.9);
    ribs(shape, BLACK, 3, 2.4, [77, 78.2, 4.3, 6.1], 1.94);
    ribs(shape, BLACK, 6, 3.4, [24, 26.2, 2.4, 3.6], 2.44, 0.7);
    shape.slab(OLIVE, [-30, 4.6, -7, 4.4, -7, 0.4, -26, -6.4, -30, -6.4], 1.9).box(RUBBER, -32, -30, -7, 5.2, 2.1);
    shape.box(RUBBER, -25, -13, 4.4, 6.4, 1.7, 0, 0.7);
    inlay(shape, BRASS, [-3, 18, 2.6, 3.1], 2.44);
    for (const x of [4, 15]) shape.box(IRON, x, x + 2, 6, 9, 1.1).tube(STEEL, 10, [x, 2, x + 2, 2]);
    shape
      .tube(IRON, 10, [-4, 2.3, 0.5, 2.3, 2.5, 1.55, 19, 1.55, 24, 2.8, 30, 2.8], 0, 12)
      .tube(BRASS, 10, [-1, 2.38, -0.2, 2.38], 0, 12);
    shape
      .tube(BRASS, 10, [28, 2.88, 29, 2.88], 0, 12)
      .tube(0x1b5f86 | METAL, 10, [-4.3, 0.9, -4.05, 1.85, -3.9, 1.85], 0, 12);
    shape
      .rod(STEEL, [
        [10.5, 0, 11, 1.2],
        [10.5, 0, 13.2, 1.2],
      ])
      .rod(STEEL, [
        [10.5, -3.1, 10, 1.2],
        [10.5, 3.1, 10, 1.2],
      ]);
    for (const y of [-1.3, 1.3]) shape.tube(IRON, 0.2, [42, 0.55, 60, 0.45], y, 6);
  }),
  slide: part((shape) =>
    shape.rod(
      SILVER,
      [
        [0, -1, 5.6, 0.4],
        [-0.4, -3.6, 5, 0.4],
        [-0.5, -4, 4.9, 0.85],
        [-0.7, -5.2, 4.6, 0.7],
      ],
      6,
    ),
  ),
  magazine: part((shape) => shape.slab(IRON, [10.4, 0, 19, 0, 19, -6, 10.8, -7], 1.5)),
  muzzle: [84, 0, 5.2],
  magazineWell: [15, 0, -6],
  foregrip: [29, 0, 0],
  flash: 1.6,
  firstPerson: { at: [45, 24, -20], yaw: -0.15, pitch: 0.035, roll: -0.06, back: 7, up: 0.035 },
  topDown: {
    parts: [
      [-6, 16, 3],
      [10, 13, 1.3],
      [23, 3, 2.8],
      [0, 8, 1.4],
    ],
    colour: '#5f7358',
  },
};

/** The blade rises out of the fist, along the line of the grip. @type {WeaponModel} */
const knife = {
  frame: part((shape) => {
    shape
      .slab(RUBBER, [0, 0.5, 3.4, 0, 0.9, -10, -2.4, -9.4], 1.2, 0, 0.6)
      .slab(BRASS, [-2.8, -9.2, 1.3, -10, 0.4, -11.6, -2.6, -11.2], 1.3);
    shape.slab(BRASS, [-1.2, 0.6, 5.4, -0.7, 5.6, 0.4, -1, 1.6], 1.3);
    const sections = [
      [0.3, 4, 0.8],
      [2, 6.2, 8],
      [3.5, 7.4, 14],
      [6, 7.9, 18.5],
      [8, 8.1, 22],
    ];
    const ridge = (/** @type {number} */ spine, /** @type {number} */ edge) => spine * 0.45 + edge * 0.55;
    shape.loft(
      0xd5dde6 | METAL,
      sections.map(([spine, edge, z]) => [
        [ridge(spine, edge), -0.3, z],
        [edge, 0, z],
        [ridge(spine, edge), 0.3, z],
      ]),
    );
    shape.loft(
      STEEL,
      sections.map(([spine, edge, z]) => [
        [spine, -0.3, z],
        [ridge(spine, edge), -0.3, z],
        [ridge(spine, edge), 0.3, z],
        [spine, 0.3, z],
      ]),
    );
    shape.slab(TEAL, [1.5, 3, 1.9, 3, 4.1, 12, 3.8, 12], 0.34, 0, 0);
  }),
  muzzle: [8, 0, 22],
  magazineWell: [0, 0, -10],
  flash: 0,
  firstPerson: { at: [56, 24, -14], yaw: -0.55, pitch: -0.7, roll: -0.2, back: 0, up: 0 },
  topDown: {
    parts: [
      [0, 3, 2],
      [3, 8, 1.6],
    ],
    colour: '#e4ecf2',
  },
};

/** @type {Record<import('../../../net/messages.js').Weapon, WeaponModel>} */
export const WEAPONS = { knife, classic, ghost, sheriff, spectre, phantom, vandal, operator };

/**
 * Adds a whole weapon, at rest.
 * @param {import('../../rasteriser/mesh-renderer.js').MeshRenderer} renderer @param {WeaponModel} weapon
 * @param {import('../../rasteriser/transform.js').Transform} transform
 */
export function addWeapon(renderer, { frame, magazine, slide }, transform) {
  renderer.add(frame, transform);
  if (magazine) renderer.add(magazine, transform);
  if (slide) renderer.add(slide, transform);
}

/** A star of flame at the origin, blowing along x. */
export const MUZZLE_FLASH = new Model(DETAIL_SIZE, (shape) => {
  for (let petal = 0; petal < 5; petal++) {
    const reach = petal % 2 ? 7 : 10;
    const [y, z] = [Math.cos(petal * 1.257) * reach, Math.sin(petal * 1.257) * reach];
    shape.rod(
      0xffb53d | GLOW,
      [
        [2, 0, 0, 0.6],
        [4, y * 0.4, z * 0.4, 1.7],
        [8, y, z, 0.05],
      ],
      4,
    );
    shape.rod(
      0xfff6d8 | GLOW,
      [
        [0, 0, 0, 0.5],
        [0.4, y * 0.25, z * 0.25, 1.1],
        [2.4, y * 0.6, z * 0.6, 0.05],
      ],
      4,
    );
  }
  shape.tube(0xffe28a | GLOW, 0, [0, 1, 7, 3.2, 24, 0.05], 0, 5);
});
