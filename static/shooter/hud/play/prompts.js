// The prompt line, which says what to do now, and the tips for new players.
import { display, div, span } from '../../../shared/dom.js';
import { renderRichText } from '../key-caps.js';
import { promptLine } from '../logic/prompt.js';
import { Tips } from '../logic/tips.js';

/** @import { RichText } from '../logic/text.js' */
/** @import { Services, Widget } from '../state.js' */

/**
 * @param {Services} services
 * @param {typeof promptLine} lineOf
 * @returns {Widget}
 */
export function prompt({ controls, settings }, lineOf = promptLine) {
  const line = div('prompt panel');
  const draw = display(line, (/** @type {RichText} */ text) => [renderRichText(text, settings)]);
  return { node: div({ role: 'status' }, line), update: (state) => draw(!controls.suspended && lineOf(state)) };
}

/** @type {(services: Services) => Widget} */
export function tip({ settings }) {
  const tips = new Tips(settings);
  const node = div({ class: 'tip', role: 'note' });
  const draw = display(node, (/** @type {RichText} */ text) => [span('label', 'Tip'), renderRichText(text, settings)]);
  return { node, update: (state) => draw(tips.current(state)) };
}
