// The keyboard: a cursor over the hexes, and a key for every button that names one. The camera's keys are the board's.
/** @import { Hex } from '../board/board.js' */
/** @import { Parts } from '../screens/parts.js' */

/** Right and down, on the screen. @type {Record<string, Hex>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Moves the cursor the way that an arrow points, however the view is turned. @param {Parts} parts @param {Hex} arrow */
function stepCursor({ game, hand, board }, [right, down]) {
  if (!game.shown) return;
  const { rows, units, to_move } = game.shown.position;
  const from = hand.cursor ?? units.find((unit) => unit.hp > 0 && unit.side === to_move)?.at ?? [0, 0];
  const origin = board.project(from);
  const steps = Object.values(ARROWS).map(([columnStep, rowStep]) => {
    /** @type {Hex} */
    const hex = [from[0] + columnStep, from[1] + rowStep];
    const { x, y } = board.project(hex);
    const [across, along] = [x - origin.x, y - origin.y];
    return { hex, likeness: (across * right + along * down) / Math.hypot(across, along) };
  });
  const { hex } = steps.reduce((best, step) => (step.likeness > best.likeness ? step : best));
  const to = rows[hex[1]]?.[hex[0]] ? hex : from;
  board.focus(to);
  hand.point(to);
}

/** @param {Parts} parts @param {HTMLCanvasElement} canvas @param {() => void} onEscape When there is nothing to let go of. */
export function listenToKeys(parts, canvas, onEscape) {
  const { game, hand } = parts;

  /** Says whether to keep the key from the browser. @param {KeyboardEvent} event */
  function press({ key, code, target, repeat, shiftKey }) {
    const arrow = ARROWS[key];
    const spelt = key === 'Enter' && shiftKey ? 'Shift+Enter' : key;
    const onControl = target instanceof Element && target.closest('button, a, input');
    if (arrow && !(target instanceof HTMLInputElement)) {
      canvas.focus();
      stepCursor(parts, arrow);
    } else if (key === ' ') {
      // Space only skips. If it also pressed the focused button, one that came just too late would end a turn.
      canvas.focus();
      game.skip();
    } else if (repeat) return key === 'Enter';
    else if (onControl && spelt === 'Enter') return false;
    else if (spelt === 'Enter') hand.pick({ hex: hand.cursor, touch: false, secondary: false });
    else if (key === 'Escape') {
      if (!hand.cancel()) onEscape();
    } else {
      // Digits go by their place, since some layouts need Shift for them.
      const name = /^Digit(\d)$/.exec(code)?.[1] ?? spelt.toLowerCase();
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
