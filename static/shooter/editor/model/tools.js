// What each tool does as a pointer is pressed, dragged and released. A whole drag is one step to undo.
import { commit } from './history.js';
import { applyPaint, eraserPaint, fillRegion, paintAt } from './painting.js';
import { stampPiece } from './pieces.js';
import { landingArea, lift, putDown, select } from './selection.js';
import { areaAround, brushArea, contains, indexOf, indicesIn, isMarker, lineBetween, nearestTile } from './tiles.js';
/** @import { EditorState, Gesture, Paint, Tile, Tool } from '../editor.js' */

/**
 * @typedef {object} Modifiers
 * @property {boolean} [erases] The right button, or a pen's eraser.
 * @property {boolean} [alt] Picks up a paint, or drags a copy of the selection.
 * @property {boolean} [shift] Keeps a stroke or a move in a straight line.
 */

export const BRUSH_SIZES = [1, 2, 3, 5];

/** @param {EditorState} state @param {Tool} tool */
export function chooseTool(state, tool) {
  state.tool = tool;
  if (tool !== 'select' && tool !== 'pan') select(state, null);
}

/** Also takes up a tool that paints, if another is in hand. @param {EditorState} state @param {Paint} paint */
export function choosePaint(state, paint) {
  state.paint = paint;
  if (!['brush', 'rectangle', 'fill'].includes(state.tool)) chooseTool(state, 'brush');
}

/** Spawns and orbs are placed one at a time, whatever the brush. @param {EditorState} state */
export function brushWidth({ tool, paint, brushSize }) {
  return tool === 'eraser' || (tool === 'brush' && !isMarker(paint.value)) ? brushSize : 1;
}

/** @param {EditorState} state @param {Tile} tile @param {Modifiers} [modifiers] */
export function press(state, tile, { erases, alt } = {}) {
  const { map, tool, selection } = state;
  const start = { before: map, start: tile, last: tile };
  const index = indexOf(map, tile);
  if (tool === 'select') {
    const isHeld = selection && contains(selection, tile);
    if (isHeld) state.gesture = { ...start, kind: 'move', from: selection, lifted: lift(state, selection, alt) };
    else state.gesture = { ...start, kind: 'select' };
    if (!isHeld) select(state, null);
    return;
  }
  if (tool === 'eyedropper' || alt) {
    if (index >= 0) choosePaint(state, paintAt(map, index, state.paint));
    return;
  }
  const underBrush = indicesIn(map, brushArea(tile, brushWidth(state)));
  const removesMarker = isMarker(state.paint.value) && map.objects[index] === state.paint.value;
  const paint = tool === 'eraser' || erases || removesMarker ? eraserPaint(map, underBrush) : state.paint;
  const isStroke = tool === 'brush' || tool === 'eraser' || isMarker(paint.value);
  const tiles = !isStroke && tool === 'fill' && index >= 0 ? fillRegion(map, tile, paint) : new Set(underBrush);
  // A fill is a gesture too, so that a second finger, which means to zoom, can cancel it.
  state.gesture = { ...start, kind: isStroke ? 'stroke' : tool === 'fill' ? 'fill' : 'rectangle', paint, tiles };
  state.map = applyPaint(map, paint, tiles);
}

/** @param {EditorState} state @param {Tile} pointer @param {Modifiers} [modifiers] */
export function drag(state, pointer, { shift } = {}) {
  const { gesture } = state;
  if (!gesture || gesture.kind === 'fill') return;
  const { before, start, last } = gesture;
  const isStraight = shift && (gesture.kind === 'stroke' || gesture.kind === 'move');
  const tile = isStraight ? inLineWith(start, pointer) : pointer;
  if (tile.column === last.column && tile.row === last.row) return;
  gesture.last = tile;
  if (gesture.kind === 'select') {
    state.selection = draggedArea(gesture);
  } else if (gesture.kind === 'move') {
    state.selection = landingArea(before, gesture.from, movedCorner(gesture));
    state.map = stampPiece(gesture.lifted.under, gesture.lifted.piece, state.selection);
  } else {
    if (gesture.kind === 'rectangle' || isStraight) gesture.tiles = new Set(indicesIn(before, brushArea(start, 1)));
    const strokeAreas = () =>
      lineBetween(isStraight ? start : last, tile).map((at) => brushArea(at, brushWidth(state)));
    for (const area of gesture.kind === 'rectangle' ? [draggedArea(gesture)] : strokeAreas()) {
      for (const index of indicesIn(before, area)) gesture.tiles.add(index);
    }
    state.map = applyPaint(before, gesture.paint, gesture.tiles, directionBetween(start, tile));
  }
}

/** @param {EditorState} state */
export function release(state) {
  const { gesture } = state;
  if (!gesture) return;
  state.gesture = null;
  if (gesture.kind === 'move') putDown(state, gesture.lifted, movedCorner(gesture), gesture.before);
  else commit(state, state.map, gesture.before);
}

/** Puts back all that the drag has done. @param {EditorState} state */
export function cancel(state) {
  const { gesture } = state;
  if (!gesture) return;
  state.gesture = null;
  state.map = gesture.before;
  state.selection = gesture.kind === 'move' ? gesture.from : null;
}

/** @type {(gesture: Gesture) => import('../editor.js').Area} */
export const draggedArea = ({ before, start, last }) => areaAround([start, last].map((at) => nearestTile(before, at)));

/** @type {(gesture: Gesture & { kind: 'move' }) => Tile} */
const movedCorner = ({ from, start, last }) => ({
  column: from.column + last.column - start.column,
  row: from.row + last.row - start.row,
});

/** The main direction from one tile to another, as an index of `ARROWS`. @param {Tile} from @param {Tile} to */
function directionBetween(from, to) {
  const [east, south] = [to.column - from.column, to.row - from.row];
  if (Math.abs(east) > Math.abs(south)) return east > 0 ? 0 : 2;
  return south > 0 ? 1 : 3;
}

/** @type {(start: Tile, tile: Tile) => Tile} */
const inLineWith = (start, tile) =>
  directionBetween(start, tile) % 2 ? { column: start.column, row: tile.row } : { column: tile.column, row: start.row };
