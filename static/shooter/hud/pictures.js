// Pictures of guns and agents, rendered from the game's own models, and the credits badge.
import { agentPortrait, weaponIcon } from '../draw/objects/icons.js';
import { element, span } from '../../shared/dom.js';
import { icon } from './icons.js';
import { creditsText } from './logic/text.js';

/** @type {Map<string, HTMLImageElement>} */
const imageCache = new Map();

/**
 * Each picture is drawn once and shown as an `<img>`, since every canvas would be another layer to composite.
 * @param {string} name
 * @param {() => HTMLCanvasElement} draw
 * @param {Record<string, string>} attributes
 */
function cachedImage(name, draw, attributes) {
  const image =
    imageCache.get(name) ?? element('img', { ...attributes, src: draw().toDataURL(), alt: name, draggable: false });
  imageCache.set(name, image);
  return /** @type {HTMLImageElement} */ (image.cloneNode());
}

/** @param {import('../net/messages.js').Weapon} weapon */
export const gunPicture = (weapon) => cachedImage(weapon, () => weaponIcon(weapon, 288, 96), { class: 'gun' });

/** @param {import('../net/messages.js').Agent} agent */
export const portrait = (agent) =>
  cachedImage(agent, () => agentPortrait(agent, 96), { class: 'portrait', 'data-agent': agent });

/** @param {number} amount */
export const credits = (amount) => span('credits', icon('credits'), creditsText(amount));
