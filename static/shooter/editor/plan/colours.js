// The plan's colours. A lane's is that of its theme, sites and spawn zones have their own, and higher ground is lighter.
import { FRIEND, GOLD, blend } from '../../draw/topdown/colours.js';
import { hash01 } from '../../numbers.js';
/** @import { Role } from '../../net/messages.js' */
/** @import { Place } from '../editor.js' */

export const BACKGROUND = '#0b121b';
export const BUILDINGS = '#1a2737';
export const ATTACK = '#ff5f6c';
export const DEFENCE = FRIEND;
export const ORB_COLOUR = '#b9a2ff';
export const SEVERITY_COLOURS = { error: '#ff4655', advice: GOLD };

/** @type {Record<string, string>} */
const THEME_COLOURS = {
  plaza: '#7d8794',
  dock: '#5480a8',
  temple: '#a08468',
  works: '#8a7371',
  garden: '#5f8c62',
  market: '#8d6d9c',
};
/** @type {Partial<Record<Role, string>>} */
export const ROLE_COLOURS = { 'attack-pen': ATTACK, 'defence-pen': DEFENCE, site: GOLD };
const LIGHTER_PER_LEVEL = 0.13;

/** @param {Place} place @param {number} [level] */
export function placeColour({ letter, role, theme }, level = 0) {
  const roleColour = ROLE_COLOURS[role];
  // Two lanes of one theme differ a little, so that they can be told apart.
  const colour = roleColour
    ? blend(roleColour, BUILDINGS, 0.45)
    : blend(THEME_COLOURS[theme] ?? THEME_COLOURS.plaza, BUILDINGS, 0.22 * hash01(letter.charCodeAt(0), 1));
  return atLevel(colour, level);
}

/** @type {(colour: string, level: number) => string} */
export const atLevel = (colour, level) => blend(colour, '#fffaf0', level * LIGHTER_PER_LEVEL);
