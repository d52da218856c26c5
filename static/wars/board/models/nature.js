// Trees, rocks and flowers. A map has thousands, so each has few faces.
import { around, ball, loft, post, rod } from './primitives.js';

const BARK = 0x76513a;
const CHARCOAL = 0x2c2627;

export const NATURE = {
  pine: () => [
    post(BARK, [0, -0.1, 0], 0.3, [0.05, 0], 3),
    post(0x25704f, [0, 0.1, 0], 0.42, [0.27, 0], 5),
    post(0x2f8556, [0, 0.31, 0], 0.36, [0.21, 0], 5),
    post(0x439a5c, [0, 0.51, 0], 0.32, [0.14, 0], 5),
  ],
  oak: () => [post(BARK, [0, -0.1, 0], 0.5, [0.06, 0], 3), ball(0x62ab43, [0, 0.42, 0], 0.25, 5)],
  palm: () => [
    rod(0x9a7449, [0.12, -0.1, 0], [0, 0.6, 0], [0.045, 0.025], 4),
    around(
      6,
      loft(
        0x4aa553,
        [
          [0, 0.58, 0],
          [0.16, 0.66, 0.07],
          [0.16, 0.66, -0.07],
        ],
        [
          [0.36, 0.52, 0],
          [0.36, 0.52, 0],
          [0.36, 0.52, 0],
        ],
      ),
    ),
  ],
  /** What fire leaves of a tree. */
  trunk: () => [
    rod(CHARCOAL, [0, -0.1, 0], [0.02, 0.66, 0], [0.065, 0.012], 4),
    rod(CHARCOAL, [0, 0.2, 0], [0.17, 0.4, 0.03], [0.03, 0.006], 3),
    rod(CHARCOAL, [0, 0.3, 0], [-0.1, 0.48, 0.11], [0.026, 0.006], 3),
    rod(CHARCOAL, [0, 0.38, 0], [-0.05, 0.53, -0.11], [0.022, 0.006], 3),
  ],
  rock: () => [rod(0xa29d9b, [0, -0.1, 0], [0.04, 0.17, 0.02], [0.17, 0.2, 0.09], 5)],
  flowers: () => [around(3, post(0xfff3cf, [0.09, 0.06, 0], -0.08, [0.035, 0], 4))],
};
