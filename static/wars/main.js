// The page's entry point: /wars is the menu, /wars?map=… creates a game, and /wars/g/ID plays one.
import base from '../shared/base.css' with { type: 'css' };
import { div, element } from '../shared/dom.js';
import { settings } from '../shared/settings.js';
import { Board, SIDE_COLOURS } from './board/index.js';
import { createGame, fetchCatalogue } from './net/api.js';
import { menuTab as battleTab } from './screens/battle-tab.js';
import { showErrorPage, linkButton } from './screens/controls.js';
import { openMenu } from './screens/menu.js';
import { openGameScreen } from './screens/game-screen.js';
import common from './style/common.css' with { type: 'css' };
import compact from './style/compact.css' with { type: 'css' };
import menu from './style/menu.css' with { type: 'css' };
import gameStyles from './style/game.css' with { type: 'css' };
/** @import { GameContext, MenuTab } from './screens/context.js' */

/** @type {MenuTab[]} */
const TABS = [
  { path: '/wars', title: 'Battle', load: async () => ({ menuTab: battleTab }) },
  { path: '/wars/campaign', title: 'Campaign', load: () => import('./campaign/index.js') },
  { path: '/wars/puzzle', title: 'Puzzle', load: () => import('./puzzle/index.js') },
];

/** The query parameters that create a game. Other sites add their own to links, which must not. */
const GAME_PARAMETERS = /[?&](map|mode|ai|rival|seed|rules|mission|puzzle)=/i;

/** Frames the map in the area that the style sheets leave free of panels. @param {Board} board */
function trackMapArea(board) {
  const mapArea = div('map-area');
  document.body.append(mapArea);
  const measure = () => {
    const { top, left, right, bottom } = mapArea.getBoundingClientRect();
    board.configure({ insets: { top, left, right: innerWidth - right, bottom: innerHeight - bottom } });
  };
  new ResizeObserver(measure).observe(mapArea);
}

/** @param {Board} board */
async function openMenuOrLinkedGame(board) {
  let linkError = '';
  if (GAME_PARAMETERS.test(location.search)) {
    try {
      return location.replace(await createGame(location.search));
    } catch (error) {
      linkError = /** @type {Error} */ (error).message;
    }
  }
  await fetchCatalogue().then(
    (catalogue) => openMenu(TABS, catalogue, board, linkError),
    (error) => showErrorPage('The menu did not load', error.message, linkButton('/wars', 'Try again', 'primary')),
  );
}

/** Fetches the objective's panels once a game turns out to have one. @param {GameContext} context */
function watchForObjective(context) {
  let isFetched = false;
  context.addPanel({
    node: div({ hidden: true }),
    update({ objective, puzzle }) {
      if (!objective || isFetched) return;
      isFetched = true;
      (puzzle ? import('./puzzle/hud.js') : import('./campaign/hud.js')).then(
        ({ addObjective }) => addObjective(context),
        () => context.game.onRefusal('The objective did not load. Reload the page.'),
      );
    },
  });
}

document.adoptedStyleSheets.push(base, common, menu, gameStyles, compact);
for (const [side, colour] of Object.entries(SIDE_COLOURS)) document.body.style.setProperty(`--${side}`, colour);
const gameId = /^\/wars\/g\/([^/]+)/.exec(location.pathname)?.[1];
const canvas = element('canvas', { id: 'board', tabindex: gameId ? 0 : -1, 'aria-label': 'The battlefield' });
document.body.className = gameId ? 'in-game' : 'in-menu';
document.body.append(canvas);
const board = Board.create(canvas);

if (board) {
  const applySettings = () =>
    board.configure({ volume: settings.values.volume, reducedMotion: settings.values.reducedMotion });
  settings.subscribe(applySettings);
  applySettings();
  trackMapArea(board);
  // For the browser's console, and for tests and benchmarks.
  if (gameId) {
    const context = openGameScreen(gameId, board, canvas);
    Object.assign(window, { wars: context });
    import('./coach/index.js').then(({ addCoach }) => addCoach(context));
    watchForObjective(context);
  } else openMenuOrLinkedGame(board);
} else {
  const why = 'This browser has none, or has it turned off. Turn on hardware acceleration, or try another browser.';
  showErrorPage('VibeWars needs WebGL2', why, linkButton('/', 'Play val, which needs none', 'primary'));
}
