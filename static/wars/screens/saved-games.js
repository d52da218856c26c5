// The games that this browser has seen, to go back to.
import { div, element, span } from '../../shared/dom.js';
import { memory } from '../memory.js';
import { gamePath } from '../net/api.js';
import { engineName, MODES } from '../words.js';
/** @import { MapPreview } from '../net/messages.js' */

/** Unfinished games come first. @param {MapPreview[]} maps */
export function savedGames(maps) {
  const games = [...memory.games].sort((a, b) => Number(a.over) - Number(b.over));
  const links = games.map(({ id, terms, standing, over, seenAt }) => {
    const map = maps.find(({ key }) => key === terms.map);
    const against = terms.mode === 'human-vs-ai' ? engineName(String(terms.ai)) : MODES[terms.mode]?.title;
    const day = new Date(seenAt).toLocaleDateString('en', { month: 'short', day: 'numeric' });
    return element(
      'a',
      { href: gamePath(id), class: over ? 'over' : '' },
      element('b', '', map?.name ?? terms.map),
      span('standing', standing),
      span('muted', `${against} · ${day}`),
    );
  });
  return links.length > 0 && element('nav', 'saved', element('h2', '', 'Your games'), div('', ...links));
}
