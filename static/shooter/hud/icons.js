// The HUD's line icons, as SVG paths on a 24 by 24 grid.
import { lineIcon } from '../../shared/dom.js';

/** @type {(x: number, y: number, radius: number) => string} */
const ring = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const EYE = 'M2 12q10-13 20 0-10 13-20 0z';
const SHIELD = 'M12 2l8 3v7q0 7-8 10-8-3-8-10V5z';
const SPEAKER = 'M3 9h4l5-5v16l-5-5H3z';
const SPIKE = 'M12 2l6 15-6 5-6-5zM12 10v7';

const PATHS = {
  blaze: 'M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0q0-3 3-6l2 3q2-4 2-10zM12 22q-5-3 0-7 5 4 0 7',
  flare: 'M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5zM4 4l2 2M20 4l-2 2M4 20l2-2M20 20l-2-2',
  surge: 'M8 5l7 7-7 7M15 5l7 7-7 7M2 12h7M2 8h2M2 16h2',
  rekindle: 'M20 7a9.5 9.5 0 1 0 1.5 5M21 2v5h-5M12 7q7 8 0 10-7-2 0-10z',
  slip: `${ring(18, 12, 4)}M2 12h2M7 12h4M8 8l4 4-4 4M18 3v2M18 19v2`,
  pall: `${ring(17, 12, 4.5)}M8 2v6M8 16v6M2 12h7M17 3v1M17 20v1`,
  shroud: 'M2 21a10 10 0 0 1 20 0zM8 21q0-5 5-5M12 2v6M9 5l3 3 3-3',
  eclipse: `${ring(12, 12, 9.5)}M11 2.6a7.5 7.5 0 1 0 10.4 10.4`,
  jolt: 'M14 2L5 14h6l-1 8 9-12h-6z',
  glare: `${ring(12, 12, 4)}M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M19 5l-2 2M5 19l2-2M19 19l-2-2`,
  dart: 'M3 21L14 10M9 10h5v5M3 17h4v4M12 5.5a6 6 0 0 1 6.5 6.5M13 1.5a10 10 0 0 1 9.5 9.5',
  lance: 'M3 21L21 3M15 3h6v6M2 14L11 5M10 22l9-9',
  barrier: 'M2 20V8l3.5-2L9 8v12M9 8V6l3-2 3 2v14M15 8l3.5-2L22 8v12H2',
  frost: 'M12 2v20M3.5 7l17 10M3.5 17l17-10M9 3l3 3 3-3M9 21l3-3 3 3M3 11l4-2-1-4M21 13l-4 2 1 4',
  mend: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
  revive: `${ring(12, 6, 3)}M3 6q2 7 9 7t9-7M12 13v8M7 21h10`,
  wire: 'M3 4v16M21 4v16M3 12h4l2-3 3 6 3-6 2 3h4',
  screen: 'M7 19a5 5 0 0 1-1-9.9 6 6 0 0 1 11.7 1A4.5 4.5 0 0 1 17 19z',
  sentry: 'M4 4h11v8H4zM15 8h7M10 12v9M10 14l-6 7M10 14l6 7',
  lockdown: 'M4 11h16v10H4zM7 11V7a5 5 0 0 1 10 0v4M12 15v2',

  kill_limit: 'M5 22V3M5 4h14l-4 5 4 5H5',
  elimination: 'M12 3a8 8 0 0 0-5 14v4h10v-4a8 8 0 0 0-5-14zM9 11v1M15 11v1M12 18v3',
  blast: 'M12 2l2 6 6-3-3 6 5 3-6 1 1 7-5-5-5 5 1-7-6-1 5-3-3-6 6 3z',
  defuse: `${ring(6, 18, 3)}${ring(18, 18, 3)}M8 15.5L17 3M16 15.5L7 3`,
  time: 'M6 3h12v3L6 18v3h12v-3L6 6z',

  fire: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  jump: `${ring(13, 3.5, 2)}M12.5 7.5L11 13l5 1-1.5 4M11 13l-4 4M12.5 8l5 2 2.5-3M12.5 8L7 9M6 22.5h12`,
  crouch: `${ring(13, 6, 2.2)}M11.5 10.5L8 16l7-.5-3 5.5h3M11.5 10.5l3.5 2h5M4 21h16`,
  fall: `${ring(15, 7, 2.5)}M2 4h6v18M15 12v9M11 17l4 4 4-4`,

  spike: SPIKE,
  shield: SHIELD,
  heavyShield: `${SHIELD}M8 8l4 2 4-2M8 13l4 2 4-2`,
  headShot: `${ring(12, 12, 7)}${ring(12, 12, 1)}M12 1v5M12 18v5M1 12h5M18 12h5`,
  credits: 'M12 3l8 9-8 9-8-9zM12 10v4',
  eye: `${EYE}${ring(12, 12, 2)}`,
  cart: 'M2 4h3l3 11h11l2-8H6M9 20h.1M18 20h.1',
  tick: 'M4 13l5 5L20 6',
  close: 'M5 5l14 14M19 5L5 19',
  menu: 'M4 6h16M4 12h16M4 18h16',
  help: 'M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20v.1',
  map: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  next: 'M6 5l8 7-8 7M18 5v14',
  swap: 'M4 8h16l-4-4M20 16H4l4 4',
  fullScreen: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  modes:
    'M7 6h10a5 5 0 0 1 5 5v5a2.5 2.5 0 0 1-4.5 1.5L16 15H8l-1.5 2.5A2.5 2.5 0 0 1 2 16v-5a5 5 0 0 1 5-5zM6 10.5h3M7.5 9v3M16.5 10.5h.1',
  friends: `${ring(9, 8, 3.5)}M2 21a7 7 0 0 1 14 0M16 4.5a3.5 3.5 0 0 1 0 7M19 15.5q3 2 3 5.5`,
  chat: 'M3 4h18v13H10l-5 4v-4H3z',
  heard: `${SPEAKER}M16 9q2 3 0 6M19 6q4 6 0 12`,
  muted: `${SPEAKER}M16 9l6 6M22 9l-6 6`,
  signal: 'M2 9q7-6 15-3M5 13q5-4 10-2M8.5 17q3-2 6-1M11.5 21h.1M20 9v7M20 21h.1',
  send: 'M4 12h16M13 5l7 7-7 7',
  copy: 'M9 9h12v12H9zM15 5V3H3v12h2',
  leave: 'M8 16L17 7M9 7h8v8',
  star: 'M12 2l3 7 7 .5-5.5 5L18 22l-6-4-6 4 1.5-7.5L2 9.5 9 9z',
};

/** @typedef {keyof typeof PATHS} IconName */

/** An ability in an old replay that no longer exists gets the star. @param {IconName} name */
export const icon = (name) => lineIcon(PATHS[name] ?? PATHS.star);
