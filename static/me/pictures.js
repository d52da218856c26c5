// Fills the page's places for agents and guns. It is fetched apart, since it brings the game's models.
import { gunPicture, portrait } from '../shooter/hud/pictures.js';

/** @import { Agent, Weapon } from '../shooter/net/messages.js' */

for (const place of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.picture'))) {
  const { agent, gun } = place.dataset;
  try {
    place.append(agent ? portrait(/** @type {Agent} */ (agent)) : gunPicture(/** @type {Weapon} */ (gun)));
  } catch {
    // A record can name an agent or a gun that the game no longer has.
  }
}
