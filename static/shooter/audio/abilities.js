// The sounds of each ability's cast and burst. An agent's four share a theme: fire, shadow, lightning, glass or
// clockwork.
import { clack, layer, notes } from '../../shared/synth.js';
/** @import { Ability } from '../net/messages.js' */
/** @import { Layer, Recipe } from '../../shared/synth.js' */

/** @param {number} from @param {number} to @param {number} seconds */
const whoosh = (from, to, seconds) =>
  layer('band', from, seconds, 1, { to, attack: seconds / 3, fall: 2, sharpness: 2 });
/** @param {number} hertz @param {number} seconds */
const boom = (hertz, seconds) => layer('sine', hertz * 3, seconds, 1, { to: hertz, slide: seconds / 4 });
/** @param {number} seconds */
const flames = (seconds) => [
  layer('low', 700, seconds, 0.6, { attack: 0.06, fall: 1, flutter: 11 }),
  layer('high', 3800, seconds, 0.22, { attack: 0.1, fall: 1, flutter: 27 }),
];
/** @param {number} from @param {number} to @param {number} seconds */
const shadow = (from, to, seconds) => [
  ...[1, 1.06, 1.5].map((ratio) =>
    layer('sine', from * ratio, seconds, 0.4, { to: to * ratio, attack: seconds / 4, fall: 1 }),
  ),
  // A breath over the hum, which a small speaker can play and which shows front from back.
  layer('band', 6 * from, seconds, 0.6, { to: 6 * to, attack: seconds / 4, fall: 1 }),
];
/** @param {number} from @param {number} to @param {number} seconds */
const spark = (from, to, seconds) => [
  layer('brass', from, seconds, 0.6, { to, flutter: 62, fall: 2 }),
  layer('high', 4500, seconds, 0.5, { flutter: 47 }),
];
/** @param {number[]} semitones @param {number} gap */
const glass = (semitones, gap) => notes('bell', semitones, gap, 0.55, 0.4);
/** @param {number} count @param {number} gap @param {number} hertz */
const ratchet = (count, gap, hertz) =>
  Array.from({ length: count }, (_, tooth) => clack(tooth * gap, hertz * (1 + tooth / 12), 0.7)).flat();
/** Every flash has the same pop, so that it is recognised at once. @param {number} hertz */
const pop = (hertz) => [layer('high', 1500, 0.16, 1.6), boom(110, 0.14), layer('bell', hertz, 0.5, 0.3)];

/** Abilities that act instantly have no burst. @type {Record<Ability, [cast: Layer[], burst?: Layer[]]>} */
const LAYERS = {
  blaze: [
    [whoosh(400, 1500, 0.3), ...flames(0.35)],
    [boom(60, 0.4), ...flames(2.2)],
  ],
  flare: [[whoosh(900, 3800, 0.35), layer('sine', 900, 0.4, 0.3, { to: 2400, fall: 1 })], pop(2600)],
  surge: [[whoosh(300, 2600, 0.5), layer('brass', 110, 0.5, 0.4, { to: 330, fall: 1 })]],
  rekindle: [[...flames(1.1), ...notes('brass', [-24, -17, -12], 0.1, 0.9, 0.5)]],
  slip: [
    [whoosh(2600, 300, 0.25), ...shadow(420, 110, 0.25)],
    [whoosh(300, 2000, 0.2), ...shadow(130, 390, 0.25)],
  ],
  pall: [[...shadow(330, 660, 0.8), whoosh(500, 2200, 0.8)], pop(1750)],
  shroud: [shadow(196, 147, 0.45), [whoosh(900, 160, 1), ...shadow(110, 65, 1)]],
  eclipse: [[...shadow(220, 55, 1.5), boom(40, 1)]],
  jolt: [
    [...spark(300, 700, 0.18), whoosh(1200, 2600, 0.2)],
    [...spark(160, 70, 0.5), boom(75, 0.25)],
  ],
  glare: [[...spark(700, 2100, 0.35), whoosh(1500, 4200, 0.3)], pop(3300)],
  dart: [
    [layer('brass', 240, 0.2, 0.7, { to: 170 }), whoosh(4200, 1400, 0.25)],
    [boom(90, 0.2), ...notes('sine', [19, 19.1], 0.16, 0.8, 0.3)],
  ],
  lance: [
    [layer('brass', 90, 1, 0.8, { to: 720, attack: 0.8, flutter: 31 }), whoosh(400, 5000, 1)],
    [...spark(900, 80, 0.7), boom(48, 0.6)],
  ],
  barrier: [
    [whoosh(250, 900, 0.3), ...glass([3, 10], 0.06)],
    [boom(55, 0.5), layer('low', 500, 0.7, 0.7, { flutter: 19 }), ...glass([-2, 3, 10], 0.09)],
  ],
  frost: [
    [whoosh(1400, 3400, 0.25), ...glass([22], 0)],
    [boom(120, 0.15), layer('high', 5000, 0.9, 0.6, { flutter: 23 }), ...glass([34, 27, 31, 22, 29], 0.045)],
  ],
  mend: [glass([3, 7, 10], 0.08)],
  revive: [
    [
      ...glass([-2, 3, 7, 10, 15], 0.09),
      ...notes('sine', [-9, -2, 3, 7], 0.04, 1.3, 0.4, { attack: 0.35, fall: 1 }),
      whoosh(600, 5000, 0.9),
    ],
  ],
  wire: [
    [...ratchet(3, 0.045, 2400), layer('brass', 620, 0.3, 0.25, { at: 0.14 })],
    [...clack(0, 3000, 1.2), ...notes('brass', [15, 9, 15, 9], 0.09, 0.12, 0.3, { fall: 1 })],
  ],
  screen: [
    [...clack(0, 1800, 0.8), whoosh(700, 1700, 0.25)],
    [...clack(0, 1100, 1), layer('band', 4200, 1, 0.7, { to: 1500, attack: 0.05, fall: 1.5 })],
  ],
  sentry: [
    [...ratchet(4, 0.07, 1300), ...notes('sine', [12, 19], 0.09, 0.1, 0.5, { at: 0.34 })],
    ratchet(3, 0.06, 900),
  ],
  lockdown: [
    [...ratchet(3, 0.1, 700), ...notes('brass', [-14, -8, -14, -8], 0.26, 0.3, 0.6, { at: 0.25, fall: 0.5 })],
    [boom(38, 1.1), layer('brass', 440, 1.1, 0.5, { to: 45, fall: 2 })],
  ],
};

/** Named `cast blaze`, `burst blaze` and so on. @type {Record<string, Recipe>} */
export const ABILITIES = Object.fromEntries(
  Object.entries(LAYERS).flatMap(([ability, [cast, burst]]) => [
    [`cast ${ability}`, { layers: cast, peak: 0.5, rms: 0.11, echo: 0.4 }],
    ...(burst ? [[`burst ${ability}`, { layers: burst, peak: 0.62, rms: 0.17, drive: 1.4, echo: 0.7 }]] : []),
  ]),
);
