// Offers the range's lesson to a first-time player, while they are not playing. It never takes the focus or a key.
import { button, element, show } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { buttonRow } from './toolbar.js';

/** @import { Settings } from '../../../shared/settings.js' */

/** It is stored with the names of the tips that have been shown. */
const SEEN = 'lesson';

/** @param {Settings} settings */
export const markLessonOffered = (settings) =>
  settings.update('lessonsSeen', (names) => (names.includes(SEEN) ? names : [...names, SEEN]));

/** @type {(services: import('../state.js').Services) => import('../state.js').Widget} */
export function lessonOffer({ settings }) {
  // Anyone who has played has been shown a tip.
  const isNewPlayer = settings.values.lessonsSeen.length === 0;
  const node = buttonRow(
    'lesson-offer',
    element('a', { class: 'button', href: '/range#lesson' }, 'New? Take the 2-minute lesson'),
    button({ class: 'button', 'aria-label': 'No lesson, thanks' }, () => markLessonOffered(settings), icon('close')),
  );
  return {
    node,
    update({ mode, room, scene, captured, touch }) {
      const isPlaying = captured || (touch && scene?.view.link.control === 'you');
      const isWanted = isNewPlayer && !settings.values.lessonsSeen.includes(SEEN);
      show(node, isWanted && scene && mode === 'spike' && !room && !isPlaying);
    },
  };
}
