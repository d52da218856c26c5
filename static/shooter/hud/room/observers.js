// Observers, as the room sees them: a section of the panel, where the host controls the link, and a badge over the game.
import { button, display, div, element, span, whenChanged } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { confirmButton } from '../screens/fields.js';
import { copyableLink } from './invitation.js';
import { actionButton, displayKeepingFocus } from './parts.js';

/** @import { ObserverStatus } from '../../net/messages.js' */
/** @import { Session } from '../../net/session.js' */
/** @import { RoomWidget } from './room.js' */

/** In seconds. */
const DELAYS = [0, 15, 30, 60, 120];
const OFFER = 'For a caster or a big screen: a second link that shows every player, a minute behind. It gives no seat.';

/** @param {Pick<ObserverStatus, 'count' | 'delay'>} link */
export const summary = ({ count, delay }) =>
  `${count || 'No'} observer${count === 1 ? '' : 's'} · ${delay > 0 ? `${delay} s behind` : 'no delay'}`;

/** @type {(session: Session, path: string, delay: number) => HTMLElement[]} */
function hostControls(session, path, delay) {
  const choice = (/** @type {number} */ seconds) =>
    button(
      { 'aria-pressed': seconds === delay, 'data-key': `delay-${seconds}` },
      () => session.request({ type: 'observer_link', delay: seconds }),
      seconds > 0 ? `${seconds} s` : 'None',
    );
  const revoke = confirmButton('Revoke', 'Revoke the link?', () => session.request({ type: 'revoke_observer_link' }));
  return [
    copyableLink(location.origin + path, 'The observer link'),
    div(
      { class: 'option', role: 'group', 'aria-label': 'Delay' },
      span('label muted', 'Delay'),
      div('choices', ...DELAYS.map(choice)),
    ),
    div('revoke', element('p', 'muted', 'Whoever has this link sees through walls.'), revoke),
  ];
}

/** @type {(session: Session) => RoomWidget} */
export function observerSection(session) {
  const [status, controls] = [element('p', 'muted'), div('controls')];
  const drawStatus = display(status, (/** @type {string} */ text) => [text]);
  const makeLink = () => session.request({ type: 'observer_link' });
  const drawControls = displayKeepingFocus(
    controls,
    (/** @type {{ path?: string | null, delay?: number }} */ { path, delay = 0 }) =>
      path
        ? hostControls(session, path, delay)
        : [actionButton({ class: 'button', 'data-key': 'delay-60' }, makeLink, icon('eye'), 'Make an observer link')],
  );
  // A new link's controls may be below the pane's edge.
  const reveal = whenChanged((/** @type {string | null | undefined} */ _path) => {
    if (controls.contains(document.activeElement)) controls.scrollIntoView({ block: 'nearest' });
  });
  return {
    node: element(
      'section',
      { class: 'observers', 'aria-label': 'Observers' },
      element('h3', '', 'Observers'),
      status,
      controls,
    ),
    update({ isHost, state: { observerLink: link } }) {
      drawStatus(link ? summary(link) : isHost ? OFFER : 'Nobody can observe unless the host makes a link.');
      drawControls(isHost && { path: link?.path, delay: link?.delay });
      reveal(link?.path);
    },
  };
}

/** @returns {RoomWidget} */
export function observerBadge() {
  const node = div({ class: 'observer-badge label', role: 'status' });
  const draw = display(node, (/** @type {string} */ text) => [icon('eye'), span('', text)]);
  return { node, update: ({ state: { observerLink: link } }) => draw(link && link.count > 0 && summary(link)) };
}
