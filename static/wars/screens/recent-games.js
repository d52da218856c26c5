// The menu's list of saved games, from this browser's record.
import { div, element, fill, show, span } from '../../shared/dom.js';
import { fetchRecord } from '../../shared/record.js';
import { gamePath } from '../net/api.js';
/** @import { ListedGame } from '../../shared/record-messages.js' */

/** The record's own page has the rest. */
const MAX_GAMES = 12;

/** @param {ListedGame} game */
function gameLink({ id, map_name, standing, against, outcome, changed_at }) {
  const day = new Date(changed_at).toLocaleDateString('en', { month: 'short', day: 'numeric' });
  return element(
    'a',
    { href: gamePath(id), class: outcome ? 'over' : '' },
    element('b', '', map_name),
    span('standing', standing),
    span('muted', `${against} · ${day}`),
  );
}

/** Unfinished games come first. */
export function recentGames() {
  const list = div('');
  const node = element('nav', { class: 'saved', hidden: true }, element('h2', '', 'Your games'), list);
  async function load() {
    try {
      const games = (await fetchRecord()).games.filter(({ saved }) => saved);
      games.sort((a, b) => Number(a.outcome !== null) - Number(b.outcome !== null));
      fill(list, ...games.slice(0, MAX_GAMES).map(gameLink));
      show(node, games.length);
    } catch {
      fill(list, element('a', { href: '/wars' }, 'Your games did not load. Try again'));
      show(node, true);
    }
  }
  load();
  // The Back button may bring the menu back as it was before a game.
  addEventListener('pageshow', ({ persisted }) => persisted && load());
  return node;
}
