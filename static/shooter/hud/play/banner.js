// The banner: the large message that announces a round's start and end, a plant, and the player's death.
import { display, div, element, span } from '../../../shared/dom.js';
import { deathBanner, pauseBanner, plantBanner, roundBanner, roundStartBanner } from '../logic/banner-text.js';

/** @import { BannerText } from '../logic/banner-text.js' */

/**
 * A banner's text. The result screen shows the match's outcome with it too.
 * @param {BannerText} text
 */
export const headline = ({ title, detail, note, tone }) =>
  div(
    { class: 'headline', 'data-tone': tone },
    note && span('note label', note),
    element('h2', '', title),
    span('detail', detail),
  );

/** @returns {import('../state.js').Widget} */
export function banner() {
  const node = div('banner');
  const draw = display(node, (/** @type {BannerText} */ text) => [headline(text)]);
  return {
    node,
    update: (state) =>
      draw(
        pauseBanner(state) ?? roundBanner(state) ?? roundStartBanner(state) ?? deathBanner(state) ?? plantBanner(state),
      ),
  };
}
