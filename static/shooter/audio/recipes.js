// The synthesiser's recipe for every sound in the game, by name, in the order that they are prerendered.
import { ABILITIES } from './abilities.js';
import { GUNS } from './guns.js';
import { clack, layer, notes } from '../../shared/synth.js';
/** @import { Recipe } from '../../shared/synth.js' */

/** @type {Record<string, Recipe>} */
const HANDLING = {
  // A heel, then a toe with some grit under it.
  step: {
    layers: [
      layer('sine', 170, 0.07, 0.5, { to: 80 }),
      layer('band', 750, 0.1, 0.9),
      layer('band', 2600, 0.035, 0.35),
      layer('band', 3400, 0.1, 0.3, { at: 0.04, attack: 0.012 }),
    ],
    peak: 0.5,
    drive: 2,
    echo: 0.25,
  },
  // Both boots at once, heavier than a step, and then the gear settling.
  land: {
    layers: [
      layer('sine', 130, 0.16, 0.9, { to: 50 }),
      layer('band', 520, 0.14, 1),
      layer('band', 2200, 0.05, 0.35),
      layer('band', 700, 0.09, 0.5, { at: 0.045 }),
      ...clack(0.11, 2100, 0.18),
    ],
    peak: 0.58,
    drive: 2,
    echo: 0.25,
  },
  reload: {
    layers: [
      ...clack(0, 2400, 0.7),
      layer('band', 1900, 0.2, 0.25, { at: 0.08, to: 900, attack: 0.05, sharpness: 3 }),
      ...clack(0.42, 800, 0.4),
      layer('band', 900, 0.14, 0.25, { at: 0.8, to: 1800, attack: 0.09, sharpness: 3 }),
      ...clack(0.93, 1400, 1),
    ],
    peak: 0.38,
  },
  loaded: { layers: [...clack(0, 1700, 0.7), ...clack(0.09, 2900, 1)], peak: 0.36 },
  equip: {
    layers: [layer('band', 1100, 0.18, 0.3, { attack: 0.07 }), ...clack(0.15, 1900, 0.7), ...clack(0.27, 2700, 1)],
    peak: 0.28,
  },
  unsheathe: {
    layers: [
      layer('band', 3000, 0.22, 0.6, { to: 7000, attack: 0.08, sharpness: 5 }),
      layer('bell', 3500, 0.45, 0.3, { at: 0.1 }),
    ],
    peak: 0.2,
  },
  zoom: {
    layers: [layer('band', 1400, 0.09, 0.5, { to: 2600, attack: 0.04, sharpness: 4 }), ...clack(0.07, 3400, 0.4)],
    peak: 0.14,
  },
  drop: { layers: [...clack(0, 900, 1), ...clack(0.11, 1500, 0.5), ...clack(0.18, 1250, 0.25)], peak: 0.4 },
  orb: {
    layers: [
      ...[1, 1.5, 2.01].map((ratio) =>
        layer('sine', 330 * ratio, 1, 0.5, { to: 660 * ratio, attack: 0.6, flutter: 12 }),
      ),
      // Front and back differ only in the treble.
      layer('band', 2500, 1, 0.3, { to: 5000, attack: 0.6, flutter: 12, sharpness: 2 }),
    ],
    peak: 0.3,
  },
  impact: {
    layers: [layer('band', 2800, 0.06, 1), layer('sine', 3800, 0.16, 0.16, { to: 1300 }), layer('low', 500, 0.07, 0.6)],
    peak: 0.26,
  },
};

/** @type {Record<string, Recipe>} */
const COMBAT = {
  hit: { layers: [layer('sine', 1150, 0.1, 1, { to: 760 }), layer('band', 2400, 0.03, 0.7)], peak: 0.48, drive: 1.5 },
  headShot: {
    layers: [layer('bell', 2350, 0.38, 1), layer('sine', 3520, 0.22, 0.4), layer('high', 4000, 0.03, 1)],
    peak: 0.52,
  },
  kill: {
    layers: [
      layer('sine', 190, 0.22, 1, { to: 60 }),
      ...notes('bell', [5, 12], 0.075, 0.6, 0.6, { at: 0.03 }),
      ...notes('brass', [-7], 0, 0.45, 0.35, { at: 0.1 }),
    ],
    peak: 0.62,
    echo: 0.6,
  },
  hurt: {
    layers: [
      layer('sine', 210, 0.17, 1, { to: 55 }),
      layer('band', 900, 0.14, 1.6, { to: 350 }),
      layer('band', 2200, 0.05, 0.7),
    ],
    peak: 0.62,
    drive: 2.5,
  },
  death: {
    layers: [layer('brass', 165, 0.9, 0.6, { to: 41, fall: 2 }), layer('low', 1500, 0.9, 0.5, { to: 90 })],
    peak: 0.55,
    echo: 0.6,
  },
  turret: {
    layers: [layer('brass', 900, 0.06, 0.6, { to: 300 }), ...clack(0, 2100, 1)],
    peak: 0.45,
    drive: 2,
    echo: 0.4,
  },
  healed: { layers: notes('sine', [10, 15, 19], 0.1, 0.7, 0.5, { attack: 0.05 }), peak: 0.26, echo: 0.6 },
  eclipsed: {
    layers: [
      layer('band', 3000, 1.3, 1, { to: 120, attack: 0.1 }),
      ...notes('brass', [-29, -28], 0, 1.6, 0.4, { attack: 0.3 }),
    ],
    peak: 0.5,
  },
  ring: { layers: [3100, 3106].map((hertz) => layer('sine', hertz, 2.2, 1, { attack: 0.04, fall: 1.2 })), peak: 0.1 },
};

/** @type {Record<string, Recipe>} */
const SPIKE = {
  plant: {
    layers: [
      ...clack(0, 1000, 1),
      ...notes('brass', [3, 3, 7, 10], 0.14, 0.11, 0.5, { at: 0.12, fall: 1 }),
      layer('brass', 70, 1, 0.3, { to: 140, attack: 0.5 }),
    ],
    peak: 0.5,
    echo: 0.4,
  },
  defuse: {
    layers: [...clack(0, 2000, 1), layer('brass', 1320, 0.7, 0.55, { at: 0.05, to: 660, flutter: 17, fall: 1 })],
    peak: 0.55,
    echo: 0.4,
  },
  beep: {
    layers: [layer('sine', 1760, 0.1, 1, { attack: 0.003, fall: 0.5 }), layer('brass', 880, 0.07, 0.3)],
    peak: 0.34,
    echo: 0.4,
  },
  planted: {
    layers: [
      layer('sine', 120, 0.6, 1, { to: 45 }),
      ...notes('brass', [-4, -10, -4, -10], 0.22, 0.26, 0.6, { fall: 0.8, attack: 0.015 }),
    ],
    peak: 0.5,
    echo: 0.8,
  },
  defused: {
    layers: [layer('brass', 880, 0.8, 0.6, { to: 55, fall: 1.5 }), ...clack(0, 1300, 1)],
    peak: 0.45,
    echo: 0.5,
  },
  blast: {
    layers: [
      layer('high', 1200, 0.25, 1),
      layer('sine', 130, 1.8, 1.6, { to: 30, slide: 0.5 }),
      layer('low', 3500, 2.8, 1, { to: 70, fall: 3, flutter: 7 }),
    ],
    peak: 0.95,
    drive: 4,
    echo: 1,
  },
};

/** A chord that swells. @param {number[]} semitones @param {number} at @param {number} seconds */
const chord = (semitones, at, seconds) =>
  notes('brass', semitones, 0.012, seconds, 0.35, { at, attack: 0.04, fall: 2 });
/** @param {number} at */
const drum = (at) => layer('sine', 150, 0.45, 1, { at, to: 50, slide: 0.1 });

/** All in D: major for good news and minor for bad. @type {Record<string, Recipe>} */
const STINGERS = {
  prepare: { layers: notes('bell', [-7, 0], 0.13, 0.7, 0.5), peak: 0.26, echo: 0.8 },
  count: { layers: notes('sine', [0, 12], 0, 0.13, 1), peak: 0.32 },
  start: {
    layers: [drum(0), ...chord([-19, -12, -7, 5], 0, 0.8), layer('high', 5000, 0.6, 0.3)],
    peak: 0.5,
    echo: 0.8,
  },
  win: {
    layers: [...notes('brass', [-7, -3, 0], 0.11, 0.2, 0.5), drum(0.33), ...chord([-19, -3, 0, 5], 0.33, 1.2)],
    peak: 0.52,
    echo: 0.9,
  },
  loss: {
    layers: [
      ...notes('brass', [-12, -14], 0.22, 0.3, 0.5, { attack: 0.02 }),
      drum(0.44),
      ...chord([-31, -19, -16], 0.44, 1.3),
    ],
    peak: 0.46,
    echo: 0.9,
  },
  victory: {
    layers: [
      drum(0),
      ...chord([-23, -11, -4], 0, 0.45),
      drum(0.36),
      ...chord([-21, -9, -2], 0.36, 0.45),
      drum(0.72),
      ...chord([-19, -7, -3, 0, 5], 0.72, 2),
      ...notes('bell', [12, 17, 21, 24], 0.1, 0.9, 0.2, { at: 0.8 }),
    ],
    peak: 0.62,
    echo: 1,
  },
  defeat: {
    layers: [
      ...chord([-26, -11, -7], 0, 0.7),
      ...chord([-24, -12, -8], 0.55, 0.7),
      drum(1.1),
      ...chord([-31, -19, -16, -12], 1.1, 1.9),
    ],
    peak: 0.52,
    echo: 1,
  },
};

/** @type {Record<string, Recipe>} */
const INTERFACE = {
  click: { layers: [layer('sine', 1400, 0.035, 1, { to: 1000 }), layer('high', 5000, 0.01, 0.4)], peak: 0.22 },
  buy: { layers: [...clack(0, 1800, 0.8), ...notes('bell', [17, 24], 0.06, 0.25, 0.45, { at: 0.03 })], peak: 0.32 },
  refuse: { layers: notes('brass', [-17, -18], 0.11, 0.1, 1, { fall: 0.5 }), peak: 0.22 },
  chat: { layers: notes('sine', [10, 7], 0.05, 0.1, 1), peak: 0.15 },
  ping: { layers: notes('sine', [12, 17], 0.07, 0.22, 1), peak: 0.2, echo: 0.5 },
  ultimate: { layers: notes('bell', [5, 12, 17, 24], 0.06, 0.6, 0.5), peak: 0.28, echo: 0.7 },
};

/** @type {Record<string, Recipe>} */
export const RECIPES = { ...INTERFACE, ...HANDLING, ...GUNS, ...COMBAT, ...STINGERS, ...SPIKE, ...ABILITIES };
