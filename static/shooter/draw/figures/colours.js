export const FRIEND = 0x3fe0c5;
export const INK = 0x0e1620;

/** @type {Record<import('../../net/messages.js').Ability, number>} */
export const ABILITY_COLOURS = {
  blaze: 0xff6a2b, flare: 0xffe27a, surge: 0xff8a3d, rekindle: 0xff8a3d,
  slip: 0x8f7bff, pall: 0xd58cff, shroud: 0x8f7bff, eclipse: 0x8f7bff,
  jolt: 0x6f9bff, glare: 0xd6f3ff, dart: 0x4fb4ff, lance: 0x4fb4ff,
  barrier: 0x5fe3a1, frost: 0xa8f0ff, mend: 0x5fe3a1, revive: 0x5fe3a1,
  wire: 0xe0c068, screen: 0xcfc6a8, sentry: 0xe0c068, lockdown: 0xe0c068,
};

let parsed = { css: '', paint: 0 };

/** @param {import('../../scene.js').DrawOptions} options */
export function foePaint({ enemyColour }) {
  if (parsed.css !== enemyColour) parsed = { css: enemyColour, paint: parseInt(enemyColour.slice(1), 16) };
  return parsed.paint;
}
