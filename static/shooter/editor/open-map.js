// Opens a map from a template, a link or a text.
import { element } from '../../shared/dom.js';
import { isUnsaved } from './model/autosave.js';
import { newDraft } from './model/drafts.js';
import { documentOf, textOf } from './model/map-text.js';
import { RequestError, checkMap, fetchMap } from './model/requests.js';
import { STARTER } from './model/starter.js';
import { openMap } from './model/state.js';
import { BUILDING } from './model/tiles.js';
import { counted, openDialog } from './panels/parts.js';
/** @import { MapFormat } from './api.js' */
/** @import { Editor, MapDocument } from './editor.js' */

const UNSAVED_QUESTION = 'This map is not saved, and opening another will lose it. Go on?';

/** Counts the maps that have been asked for, so that a slow answer never replaces a later choice. */
let latestChoice = 0;

/** Null if another map has been chosen by the time that it comes. @template T @param {Promise<T>} answer */
async function unlessSuperseded(answer) {
  const choice = ++latestChoice;
  const value = await answer;
  return choice === latestChoice ? value : null;
}

/** Has the server take a text apart. @param {string | Blob} text @param {MapFormat} format @throws {RequestError} */
export async function readMap(text, format) {
  const { draft, problems } = await checkMap(text);
  // The server makes what it can of any text, even a letter to a friend.
  const isMap = draft && (draft.places.length > 0 || draft.rows.some((row) => row.includes(BUILDING)));
  if (!isMap) throw new RequestError(`That cannot be opened as a map. ${problems[0]?.message ?? ''}`, 400);
  return { map: documentOf(draft, format), problems };
}

/** The id in a published map's link, in an editor's link, or on its own. @param {string} link */
export function idInLink(link) {
  const [path, query] = link.trim().split('#')[0].split('?');
  return new URLSearchParams(query).get('map') ?? path.split('/').filter(Boolean).pop() ?? '';
}

/** Returns false if the user would rather keep the map that is open. @param {Editor} editor @param {MapDocument} map */
export function openDocument({ state, update }, map, draft = newDraft()) {
  latestChoice++;
  if (isUnsaved(state) && !confirm(UNSAVED_QUESTION)) return false;
  update(() => openMap(state, map, draft));
  return true;
}

/** @param {Editor} editor */
export async function openStarter(editor) {
  const read = await unlessSuperseded(readMap(STARTER, editor.state.format));
  if (read) openDocument(editor, read.map);
}

/** @param {Editor} editor @param {string} link */
export async function openPublished(editor, link) {
  const read = await unlessSuperseded(fetchMap(idInLink(link)).then(({ text }) => readMap(text, editor.state.format)));
  if (read) openDocument(editor, read.map);
}

/**
 * Also gives the faults in the text itself, such as an unknown character, which are gone once the plan is made.
 * @param {string | Blob} text @param {MapFormat} format
 */
async function readFaultyMap(text, format) {
  const { map, problems } = await readMap(text, format);
  const errors = problems.filter(({ severity }) => severity === 'error');
  const remaining = errors.length > 0 ? (await checkMap(textOf(map))).problems.map(({ message }) => message) : [];
  return { map, mended: errors.filter(({ message }) => !remaining.includes(message)) };
}

/** Opens a text as a new draft, however faulty. @param {Editor} editor @param {string | Blob} text */
export async function importText(editor, text) {
  const read = await unlessSuperseded(readFaultyMap(text, editor.state.format));
  if (!read || !openDocument(editor, read.map)) return;
  const { map, mended } = read;
  editor.save();
  editor.update((state) => (state.panel = 'problems'));
  editor.toast(`Imported ${map.name} as a new draft.`);
  if (mended.length === 0) return;
  const lines = mended.map(({ line, column, message }) =>
    element('li', '', `Line ${line}, column ${column}: ${message}`),
  );
  const summary = `The text had ${counted(mended.length, 'fault')} that a plan cannot show. The editor has made its best guess, so look the map over.`;
  openDialog('import-dialog', 'Imported with changes', element('p', '', summary), element('ul', 'faults', ...lines));
}
