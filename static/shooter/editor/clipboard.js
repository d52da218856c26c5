// Handles the browser's copy, cut, paste and drop events.
import { isTyping } from './commands.js';
import { drawingOf } from './model/map-text.js';
import { asRequestError } from './model/requests.js';
import { copy, cut, paste } from './model/selection.js';
import { importText } from './open-map.js';
/** @import { Editor } from './editor.js' */

/** A dropped file, or pasted text with several sections, is a map to import. @param {Editor} editor */
export function listenToClipboard(editor) {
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
