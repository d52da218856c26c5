// What is wrong with the link to the server, when something is.
import { button, display, div, element } from '../dom.js';

/** @import { Frame } from '../../scene.js' */

/** A link that comes up sooner than this is not worth a word. */
const PATIENCE_MILLISECONDS = 400;

const TROUBLES = {
  connecting: ['Connecting', 'Finding you a seat in the live match.'],
  reconnecting: [
    'Reconnecting',
    'The link to the server dropped. A bot covers for you, and your seat is kept for a while.',
  ],
  replaced: ['Playing in another tab', 'Your seat went to the tab that you opened last.'],
};

/** @param {import('../state.js').Services} services */
export function connection({ session, controls }) {
  const card = div('connection screen');
  const draw = display(card, (/** @type {keyof typeof TROUBLES} */ trouble) => {
    const [title, why] = TROUBLES[trouble];
    const retake = trouble === 'replaced' && button('button primary', () => session.reconnect(), 'Play here');
    if (retake) {
      controls.release();
      queueMicrotask(() => retake.focus());
    }
    return [element('h2', '', title), element('p', 'muted', why), retake];
  });
  /** @type {number | null} */
  let lastOpen = null;
  return {
    node: div({ role: 'alert' }, card),
    /** @param {Frame} frame */
    update({ connection: status, now }) {
      if (status === 'open' || lastOpen === null) lastOpen = now;
      draw(status !== 'open' && now - lastOpen > PATIENCE_MILLISECONDS && status);
    },
  };
}
