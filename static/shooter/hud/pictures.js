// Guns and agents, as the world's own models show them.
import { agentPortrait, weaponIcon } from '../draw/figures/icons.js';
import { element, span } from './dom.js';
import { icon } from './icons.js';
import { creditsText } from './logic/phrase.js';

/** @type {Map<string, HTMLCanvasElement>} */
const originals = new Map();

/**
 * A canvas can be in only one place, so each use is a copy of one that is drawn once.
 * @param {string} name
 * @param {() => HTMLCanvasElement} draw
 * @param {Record<string, string>} attributes
 */
function copyOf(name, draw, attributes) {
  const original = originals.get(name) ?? draw();
  originals.set(name, original);
  const { width, height } = original;
  const copy = element('canvas', { ...attributes, width, height, role: 'img', 'aria-label': name });
  copy.getContext('2d')?.drawImage(original, 0, 0);
  return copy;
}

/** @param {import('../net/messages.js').Weapon} weapon */
export const gunPicture = (weapon) => copyOf(weapon, () => weaponIcon(weapon, 288, 96), { class: 'gun' });

/** @param {import('../net/messages.js').Agent} agent */
export const portrait = (agent) => copyOf(agent, () => agentPortrait(agent, 96), { class: 'portrait', 'data-agent': agent });

/** @param {number} amount */
export const credits = (amount) => span('credits', icon('credits'), creditsText(amount));
