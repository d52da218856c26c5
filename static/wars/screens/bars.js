// The buttons round the edge of a game.
import { display, div, element, fill, show, whenChanged } from '../../shared/dom.js';
import { memory, remember, SPEEDS } from '../memory.js';
import { counted } from '../words.js';
import { control, enable, icon } from './controls.js';
/** @import { Game } from '../play/game.js' */
/** @import { Panel, Parts } from './parts.js' */

/** A second press this soon is the other half of a double click or a double tap. */
const DOUBLE_CLICK_MILLISECONDS = 500;

/** @param {number} speed */
export const speedName = (speed) => (speed ? `${speed}×` : 'Instant');

/** A button whose face says whether it will play or pause. @param {() => void} toggle */
function playButton(toggle) {
  const node = control({ label: 'Pause', key: 'P', look: 'primary square' }, toggle);
  const update = whenChanged((/** @type {boolean} */ playing) => {
    node.ariaLabel = playing ? 'Pause' : 'Play';
    node.title = `${node.ariaLabel} (P)`;
    fill(node, icon(playing ? 'pause' : 'play'));
  });
  return { node, update };
}

/** How the board is shown. @param {Parts} parts @param {() => void} onChange @returns {Panel} */
export function viewBar({ board, hand }, onChange) {
  /** @param {Parameters<typeof remember>[0]} changes */
  const prefer = (changes) => {
    remember(changes);
    onChange();
  };
  const look = 'square';
  const threats = control({ label: 'Enemy threats', icon: 'threats', key: 'T', look }, () => hand.toggleThreats());
  const grid = control({ label: 'Hex overlay', icon: 'grid', key: 'G', look }, () => prefer({ grid: !memory.grid }));
  const heights = control({ label: 'Ground heights', icon: 'heights', key: 'F', look }, () =>
    prefer({ heights: !memory.heights }),
  );
  const speed = control({ label: 'Animation speed', key: 'V', look }, () =>
    prefer({ speed: SPEEDS[(SPEEDS.indexOf(memory.speed) + 1) % SPEEDS.length] }),
  );
  const showSpeed = whenChanged((/** @type {number} */ times) => {
    speed.ariaLabel = `Animation speed: ${speedName(times)}`;
    fill(speed, times ? speedName(times) : icon('skip'));
  });
  const camera = div(
    'camera',
    control({ label: 'Zoom in', icon: 'closer', look }, () => board.nudge(0, 1.4)),
    control({ label: 'Zoom out', icon: 'farther', look }, () => board.nudge(0, 1 / 1.4)),
    control({ label: 'Turn the view', icon: 'turn', look }, () => board.nudge(Math.PI / 3, 1)),
  );
  const whole = control({ label: 'Show the whole map', icon: 'frame', look }, () => board.frame());
  return {
    node: div('view-bar', threats, grid, heights, speed, whole, camera),
    update() {
      threats.ariaPressed = String(hand.showsThreats);
      grid.ariaPressed = String(memory.grid);
      heights.ariaPressed = String(memory.heights);
      showSpeed(memory.speed);
    },
  };
}

/** What moves the game on. @param {Parts} parts @param {() => void} onChange @param {() => void} showResult @returns {Panel} */
export function turnBar({ game, hand, replay }, onChange, showResult) {
  const undo = control({ label: 'Undo', icon: 'undo', key: 'U', look: 'minor' }, () => game.ask({ type: 'undo' }));
  const next = control({ label: 'Next unit', icon: 'next', key: 'N', look: 'minor' }, () => hand.next());
  const shotsLeft = () => hand.ready.filter(({ targets }) => targets.length > 0).length;
  /** The state in which the player was asked whether to waste a shot. @type {Game['latest']} */
  let warnedIn = null;
  /** Touch screens do not all count taps, so End turn is also disabled for a moment. */
  let justClicked = false;
  const end = control({ label: 'End turn', key: 'Shift+Enter', look: 'major' }, ({ detail: clickCount }) => {
    // A double click would otherwise confirm its own warning, or end the next turn as well. Keys have no click count.
    if (clickCount > 1) return;
    if (clickCount === 1) {
      justClicked = true;
      setTimeout(() => {
        justClicked = false;
        onChange();
      }, DOUBLE_CLICK_MILLISECONDS);
    }
    if (!shotsLeft() || warnedIn === game.latest) return game.ask({ type: 'order', order: { do: 'end_turn' } });
    warnedIn = game.latest;
    onChange();
  });
  const nameEnd = whenChanged((/** @type {string} */ label) => {
    end.ariaLabel = end.children[0].textContent = label;
  });
  const skip = control({ label: 'Skip', icon: 'skip', key: 'Space', look: 'minor' }, () => game.skip());
  const pause = playButton(() => game.togglePause());
  const result = control({ label: 'Result', look: 'major primary' }, showResult);
  const hint = div({ class: 'hint', 'aria-live': 'polite' });
  const showHint = display(hint, (/** @type {string} */ words) => [words]);
  const node = div('turn-bar', hint, skip, undo, next, pause.node, end, result);
  return {
    node,
    update({ outcome, can_undo }, { sides, terms }) {
      const { ready } = hand;
      const [plays, watching] = [!outcome && sides.length > 0, game.busy && !game.myTurn];
      show(node, !replay.turn);
      show(result, outcome);
      show(skip, !outcome && (watching || !plays));
      show(pause.node, !outcome && terms.mode === 'ai-vs-ai');
      show(end, plays);
      [undo, next].forEach((each) => show(each, plays && !watching));
      enable(skip, game.busy && !game.paused);
      enable(undo, game.canOrder && can_undo);
      enable(next, ready.length);
      enable(end, game.canOrder && !justClicked);
      end.classList.toggle('primary', game.myTurn);
      pause.update(!game.paused);
      const [armed, warned] = [shotsLeft(), warnedIn === game.latest];
      nameEnd(warned ? 'End anyway' : 'End turn');
      hint.classList.toggle('warning', warned);
      const left = armed ? `${counted(armed, 'unit')} can attack` : `${counted(ready.length, 'unit')} can move`;
      const spectating = !outcome && sides.length === 0 && terms.mode !== 'ai-vs-ai';
      if (spectating) showHint('You are watching. Only this game’s players can give orders.');
      else showHint(game.myTurn && (ready.length ? left : 'Nothing left to do'));
    },
  };
}

/** @param {Parts} parts @returns {Panel} */
export function replayBar({ replay }) {
  const slider = element('input', { type: 'range', min: 1, 'aria-label': 'Turn' });
  slider.addEventListener('input', () => replay.seek(slider.valueAsNumber));
  const play = playButton(() => replay.toggle());
  const node = div(
    'replay-bar',
    control({ label: 'Previous turn', icon: 'back', look: 'square' }, () => replay.step(-1)),
    play.node,
    control({ label: 'Next turn', icon: 'forward', look: 'square' }, () => replay.step(1)),
    slider,
    control({ label: 'Leave the replay', icon: 'close', look: 'square' }, () => replay.stop()),
  );
  return {
    node,
    update() {
      show(node, replay.turn);
      slider.max = String(replay.end);
      slider.value = String(replay.turn);
      play.update(replay.playing);
    },
  };
}
