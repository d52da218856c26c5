// Factories, the four pieces of a depot, and the tray that the map sits in. Walls start below the ground, for slopes.
import { AMBER, BODY, CHROME, FLAG, GLASS, GLOW, ROTOR, RUBBER, SHADE, STEEL, TRIM } from './primitives.js';
import { ball, block, both, loft, moving, plate, post, rod, symmetric } from './primitives.js';

const PLASTER = 0xefe6d2;
const BRICK = 0xb9694b;
const TIMBER = 0xc9954f;
export const TRAY_TOP = -0.85;
export const TABLE_TOP = -1.3;

/** @param {number} x @param {number} z @param {number} high */
export const flag = (x, z, high) => [
  ...post(CHROME, [x, -0.2, z], high + 0.2, [0.02], 4),
  ...ball(AMBER, [x, high, z], 0.04, 4),
  ...moving(
    FLAG,
    ...[0, 1, 2].map((strip) =>
      block(strip === 1 ? TRIM : BODY, [x, high - 0.3, z + 0.08 + strip * 0.14], [0.02, 0.26, 0.14]),
    ),
  ),
];

export const BUILDINGS = {
  factory: () => [
    block(PLASTER, [-0.05, -0.2, 0], [0.74, 0.62, 1.08]),
    block(BRICK, [-0.05, -0.2, 0], [0.76, 0.31, 1.1]),
    ...[-0.54, -0.18, 0.18].flatMap((z) => [
      loft(
        BODY,
        ...[-0.45, 0.35].map((x) => [
          [x, 0.42, z],
          [x, 0.42, z + 0.38],
          [x, 0.68, z + 0.36],
        ]),
      ),
      block(GLASS, [-0.05, 0.5, z + 0.365], [0.66, 0.13, 0.02]),
    ]),
    block(RUBBER, [0.32, -0.1, 0], [0.04, 0.42, 0.36]),
    block(AMBER, [0.34, 0.32, 0], [0.1, 0.04, 0.44]),
    both(block(GLASS, [0.32, 0.18, 0.37], [0.02, 0.15, 0.2])),
    ...[-0.3, 0].flatMap((z) => [
      post(BRICK, [-0.52, -0.2, z], 1.45 + z * 0.5, [0.12, 0.075], 8),
      post(TRIM, [-0.52, 1.05 + z * 0.5, z], 0.1, [0.092, 0.088], 8),
    ]),
    block(TIMBER, [0.5, -0.05, 0.36], [0.16, 0.21, 0.16]),
    flag(-0.3, 0.56, 1.15),
  ],

  gate: () => [
    both(
      block(PLASTER, [-0.36, -0.2, 0.45], [0.3, 0.86, 0.24], 0.8),
      block(GLOW, [-0.235, 0.16, 0.45], [0.03, 0.36, 0.1]),
    ),
    block(BODY, [-0.36, 0.64, 0], [0.32, 0.14, 1.2], 0.92),
    block(GLOW, [-0.36, 0.78, 0], [0.12, 0.015, 0.7]),
    flag(-0.36, 0.5, 1.4),
  ],

  hangar: () => [
    rod(BODY, [-0.5, 0.08, 0], [0.42, 0.08, 0], [0.5], 10),
    ...[-0.48, -0.04, 0.4].map((x) => rod(PLASTER, [x - 0.04, 0.08, 0], [x + 0.04, 0.08, 0], [0.525], 10)),
    block(RUBBER, [0.44, -0.1, 0], [0.03, 0.42, 0.5]),
    block(GLOW, [0.44, 0.37, 0], [0.04, 0.07, 0.4]),
    ...[-0.26, 0.18].map((x) => block(GLOW, [x, 0.56, 0], [0.24, 0.035, 0.18])),
  ],

  tower: () => [
    block(PLASTER, [0, -0.2, 0], [0.8, 0.54, 0.96], 0.94),
    block(BODY, [0, 0.34, 0], [0.82, 0.05, 0.98]),
    ...[-0.28, 0, 0.28].map((z) => block(GLOW, [0, 0.12, z], [0.79, 0.12, 0.17])),
    post(PLASTER, [0, 0.38, 0], 0.36, [0.24, 0.19]),
    post(GLOW, [0, 0.74, 0], 0.16, [0.24, 0.3]),
    post(BODY, [0, 0.9, 0], 0.12, [0.35, 0.12]),
    moving(ROTOR, post(STEEL, [0, 1, 0], 0.12, [0.025], 4), block(CHROME, [0, 1.1, 0], [0.04, 0.1, 0.34], 1.2)),
  ],

  silos: () => [
    both(
      post(PLASTER, [-0.16, -0.2, 0.3], 0.82, [0.27], 10),
      post(GLOW, [-0.16, 0.38, 0.3], 0.08, [0.277], 10),
      post(BODY, [-0.16, 0.62, 0.3], 0.17, [0.29, 0.22, 0.06], 10),
      rod(STEEL, [0, 0.16, 0.3], [0.36, 0.16, 0.2], [0.035]),
    ),
    block(SHADE, [0.38, -0.1, 0], [0.26, 0.36, 0.56]),
    block(GLOW, [0.38, 0.26, 0], [0.14, 0.015, 0.4]),
  ],

  /** Stands at a door while the prize is still inside. */
  crate: () => [
    block(TIMBER, [0, 0, 0], [0.3, 0.27, 0.3]),
    block(AMBER, [0, 0, 0], [0.32, 0.285, 0.08]),
    block(AMBER, [0, 0, 0], [0.08, 0.29, 0.32]),
  ],
};

/** Walnut, with a rim of brass. @param {number} long Half its size from west to east. @param {number} wide */
export function tray(long, wide) {
  /** @param {number} out */
  const outline = (out) => {
    const [x, z] = [long + out, wide + out];
    return symmetric([x, z - 0.5, x - 0.5, z, 0.5 - x, z, -x, z - 0.5]);
  };
  return [
    plate(0x4a3226, outline(0.62), TABLE_TOP, 0.3),
    plate(0xd2a857, outline(0.52), TABLE_TOP + 0.3, 0.07),
    plate(0x6b4933, outline(0.42), TABLE_TOP + 0.37, TRAY_TOP - TABLE_TOP - 0.37),
  ];
}
