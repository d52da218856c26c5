// What a game by link adds to the screen: draws, claims, the rematch, and moving to another browser.
import { display, div } from '../../../shared/dom.js';
import { claims } from './claims.js';
import { draws } from './draws.js';
import styles from './friends.css' with { type: 'css' };
import { drawNotice } from './notice.js';
import { rematch } from './rematch.js';
import { takeOver } from './take-over.js';
/** @import { GameContext } from '../context.js' */
/** @import { Notice } from './notice.js' */

/** @param {GameContext} context */
export function addFriends(context) {
  const { game, replay } = context;
  document.adoptedStyleSheets.push(styles);
  const node = div({ class: 'friend-notice', role: 'status' });
  const showNotice = display(node, drawNotice);
  /** By priority, since there is room for one notice. */
  const parts = [takeOver, rematch, draws, claims].map((part) => part(context, update));

  function update() {
    const friends = game.latest?.friends;
    if (!friends) return;
    /** @type {(Notice | null)[]} */
    const notices = parts.map((updatePart) => updatePart(friends));
    // The connection's own notice is in the same place.
    showNotice(game.connection === 'open' && !game.cannotSave && !replay.turn && notices.find(Boolean));
  }

  context.addPanel({ node, update });
}
