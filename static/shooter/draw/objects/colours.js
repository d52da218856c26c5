// Team, agent and ability colours, as 0xRRGGBB. Both views and the HUD use them.
export const FRIEND = 0x3fe0c5;
export const INK = 0x0e1620;
export const PAPER = 0xf3efe6;
export const GOLD = 0xffc857;

/** @type {Record<import('../../net/messages.js').Agent, number>} */
export const AGENT_COLOURS = { ember: 0xff8a3d, veil: 0x8f7bff, sable: 0x4fb4ff, mender: 0x5fe3a1, rook: 0xe0c068 };
const { ember, veil, sable, mender, rook } = AGENT_COLOURS;

/** @type {Record<import('../../net/messages.js').Ability, number>} */
export const ABILITY_COLOURS = {
  blaze: 0xff6a2b,
  flare: 0xffe27a,
  surge: ember,
  rekindle: ember,
  slip: veil,
  pall: 0xd58cff,
  shroud: veil,
  eclipse: veil,
  jolt: 0x6f9bff,
  glare: 0xd6f3ff,
  dart: sable,
  lance: sable,
  barrier: mender,
  frost: 0xa8f0ff,
  mend: mender,
  revive: mender,
  wire: rook,
  screen: 0xcfc6a8,
  sentry: rook,
  lockdown: rook,
};

/**
 * Neutral for no ability, or for one in an old replay that no longer exists.
 * @param {import('../../net/messages.js').Ability | null} ability
 */
export const abilityRgb = (ability) => (ability && ABILITY_COLOURS[ability]) ?? PAPER;

let parsed = { css: '', rgb: 0 };

/** @param {import('../../scene.js').DrawOptions} options */
export function enemyRgb({ enemyColour }) {
  if (parsed.css !== enemyColour) parsed = { css: enemyColour, rgb: parseInt(enemyColour.slice(1), 16) };
  return parsed.rgb;
}
