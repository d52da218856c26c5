// Keyboard input: the hex cursor, and the shortcut of each button. The board handles the camera's keys.
/** @import { Hex } from '../board/board.js' */
/** @import { GameContext } from '../screens/context.js' */

/** Right and down, on the screen. @type {Record<string, Hex>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Moves the cursor the way that an arrow points, however the view is turned. @param {GameContext} context @param {Hex} arrow */
function stepCursor({ game, selection, board }, [right, down]) {
  if (!game.shown) return;
  const { rows, units, to_move } = game.shown.position;
  const from = selection.cursor ?? units.find((unit) => unit.hp > 0 && unit.side === to_move)?.at ?? [0, 0];
  const origin = board.project(from);
  const steps = Object.values(ARROWS).map(([columnStep, rowStep]) => {
    /** @type {Hex} */
    const hex = [from[0] + columnStep, from[1] + rowStep];
    const { x, y } = board.project(hex);
    const [across, along] = [x - origin.x, y - origin.y];
    return { hex, alignment: (across * right + along * down) / Math.hypot(across, along) };
  });
  const { hex } = steps.reduce((best, step) => (step.alignment > best.alignment ? step : best));
  const to = rows[hex[1]]?.[hex[0]] ? hex : from;
  board.focus(to);
  selection.setCursor(to);
}

/**
 * Listens for the game's keys. `onEscape` is called when Escape has nothing to cancel.
 * @param {GameContext} context @param {HTMLCanvasElement} canvas @param {() => void} onEscape When there is nothing to let go of.
 */
export function listenToKeys(context, canvas, onEscape) {
  const { game, selection } = context;

  /** Returns whether to keep the key from the browser. @param {KeyboardEvent} event */
  function press({ key, code, target, repeat, shiftKey }) {
    const arrow = ARROWS[key];
    const chord = key === 'Enter' && shiftKey ? 'Shift+Enter' : key;
    const onControl = target instanceof Element && target.closest('button, a, input');
    if (arrow && !(target instanceof HTMLInputElement)) {
      canvas.focus();
      stepCursor(context, arrow);
    } else if (key === ' ') {
      // Space only skips. If it also pressed the focused button, one that came just too late would end a turn.
      canvas.focus();
      game.skip();
    } else if (repeat) return key === 'Enter';
    else if (onControl && chord === 'Enter') return false;
    else if (chord === 'Enter') selection.pick({ hex: selection.cursor, touch: false, secondary: false });
    else if (key === 'Escape') {
      if (!selection.cancel()) onEscape();
    } else {
      // Digits are matched by physical key, since some layouts need Shift for them.
      const name = /^Digit(\d)$/.exec(code)?.[1] ?? chord.toLowerCase();
      const named = [...document.querySelectorAll('button')].filter(
        (node) => node.ariaKeyShortcuts?.toLowerCase() === name,
      );
      const control = named.find((node) => !node.closest('[hidden]'));
      if (!control) return false;
      canvas.focus();
      control.click();
    }
    return true;
  }

  // A clicked button would keep the focus, and take an Enter that is meant for the board.
  document.addEventListener('click', ({ detail: clickCount }) => {
    if (clickCount > 0 && document.activeElement?.matches('.hud button')) canvas.focus();
  });
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
    if (press(event)) event.preventDefault();
  });
}
