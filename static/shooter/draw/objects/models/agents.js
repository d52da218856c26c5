// The five agents' models, in world units. A head is modelled about its eyes, a torso at standing height, and a limb
// hanging from its joint. To match the hitboxes, shoulders are 12 wide, and no hair or hat is over 3 above the eyes.
import { AGENT_COLOURS } from '../colours.js';
import { Model } from '../../rasteriser/model.js';
import { GLOW, METAL } from '../../rasteriser/material.js';

/** @typedef {import('../../rasteriser/model.js').Shape} Shape */

/**
 * @typedef {object} Outfit
 * @property {number} colour The agent's own.
 * @property {number} sleeve @property {number} cuff @property {number} glove @property {number} skin
 * @property {number} trousers @property {number} boots @property {number} plates
 * @property {number} bulk Thickens the limbs.
 * @property {(shape: Shape, outfit: Outfit) => void} head
 * @property {(shape: Shape, outfit: Outfit) => void} torso
 * @property {(shape: Shape, outfit: Outfit) => void} [skirt] What hangs from the belt.
 */

export const BELT_HEIGHT = 19.3;
export const UPPER_ARM = 5.4;
export const FOREARM = 5.8;
export const THIGH = 8.5;
export const SHIN = 8.3;

const DETAIL_SIZE = 1.1;
const INK = 0x1d212b;
const STRAP = 0x323846;
const SIDES = [-1, 1];

/** @param {Shape} shape @param {number} skin */
function skull(shape, skin) {
  shape.column(skin, [
    [-2.45, 0.8, 0.7, 0.75],
    [-1.5, 1.65, 1.55, 0.25],
    [-0.2, 1.95, 1.9],
    [1.3, 1.95, 1.9],
    [2.2, 1.2, 1.2],
  ]);
}

/** @param {Shape} shape @param {number} skin @param {number} brows */
function face(shape, skin, brows) {
  skull(shape, skin);
  shape.slab(skin, [1.9, 0.2, 2.42, -0.75, 1.9, -0.95], 0.22, 0, 0).box(0x6e3a34, 1.7, 2, -1.5, -1.37, 0.45);
  for (const side of SIDES) {
    shape.rod(
      0xf6f2ea,
      [
        [1.96, side * 0.42, 0.02, 0.1],
        [1.93, side * 0.85, 0.08, 0.2],
        [1.58, side * 1.3, 0.16, 0.08],
      ],
      4,
    );
    shape.box(INK, 2, 2.14, -0.1, 0.26, 0.15, side * 0.74);
    shape.rod(
      brows,
      [
        [2.04, side * 0.3, 0.4, 0.13],
        [2, side * 0.9, 0.58, 0.15],
        [1.6, side * 1.42, 0.62, 0.07],
      ],
      4,
    );
  }
}

/** Hair or a cap that leaves the face clear. @param {Shape} shape @param {number} material */
function hair(shape, material) {
  shape.column(material, [
    [-1.4, 0.9, 1.4, -1],
    [0, 1.3, 2.02, -0.8],
    [1.25, 2.15, 2.08],
    [2.1, 1.7, 1.7],
    [2.65, 0.8, 0.9],
  ]);
}

/** Neck, chest, hips and belt. @param {Shape} shape @param {Outfit} outfit @param {number} shirt */
function trunk(shape, { skin, trousers, bulk, plates }, shirt) {
  shape.column(
    skin,
    [
      [28, 1.05, 1.05, -0.2],
      [30.6, 0.95, 0.95, -0.1],
    ],
    6,
  );
  shape.column(shirt, [
    [19.6, 1.9 * bulk, 2.8 * bulk],
    [22, 1.9 * bulk, 2.9 * bulk],
    [25.6, 2.5 * bulk, 4, 0.2],
    [27.8, 2, 4.5],
    [29, 1.2, 1.8, -0.2],
  ]);
  shape.column(trousers, [
    [16, 1.4, 1.8],
    [17.6, 2.2 * bulk, 3.5 * bulk],
    [19.8, 2 * bulk, 3 * bulk],
  ]);
  shape.column(STRAP, [
    [19.1, 2.25 * bulk, 3.35 * bulk],
    [20.1, 2.15 * bulk, 3.15 * bulk],
  ]);
  shape.box(plates, 2 * bulk, 2.45 * bulk, 19.1, 20.1, 0.6);
}

/** @param {Shape} shape @param {number} material @param {number} side @param {number} size */
function pauldron(shape, material, side, size) {
  const y = side * (6 - 1.5 * size);
  shape.column(
    material,
    [
      [27.4 - 1.3 * size, 1.5 * size, 1.2 * size, 0, y + side * 0.3],
      [27.9, 1.7 * size, 1.5 * size, 0, y],
      [28.2 + 0.8 * size, size, size * 0.8, 0, y - side * 0.4],
    ],
    6,
  );
}

/** A flame of hair, a high collar and a short open jacket. @type {Outfit} */
const ember = {
  colour: AGENT_COLOURS.ember,
  sleeve: 0xe8732c,
  cuff: 0xf1e7d6,
  glove: 0x3a3640,
  skin: 0xa86a45,
  trousers: 0x3b3a48,
  boots: 0xf1e7d6,
  plates: 0xffb347,
  bulk: 1,
  head(shape, { skin }) {
    face(shape, skin, INK);
    hair(shape, 0xd9482b);
    for (const [x, y, z] of [
      [0.3, 0, 2],
      [-0.4, 1.15, 1.6],
      [-0.4, -1.15, 1.6],
      [-1.6, 0, 1.2],
    ]) {
      shape.rod(
        x > 0 ? 0xffc24d : 0xff6a2b,
        [
          [x + 1.7, y * 0.8, z - 0.7, 0.5],
          [x, y, z, 0.75],
          [x - 2.5, y * 1.3, z - 0.3, 0.05],
        ],
        5,
      );
    }
  },
  torso(shape, outfit) {
    trunk(shape, outfit, INK);
    for (const side of SIDES) {
      shape.column(outfit.sleeve, [
        [21.6, 2.1, 1.35, -0.2, side * 2.1],
        [25.6, 2.9, 1.85, 0.1, side * 2.5],
        [28.2, 2.3, 2, -0.1, side * 2.9],
        [28.9, 1.4, 1, -0.2, side * 2.3],
      ]);
      shape.slab(outfit.cuff, [2.5, 25.6, 2.7, 27.6, -1.4, 30.3, -2, 28.4], 0.4, side * 1.9);
      shape.column(
        0xd9482b,
        [
          [17, 0.65, 0.65, 1.6, side * 3.2],
          [19.4, 0.65, 0.65, 1.6, side * 3.2],
        ],
        6,
      );
      pauldron(shape, outfit.sleeve, side, 0.95);
    }
    shape.box(outfit.sleeve, -2.9, -1.6, 22, 28.3, 2.6, 0, 0.5).box(outfit.cuff, -2.3, -1.5, 28.2, 30.2, 2);
    shape.rod(
      0xffd36b | GLOW,
      [
        [-2.9, 0, 23, 0.1],
        [-2.7, 0, 24.6, 1.1],
        [-2.9, 0, 27.4, 0.05],
      ],
      4,
    );
    shape.rod(
      0xffd36b | GLOW,
      [
        [2.5, 0, 24.2, 0.05],
        [2.6, 0, 25, 0.5],
        [2.5, 0, 26.4, 0.05],
      ],
      4,
    );
  },
};

/** A peaked hood with no face in it, a mantle and a long robe. @type {Outfit} */
const veil = {
  colour: AGENT_COLOURS.veil,
  sleeve: 0x5a49b8,
  cuff: 0xb9b2d8,
  glove: 0x2c2940,
  skin: 0x77709c,
  trousers: 0x35304f,
  boots: 0x3c3660,
  plates: 0xb9b2d8,
  bulk: 0.92,
  head(shape) {
    shape.column(0x6f5be0, [
      [-2.8, 1.7, 1.7, -0.2],
      [-1, 2, 2.15, -0.2],
      [1.2, 2.05, 2.1, -0.1],
      [2.2, 1.5, 1.45, -0.1],
      [2.85, 0.4, 0.4, -0.2],
    ]);
    shape.rod(
      0x6f5be0,
      [
        [-0.8, 0, 0.8, 1.5],
        [-2.4, 0, 0.8, 0.9],
        [-3.7, 0, 0, 0.05],
      ],
      5,
    );
    shape.column(0x0f0d1c, [
      [-2.3, 0.5, 0.4, 1.3],
      [-0.8, 0.85, 1.45, 1.15],
      [0.8, 0.85, 1.45, 1.2],
      [1.9, 0.5, 0.5, 1.45],
    ]);
    for (const side of SIDES) {
      shape.rod(
        0x9d8cff,
        [
          [1.5, side * 0.4, -2.6, 0.25],
          [1.45, side * 1.5, -0.9, 0.28],
          [1.6, side * 1.42, 1, 0.28],
          [1.9, 0, 1.75, 0.28],
        ],
        4,
      );
      shape.rod(
        0xc9f4ff | GLOW,
        [
          [2.06, side * 0.25, -0.1, 0.08],
          [2.04, side * 0.65, 0.08, 0.22],
          [1.8, side * 1.15, 0.4, 0.06],
        ],
        4,
      );
    }
  },
  torso(shape, outfit) {
    trunk(shape, outfit, 0x342c5e);
    shape.column(0x6f5be0, [
      [25.2, 3, 6, -0.1],
      [27.9, 2.6, 5.3, -0.1],
      [29.7, 1.7, 2, -0.2],
    ]);
    shape.column(outfit.plates, [
      [24.7, 2.95, 5.9, -0.1],
      [25.2, 3.08, 6.08, -0.1],
    ]);
    shape.column(
      0x443894,
      [
        [17, 0.4, 3.2, -3.1],
        [25, 0.8, 4.4, -2],
      ],
      6,
    );
    shape.rod(
      0xc9f4ff | GLOW,
      [
        [2.9, 0, 25.6, 0.05],
        [2.7, 0, 26.8, 0.65],
        [2.2, 0, 28, 0.05],
      ],
      4,
    );
  },
  skirt(shape, outfit) {
    shape.column(outfit.sleeve, [
      [6.5, 1, 4.8, -3.4],
      [13, 2.3, 4.7, -1.5],
      [19.2, 2.2, 3.4, -0.3],
    ]);
    shape.column(
      AGENT_COLOURS.veil,
      [
        [10, 0.15, 0.2, 3.3],
        [12, 0.25, 1.3, 3.1],
        [19.2, 0.3, 1.2, 2],
      ],
      4,
    );
  },
};

/** A peaked cap with an eyepiece, a scarf, and a bow and quiver on the back. @type {Outfit} */
const sable = {
  colour: AGENT_COLOURS.sable,
  sleeve: 0x2f7fc4,
  cuff: 0xdfe9f0,
  glove: 0x2c3644,
  skin: 0xe2b592,
  trousers: 0x46566a,
  boots: 0x272f3c,
  plates: 0x8fd2ff,
  bulk: 0.94,
  head(shape, { skin }) {
    face(shape, skin, 0x8a7350);
    hair(shape, 0xe9dcb4);
    shape
      .column(0x235a92, [
        [1.1, 2.25, 2.18],
        [2.1, 1.8, 1.85],
        [2.75, 0.8, 1],
      ])
      .slab(AGENT_COLOURS.sable, [1.6, 1.05, 3.3, 0.85, 3.3, 1.05, 1.6, 1.55], 1.5, 0, 0);
    shape.tube(STRAP, 0.1, [1.2, 0.56, 2.1, 0.56], 0.78, 8).tube(0x8ff0ff | GLOW, 0.1, [2, 0.42, 2.22, 0.38], 0.78, 8);
    shape.rod(
      STRAP,
      [
        [-0.3, -2, 0.8, 0.3],
        [-2.6, -2.2, 1.7, 0.08],
      ],
      4,
    );
  },
  torso(shape, outfit) {
    trunk(shape, outfit, 0x2a68a6);
    shape.column(outfit.cuff, [
      [27.6, 2.2, 2.6, 0.3],
      [28.8, 2.3, 2.7],
      [29.8, 1.7, 1.9],
    ]);
    shape.rod(
      outfit.cuff,
      [
        [-1.6, 1, 29, 0.8],
        [-3.2, 2, 26.6, 0.9],
        [-3.8, 2.6, 21.6, 0.3],
      ],
      4,
    );
    shape.column(
      0x1f2f45,
      [
        [21.6, 1, 2.2, 1.2],
        [25.6, 1.2, 3, 1.75],
        [27.2, 1, 2.6, 1.4],
      ],
      6,
    );
    shape.rod(
      outfit.plates,
      [
        [2.2, -3.2, 27.8, 0.35],
        [3, -0.8, 25.2, 0.35],
        [2.1, 2.4, 20.6, 0.35],
      ],
      4,
    );
    shape.rod(
      0x1f2f45,
      [
        [-2.8, 1.4, 19, 0.9],
        [-3, -3.4, 29, 1.2],
      ],
      6,
    );
    for (const y of [-3.6, -4.3, -5])
      shape.rod(
        0x8ff0ff | GLOW,
        [
          [-3, y * 0.8, 28.6, 0.12],
          [-3, y, 30.2, 0.36],
          [-3, y * 1.08, 31.2, 0.1],
        ],
        4,
      );
    shape.rod(
      AGENT_COLOURS.sable | METAL,
      [
        [-3.4, 5, 31, 0.15],
        [-3.8, 4.6, 27, 0.5],
        [-4.2, 1.4, 21, 0.6],
        [-3.6, -2.2, 18, 0.5],
        [-3, -4.4, 16.8, 0.15],
      ],
      4,
    );
    pauldron(shape, outfit.plates, -1, 1.1);
    pauldron(shape, outfit.sleeve, 1, 0.9);
  },
};

/** A pinned bun, a pale coat with a sash, and jade at the hips. @type {Outfit} */
const mender = {
  colour: AGENT_COLOURS.mender,
  sleeve: 0xe9e6da,
  cuff: 0x36b47c,
  glove: 0x2b4a44,
  skin: 0xdfae88,
  trousers: 0x31564f,
  boots: 0x2a3a3d,
  plates: AGENT_COLOURS.mender,
  bulk: 0.88,
  head(shape, { skin }) {
    face(shape, skin, INK);
    hair(shape, 0x2e3750);
    shape.tube(0x2e3750, 0.25, [-1.8, 0.6, -2.6, 1.15, -3.3, 1, -3.7, 0.4], 0, 6);
    shape
      .rod(
        AGENT_COLOURS.mender | METAL,
        [
          [-2.8, -2.6, 1, 0.3],
          [-2.8, 2.4, -0.2, 0.1],
        ],
        4,
      )
      .tube(AGENT_COLOURS.mender, 0.25, [-2, 1, -2.35, 1.15], 0, 6);
    for (const side of SIDES)
      shape.rod(
        0x2e3750,
        [
          [1.8, side * 0.1, 1.6, 0.4],
          [1.5, side * 1.5, 1, 0.42],
          [0.9, side * 1.85, -1.9, 0.12],
        ],
        4,
      );
  },
  torso(shape, outfit) {
    trunk(shape, outfit, outfit.sleeve);
    shape
      .column(outfit.cuff, [
        [19.4, 2.2, 3.1],
        [22.4, 2.05, 2.95],
      ])
      .column(outfit.cuff, [
        [28.4, 1.6, 1.8, -0.1],
        [29.7, 1.35, 1.4, -0.1],
      ]);
    shape.rod(
      outfit.cuff,
      [
        [1.7, 1.8, 28.3, 0.4],
        [2.5, 0, 25.6, 0.45],
        [1.6, -1.4, 22.2, 0.4],
      ],
      4,
    );
    shape
      .box(0x2b7a5c, -4, -1.8, 22, 27.4, 2.2, 0, 0.6)
      .box(0xa6ffd4 | GLOW, -4.1, -3.9, 23.2, 26.4, 0.45)
      .box(0xa6ffd4 | GLOW, -4.1, -3.9, 24.35, 25.25, 1.5);
    for (const side of SIDES) {
      shape.column(
        0x7dffc0 | GLOW,
        [
          [17.4, 0.1, 0.1, 1.6, side * 3.7],
          [18.6, 0.8, 0.8, 1.6, side * 3.5],
          [19.8, 0.1, 0.1, 1.6, side * 3.2],
        ],
        6,
      );
      pauldron(shape, outfit.cuff, side, 0.95);
    }
  },
  skirt(shape, outfit) {
    shape
      .column(outfit.sleeve, [
        [12.8, 4.9, 5.9, 0.5],
        [17, 3.4, 4.7, 0.1],
        [19.4, 2, 2.9],
      ])
      .column(outfit.cuff, [
        [12.1, 5.05, 6.05, 0.55],
        [12.8, 4.95, 5.95, 0.5],
      ]);
  },
};

/** A castle of a helmet, slab shoulders and a power pack. @type {Outfit} */
const rook = {
  colour: AGENT_COLOURS.rook,
  sleeve: 0x57584f,
  cuff: 0xd2ad52 | METAL,
  glove: 0x35342f,
  skin: 0x6f4a36,
  trousers: 0x45463f,
  boots: 0x2b2b2a,
  plates: 0xd2ad52 | METAL,
  bulk: 1.28,
  head(shape, { plates }) {
    shape.column(plates, [
      [-2.4, 1.7, 1.6, 0.2],
      [-1.2, 2.05, 2],
      [0.9, 2, 2],
      [1.1, 2.2, 2.2],
      [1.55, 2.2, 2.2],
      [2.75, 0.6, 0.8],
    ]);
    for (const y of [-1.65, 0, 1.65]) shape.box(plates, -0.7, 0.7, 1.5, 2.8, 0.5, y);
    shape
      .column(INK, [
        [-0.55, 1.3, 1.9, 0.8],
        [0.65, 1.3, 1.9, 0.8],
      ])
      .column(0xfff0b0 | GLOW, [
        [-0.12, 1.2, 1.7, 0.98],
        [0.25, 1.2, 1.7, 0.98],
      ]);
    for (const y of [-0.6, 0, 0.6]) shape.box(INK, 1.8, 2.14, -2, -1, 0.12, y);
  },
  torso(shape, outfit) {
    trunk(shape, outfit, outfit.sleeve);
    shape
      .column(outfit.plates, [
        [22.6, 2.6, 3.2, 0.4],
        [25, 3.3, 4.2, 0.4],
        [27.6, 2.8, 4.2, 0.3],
        [28.6, 2, 2.8],
      ])
      .column(STRAP, [
        [28.2, 2.4, 2.7],
        [29.7, 2.2, 2.4],
      ]);
    shape.box(STRAP, 3.2, 3.95, 24.4, 26.6, 1.3, 0, 0.3).box(0xfff0b0 | GLOW, 3.9, 4.02, 25.3, 25.8, 0.8);
    shape.box(0x3a3c3a, -5, -2.4, 20.6, 28.8, 3.3, 0, 0.7).box(0xfff0b0 | GLOW, -5.1, -4.9, 22.4, 27, 0.35);
    for (const side of SIDES) {
      shape.slab(
        outfit.plates,
        [-2.5, 26, 2.5, 26, 2.5, 28.6, 1.4, 29.9, -1.4, 29.9, -2.5, 28.6],
        1.55,
        side * 4.8,
        0.6,
      );
      shape.column(
        outfit.plates,
        [
          [21.4, 0.9, 0.9, -4.8, side * 2],
          [28, 0.9, 0.9, -4.8, side * 2],
        ],
        6,
      );
      shape
        .slab(outfit.plates, [-2, 19, 2.2, 19, 1.8, 15, -1.4, 15], 0.5, side * 4.6)
        .box(STRAP, 2.2, 3.4, 20.2, 22.2, 0.8, side * 1.7, 0.25);
    }
  },
};

/** @param {Outfit} outfit */
function buildAgent(outfit) {
  const { sleeve, cuff, glove, trousers, boots, plates, bulk, skirt } = outfit;
  /** @param {Shape} shape @param {number} material @param {number[][]} levels z, radius and x. */
  const limb = (shape, material, levels) =>
    shape.column(
      material,
      levels.map(([z, radius, x]) => [z, radius * bulk, radius * bulk * 0.94, x ?? 0]),
      6,
    );
  /** @param {(shape: Shape) => void} build */
  const part = (build) => new Model(DETAIL_SIZE, build);
  return {
    outfit,
    head: part((shape) => outfit.head(shape, outfit)),
    torso: part((shape) => outfit.torso(shape, outfit)),
    skirt: skirt && part((shape) => skirt(shape, outfit)),
    upperArm: part((shape) =>
      limb(shape, sleeve, [
        [0.6, 1],
        [-1.6, 1.35],
        [-UPPER_ARM - 0.5, 1],
      ]),
    ),
    forearm: part((shape) => {
      limb(shape, sleeve, [
        [0.5, 0.95],
        [-1.2, 1.15],
        [-3.6, 0.85],
      ]);
      limb(shape, cuff, [
        [-3.2, 1.05],
        [-4.3, 0.95],
      ]);
      shape.column(
        glove,
        [
          [-4.2, 0.6, 0.6],
          [-5.4, 0.95, 0.8],
          [-FOREARM - 0.7, 0.65, 0.55],
        ],
        4,
      );
    }),
    thigh: part((shape) =>
      limb(shape, trousers, [
        [0.8, 1.6],
        [-2.4, 1.95],
        [-THIGH - 0.4, 1.3],
      ]),
    ),
    shin: part((shape) => {
      limb(shape, trousers, [
        [0.4, 1.25],
        [-2.4, 1.45, -0.2],
        [-4.6, 1.1],
      ]);
      limb(shape, boots, [
        [-4.2, 1.3],
        [-SHIN - 0.3, 1],
      ]);
      shape.slab(plates, [0.8 * bulk, 1, 1.6 * bulk, 0.5, 1.6 * bulk, -1.2, 0.9 * bulk, -2.6], 0.9 * bulk);
    }),
    foot: part((shape) => {
      shape
        .slab(boots, [-1.3, -1.2, 3.4, -1.2, 3.2, -0.4, 0.8, 0.6, -1.2, 0.6], 1.1 * bulk)
        .box(INK, -1.4, 3.5, -1.6, -1.15, 1.15 * bulk);
    }),
  };
}

/** @typedef {ReturnType<typeof buildAgent>} AgentModel */

export const AGENTS = {
  ember: buildAgent(ember),
  veil: buildAgent(veil),
  sable: buildAgent(sable),
  mender: buildAgent(mender),
  rook: buildAgent(rook),
};
