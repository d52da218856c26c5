// The toolbars round the edge of a game: view, turn and replay.
import { display, div, element, fill, show, whenChanged } from '../../shared/dom.js';
import { localState, saveLocalState, SPEEDS } from '../local-state.js';
import { pluralise } from '../text.js';
import { control, enable, icon } from './controls.js';
/** @import { Game } from '../play/game.js' */
/** @import { Panel, GameContext } from './context.js' */

/** A second press this soon is the other half of a double click or a double tap. */
const DOUBLE_CLICK_MILLISECONDS = 500;

/** @param {number} speed */
export const speedName = (speed) => (speed ? `${speed}×` : 'Instant');

/** A button whose face says whether it will play or pause. @param {() => void} toggle */
export function playButton(toggle) {
  const node = control({ label: 'Pause', key: 'P', classes: 'primary square' }, toggle);
  const update = whenChanged((/** @type {boolean} */ playing) => {
    node.ariaLabel = playing ? 'Pause' : 'Play';
    node.title = `${node.ariaLabel} (P)`;
    fill(node, icon(playing ? 'pause' : 'play'));
  });
  return { node, update };
}

/**
 * The buttons that change how the board is shown.
 * @param {GameContext} context @param {() => void} onChange @returns {Panel}
 */
export function viewBar({ board, selection }, onChange) {
  /** @param {Parameters<typeof saveLocalState>[0]} changes */
  const prefer = (changes) => {
    saveLocalState(changes);
    onChange();
  };
  const classes = 'square';
  const threats = control({ label: 'Enemy threats', icon: 'threats', key: 'T', classes }, () =>
    selection.toggleThreats(),
  );
  const grid = control({ label: 'Hex overlay', icon: 'grid', key: 'G', classes }, () =>
    prefer({ grid: !localState.grid }),
  );
  const heights = control({ label: 'Ground heights', icon: 'heights', key: 'F', classes }, () =>
    prefer({ heights: !localState.heights }),
  );
  const speed = control({ label: 'Animation speed', key: 'V', classes }, () =>
    prefer({ speed: SPEEDS[(SPEEDS.indexOf(localState.speed) + 1) % SPEEDS.length] }),
  );
  const showSpeed = whenChanged((/** @type {number} */ times) => {
    speed.ariaLabel = `Animation speed: ${speedName(times)}`;
    fill(speed, times ? speedName(times) : icon('skip'));
  });
  const camera = div(
    'camera',
    control({ label: 'Zoom in', icon: 'closer', classes }, () => board.nudge(0, 1.4)),
    control({ label: 'Zoom out', icon: 'farther', classes }, () => board.nudge(0, 1 / 1.4)),
    control({ label: 'Turn the view', icon: 'turn', classes }, () => board.nudge(Math.PI / 3, 1)),
  );
  const whole = control({ label: 'Show the whole map', icon: 'frame', classes }, () => board.frame());
  return {
    node: div('view-bar', threats, grid, heights, speed, whole, camera),
    update() {
      threats.ariaPressed = String(selection.showsThreats);
      grid.ariaPressed = String(localState.grid);
      heights.ariaPressed = String(localState.heights);
      showSpeed(localState.speed);
    },
  };
}

/**
 * End turn, Undo, Skip and the other buttons that advance the game.
 * @param {GameContext} context @param {() => void} onChange @param {() => void} showResult @returns {Panel}
 */
export function turnBar({ game, selection, replay }, onChange, showResult) {
  const undo = control({ label: 'Undo', icon: 'undo', key: 'U', classes: 'minor' }, () =>
    game.submit({ type: 'undo' }),
  );
  const next = control({ label: 'Next unit', icon: 'next', key: 'N', classes: 'minor' }, () => selection.next());
  const shotsLeft = () => selection.ready.filter(({ targets }) => targets.length > 0).length;
  /** The units that will burn unless they move, and can. */
  const leftInFire = () =>
    selection.ready.filter(({ burns_next_turn, reach }) => burns_next_turn && reach.length > 0).length;
  /** The state in which the player was warned that units can still attack, or leave a fire. @type {Game['latest']} */
  let warnedIn = null;
  /** Touch screens do not all count taps, so End turn is also disabled for a moment. */
  let justClicked = false;
  const end = control({ label: 'End turn', key: 'Shift+Enter', classes: 'major' }, ({ detail: clickCount }) => {
    // A double click would otherwise confirm its own warning, or end the next turn as well. Keys have no click count.
    if (clickCount > 1) return;
    if (clickCount === 1) {
      justClicked = true;
      setTimeout(() => {
        justClicked = false;
        onChange();
      }, DOUBLE_CLICK_MILLISECONDS);
    }
    const needsWarning = shotsLeft() + leftInFire() > 0 && warnedIn !== game.latest;
    if (!needsWarning) return game.submit({ type: 'order', order: { do: 'end_turn' } });
    warnedIn = game.latest;
    onChange();
  });
  const nameEnd = whenChanged((/** @type {string} */ label) => {
    end.ariaLabel = end.children[0].textContent = label;
  });
  const skip = control({ label: 'Skip', icon: 'skip', key: 'Space', classes: 'minor' }, () => game.skip());
  const pause = playButton(() => game.togglePause());
  const result = control({ label: 'Result', classes: 'major primary' }, showResult);
  const hint = div({ class: 'hint', 'aria-live': 'polite' });
  const showHint = display(hint, (/** @type {string} */ text) => [text]);
  const node = div('turn-bar', hint, skip, undo, next, pause.node, end, result);
  return {
    node,
    update({ outcome, can_undo }, { sides, terms }) {
      const { ready } = selection;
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
      const burning = leftInFire();
      const left = burning
        ? `${pluralise(burning, 'unit')} in the fire`
        : armed
          ? `${pluralise(armed, 'unit')} can attack`
          : `${pluralise(ready.length, 'unit')} can move`;
      const spectating = !outcome && sides.length === 0 && terms.mode !== 'ai-vs-ai';
      if (spectating) showHint('You are watching. Only this game’s players can give orders.');
      else showHint(game.myTurn && (ready.length ? left : 'Nothing left to do'));
    },
  };
}

/** @param {GameContext} context @returns {Panel} */
export function replayBar({ replay }) {
  const slider = element('input', { type: 'range', min: 1, 'aria-label': 'Turn' });
  slider.addEventListener('input', () => replay.seek(slider.valueAsNumber));
  const play = playButton(() => replay.toggle());
  const node = div(
    'replay-bar',
    control({ label: 'Previous turn', icon: 'back', classes: 'square' }, () => replay.step(-1)),
    play.node,
    control({ label: 'Next turn', icon: 'forward', classes: 'square' }, () => replay.step(1)),
    slider,
    control({ label: 'Leave the replay', icon: 'close', classes: 'square' }, () => replay.stop()),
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
