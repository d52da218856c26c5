// Guns and agents, as the world's own models show them.
import { agentPortrait, weaponIcon } from '../draw/figures/icons.js';
import { element, span } from '../../shared/dom.js';
import { icon } from './icons.js';
import { creditsText } from './logic/phrase.js';

/** @type {Map<string, HTMLImageElement>} */
const originals = new Map();

/**
 * Each is drawn once, and shown as an image: every canvas in the page would be a layer of its own to composite.
 * @param {string} name
 * @param {() => HTMLCanvasElement} draw
 * @param {Record<string, string>} attributes
 */
function copyOf(name, draw, attributes) {
  const original =
    originals.get(name) ?? element('img', { ...attributes, src: draw().toDataURL(), alt: name, draggable: false });
  originals.set(name, original);
  return /** @type {HTMLImageElement} */ (original.cloneNode());
}

/** @param {import('../net/messages.js').Weapon} weapon */
export const gunPicture = (weapon) => copyOf(weapon, () => weaponIcon(weapon, 288, 96), { class: 'gun' });

/** @param {import('../net/messages.js').Agent} agent */
export const portrait = (agent) =>
  copyOf(agent, () => agentPortrait(agent, 96), { class: 'portrait', 'data-agent': agent });

/** @param {number} amount */
export const credits = (amount) => span('credits', icon('credits'), creditsText(amount));
