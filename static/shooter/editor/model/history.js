// Undo and redo. A map is never changed in place, so a step is the whole map as it was.
import { placeOf } from './places.js';
import { BUILDING } from './tiles.js';
/** @import { EditorState, MapDocument } from '../editor.js' */

export const MAX_UNDO_STEPS = 200;
const PLAIN_FIELDS = /** @type {const} */ (['name', 'mode', 'columns', 'floor', 'objects', 'heights']);

/** @type {(one: MapDocument, other: MapDocument) => boolean} */
const isSameMap = (one, other) =>
  PLAIN_FIELDS.every((field) => one[field] === other[field]) &&
  JSON.stringify(one.places) === JSON.stringify(other.places);

/**
 * Makes `map` the current one, as one step. An edit that changed nothing is no step.
 * @param {EditorState} state @param {MapDocument} map
 * @param {MapDocument} [before] What undo returns to, if a drag has been showing its work so far.
 */
export function commit(state, map, before = state.map) {
  if (isSameMap(before, map)) {
    state.map = before;
    return;
  }
  state.history = { undo: [...state.history.undo, before].slice(-MAX_UNDO_STEPS), redo: [] };
  showMap(state, map);
}

/** @param {EditorState} state @param {'undo' | 'redo'} direction */
export function travel(state, direction) {
  const map = state.gesture ? undefined : state.history[direction].pop();
  if (!map) return;
  state.history[direction === 'undo' ? 'redo' : 'undo'].push(state.map);
  state.selection = null;
  showMap(state, map);
}

/** Sets the map, and drops whatever referred to the last one. @param {EditorState} state @param {MapDocument} map */
export function showMap(state, map) {
  if (map.columns !== state.map.columns || map.rows !== state.map.rows) state.selection = state.view = null;
  state.map = map;
  state.lifted = state.highlight = null;
  const { kind, value } = state.paint;
  if (kind === 'floor' && value !== BUILDING && !placeOf(map, value)) state.paint = firstPaint(map);
}

/** Floor of the first lane, which is what most drawing is. @param {MapDocument} map @returns {EditorState['paint']} */
export function firstPaint({ places }) {
  return { kind: 'floor', value: (places.find((place) => place.role === 'lane') ?? places[0]).letter };
}
