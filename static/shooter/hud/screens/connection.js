// What is wrong with the link to the server, when something is.
import { button, display, div, element } from '../../../shared/dom.js';
import { newRoomButton, publicMatchLink } from '../social/links.js';

/** @import { Frame } from '../../scene.js' */

/** A link that comes up sooner than this is not worth a word. */
const PATIENCE_MILLISECONDS = 400;

const TROUBLES = {
  connecting: ['Connecting', 'Finding you a seat in the match.'],
  stalled: ['Waiting for the server', 'If this lasts, a bot covers for you.'],
  reconnecting: [
    'Reconnecting',
    'The link to the server dropped. A bot covers for you, and your seat is kept for a while.',
  ],
  replaced: ['Playing in another tab', 'Your seat went to the tab that you opened last.'],
  removed: ['You were removed', 'Whoever made this room removed you from it, and its link no longer lets you in.'],
  gone: ['This room is not open', 'A room ends an hour after the last person leaves it, and when the server restarts.'],
};

/** @param {import('../state.js').Services} services */
export function connection({ session, controls }) {
  const card = div('connection screen');
  const draw = display(card, (/** @type {keyof typeof TROUBLES} */ trouble) => {
    const [title, why] = TROUBLES[trouble];
    const retake = trouble === 'replaced' && button('button primary', () => session.reconnect(), 'Play here');
    const leave = ['removed', 'gone'].includes(trouble) && div('offer', newRoomButton('New room'), publicMatchLink());
    if (retake || leave) {
      controls.release();
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
      queueMicrotask(() => card.querySelector('button')?.focus());
    }
    return [element('h2', '', title), element('p', 'muted', why), retake, leave];
  });
  /** @type {number | null} */
  let troubledSince = null;
  return {
    node: div({ role: 'alert' }, card),
    /** @param {Frame} frame */
    update({ connection: status, scene, net, now }) {
      const trouble = status === 'open' ? scene && net.snapshotsPerSecond === 0 && 'stalled' : status;
      troubledSince = trouble ? (troubledSince ?? now) : null;
      draw(troubledSince !== null && now - troubledSince > PATIENCE_MILLISECONDS && trouble);
    },
  };
}
