// Models of the spike and the agents' devices, in world units, standing on the floor. Tinted parts show the team.
import { GOLD } from '../colours.js';
import { Model } from '../../rasteriser/model.js';
import { GLOW, METAL, TINT } from '../../rasteriser/material.js';

/** @typedef {import('../../rasteriser/model.js').Shape} Shape */

const DARK = 0x262b36;
const IRON = 0x49525f | METAL;
const PALE = 0xd8d5cb | METAL;
const BRASS = 0xd2ad52 | METAL;
const LIGHT = TINT | GLOW;
const DETAIL_SIZE = 0.6;

/**
 * Copies of one bar, evenly round the upright axis.
 * @param {Shape} shape @param {number} material @param {number} count @param {number[][]} path Reach, z and radius at each joint.
 */
function spokes(shape, material, count, path) {
  for (let spoke = 0; spoke < count; spoke++) {
    const angle = (2 * Math.PI * spoke) / count;
    shape.rod(
      material,
      path.map(([reach, z, radius]) => [Math.cos(angle) * reach, Math.sin(angle) * reach, z, radius]),
      4,
    );
  }
}

/** @param {Shape} shape @param {number} material @param {number[]} profile z, radius, z, radius… */
function lathe(shape, material, profile, sides = 6) {
  shape.column(
    material,
    profile.flatMap((z, i) => (i % 2 ? [] : [[z, profile[i + 1], profile[i + 1]]])),
    sides,
  );
}

export const SPIKE_CORE_HEIGHT = 6.5;
export const SPIKE = new Model(DETAIL_SIZE, (shape) => {
  lathe(shape, DARK, [0, 3, 1.2, 3.6, 2.8, 3.2, 3.6, 2.2]);
  lathe(shape, GOLD | METAL, [1.3, 3.7, 2, 3.55]);
  lathe(shape, LIGHT, [3.4, 1.2, 6.5, 1.7, 9.6, 1.1]);
  lathe(shape, DARK, [6.2, 1.85, 6.8, 1.85]);
  lathe(shape, IRON, [9.2, 1.7, 9.9, 2.4, 11, 2, 12, 0.9]);
  lathe(shape, GOLD | METAL, [11.8, 0.7, 14, 0.08]);
  spokes(shape, 0x7d8794 | METAL, 3, [
    [3, 2, 0.65],
    [3.1, 6, 0.55],
    [2, 10.2, 0.45],
  ]);
  spokes(shape, IRON, 3, [
    [3, 2.2, 0.6],
    [4.8, 1.4, 0.6],
    [5.6, 0.1, 0.3],
  ]);
});

/** A cut gem of radius 1 round its origin. */
export const GEM = new Model(0.2, (shape) => {
  lathe(shape, TINT | METAL, [-1, 0.25, -0.55, 0.8, 0, 1, 0.55, 0.8, 1, 0.25], 8);
  lathe(shape, 0xffffff | GLOW, [-0.09, 1.03, 0.09, 1.03], 8);
});

/** Three shards that circle a gem. */
export const SHARDS = new Model(0.2, (shape) =>
  spokes(shape, LIGHT, 3, [
    [1.35, -0.8, 0.02],
    [1.7, 0, 0.2],
    [1.35, 0.8, 0.02],
  ]),
);

export const PLINTH = new Model(DETAIL_SIZE, (shape) => {
  lathe(shape, IRON, [0, 6.4, 1.2, 6, 1.8, 4.6], 8);
  lathe(shape, LIGHT, [1.7, 3.4, 1.95, 3.2], 8);
});

/** A device's hitbox is a sphere of this radius that rests on the ground. */
export const DEVICE_RADIUS = 8;
export const SENTRY_HEAD_HEIGHT = 11;

export const SENTRY_STAND = new Model(DETAIL_SIZE, (shape) => {
  spokes(shape, IRON, 3, [
    [1, 5, 0.9],
    [5.2, 4, 1],
    [6.8, 0, 0.5],
  ]);
  lathe(shape, DARK, [2, 1.2, 4, 2.4, 5, 1.6, 9, 1.2]);
  lathe(shape, BRASS, [5, 1.7, 5.6, 2.2, 7.4, 2.2, 8, 1.5]);
  lathe(shape, LIGHT, [6.1, 2.3, 6.9, 2.3]);
});

export const SENTRY_HEAD = new Model(DETAIL_SIZE, (shape) => {
  shape.slab(BRASS, [-4.4, -2.2, 2.4, -3, 4.2, -1, 4.2, 1.4, 2, 3, -3.6, 2.6], 2.6, 0, 0.8);
  shape
    .tube(DARK, 0.2, [4, 1.7, 4.8, 1.6], 0, 8)
    .tube(LIGHT, 0.2, [4.7, 1.2, 5.1, 0.9], 0, 8)
    .box(LIGHT, -3, 1, 2.5, 3.2, 0.5);
  for (const y of [-3.5, 3.5])
    shape
      .box(DARK, -3, 3, -1.8, 1.2, 1, y, 0.4)
      .tube(IRON, -0.3, [3, 0.6, 8.6, 0.5], y, 6)
      .box(LIGHT, -2, 2, -0.5, 0, 1.05, y);
});

/** It points along x, about its middle. */
export const DART = new Model(DETAIL_SIZE, (shape) => {
  shape.tube(PALE, 0, [-6, 0.35, 3, 0.45, 3.4, 0.9, 7, 0.05], 0, 6).tube(LIGHT, 0, [-1.6, 0.6, 0, 1.6, 1.6, 0.6], 0, 6);
  for (const [y, z] of [
    [0, 2.6],
    [2.3, -1.3],
    [-2.3, -1.3],
  ])
    shape.rod(
      0x4fb4ff,
      [
        [-3, 0, 0, 0.3],
        [-5.4, y * 0.7, z * 0.7, 0.5],
        [-7, y, z, 0.1],
      ],
      4,
    );
});

export const LOCKDOWN = new Model(DETAIL_SIZE, (shape) => {
  lathe(shape, DARK, [0, 5.6, 2, 5.4, 4, 3.4, 7, 2, 8, 2.8], 8);
  spokes(shape, BRASS, 4, [
    [7, 0, 0.9],
    [5, 4, 1.1],
    [6, 10, 0.9],
    [3.6, 15.5, 0.2],
  ]);
  for (const z of [4.2, 5.8]) lathe(shape, LIGHT, [z, 5.6 - z * 0.47, z + 0.8, 5.3 - z * 0.47], 8);
});

/** In centimetres, with a gun's grip. Its screen faces back, from y = -3 to 3. */
export const DEFUSER = new Model(2.4, (shape) => {
  shape.slab(DARK, [-0.6, 0.5, 4, 0.5, 1.4, -10, -3.6, -9.6], 1.5).box(GOLD, -1, 6, 0.4, 7.6, 4.4, 0, 1);
  shape.box(0x0e1620 | GLOW, -1.1, -0.9, 3, 6.6, 3.3);
  for (const y of [-2.2, 0, 2.2]) shape.box(DARK, -1.4, -0.9, 1.3, 2.3, 0.7, y);
  for (const y of [-2.8, 2.8]) shape.tube(IRON, 5, [6, 0.9, 13, 0.7], y, 6).tube(LIGHT, 5, [13, 0.8, 16, 0.1], y, 6);
});

/** One lit cell of the defuser's screen. */
export const DEFUSER_CELL = new Model(0.2, (shape) => shape.box(LIGHT, -1.25, -1.1, 3.6, 6, 0.28));

/** A downward chevron, 2 wide, that faces the eye. */
export const CHEVRON = new Model(0.01, (shape) => {
  for (const side of [-1, 1]) {
    shape.loft(
      LIGHT,
      [0, 0.02].map((x) => [
        [x, 0, 0],
        [x, side, 0.95],
        [x, side, 1.6],
        [x, 0, 0.7],
      ]),
    );
  }
});
