// The card that says what is wrong with the connection to the server.
import { button, display, div, element } from '../../../shared/dom.js';
import { newRoomButton, playLink, publicMatchLink } from '../social/links.js';

/** @import { Frame } from '../../scene.js' */

/** A problem that ends sooner than this is not shown. */
const SHOW_DELAY_MILLISECONDS = 400;

const PROBLEMS = {
  connecting: ['Connecting', 'Finding you a seat in the match.'],
  stalled: ['Waiting for the server', 'If this lasts, a bot covers for you.'],
  reconnecting: ['Reconnecting', 'The connection dropped. A bot covers for you, and your seat is kept for a while.'],
  refused: ['Cannot connect', 'This page keeps trying.'],
  replaced: ['Playing in another tab', 'Your seat went to the tab that you opened last.'],
  removed: ['You are not in this match', ''],
  full: ['There is no place for you here', ''],
  gone: ['This room is not open', 'Check the link. A room ends when nobody has used it for 30 days.'],
};

/** @param {import('../state.js').Services} services */
export function connection({ session, controls }) {
  const card = div('connection screen');

  /** @param {keyof typeof PROBLEMS} problem */
  function actions(problem) {
    if (problem === 'replaced') return button('button primary', () => session.reconnect(), 'Play here');
    if (!['removed', 'full', 'gone'].includes(problem)) return null;
    // A kick may come without a ban, and a full room may have space by now.
    const rejoin = button('button', () => session.reconnect(), 'Try again');
    return location.pathname === '/'
      ? div('offer', newRoomButton('Play with friends'), playLink())
      : div('offer', problem !== 'gone' && rejoin, newRoomButton('New room'), publicMatchLink(), playLink());
  }

  const draw = display(
    card,
    (/** @type {{ problem: keyof typeof PROBLEMS, reason: string }} */ { problem, reason }) => {
      const [title, explanation] = PROBLEMS[problem];
      const showsReason = ['refused', 'removed', 'full'].includes(problem);
      const buttons = actions(problem);
      if (buttons) {
        controls.freeMouse();
        for (const dialog of document.querySelectorAll('dialog')) dialog.close();
        queueMicrotask(() => card.querySelector('button')?.focus());
      }
      const text = showsReason ? `${reason} ${explanation}`.trim() : explanation;
      return [element('h2', '', title), element('p', 'muted', text), buttons];
    },
  );
  /** @type {number | null} */
  let problemSince = null;
  return {
    node: div({ role: 'alert' }, card),
    /** @param {Frame} frame */
    update({ connection: state, scene, net, now }) {
      const problem = state === 'open' ? scene && net.snapshotsPerSecond === 0 && 'stalled' : state;
      problemSince = problem ? (problemSince ?? now) : null;
      const hasLasted = problemSince !== null && now - problemSince > SHOW_DELAY_MILLISECONDS;
      draw(hasLasted && problem ? { problem, reason: session.closeReason } : null);
    },
  };
}
