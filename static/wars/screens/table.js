// A game's screen: it joins the socket, the board, the player's hand and the panels.
import { div, fill, show, whenChanged } from '../../shared/dom.js';
import { socketUrl } from '../../shared/socket.js';
import { forgetGame, memory, remember, rememberGame } from '../memory.js';
import { Game } from '../play/game.js';
import { Hand } from '../play/hand.js';
import { listenToKeys } from '../play/keys.js';
import { Replay } from '../play/replay.js';
import { standing } from '../words.js';
import { replayBar, turnBar, viewBar } from './bars.js';
import { helpCard, optionsCard, resultCard } from './cards.js';
import { control, deadEnd, linkButton } from './controls.js';
import { battleLog, flash, invitation, turnBanner } from './notices.js';
import { scorePanel } from './score.js';
import { tipPanel } from './tip.js';
import { unitPanel } from './unit-panel.js';
/** @import { Board } from '../board/index.js' */
/** @import { Hello } from '../net/messages.js' */

/** @type {Record<string, string | undefined>} */
const WAITS = {
  connecting: 'Opening the game',
  stalled: 'Waiting for the server',
  reconnecting: 'The server is not answering. Your game is saved, and will carry on by itself. Reconnecting',
};

/** @param {string} id @param {Board} board @param {HTMLCanvasElement} canvas */
export function openTable(id, board, canvas) {
  const game = new Game(socketUrl(location), board);
  const [hand, replay] = [new Hand(game, board), new Replay(game, board)];
  const parts = { board, game, hand, replay };

  const help = helpCard();
  const [showOptions, showResult] = [optionsCard(parts, () => help.showModal()), resultCard(parts)];
  const [tip, log] = [tipPanel(parts), battleLog(parts)];
  const bars = [viewBar(parts, update), turnBar(parts, update, showResult), replayBar(parts)];
  const panels = [scorePanel(parts), unitPanel(parts), ...bars, invitation(), turnBanner(parts), tip];
  const corner = div(
    'corner',
    control({ label: 'Options', icon: 'menu', look: 'square' }, showOptions),
    control({ label: 'How to play', icon: 'help', key: 'H', look: 'square' }, () => help.showModal()),
  );
  const [wait, refusals] = [div({ class: 'wait waiting', role: 'alert' }), div({ class: 'refusals', role: 'alert' })];
  const hud = div('hud', corner, log.node, ...panels.map(({ node }) => node), refusals);
  document.body.append(hud, wait);

  const configure = whenChanged(
    (/** @type {boolean} */ grid, /** @type {boolean} */ heights, /** @type {number} */ speed) => {
      board.configure({ grid, heights, speed: speed || 1 });
      if (!speed) game.skip();
    },
  );
  const explain = whenChanged(
    (/** @type {Game['connection'] | 'stalled'} */ connection, /** @type {string} */ reason) => {
      const menu = linkButton('/wars', 'Main menu', 'primary');
      const message = connection === 'refused' ? `Cannot connect. ${reason} Trying again` : WAITS[connection];
      fill(wait, message);
      show(wait, message);
      // A recall that was on its way has been lost with the socket.
      if (connection === 'open' && replay.turn) replay.seek(replay.turn);
      if (connection === 'removed') {
        deadEnd(
          'This game is full',
          'It has as many visitors as it can hold.',
          linkButton(location.href, 'Try again'),
          menu,
        );
      } else if (connection === 'gone') {
        forgetGame(id);
        deadEnd('No such game', 'There is no game at this link. Check that all of it was copied.', menu);
      }
    },
  );
  const record = whenChanged(
    (/** @type {Hello} */ { terms, sides }, /** @type {string} */ words, /** @type {boolean} */ over) => {
      document.title = `${words} · VibeWars`;
      rememberGame({ id, terms, standing: words, over, seenAt: Date.now() });
      if (over) showResult();
      else if (sides.length > 0 && !memory.taught) {
        remember({ taught: true });
        help.showModal();
      }
    },
  );

  function update() {
    const { hello, shown } = game;
    configure(memory.grid, memory.heights, memory.speed);
    explain(game.stalled ? 'stalled' : game.connection, game.closeReason);
    show(hud, shown);
    if (!hello || !shown) return;
    hand.tidy();
    board.mark(hand.marks);
    canvas.classList.toggle('inviting', hand.plan !== null);
    hud.classList.toggle('replaying', replay.turn > 0);
    for (const panel of panels) panel.update(shown, hello);
    record(hello, `${standing(hello, shown)} · turn ${shown.position.turn}`, shown.outcome !== null);
  }

  game.onChange = hand.onChange = replay.onChange = update;
  game.onJump = replay.onJump = log.replace;
  game.onRefusal = (message) => {
    board.cue('refuse');
    flash(refusals, div('', message));
  };
  board.onPick = (pick) => hand.pick(pick);
  board.onHover = (hex) => (hex || !hand.touching) && hand.point(hex);
  board.onEvent = log.add;
  board.onView = tip.place;
  listenToKeys(parts, canvas, showOptions);
  update();
  return parts;
}
