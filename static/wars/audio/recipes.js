// Every sound of the hex game. The weapons are named as the events name them, and the gaits as the models do.
import { clack, layer, notes } from '../../shared/synth.js';
/** @import { Recipe } from '../../shared/synth.js' */

/** A falling boom. @param {number} hertz @param {number} seconds */
const boom = (hertz, seconds) => [
  layer('sine', hertz * 3, seconds * 0.6, 1.2, { to: hertz, slide: seconds / 8 }),
  layer('low', 2600, seconds, 0.5, { to: 160 }),
  layer('high', 2500, 0.03, 0.8),
];

/** @param {number[]} times */
const bubbles = (times) =>
  times.map((at, index) => layer('sine', 260 + ((index * 170) % 400), 0.08, 0.5, { at, to: 1100 }));

/** The snaps of burning wood, unevenly spaced. @param {number} count @param {number} seconds */
const crackles = (count, seconds) =>
  Array.from({ length: count }, (_, snap) =>
    layer('band', 1800 + ((snap * 1130) % 3200), 0.025, 0.9, {
      at: 0.05 + seconds * ((snap * snap * 0.381) % 1),
      sharpness: 2,
    }),
  );

/** @satisfies {Record<string, Recipe>} */
export const RECIPES = {
  select: { layers: notes('sine', [10, 17], 0.04, 0.08, 1), peak: 0.2 },
  refuse: { layers: notes('brass', [-17, -20], 0.08, 0.1, 1), peak: 0.3 },
  south: { layers: notes('bell', [3, 10], 0.11, 0.5, 1), peak: 0.25, echo: 0.4 },
  north: { layers: notes('bell', [-2, -7], 0.11, 0.5, 1), peak: 0.25, echo: 0.4 },

  walk: { layers: [0, 0.17].map((at) => layer('band', 520 - at * 500, 0.08, 1, { at, attack: 0.008 })), peak: 0.34 },
  roll: {
    layers: [
      layer('brass', 62, 0.42, 1, { attack: 0.1, fall: 0, flutter: 27 }),
      layer('band', 1300, 0.4, 0.9, { attack: 0.1, fall: 0, flutter: 18, sharpness: 2 }),
    ],
    peak: 0.26,
  },
  fly: {
    layers: [
      layer('low', 420, 0.36, 1, { attack: 0.1, fall: 0, flutter: 23.5 }),
      layer('band', 2400, 0.36, 0.2, { attack: 0.1, fall: 0, sharpness: 5 }),
    ],
    peak: 0.24,
  },
  sail: {
    layers: [
      layer('band', 900, 0.6, 0.6, { attack: 0.2, fall: 1 }),
      layer('brass', 48, 0.6, 1, { attack: 0.15, fall: 0, flutter: 9 }),
    ],
    peak: 0.22,
  },

  laser: {
    layers: [layer('brass', 2300, 0.3, 1, { to: 260, fall: 2, flutter: 45 }), layer('high', 6000, 0.2, 0.25)],
    peak: 0.38,
    echo: 0.4,
  },
  cannon: { layers: [...boom(58, 0.5), ...clack(0.3, 1500, 0.12)], peak: 0.75, drive: 3.5, echo: 0.7 },
  missile: {
    layers: [
      layer('band', 500, 0.6, 1, { to: 3200, attack: 0.06, fall: 1, sharpness: 1.6 }),
      layer('sine', 190, 0.14, 1, { to: 70 }),
    ],
    peak: 0.36,
    drive: 1.5,
  },
  barrage: {
    layers: [
      layer('band', 2600, 0.34, 1, { to: 600, attack: 0.015, sharpness: 2 }),
      layer('sine', 240, 0.1, 1.2, { to: 80 }),
    ],
    peak: 0.42,
    drive: 1.5,
  },
  volley: {
    layers: [layer('band', 1900, 0.1, 1, { to: 700 }), layer('sine', 420, 0.09, 1, { to: 110 })],
    peak: 0.45,
    drive: 2.5,
  },

  hit: {
    layers: [...boom(75, 0.35), ...clack(0.01, 2100, 1), layer('band', 900, 0.2, 0.7)],
    peak: 0.55,
    drive: 2.5,
    echo: 0.3,
  },
  wreck: {
    layers: [...boom(38, 1.2), ...[0.35, 0.5, 0.72].flatMap((at) => clack(at, 3400 - 2200 * at, 0.14))],
    peak: 0.9,
    drive: 4,
    echo: 0.8,
  },
  splash: {
    layers: [layer('band', 2800, 0.45, 1, { to: 900, attack: 0.02 }), layer('sine', 130, 0.14, 1, { to: 420 })],
    peak: 0.4,
  },
  flood: {
    layers: [
      layer('low', 300, 1.3, 1, { to: 2400, attack: 0.35, fall: 1.5, flutter: 7 }),
      layer('sine', 55, 0.8, 1, { to: 34 }),
    ],
    peak: 0.6,
  },
  drown: {
    layers: [layer('low', 1400, 0.6, 0.5, { to: 200 }), ...bubbles([0.15, 0.3, 0.38, 0.55, 0.7, 0.9])],
    peak: 0.45,
  },
  answer: {
    layers: [...clack(0, 1500, 0.7), ...clack(0.1, 2500, 1), ...notes('brass', [-2, 3], 0.1, 0.14, 0.6)],
    peak: 0.4,
  },
  alarm: {
    layers: [0.1, 0.38].map((at) => layer('brass', 440, 0.26, 1, { at, to: 660, attack: 0.04, fall: 0.5 })),
    peak: 0.25,
    echo: 0.4,
  },
  collapse: {
    layers: [
      ...[0, 0.18, 0.36, 0.54, 0.72].map((at) => layer('low', 1800 - 900 * at, 0.3, 0.45, { at, to: 200 })),
      layer('sine', 110, 1.4, 1.5, { at: 0.9, to: 32, slide: 0.3 }),
      layer('low', 3000, 2, 0.8, { at: 0.9, to: 90, fall: 3, flutter: 9 }),
      ...[1.3, 1.52, 1.66, 1.95].flatMap((at) => clack(at, 2400 - 800 * at, 0.2)),
    ],
    peak: 0.9,
    drive: 3.5,
    echo: 0.9,
  },

  ignite: {
    layers: [
      ...clack(0, 2800, 0.5),
      layer('band', 500, 0.6, 1, { at: 0.03, to: 1300, attack: 0.08, fall: 0.5, flutter: 31 }),
    ],
    peak: 0.4,
  },
  kindle: {
    layers: [
      layer('low', 180, 0.9, 1, { to: 1100, slide: 0.3, attack: 0.12, fall: 2, flutter: 11 }),
      ...crackles(8, 0.8),
    ],
    peak: 0.6,
  },
  crackle: {
    layers: [layer('low', 450, 1.2, 0.6, { attack: 0.35, fall: 1, flutter: 8 }), ...crackles(14, 1.1)],
    peak: 0.5,
  },
  singe: {
    layers: [
      layer('high', 3200, 0.55, 1, { attack: 0.03, fall: 2, flutter: 37 }),
      layer('low', 700, 0.35, 0.7, { to: 250, attack: 0.02 }),
      ...crackles(4, 0.4),
    ],
    peak: 0.4,
  },
  steam: { layers: [layer('band', 6500, 1.2, 1, { to: 2800, attack: 0.05, fall: 2, sharpness: 1.2 })], peak: 0.2 },

  weld: {
    layers: [0, 0.15, 0.3].flatMap((at) => [
      layer('high', 4200, 0.12, 0.5, { at, flutter: 70 }),
      ...clack(at, 2600, 0.6),
    ]),
    peak: 0.3,
  },
  heal: { layers: notes('sine', [7, 10, 15, 19], 0.06, 0.35, 1), peak: 0.28, echo: 0.4 },
  hatch: {
    layers: [...clack(0, 1100, 1), ...clack(0.09, 700, 1.2), layer('sine', 120, 0.16, 1, { at: 0.09, to: 70 })],
    peak: 0.4,
  },
  capture: {
    layers: [
      ...notes('brass', [-14, -9, -5], 0.1, 0.2, 1),
      ...notes('brass', [-9, -5, -2], 0, 0.7, 0.7, { at: 0.3, fall: 2 }),
    ],
    peak: 0.42,
    echo: 0.5,
  },
  prize: { layers: notes('bell', [10, 15, 19, 22, 27], 0.07, 0.5, 1), peak: 0.28, echo: 0.5 },
  assemble: { layers: [0, 1, 2, 3, 4].flatMap((tooth) => clack(tooth * 0.075, 1100 + 140 * tooth, 1)), peak: 0.35 },
  rollout: {
    layers: [
      ...clack(0.09, 900, 1),
      ...clack(0.27, 900, 1),
      ...notes('brass', [-9, -2], 0.14, 0.4, 0.5, { at: 0.4, fall: 2 }),
    ],
    peak: 0.42,
    echo: 0.4,
  },
  finale: {
    layers: [
      ...notes('brass', [-14, -14, -9, -5], 0.14, 0.2, 1),
      ...notes('brass', [-21, -9, -2, 3], 0, 1.4, 0.7, { at: 0.56, attack: 0.03, fall: 1.5 }),
    ],
    peak: 0.5,
    echo: 0.6,
  },
};

/** @typedef {keyof typeof RECIPES} SoundName */
