// The list of problems: errors, which stop a map being played, and then advice.
import { button, div, element, fill, span, whenChanged } from '../../../shared/dom.js';
import { isChecked, problemsOf } from '../model/checker.js';
import { goTo } from '../model/view.js';
import { firstSteps } from './help.js';
import { icon } from './icons.js';
import { heading, setAria } from './parts.js';
/** @import { Problem } from '../api.js' */
/** @import { Editor } from '../editor.js' */

/** @param {Editor} editor */
export function problemsPanel({ state, update }) {
  const list = div('stack');
  const guide = element('details', { open: true }, element('summary', 'label', 'Making a map'), firstSteps());
  const node = element('section', 'problems', list, guide);

  /** @param {Problem} problem */
  function row({ severity, message, tile }) {
    const parts = [span('mark', '!'), span('', message)];
    const className = `problem ${severity}`;
    if (!tile) return div(className, ...parts);
    const show = () => update(() => goTo(state, tile));
    return button({ class: className, title: 'Show on the plan' }, show, ...parts);
  }

  const showProblems = whenChanged(
    (
      /** @type {Problem[]} */ errors,
      /** @type {Problem[]} */ advice,
      /** @type {string | null} */ failure,
      /** @type {boolean} */ hasAnswer,
    ) => {
      const isSound = hasAnswer && !failure && errors.length === 0;
      fill(
        list,
        failure &&
          div(
            { class: 'note warning', role: 'status' },
            `${failure} You can go on drawing, and the checks will catch up.`,
          ),
        !hasAnswer && !failure && div('note', 'Checking…'),
        isSound &&
          div(
            'note good',
            icon('tick'),
            'This map can be played. Try a playtest, or see whether it is fair under Balance.',
          ),
        errors.length > 0 && heading('Mend these to play'),
        ...errors.map(row),
        advice.length > 0 && heading('Advice'),
        ...advice.map(row),
      );
    },
  );

  function draw() {
    setAria(node, 'busy', !isChecked(state));
    showProblems(problemsOf(state, 'error'), problemsOf(state, 'advice'), state.checkFailure, state.check !== null);
  }

  return { node, draw };
}
