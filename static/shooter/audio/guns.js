// A shot is a crack of noise, a bark that gives the gun its character, a thump that falls in pitch, and a tail.
import { clack, layer } from '../../shared/synth.js';
/** @import { Weapon } from '../net/messages.js' */
/** @import { Recipe } from '../../shared/synth.js' */

/** @param {number} hertz @param {number} seconds @param {number} gain */
const thump = (hertz, seconds, gain) => layer('sine', hertz * 3.5, seconds, gain, { to: hertz, slide: seconds / 4 });
/** @param {number} hertz @param {number} seconds @param {number} gain */
const bark = (hertz, seconds, gain) => layer('band', hertz, seconds, gain, { to: hertz / 2.5, sharpness: 1.3 });
/** @param {number} hertz @param {number} seconds @param {number} gain */
const tail = (hertz, seconds, gain) => layer('low', hertz, seconds, gain, { to: hertz / 5, attack: 0.012 });

/** The Ghost, Spectre and Phantom are silenced: little crack, and a short tail. @type {Record<Weapon, Recipe>} */
export const GUNS = {
  knife: {
    layers: [
      layer('band', 900, 0.2, 1, { to: 4200, slide: 0.1, attack: 0.06, sharpness: 2.5 }),
      layer('bell', 4300, 0.2, 0.08, { at: 0.05 }),
    ],
    peak: 0.35,
  },
  classic: {
    layers: [
      layer('high', 3500, 0.025, 1),
      bark(1700, 0.11, 1),
      thump(110, 0.11, 0.9),
      tail(2400, 0.28, 0.14),
      ...clack(0.06, 3100, 0.16),
    ],
    peak: 0.62,
    drive: 2.5,
    echo: 0.5,
  },
  ghost: {
    layers: [
      bark(4600, 0.07, 0.9),
      layer('sine', 1900, 0.06, 0.5, { to: 420 }),
      thump(160, 0.06, 0.6),
      ...clack(0.045, 4200, 0.3),
    ],
    peak: 0.5,
    drive: 1.5,
    echo: 0.25,
  },
  sheriff: {
    layers: [
      layer('high', 2200, 0.045, 1.3),
      bark(950, 0.24, 1.1),
      thump(62, 0.26, 1.2),
      tail(3000, 0.7, 0.22),
      layer('bell', 1480, 0.4, 0.09),
    ],
    peak: 0.85,
    drive: 4,
    echo: 0.8,
  },
  spectre: {
    layers: [bark(2600, 0.06, 1), thump(135, 0.06, 0.9), layer('high', 6000, 0.03, 0.35), ...clack(0.028, 2300, 0.3)],
    peak: 0.48,
    drive: 2,
    echo: 0.3,
  },
  phantom: {
    layers: [
      bark(1050, 0.09, 0.9),
      thump(78, 0.12, 1.3),
      layer('band', 5200, 0.045, 0.4),
      tail(1100, 0.18, 0.1),
      ...clack(0.035, 1700, 0.2),
    ],
    peak: 0.62,
    drive: 2.4,
    echo: 0.35,
  },
  vandal: {
    layers: [
      layer('high', 2800, 0.035, 1.4),
      bark(1500, 0.14, 1.1),
      layer('brass', 190, 0.09, 0.45, { to: 105 }),
      thump(66, 0.15, 1.1),
      tail(3200, 0.42, 0.16),
      ...clack(0.05, 2600, 0.2),
    ],
    peak: 0.75,
    drive: 3.6,
    echo: 0.6,
  },
  operator: {
    layers: [
      layer('high', 1800, 0.07, 1.5),
      bark(700, 0.38, 1.1),
      thump(42, 0.5, 1.5),
      layer('sine', 3200, 0.16, 0.2, { to: 500 }),
      tail(2200, 1.3, 0.3),
      ...clack(0.72, 1500, 0.13),
      ...clack(1.02, 2200, 0.16),
    ],
    peak: 0.95,
    drive: 5,
    echo: 1,
  },
};
