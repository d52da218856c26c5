// One tab's place in its work, kept in `sessionStorage` through a reload or a playtest: the view, camera, tool and undo history.
import { isMapDocument } from './drafts.js';
import { newState } from './state.js';
/** @import { MapFormat } from '../api.js' */
/** @import { EditorState, MapDocument } from '../editor.js' */

const KEY = 'val.map-editor';
/** It lasts only as long as a tab, so a session of another version is dropped. The draft itself is not in danger. */
const VERSION = 1;
/** The most that each of undo and redo may take, of a quota of about five million. */
const MAX_HISTORY_CHARACTERS = 1_000_000;
const KEPT_FIELDS = /** @type {const} */ ([
  'tool',
  'paint',
  'brushSize',
  'selection',
  'clipboard',
  'view',
  'camera',
  'panel',
  'isPreviewLarge',
  'report',
  'heatMap',
  'saving',
]);

/**
 * Each step as the fields in which it differs from the one before, nearest first, for as many as fit.
 * @param {MapDocument} current @param {MapDocument[]} steps
 */
function packSteps(current, steps) {
  const packed = [];
  let characters = 0;
  for (const step of [...steps].reverse()) {
    const changed = Object.entries(step).filter(([field, value]) => value !== Reflect.get(current, field));
    characters += JSON.stringify(changed).length;
    if (characters > MAX_HISTORY_CHARACTERS) break;
    packed.push(Object.fromEntries(changed));
    current = step;
  }
  return packed;
}

/** @param {MapDocument} current @param {Partial<MapDocument>[]} packed */
function unpackSteps(current, packed) {
  return packed.map((changed) => (current = { ...current, ...changed })).reverse();
}

/** @param {Pick<Storage, 'setItem' | 'removeItem'>} storage @param {EditorState} state */
export function saveSession(storage, state) {
  const { draft, history } = state;
  const map = state.gesture?.before ?? state.map;
  const kept = Object.fromEntries(KEPT_FIELDS.map((field) => [field, state[field]]));
  const [undo, redo] = [history.undo, history.redo].map((steps) => packSteps(map, steps));
  try {
    storage.setItem(KEY, JSON.stringify({ version: VERSION, map, draft, undo, redo, kept }));
  } catch {
    // An older session must not come back in place of the draft.
    storage.removeItem(KEY);
  }
}

/** @param {Pick<Storage, 'getItem'>} storage @param {MapFormat} format @returns {EditorState | null} */
export function restoreSession(storage, format) {
  try {
    const { version, map, draft, undo, redo, kept } = JSON.parse(storage.getItem(KEY) ?? '');
    if (version !== VERSION || !isMapDocument(map)) return null;
    const history = { undo: unpackSteps(map, undo), redo: unpackSteps(map, redo) };
    return { ...newState(format, map, draft), ...kept, history };
  } catch {
    return null;
  }
}
