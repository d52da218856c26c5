// What can be done with a selection: move, copy, paste, mirror, turn and delete.
import { clamp } from '../../numbers.js';
import { commit } from './history.js';
import { clearArea, copyPiece, stampPiece, transformPiece } from './pieces.js';
import { adoptPlaces } from './places.js';
import { wholeArea } from './tiles.js';
/** @import { Area, EditorState, LiftedPiece, MapDocument, Size, Tile } from '../editor.js' */

/** @param {EditorState} state @param {Area | null} area */
export function select(state, area) {
  state.selection = area;
  state.lifted = null;
  if (area) state.tool = 'select';
}

/** @param {EditorState} state */
export const selectAll = (state) => select(state, wholeArea(state.map));

/**
 * The selection as a piece, and the map without it.
 * @param {EditorState} state @param {Area} selection @param {boolean} [leavesCopy]
 * @returns {LiftedPiece}
 */
export function lift({ map, lifted }, selection, leavesCopy = false) {
  const piece = lifted?.piece ?? copyPiece(map, selection);
  return { piece, under: leavesCopy ? map : (lifted?.under ?? clearArea(map, selection)) };
}

/** Where a piece lands: at least one tile of it stays on the map. @param {Size} map @param {Size} piece @param {Tile} corner */
export function landingArea(map, { columns, rows }, corner) {
  const column = clamp(corner.column, 1 - columns, map.columns - 1);
  return { column, row: clamp(corner.row, 1 - rows, map.rows - 1), columns, rows };
}

/**
 * Puts a piece down as one step, and leaves it selected.
 * @param {EditorState} state @param {LiftedPiece} lifted @param {Tile} corner @param {MapDocument} [before]
 */
export function putDown(state, lifted, corner, before) {
  const area = landingArea(lifted.under, lifted.piece, corner);
  commit(state, stampPiece(lifted.under, lifted.piece, area), before);
  select(state, area);
  state.lifted = lifted;
}

/** @param {EditorState} state @param {number} east @param {number} south */
export function nudge(state, east, south) {
  const { selection } = state;
  if (selection)
    putDown(state, lift(state, selection), { column: selection.column + east, row: selection.row + south });
}

/** @param {EditorState} state */
export function copy(state) {
  if (state.selection) state.clipboard = lift(state, state.selection).piece;
}

/** @param {EditorState} state */
export function deleteSelection(state) {
  if (state.selection) commit(state, lift(state, state.selection).under);
  select(state, null);
}

/** @param {EditorState} state */
export function cut(state) {
  copy(state);
  deleteSelection(state);
}

/** @type {(centre: Tile, size: Size) => Tile} */
const cornerFor = ({ column, row }, { columns, rows }) => ({ column: column - (columns >> 1), row: row - (rows >> 1) });
/** @type {(area: Area) => Tile} */
const centreOf = ({ column, row, columns, rows }) => ({ column: column + (columns >> 1), row: row + (rows >> 1) });

/** Pastes under the pointer, or else in the middle of the view. @param {EditorState} state */
export function paste(state) {
  if (!state.clipboard) return;
  const { map, piece } = adoptPlaces(state.map, state.clipboard, state.format);
  const { view } = state;
  const middle = view ? { column: Math.floor(view.x), row: Math.floor(view.y) } : centreOf(wholeArea(map));
  putDown(state, { piece, under: map }, cornerFor(state.hover ?? middle, piece));
}

/** Mirrors or turns the selection, or with none the whole map. @param {EditorState} state @param {import('./pieces.js').Transform} how */
export function transform(state, how) {
  const { map, selection, lifted } = state;
  const isEverything = !lifted && selection?.columns === map.columns && selection.rows === map.rows;
  if (!selection || isEverything) return commit(state, transformPiece(map, how));
  const { piece, under } = lift(state, selection);
  const turned = transformPiece(piece, how);
  return putDown(state, { piece: turned, under }, cornerFor(centreOf(selection), turned));
}
