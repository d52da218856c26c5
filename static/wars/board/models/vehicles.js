// Whatever runs on tracks or wheels. Each has an outline of its own from above, where it is mostly seen from.
import { AMBER, BARREL, BODY, CHROME, GLASS, RUBBER, SHADE, STEEL, TRIM, TURRET } from './primitives.js';
import { ball, block, both, moving, plate, post, profile, rod, symmetric } from './primitives.js';

/** @param {number} half Half its length. @param {number} z @param {number} wide */
function tracks(half, z, wide, high = 0.22) {
  const outline = [
    0.1 - half,
    0,
    half - 0.12,
    0,
    half,
    high * 0.6,
    half - 0.05,
    high,
    0.04 - half,
    high,
    -half,
    high * 0.6,
  ];
  const hubs = [-0.66, -0.22, 0.22, 0.66].map((fraction) =>
    rod(STEEL, [fraction * half, high * 0.45, z], [fraction * half, high * 0.45, z + wide / 2 + 0.012], [high * 0.33]),
  );
  return both(profile(RUBBER, outline, wide, z), ...hubs);
}

/** @param {number[]} axles @param {number} z @param {number} radius */
function wheels(axles, z, radius) {
  return axles.flatMap((x) =>
    both(
      rod(RUBBER, [x, radius, z - 0.06], [x, radius, z + 0.06], [radius], 8),
      rod(CHROME, [x, radius, z], [x, radius, z + 0.07], [radius * 0.45]),
    ),
  );
}

/** @param {number} from @param {number} to @param {number} y @param {number} radius */
function gun(from, to, y, radius, z = 0) {
  return moving(
    BARREL,
    rod(STEEL, [from, y, z], [to, y + 0.03, z], [radius * 1.2, radius]),
    rod(RUBBER, [to - 0.09, y + 0.026, z], [to + 0.01, y + 0.03, z], [radius * 1.5]),
  );
}

/** @param {number} x @param {number} y @param {number} z */
const lamps = (x, y, z) => both(block(AMBER, [x, y, z], [0.04, 0.05, 0.08]));

export const VEHICLES = {
  /** A slab of armour with two guns. */
  Bulwark: () => [
    tracks(0.56, 0.35, 0.24, 0.26),
    profile(SHADE, [-0.52, 0.1, 0.46, 0.1, 0.56, 0.24, 0.34, 0.37, -0.52, 0.37], 0.5),
    both(block(BODY, [0, 0.25, 0.35], [1.1, 0.1, 0.28], 0.88), block(TRIM, [0.36, 0.35, 0.35], [0.12, 0.012, 0.24])),
    both(rod(STEEL, [-0.5, 0.42, 0.04], [-0.5, 0.42, 0.26], [0.07])),
    lamps(0.54, 0.26, 0.35),
    moving(
      TURRET,
      plate(BODY, symmetric([0.32, 0.19, 0.14, 0.34, -0.26, 0.34, -0.38, 0.2]), 0.37, 0.24, 0.8),
      block(TRIM, [-0.02, 0.61, 0], [0.54, 0.012, 0.14]),
      post(SHADE, [-0.1, 0.61, 0.15], 0.06, [0.09, 0.08]),
      block(TRIM, [0.3, 0.41, 0], [0.12, 0.16, 0.36]),
    ),
    both(gun(0.3, 0.76, 0.49, 0.045, 0.1)),
  ],

  /** A low wedge with one long gun. */
  Sabre: () => [
    tracks(0.48, 0.27, 0.17, 0.2),
    plate(BODY, symmetric([0.58, 0.1, 0.34, 0.35, -0.48, 0.35]), 0.18, 0.13, 0.84),
    block(RUBBER, [-0.33, 0.31, 0], [0.12, 0.015, 0.4]),
    lamps(0.47, 0.21, 0.2),
    moving(
      TURRET,
      plate(TRIM, symmetric([0.28, 0.07, 0.02, 0.23, -0.26, 0.18]), 0.31, 0.17, 0.76),
      post(BODY, [-0.05, 0.48, 0], 0.04, [0.09, 0.08]),
      rod(RUBBER, [-0.18, 0.46, -0.1], [-0.3, 0.85, -0.1], [0.012], 3),
    ),
    gun(0.15, 0.86, 0.39, 0.035),
  ],

  /** A half-track with a canvas back. */
  Drover: () => [
    tracks(0.36, 0.27, 0.16).map((face) => ({ ...face, points: face.points.map(([x, y, z]) => [x - 0.2, y, z]) })),
    wheels([0.38], 0.27, 0.14),
    profile(BODY, [-0.56, 0.16, 0.58, 0.16, 0.6, 0.3, 0.52, 0.37, -0.56, 0.4], 0.54),
    block(BODY, [0.2, 0.37, 0], [0.32, 0.21, 0.52], 0.8, -0.03),
    block(GLASS, [0.225, 0.43, 0], [0.28, 0.11, 0.505], 0.88, -0.016),
    rod(TRIM, [-0.57, 0.43, 0], [0.02, 0.43, 0], [0.29], 8),
    ...[-0.46, -0.27, -0.08].map((x) => rod(SHADE, [x - 0.02, 0.43, 0], [x + 0.02, 0.43, 0], [0.3], 8)),
    lamps(0.6, 0.24, 0.18),
    post(STEEL, [0.18, 0.58, 0], 0.08, [0.09, 0.07]),
    rod(RUBBER, [0.18, 0.63, 0], [0.48, 0.65, 0], [0.025]),
  ],

  /** A scout car on fat wheels. */
  Lynx: () => [
    wheels([-0.28, 0.29], 0.28, 0.17),
    profile(BODY, [-0.42, 0.15, 0.38, 0.15, 0.52, 0.26, 0.14, 0.42, -0.3, 0.42, -0.45, 0.32], 0.42),
    profile(GLASS, [0.3, 0.345, 0.31, 0.36, 0.17, 0.42, 0.16, 0.4], 0.34),
    both(
      block(SHADE, [-0.28, 0.34, 0.28], [0.3, 0.04, 0.15], 0.8),
      block(SHADE, [0.29, 0.34, 0.28], [0.3, 0.04, 0.15], 0.8),
    ),
    rod(RUBBER, [-0.52, 0.34, 0], [-0.42, 0.37, 0], [0.12], 8),
    lamps(0.49, 0.26, 0.13),
    both(rod(RUBBER, [-0.34, 0.4, 0.17], [-0.5, 0.88, 0.21], [0.012], 3)),
    moving(TURRET, post(TRIM, [-0.02, 0.42, 0], 0.15, [0.17, 0.16, 0.1], 8)),
    gun(0.1, 0.48, 0.49, 0.024),
  ],

  /** A lorry with a rack of six rockets. */
  Kestrel: () => [
    wheels([-0.38, -0.12, 0.36], 0.25, 0.125),
    block(SHADE, [0, 0.14, 0], [1.06, 0.14, 0.46]),
    block(BODY, [0.39, 0.24, 0], [0.34, 0.28, 0.52], 0.84, -0.02),
    block(GLASS, [0.405, 0.37, 0], [0.3, 0.1, 0.49], 0.93, -0.008),
    lamps(0.56, 0.25, 0.17),
    moving(TURRET, post(STEEL, [-0.1, 0.28, 0], 0.2, [0.16, 0.1])),
    moving(
      BARREL,
      profile(BODY, [-0.42, 0.3, 0.16, 0.62, 0.04, 0.85, -0.54, 0.53], 0.5),
      profile(TRIM, [-0.12, 0.455, 0.03, 0.538, -0.095, 0.785, -0.245, 0.702], 0.52),
      ...[-0.16, 0, 0.16].flatMap((z) =>
        [0, 1].map((row) =>
          rod(
            AMBER,
            [0.12 - row * 0.06, 0.67 + row * 0.12, z],
            [0.28 - row * 0.06, 0.76 + row * 0.12, z],
            [0.06, 0.055, 0],
            5,
          ),
        ),
      ),
    ),
  ],

  /** A squat carriage under one huge tube. */
  Mortar: () => [
    tracks(0.4, 0.3, 0.2),
    block(BODY, [0, 0.16, 0], [0.78, 0.16, 0.72], 0.86),
    both(
      rod(STEEL, [-0.3, 0.24, 0.2], [-0.6, 0.04, 0.36], [0.04], 4),
      block(TRIM, [-0.6, 0, 0.36], [0.15, 0.07, 0.17], 0.7),
    ),
    moving(
      TURRET,
      post(SHADE, [0, 0.32, 0], 0.06, [0.3], 8),
      both(profile(BODY, [-0.25, 0.36, 0.2, 0.36, 0.04, 0.62, -0.14, 0.62], 0.07, 0.22)),
    ),
    moving(
      BARREL,
      ball(STEEL, [-0.1, 0.48, 0], 0.2, 8),
      rod(TRIM, [-0.1, 0.48, 0], [0.26, 0.9, 0], [0.18, 0.155], 8),
      rod(BODY, [0.2, 0.83, 0], [0.29, 0.935, 0], [0.2], 8),
      rod(RUBBER, [0.26, 0.9, 0], [0.295, 0.941, 0], [0.14], 8),
    ),
  ],

  /** Four missiles, either side of a radar dish. */
  Halberd: () => [
    tracks(0.46, 0.28, 0.18),
    profile(BODY, [-0.47, 0.17, 0.44, 0.17, 0.5, 0.24, 0.28, 0.35, -0.47, 0.35], 0.66),
    lamps(0.48, 0.23, 0.24),
    moving(
      TURRET,
      block(SHADE, [0, 0.35, 0], [0.38, 0.24, 0.32], 0.75),
      rod(STEEL, [0, 0.52, -0.36], [0, 0.52, 0.36], [0.045]),
      post(STEEL, [-0.08, 0.58, 0], 0.2, [0.03]),
      rod(CHROME, [-0.12, 0.8, 0], [-0.04, 0.87, 0], [0.04, 0.17], 8),
      rod(RUBBER, [-0.05, 0.86, 0], [0.05, 0.95, 0], [0.02], 4),
    ),
    moving(
      BARREL,
      ...[0.24, 0.38].map((z) =>
        both(
          rod(TRIM, [-0.26, 0.43, z], [0.26, 0.73, z], [0.055]),
          rod(BODY, [0.26, 0.73, z], [0.44, 0.834, z], [0.06, 0.05, 0]),
          rod(BODY, [-0.28, 0.418, z], [-0.14, 0.5, z], [0.1, 0.05], 4),
        ),
      ),
    ),
  ],
};
