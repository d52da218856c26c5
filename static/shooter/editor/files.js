// How maps come in and go out: templates, links, files, drops and the clipboard.
import { element } from '../../shared/dom.js';
import { isTyping } from './commands.js';
import { isUnsaved } from './model/autosave.js';
import { newDraft } from './model/drafts.js';
import { documentOf, drawingOf, textOf } from './model/map-text.js';
import { RequestError, asRequestError, checkMap, fetchMap } from './model/requests.js';
import { copy, cut, paste } from './model/selection.js';
import { STARTER } from './model/starter.js';
import { openMap } from './model/state.js';
import { BUILDING } from './model/tiles.js';
import { counted, openDialog } from './panels/parts.js';
/** @import { MapFormat } from './api.js' */
/** @import { Editor, MapDocument } from './editor.js' */

const UNSAVED_QUESTION = 'This map is not saved, and opening another will lose it. Go on?';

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
  if (isUnsaved(state) && !confirm(UNSAVED_QUESTION)) return false;
  update(() => openMap(state, map, draft));
  return true;
}

/** @param {Editor} editor */
export async function openStarter(editor) {
  openDocument(editor, (await readMap(STARTER, editor.state.format)).map);
}

/** @param {Editor} editor @param {string} link */
export async function openPublished(editor, link) {
  const { text } = await fetchMap(idInLink(link));
  openDocument(editor, (await readMap(text, editor.state.format)).map);
}

/** Opens a text as a new draft, however faulty. @param {Editor} editor @param {string | Blob} text */
export async function importText(editor, text) {
  const { format } = editor.state;
  const { map, problems } = await readMap(text, format);
  if (!openDocument(editor, map)) return;
  editor.save();
  editor.update((state) => (state.panel = 'problems'));
  editor.toast(`Imported ${map.name} as a new draft.`);
  // A fault in the text itself, such as an unknown character, is gone once the plan is made, so it is reported now.
  const remaining = (await checkMap(textOf(map))).problems.map(({ message }) => message);
  const mended = problems.filter(({ severity, message }) => severity === 'error' && !remaining.includes(message));
  if (mended.length === 0) return;
  const lines = mended.map(({ line, column, message }) =>
    element('li', '', `Line ${line}, column ${column}: ${message}`),
  );
  const summary = `The text had ${counted(mended.length, 'fault')} that a plan cannot show. The editor has made its best guess, so look the map over.`;
  openDialog('import-dialog', 'Imported with changes', element('p', '', summary), element('ul', 'faults', ...lines));
}

/** @param {MapDocument} map */
export function exportFile(map) {
  const name =
    map.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'map';
  const url = URL.createObjectURL(new Blob([textOf(map)], { type: 'text/plain' }));
  element('a', { href: url, download: `${name}.txt` }).click();
  // Safari reads the address a moment after the click.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {Editor} editor */
export async function copyText({ state, toast }) {
  try {
    await navigator.clipboard.writeText(textOf(state.map));
    toast('Copied the map’s text.');
  } catch {
    toast('This browser will not let the page copy. Export the map instead.');
  }
}

/** A dropped file, or pasted text with several sections, is a map to import. @param {Editor} editor */
export function listenForFiles(editor) {
  const { state, update, toast } = editor;
  /** @param {string | Blob} text */
  const open = (text) => importText(editor, text).catch((error) => toast(asRequestError(error).message));

  for (const [type, action] of /** @type {const} */ ([
    ['copy', copy],
    ['cut', cut],
  ])) {
    document.addEventListener(type, (event) => {
      if (isTyping(event) || !state.selection || state.gesture) return;
      update(action);
      event.preventDefault();
      // This also replaces any whole map on the system's clipboard, which the next paste would import.
      if (state.clipboard) event.clipboardData?.setData('text/plain', drawingOf(state.clipboard));
    });
  }
  document.addEventListener('paste', (event) => {
    if (isTyping(event) || state.gesture) return;
    const text = event.clipboardData?.files[0] ?? event.clipboardData?.getData('text/plain') ?? '';
    if (typeof text !== 'string' || /\S\s*\n\s*\n\s*\S/.test(text)) open(text);
    else if (state.clipboard) update(paste);
    else toast('There is nothing to paste. Copy a selection, or a map’s text.');
  });
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    document.querySelector('dialog')?.close();
    open(file);
  });
}
