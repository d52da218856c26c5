// The result dialog's Play again button, which starts a new game with the same options.
import { button, element, fill } from '../../shared/dom.js';
import { createGame, queryOf } from '../net/api.js';
import { enable } from './controls.js';
/** @import { GameContext } from './context.js' */

/** @param {GameContext} context */
export function playAgainButton({ game }) {
  const node = button({ class: 'button primary' }, press, 'Play again');
  const errorText = element('p', { class: 'error', role: 'alert' });

  function press() {
    if (!game.hello || node.ariaDisabled === 'true') return;
    fill(errorText);
    // It stays disabled while the next page loads, so that a second click does nothing.
    enable(node, false);
    createGame(queryOf(game.hello.terms)).then(
      (path) => location.assign(path),
      (error) => {
        fill(errorText, error.message);
        enable(node, true);
      },
    );
  }

  // The Back button may restore this page as it was left.
  addEventListener('pageshow', ({ persisted }) => persisted && enable(node, true));
  /** The result dialog hides the usual place for a refusal. @param {string} message */
  const showRefusal = (message) => game.shown?.outcome && fill(errorText, message);
  return { node, messages: [errorText], showRefusal };
}
