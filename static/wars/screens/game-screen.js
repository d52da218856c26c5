// The game screen: connects the socket, the board, the selection and the panels.
import { div, fill, show, whenChanged } from '../../shared/dom.js';
import { socketUrl } from '../../shared/socket.js';
import { browserTab } from './browser-tab.js';
import { localState, saveLocalState } from '../local-state.js';
import { addWatchedGame } from '../net/api.js';
import { withDeltas } from '../net/deltas.js';
import { Game } from '../play/game.js';
import { UnitSelection } from '../play/selection.js';
import { listenToKeys } from '../play/keys.js';
import { Replay } from '../play/replay.js';
import { replayBar, turnBar, viewBar } from './toolbars.js';
import { optionsDialog } from './dialogs.js';
import { helpDialog } from './help.js';
import { ladderResult } from './ladder-result.js';
import { control, showErrorPage, linkButton } from './controls.js';
import { battleLog, flash, invitation, turnBanner } from './notifications.js';
import { playAgainButton } from './play-again.js';
import { ResultDialog } from './result.js';
import { ruleTips } from './rule-tips.js';
import { scorePanel } from './score.js';
import { tooltipPanel } from './tooltip.js';
import { unitPanel } from './unit-panel.js';
/** @import { Board } from '../board/index.js' */
/** @import { Hello, LadderWin } from '../net/messages.js' */
/** @import { Panel } from './context.js' */

/** @type {Record<string, string | undefined>} */
const CONNECTION_MESSAGES = {
  connecting: 'Opening the game',
  stalled: 'Waiting for the server',
  unsaved: 'The server cannot save just now, so the game is waiting at its last saved move. Trying again',
  reconnecting: 'The server is not answering. Your game is saved, and will carry on by itself. Reconnecting',
};

/** @param {string} id @param {Board} board @param {HTMLCanvasElement} canvas */
export function openGameScreen(id, board, canvas) {
  const game = new Game(withDeltas(socketUrl(location)), board);
  const [selection, replay] = [new UnitSelection(game, board), new Replay(game, board)];
  const result = new ResultDialog(game, replay);
  const gameOptions = div('row');
  const addOption = (/** @type {HTMLElement} */ node) => gameOptions.append(node);
  const context = { board, game, selection, replay, result, addPanel, addOption };

  const help = helpDialog();
  const playAgain = playAgainButton(context);
  result.set('again', { again: playAgain.node, notes: playAgain.messages });
  const [showOptions, showResult] = [optionsDialog(context, gameOptions, () => help.showModal()), () => result.open()];
  const [tooltip, log] = [tooltipPanel(context), battleLog()];
  const bars = [viewBar(context, update), turnBar(context, update, showResult), replayBar(context)];
  const panels = [
    scorePanel(context),
    unitPanel(context),
    ...bars,
    ruleTips(context),
    invitation(),
    turnBanner(context),
    tooltip,
  ];
  const corner = div(
    'corner',
    control({ label: 'Options', icon: 'menu', classes: 'square' }, showOptions),
    control({ label: 'How to play', icon: 'help', key: 'H', classes: 'square' }, () => help.showModal()),
  );
  const [wait, refusals] = [
    div({ class: 'connection-notice waiting', role: 'alert' }),
    div({ class: 'refusals', role: 'alert' }),
  ];
  const hud = div('hud', corner, log.node, ...panels.map(({ node }) => node), refusals);
  document.body.append(hud, wait);

  const configure = whenChanged(
    (/** @type {boolean} */ grid, /** @type {boolean} */ heights, /** @type {number} */ speed) => {
      board.configure({ grid, heights, speed: speed || 1 });
      if (!speed) game.skip();
    },
  );
  const showConnection = whenChanged(
    (/** @type {Game['connection'] | 'stalled' | 'unsaved'} */ connection, /** @type {string} */ reason) => {
      const menu = linkButton('/wars', 'Main menu', 'primary');
      const message =
        connection === 'refused' ? `Cannot connect. ${reason} Trying again` : CONNECTION_MESSAGES[connection];
      fill(wait, message);
      show(wait, message);
      // A recall that was on its way has been lost with the socket.
      if (connection === 'open' && replay.turn) replay.seek(replay.turn);
      if (connection === 'full') {
        showErrorPage(
          'This game is full',
          'It has as many visitors as it can hold.',
          linkButton(location.href, 'Try again'),
          menu,
        );
      } else if (connection === 'gone') {
        showErrorPage(
          'No such game',
          'There is no game at this link. Check that all of it was copied. Old games are deleted to make room.',
          menu,
        );
      }
    },
  );
  const showStanding = whenChanged((/** @type {Hello} */ { sides }, /** @type {boolean} */ over) => {
    if (over) showResult();
    else if (sides.length > 0 && !localState.taught && !game.shown?.mission) {
      saveLocalState({ taught: true });
      help.showModal();
    }
  });
  const updateTab = browserTab(game);
  const showLadderWin = whenChanged((/** @type {Hello} */ { terms, sides }, /** @type {LadderWin | null} */ win) =>
    result.set('ladder', win && sides.length > 0 ? ladderResult(terms, win) : null),
  );
  let hasOpened = false;

  /** @param {Panel} panel */
  function addPanel(panel) {
    panels.push(panel);
    if (!panel.node.parentNode) hud.append(panel.node);
    update();
  }

  function update() {
    const { hello, shown } = game;
    configure(localState.grid, localState.heights, localState.speed);
    showConnection(game.cannotSave ? 'unsaved' : game.stalled ? 'stalled' : game.connection, game.closeReason);
    updateTab();
    show(hud, shown);
    if (!hello || !shown) return;
    if (!hasOpened && hello.sides.length === 0) addWatchedGame(id);
    if (!hasOpened && shown.friends) import('./friends/index.js').then(({ addFriends }) => addFriends(context));
    hasOpened = true;
    help.setRules(hello.rules);
    showLadderWin(hello, shown.summary?.ladder ?? null);
    selection.dropIfStale();
    board.mark(selection.marks);
    canvas.classList.toggle('clickable', selection.plan !== null);
    hud.classList.toggle('replaying', replay.turn > 0);
    for (const panel of panels) panel.update(shown, hello);
    showStanding(hello, shown.outcome !== null);
  }

  game.onChange = selection.onChange = replay.onChange = update;
  game.onJump = replay.onJump = log.replace;
  game.onRefusal = (message) => {
    board.cue('refuse');
    flash(refusals, div('', message));
    playAgain.showRefusal(message);
  };
  board.onPick = (pick) => selection.pick(pick);
  board.onHover = (hex) => (hex || !selection.touching) && selection.setCursor(hex);
  board.onEvent = log.add;
  board.onView = tooltip.place;
  listenToKeys(context, canvas, showOptions);
  update();
  return context;
}
