// How a host chooses a published map: by pasting its link, or from the maps that they have published.
import { element, fill, show } from '../../../shared/dom.js';
import { textInput, textOf } from '../social/text-input.js';

/** @import { MapChoice } from '../../net/messages.js' */
/** @import { Session } from '../../net/session.js' */

/**
 * The menu stays hidden unless this browser has published a map that a lobby can play.
 * @param {HTMLSelectElement} menu
 * @param {(map: MapChoice) => void} choose
 */
async function offerOwnMaps(menu, choose) {
  const response = await fetch('/api/maps');
  /** @type {{ published: MapChoice[] }} */
  const { published } = await response.json();
  const maps = published.filter(({ mode }) => mode !== 'range');
  fill(menu, ...['Your maps', ...maps.map(({ name }) => name)].map((text) => element('option', '', text)));
  menu.addEventListener('change', () => {
    const map = maps[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    if (map) choose(map);
  });
  show(menu, maps.length);
}

/** @param {Session} session */
export function mapLinkField(session) {
  const box = textInput({
    placeholder: 'Paste a map’s link',
    'aria-label': 'A published map’s link',
    spellcheck: false,
    autocapitalize: 'none',
    enterkeyhint: 'go',
  });
  const menu = element('select', { 'aria-label': 'Your published maps', hidden: true });
  const node = element('form', 'link map-link', box, menu);
  const send = () => {
    const map = textOf(box);
    if (map) session.request({ type: 'options', options: { map } });
    // A refused link stays to be mended, and the next paste replaces it.
    box.select();
  };
  node.addEventListener('submit', (event) => {
    event.preventDefault();
    send();
  });
  box.addEventListener('input', (event) => {
    if (event instanceof InputEvent && event.inputType === 'insertFromPaste') send();
  });

  /** @param {MapChoice} map A spike map suits either mode. */
  const choose = ({ id, mode }) =>
    session.request({ type: 'options', options: { map: id, ...(mode !== 'spike' && { mode }) } });
  let hasAsked = false;
  /** @type {string | null} */
  let chosenMap = null;
  return {
    /**
     * Call it each time that the field is put on the page.
     * @param {string | null} map The room's `map` option.
     */
    shownFor(map) {
      // Without the menu, a link can still be pasted.
      if (!hasAsked) offerOwnMaps(menu, choose).catch(() => {});
      if (map !== chosenMap) box.value = '';
      [hasAsked, chosenMap] = [true, map];
      return node;
    },
  };
}
