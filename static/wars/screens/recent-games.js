// The menu's list of the games that this browser has opened.
import { div, element, span } from '../../shared/dom.js';
import { localState } from '../local-state.js';
import { gamePath } from '../net/api.js';
import { engineName, MODES } from '../text.js';
/** @import { MapPreview } from '../net/messages.js' */

/** Unfinished games come first. @param {MapPreview[]} maps */
export function recentGames(maps) {
  const games = [...localState.games].sort((a, b) => Number(a.over) - Number(b.over));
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
