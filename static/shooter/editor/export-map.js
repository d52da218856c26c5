// Hands a map's text to the user, as a file or on the clipboard.
import { element } from '../../shared/dom.js';
import { textOf } from './model/map-text.js';
/** @import { Editor, MapDocument } from './editor.js' */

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
