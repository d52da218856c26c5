import { ABILITY_COLOURS } from '../figures/colours.js';
/** @import { Ability, Agent } from '../../net/messages.js' */

export const INK = '#0e1620';
export const PAPER = '#f3efe6';
export const GOLD = '#ffc857';
export const FRIEND = '#3fe0c5';

/** @type {Record<Agent, string>} */
export const AGENT_COLOURS = {
  ember: '#ff8a3d',
  veil: '#8f7bff',
  sable: '#4fb4ff',
  mender: '#5fe3a1',
  rook: '#e0c068',
};

/** What has no ability, such as debris, is plain. @param {Ability | null} ability */
export function abilityColour(ability) {
  return ability ? `#${ABILITY_COLOURS[ability].toString(16).padStart(6, '0')}` : PAPER;
}

/** The blend of two `#rrggbb` colours. @param {string} from @param {string} to @param {number} share */
export function blend(from, to, share) {
  /** @param {string} colour @param {number} at */
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const channels = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** Towards warm sun, or for a negative amount cool shade. @param {string} colour @param {number} amount */
export function lit(colour, amount) {
  return blend(colour, amount > 0 ? '#fff1d0' : '#23244d', Math.abs(amount));
}
