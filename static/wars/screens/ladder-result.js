// The result dialog's part for a win against a level of the ladder.
import { div, element } from '../../shared/dom.js';
import { localState, saveLocalState } from '../local-state.js';
import { queryOf } from '../net/api.js';
import { icon, linkButton } from './controls.js';
/** @import { GameOptions, LadderWin } from '../net/messages.js' */
/** @import { ResultPart } from './context.js' */

/** Also moves the menu's choice up, if it is the level just beaten. @param {GameOptions} terms @param {LadderWin} win */
export function ladderResult(terms, { level, is_recorded, next }) {
  if (is_recorded && next && localState.terms.ai === terms.ai) {
    saveLocalState({ terms: { ...localState.terms, ai: next.name } });
  }
  const onward = next ? `Level ${next.level}: ${next.about}.` : 'That is the top of the ladder.';
  const heading = is_recorded
    ? element('strong', '', icon('check'), `Level ${level} beaten`)
    : element('p', '', `You had help, so level ${level} is not marked as beaten.`);
  /** @type {ResultPart} */
  const part = { notes: [div('level-beaten', heading, element('p', 'muted', onward))] };
  if (next) part.next = linkButton(`/wars${queryOf({ ...terms, ai: next.name })}`, `Play level ${next.level}`);
  return part;
}
