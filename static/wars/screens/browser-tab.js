// The browser tab's title and icon, which show from another tab that the game is waiting for this player.
import { whenChanged } from '../../shared/dom.js';
import { statusText, turnNumber } from '../text.js';
/** @import { Hello, State } from '../net/messages.js' */
/** @import { Game } from '../play/game.js' */

const ALERT_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M8 2h16l8 14-8 14H8L0 16z" fill="#ffc857"/>' +
    '<path d="M13 6h6l-1 13h-4zM13.5 22h5v5h-5z" fill="#0e1620"/></svg>',
)}`;

/** What this player has to answer, if anything. @param {Hello} hello @param {State} state */
function whatIsWaiting({ sides }, { outcome, position, friends }) {
  if (friends?.draw === 'received') return 'Draw offered';
  if (friends?.friends_rematch_answer === 'yes' && !friends.own_rematch_answer) return 'Rematch offered';
  return !outcome && sides.length === 1 && sides[0] === position.to_move ? 'Your turn' : null;
}

/** Gives the function that updates them. @param {Game} game */
export function browserTab(game) {
  const icon = /** @type {HTMLLinkElement} */ (document.querySelector('link[rel="icon"]'));
  const usualIcon = icon.href;
  const draw = whenChanged((/** @type {string} */ title, /** @type {string} */ href) => {
    document.title = title;
    icon.href = href;
  });

  function update() {
    // A hidden tab draws no frames, so its board stays behind the server.
    const state = document.hidden ? game.latest : game.shown;
    if (!game.hello || !state) return;
    const waiting = whatIsWaiting(game.hello, state);
    const words = waiting ? `● ${waiting}` : statusText(game.hello, state);
    draw(`${words} · turn ${turnNumber(state)} · VibeWars`, waiting ? ALERT_ICON : usualIcon);
  }

  document.addEventListener('visibilitychange', update);
  return update;
}
