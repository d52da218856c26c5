// Team, agent and ability colours as CSS strings, for the 2D canvas.
import { cssOf, hexOf, mix, packed } from '../colour.js';
import { ABILITY_COLOURS, AGENT_COLOURS as AGENT_PAINTS, FRIEND as FRIEND_PAINT } from '../objects/colours.js';
import { GOLD as GOLD_PAINT, INK as INK_PAINT, PAPER as PAPER_PAINT } from '../objects/colours.js';
/** @import { Ability } from '../../net/messages.js' */

/** @param {Record<string, number>} paints */
const toCss = (paints) => Object.fromEntries(Object.entries(paints).map(([name, paint]) => [name, cssOf(paint)]));

export const INK = cssOf(INK_PAINT);
export const PAPER = cssOf(PAPER_PAINT);
export const GOLD = cssOf(GOLD_PAINT);
export const FRIEND = cssOf(FRIEND_PAINT);
export const AGENT_COLOURS = toCss(AGENT_PAINTS);
/** The way that shadows fall, from a sun in the south-west, and their length for each unit of height. */
export const SHADOW = { x: 0.8, y: -0.6, perHeight: 0.4, colour: '#2c2f6b' };
const ABILITY_CSS = toCss(ABILITY_COLOURS);

/** Neutral for no ability, as with debris. @param {Ability | null} ability */
export function abilityColour(ability) {
  return (ability && ABILITY_CSS[ability]) ?? PAPER;
}

/** The blend of two `#rrggbb` colours. @param {string} from @param {string} to @param {number} share */
export function blend(from, to, share) {
  return hexOf(mix(packed(from), packed(to), Math.round(share * 256)));
}

/**
 * Lightens towards warm sunlight, or for a negative amount darkens towards cool shade.
 * @param {string} colour @param {number} amount
 */
export function shade(colour, amount) {
  return blend(colour, amount > 0 ? '#fff1d0' : '#23244d', Math.abs(amount));
}
