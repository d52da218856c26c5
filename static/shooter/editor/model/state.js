// The editor's one state: how it starts, and how it takes up another map.
import { firstPaint } from './history.js';
/** @import { MapFormat } from '../api.js' */
/** @import { DraftHandle, EditorState, MapDocument } from '../editor.js' */

/** What starts afresh with each map. @param {MapDocument} map @param {DraftHandle} draft */
function freshFor(map, draft) {
  return {
    map,
    draft,
    history: { undo: [], redo: [] },
    paint: firstPaint(map),
    gesture: null,
    hover: null,
    selection: null,
    lifted: null,
    view: null,
    camera: null,
    check: null,
    highlight: null,
    report: null,
    saving: /** @type {EditorState['saving']} */ (draft.revision ? 'saved' : 'unchanged'),
  };
}

/** @param {MapFormat} format @param {MapDocument} map @param {DraftHandle} draft @returns {EditorState} */
export function newState(format, map, draft) {
  return {
    format,
    ...freshFor(map, draft),
    tool: 'rectangle',
    brushSize: 2,
    clipboard: null,
    panel: 'paint',
    isPreviewLarge: false,
    checkFailure: null,
    heatMap: 'both',
  };
}

/** The tool and the clipboard carry over. @param {EditorState} state @param {MapDocument} map @param {DraftHandle} draft */
export function openMap(state, map, draft) {
  Object.assign(state, freshFor(map, draft));
}
