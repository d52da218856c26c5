// The lesson's card, which says what to do at each step, and the dialog that ends it. The server decides when a step is passed.
import { button, display, div, element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { renderRichText } from '../key-caps.js';
import { markLessonOffered } from '../play/lesson-offer.js';
import { Dialog } from '../screens/dialog.js';
import { activeLesson } from './actions.js';
import { STEPS } from './wording.js';

/** @import { RichText } from '../logic/text.js' */
/** @import { Services, Widget } from '../state.js' */
/** @typedef {{ step: keyof typeof STEPS, passed: boolean, how: RichText }} Card */

const STEP_NAMES = Object.keys(STEPS);

/** @param {Services} services */
function finishedDialog({ controls }) {
  const dialog = new Dialog(controls, { name: 'lesson-finished', label: 'Lesson complete', onKey: () => false });
  const stay = button('button', () => dialog.resume(), 'Keep practising');
  const advice = 'In a match you have one life a round, and you buy guns and abilities before each round begins.';
  dialog.node.append(
    element('header', '', element('h2', '', 'Lesson complete'), dialog.closeButton),
    div('body', element('p', '', advice)),
    element(
      'footer',
      '',
      stay,
      element('a', { class: 'button', href: '/deathmatch' }, 'Deathmatch'),
      element('a', { class: 'button primary', href: '/' }, 'Play a match'),
    ),
  );
  // It opens under a finger that may still be on Defuse, and lifting that finger must not follow a link.
  let isPressedSinceOpening = false;
  dialog.node.addEventListener('pointerdown', () => (isPressedSinceOpening = true));
  dialog.node.addEventListener(
    'click',
    (event) => event.detail > 0 && !isPressedSinceOpening && event.preventDefault(),
  );
  return {
    node: dialog.node,
    open() {
      isPressedSinceOpening = false;
      // Enter skips a step, so one press too many must not leave the page.
      dialog.open(stay);
    },
    close: () => dialog.close(),
  };
}

/** @type {(services: Services) => Widget} */
export function lessonCard(services) {
  const { session, settings, sounds } = services;
  const finished = finishedDialog(services);
  const card = div({ class: 'lesson panel', role: 'status' });
  const draw = display(card, (/** @type {Card} */ { step, passed, how }) => {
    const index = STEP_NAMES.indexOf(step);
    Object.assign(card.dataset, { step, passed });
    if (passed) sounds.cue('ultimate');
    return [
      div(
        'title',
        passed ? icon('tick') : span('label muted', `${index + 1} of ${STEP_NAMES.length}`),
        element('h3', '', STEPS[step].title),
        div('pips', ...STEP_NAMES.map((_, other) => span(other < index + Number(passed) ? 'full' : ''))),
      ),
      !passed && renderRichText(how, settings),
      span('why muted', STEPS[step].why),
    ];
  });
  let wasInLesson = false;

  return {
    node: div({ role: 'group' }, card),
    close: finished.close,
    update({ practice, scene, touch, topDown, connection }) {
      if (!finished.node.isConnected) card.closest('#hud')?.append(finished.node);
      // The link to the lesson is /range#lesson. Taking the fragment off keeps a reload from starting it again.
      if (scene && connection === 'open' && location.hash === '#lesson') {
        history.replaceState(null, '', location.pathname);
        session.request({ type: 'practice', activity: 'lesson' });
      }
      const lesson = activeLesson(practice);
      if (lesson && !wasInLesson) markLessonOffered(settings);
      if (wasInLesson && practice?.lesson?.step === 'finished') finished.open();
      wasInLesson = lesson !== null;
      if (!lesson || !scene || lesson.step === 'finished') return draw(null);
      const { step, passed } = lesson;
      draw({ step, passed, how: passed ? [] : STEPS[step].how({ lesson, scene, touch, topDown }) });
    },
  };
}
