// The page's start: /wars is the menu, /wars?map=… makes a game, and /wars/g/ID plays one.
import base from '../shared/base.css' with { type: 'css' };
import { div, element } from '../shared/dom.js';
import { settings } from '../shared/settings.js';
import { Board, SIDE_COLOURS } from './board/index.js';
import { createGame, fetchCatalogue } from './net/api.js';
import { deadEnd, linkButton } from './screens/controls.js';
import { openMenu } from './screens/menu.js';
import { openTable } from './screens/table.js';
import common from './style/common.css' with { type: 'css' };
import compact from './style/compact.css' with { type: 'css' };
import menu from './style/menu.css' with { type: 'css' };
import table from './style/table.css' with { type: 'css' };

/** Other sites add their own names to links, and those must not start a game. */
const SET_UP = /[?&](map|mode|ai|rival|seed)=/i;

/** Keeps the map in the part of the screen that the style sheets leave clear of panels. @param {Board} board */
function keepClear(board) {
  const clearing = div('clearing');
  document.body.append(clearing);
  const measure = () => {
    const { top, left, right, bottom } = clearing.getBoundingClientRect();
    board.configure({ insets: { top, left, right: innerWidth - right, bottom: innerHeight - bottom } });
  };
  new ResizeObserver(measure).observe(clearing);
}

/** @param {Board} board */
async function begin(board) {
  let complaint = '';
  if (SET_UP.test(location.search)) {
    try {
      return location.replace(await createGame(location.search));
    } catch (error) {
      complaint = /** @type {Error} */ (error).message;
    }
  }
  await fetchCatalogue().then(
    (catalogue) => openMenu(catalogue, board, complaint),
    (error) => deadEnd('The menu did not load', error.message, linkButton('/wars', 'Try again', 'primary')),
  );
}

document.adoptedStyleSheets.push(base, common, menu, table, compact);
for (const [side, colour] of Object.entries(SIDE_COLOURS)) document.body.style.setProperty(`--${side}`, colour);
const gameId = /^\/wars\/g\/([^/]+)/.exec(location.pathname)?.[1];
const canvas = element('canvas', { id: 'board', tabindex: gameId ? 0 : -1, 'aria-label': 'The battlefield' });
document.body.className = gameId ? 'at-table' : 'at-menu';
document.body.append(canvas);
const board = Board.create(canvas);

if (board) {
  const obey = () => board.configure({ volume: settings.values.volume, reducedMotion: settings.values.reducedMotion });
  settings.subscribe(obey);
  obey();
  keepClear(board);
  // For the browser's console, and for tests and benchmarks.
  if (gameId) Object.assign(window, { wars: openTable(gameId, board, canvas) });
  else begin(board);
} else {
  const why = 'This browser has none, or has it turned off. Turn on hardware acceleration, or try another browser.';
  deadEnd('VibeWars needs WebGL2', why, linkButton('/', 'Play val, which needs none', 'primary'));
}
