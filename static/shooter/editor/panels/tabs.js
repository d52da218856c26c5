// The tabs that choose a panel. The style sheet hides the tabs of panels that have room to stay in view.
import { button, element, span, whenChanged } from '../../../shared/dom.js';
import { problemsOf } from '../model/checker.js';
import { capitalised, setAria } from './parts.js';
/** @import { Editor, Panel } from '../editor.js' */

/** @type {Panel[]} */
const PANELS = ['paint', 'preview', 'problems', 'balance', 'map'];

/** @param {Editor} editor */
export function tabs({ state, update }) {
  const badge = span('badge');
  const buttons = PANELS.map((panel) =>
    button(
      { 'data-tab': panel },
      () => update(() => (state.panel = panel)),
      capitalised(panel),
      panel === 'problems' && badge,
    ),
  );

  const showTabs = whenChanged(
    (/** @type {Panel} */ chosen, /** @type {number} */ errors, /** @type {number} */ advice) => {
      document.body.dataset.panel = chosen;
      for (const [index, node] of buttons.entries()) setAria(node, 'pressed', PANELS[index] === chosen);
      badge.textContent = String(errors || advice || '');
      badge.className = `badge ${errors > 0 ? 'error' : 'advice'}`;
    },
  );

  return {
    node: element('nav', { class: 'tabs', 'aria-label': 'Panels' }, ...buttons),
    draw: () => showTabs(state.panel, problemsOf(state, 'error').length, problemsOf(state, 'advice').length),
  };
}
