// The result dialog's Play again button. Two friends go to one shared rematch, and anyone else to a game of their own.
import { button, element, fill, show } from '../../shared/dom.js';
import { createGame, gamePath, queryOf } from '../net/api.js';
import { enable } from './controls.js';
/** @import { GameContext } from './context.js' */

/** @param {GameContext} context */
export function playAgainButton({ game }) {
  const node = button({ class: 'button primary' }, press, 'Play again');
  const offer = element('p', { role: 'status' }, 'A rematch is ready. Press Play again to join it.');
  const errorText = element('p', { class: 'error', role: 'alert' });
  let wantsRematch = false;
  /** Stays set while the next page loads, so that a second click does nothing. */
  let isLeaving = false;

  function press() {
    const { hello, latest } = game;
    if (!hello || node.ariaDisabled === 'true') return;
    fill(errorText);
    if (hello.terms.mode === 'friend' && hello.sides.length > 0) {
      wantsRematch = true;
      if (!latest?.rematch) game.submit({ type: 'rematch' });
    } else {
      isLeaving = true;
      createGame(queryOf(hello.terms)).then(
        (path) => location.assign(path),
        (error) => {
          fill(errorText, error.message);
          reset();
        },
      );
    }
    update();
  }

  function update() {
    const rematch = game.latest?.rematch;
    if (wantsRematch && rematch && !isLeaving) {
      isLeaving = true;
      location.assign(gamePath(rematch));
    }
    show(offer, rematch && !wantsRematch);
    enable(node, !isLeaving && !(wantsRematch && game.busy));
  }

  function reset() {
    wantsRematch = isLeaving = false;
    update();
  }

  // The Back button may restore this page as it was left.
  addEventListener('pageshow', ({ persisted }) => persisted && reset());
  /** @param {string} message */
  const showRefusal = (message) => wantsRematch && fill(errorText, message);
  return { node, messages: [offer, errorText], update, showRefusal };
}
