// Has the server's bots play the map, and follows their progress.
import { layoutOf, textOf } from './map-text.js';
import { asRequestError, fetchReport, sleep, startReport } from './requests.js';
/** @import { Editor, EditorState, ReportState } from '../editor.js' */

const POLL_MILLISECONDS = 700;
/** After this many failures in a row, it stops asking. */
const MAX_FAILURES = 5;

/** @type {(report: ReportState | null) => boolean} */
export const isRunning = (report) => report !== null && !report.failure && report.progress?.state !== 'done';
/** Whether the map has changed, other than in names and themes, since the bots played it. @param {EditorState} state */
export const isStale = ({ report, map }) => report !== null && report.layout !== layoutOf(map);

/** @param {Pick<Editor, 'state' | 'update'>} editor */
export async function runReport(editor, start = startReport, poll = fetchReport, wait = sleep) {
  const { state, update } = editor;
  /** @type {ReportState} */
  const asked = { layout: layoutOf(state.map), id: null, progress: null, failure: null };
  update(() => (state.report = asked));
  const answer = await start(textOf(state.map)).catch((error) => ({ failure: asRequestError(error).message }));
  if (state.report !== asked) return;
  update(() => (state.report = { ...asked, ...answer }));
  await followReport(editor, poll, wait);
}

/**
 * Asks for the figures so far until the report is done, or is replaced. It also picks one up after a reload.
 * @param {Pick<Editor, 'state' | 'update'>} editor
 */
export async function followReport({ state, update }, poll = fetchReport, wait = sleep) {
  let { report } = state;
  if (report && !report.id && !report.failure) update(() => (state.report = null));
  for (let failures = 0; report?.id && isRunning(report);) {
    let [next, delay] = [report, POLL_MILLISECONDS];
    try {
      next = { ...report, progress: await poll(report.id) };
      failures = 0;
    } catch (error) {
      const { isTemporary, message, retryAfter } = asRequestError(error);
      if (!isTemporary || ++failures === MAX_FAILURES) next = { ...report, failure: message };
      delay = Math.max(retryAfter, POLL_MILLISECONDS * 2 ** failures);
    }
    if (state.report !== report) return;
    update(() => (state.report = report = next));
    if (isRunning(next)) await wait(delay);
    if (state.report !== report) return;
  }
}

/** The heat map's tiles, while the balance panel is open. @param {EditorState} state */
export function deathsOnPlan({ report, panel, heatMap }) {
  const deaths = panel === 'balance' && heatMap !== 'off' ? (report?.progress?.report?.deaths ?? []) : [];
  return deaths
    .map(({ column, row, attackers, defenders }) => {
      const count = (heatMap === 'defence' ? 0 : attackers) + (heatMap === 'attack' ? 0 : defenders);
      return { column, row, count };
    })
    .filter(({ count }) => count > 0);
}
