// Has the server check the map as it changes. Only one request is out at a time, so answers cannot cross.
import { textOf } from './map-text.js';
import { asRequestError, checkMap, sleep } from './requests.js';
/** @import { Editor, EditorState } from '../editor.js' */

/** The server allows five checks a second. */
const INTERVAL_MILLISECONDS = 250;
const RETRY_MILLISECONDS = { first: 1000, most: 10_000 };

/** Whether the problems are those of the map as it is now. @param {EditorState} state */
export const isChecked = ({ check, map }) => check?.text === textOf(map);

/** @param {EditorState} state @param {'error' | 'advice'} severity */
export const problemsOf = ({ check }, severity) => (check?.problems ?? []).filter((each) => each.severity === severity);

/**
 * Returns a function to call after each change. It does nothing while the map is as it was last checked.
 * @param {Pick<Editor, 'state' | 'update'>} editor
 */
export function checker({ state, update }, send = checkMap, wait = sleep) {
  let isRunning = false;
  let retry = RETRY_MILLISECONDS.first;

  /** Gives how long to wait before the next. */
  async function checkOnce() {
    const [text, draftId] = [textOf(state.map), state.draft.id];
    try {
      const { problems, preview } = await send(text);
      // An answer that is behind the brush is still the best there is, but one about another draft is not.
      const isRelevant = state.draft.id === draftId;
      if (isRelevant) state.check = { text, problems, preview };
      update(() => (state.checkFailure = null));
      retry = RETRY_MILLISECONDS.first;
      return INTERVAL_MILLISECONDS;
    } catch (error) {
      const { message, retryAfter } = asRequestError(error);
      update(() => (state.checkFailure = message));
      const delay = Math.max(retry, retryAfter);
      retry = Math.min(2 * retry, RETRY_MILLISECONDS.most);
      return delay;
    }
  }

  return async function keepChecked() {
    if (isRunning) return;
    isRunning = true;
    while (!isChecked(state) || state.checkFailure) await wait(await checkOnce());
    isRunning = false;
  };
}
