// A headquarters: the keep, which is a unit, the works on its building's other pieces, and what is left when it falls.
import { flag } from './buildings.js';
import { AMBER, BODY, CHROME, GLASS, GLOW, ROTOR, RUBBER, SHADE, STEEL, TRIM } from './primitives.js';
import { around, ball, block, both, moving, post, rod } from './primitives.js';

const STONE = 0xd9d2c3;
const FOOTING = 0x9a958f;
const RUBBLE = 0x6f6a68;
const CHARRED = 0x38343a;

export const HEADQUARTERS = {
  /** A walled keep with four corner towers, under a glazed command room and its radar. */
  Headquarters: () => [
    post(FOOTING, [0, -0.2, 0], 0.3, [0.82, 0.76], 8),
    block(STONE, [0, 0.1, 0], [0.98, 0.36, 0.98], 0.92),
    block(BODY, [0, 0.46, 0], [0.96, 0.06, 0.96]),
    around(4, [
      ...post(STONE, [0.45, 0.05, 0.45], 0.52, [0.19, 0.15]),
      ...post(TRIM, [0.45, 0.57, 0.45], 0.06, [0.2]),
      ...post(BODY, [0.45, 0.63, 0.45], 0.2, [0.19, 0]),
      ...both(block(GLOW, [0.472, 0.3, 0.2], [0.02, 0.08, 0.08])),
    ]),
    block(TRIM, [0.48, 0.1, 0], [0.12, 0.32, 0.28], 0.9),
    block(RUBBER, [0.535, 0.1, 0], [0.02, 0.24, 0.18]),
    block(STONE, [0, 0.52, 0], [0.58, 0.52, 0.58], 0.82),
    around(4, [
      ...block(BODY, [0.285, 0.58, 0], [0.03, 0.44, 0.24], 1, -0.042),
      ...rod(AMBER, [0.26, 0.84, 0], [0.29, 0.845, 0], [0.07], 5),
    ]),
    post(TRIM, [0, 1.02, 0], 0.09, [0.3, 0.38], 8),
    post(GLOW, [0, 1.11, 0], 0.15, [0.31, 0.35], 8),
    around(4, block(GLASS, [0.325, 1.11, 0], [0.035, 0.15, 0.035])),
    post(BODY, [0, 1.26, 0], 0.16, [0.41, 0.33, 0.14], 8),
    moving(
      ROTOR,
      post(STEEL, [0, 1.42, 0], 0.14, [0.04]),
      rod(CHROME, [0, 1.56, 0], [0.09, 1.62, 0], [0.04, 0.2], 8),
      rod(RUBBER, [0.08, 1.61, 0], [0.2, 1.69, 0], [0.018], 4),
    ),
    flag(-0.45, 0.45, 1.7),
  ],

  /** The door. It is low, so that it never hides the keep behind it. */
  checkpoint: () => [
    both([
      ...block(STONE, [0, -0.2, 0.56], [0.26, 0.5, 0.24], 0.85),
      ...block(GLOW, [0, 0.3, 0.56], [0.17, 0.07, 0.16]),
      ...block(BODY, [0, 0.37, 0.56], [0.28, 0.09, 0.26], 0.4),
      ...block(FOOTING, [-0.26, -0.2, 0.53], [0.3, 0.38, 0.12], 0.9),
    ]),
    ...[0, 1, 2, 3, 4].map((stripe) =>
      rod(stripe % 2 ? TRIM : BODY, [0, 0.22, -0.45 + 0.18 * stripe], [0, 0.22, -0.27 + 0.18 * stripe], [0.035], 4),
    ),
  ],

  bunker: () => [
    post(STONE, [0, -0.2, 0], 0.52, [0.58, 0.48], 8),
    post(GLOW, [0, 0.32, 0], 0.06, [0.42], 8),
    post(BODY, [0, 0.38, 0], 0.16, [0.52, 0.42, 0.2], 8),
    ball(SHADE, [0, 0.56, 0], 0.14),
    rod(STEEL, [0, 0.58, 0], [-0.1, 1.05, 0.05], [0.015], 4),
  ],

  ruin: () => [
    post(RUBBLE, [0, -0.2, 0], 0.3, [0.82, 0.74], 8),
    post(CHARRED, [0, 0.1, 0], 0.14, [0.55, 0.25], 7),
    ...[0.42, 0.2, 0.5, 0.14].map((high, corner) => {
      const [x, z] = [corner % 2 ? 0.45 : -0.45, corner < 2 ? 0.45 : -0.45];
      return rod(FOOTING, [x, 0, z], [x * 0.92, high, z * 1.05], [0.19, 0.16]);
    }),
    block(FOOTING, [-0.42, 0.1, 0], [0.12, 0.34, 0.7], 0.55),
    block(RUBBLE, [-0.05, 0.1, -0.2], [0.3, 0.6, 0.14], 0.4, 0.14),
    rod(SHADE, [0.2, 0.18, 0.2], [0.33, 0.33, 0.28], [0.33, 0.12], 8),
    around(5, rod(FOOTING, [0.68, 0, 0.1], [0.74, 0.2, 0.14], [0.12, 0.06], 4)),
    rod(RUBBER, [-0.2, 0.1, 0.1], [-0.1, 0.7, 0.4], [0.02], 4),
  ],
};
