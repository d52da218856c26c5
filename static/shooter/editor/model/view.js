// Pans and zooms the plan, and converts between its pixels and the map's tiles.
import { clamp } from '../../numbers.js';
/** @import { EditorState, PlanView, Tile } from '../editor.js' */

/** @typedef {{ width: number, height: number }} Viewport In CSS pixels. */
/** @typedef {{ x: number, y: number }} Point */

/** The size of a tile, in CSS pixels. */
const SCALE = { least: 2, most: 96, mostFitted: 40, forProblem: 22 };
/** Round a fitted map. Above and below, it leaves room for the floating bars if the plan is tall enough. */
const MARGIN = { sides: 12, bars: 48, mostOfHeight: 0.08 };

/** The state's view, or one that fits the whole map. @param {EditorState} state @param {Viewport} viewport @returns {PlanView} */
export function viewOf({ view, map }, { width, height }) {
  const above = Math.min(MARGIN.bars, MARGIN.mostOfHeight * height);
  const fitted = Math.min((width - 2 * MARGIN.sides) / map.columns, (height - 2 * above) / map.rows);
  return view ?? { x: map.columns / 2, y: map.rows / 2, scale: clamp(fitted, SCALE.least, SCALE.mostFitted) };
}

/** @type {(view: PlanView, viewport: Viewport, pixel: Point) => Point} */
export const toMap = (view, { width, height }, { x, y }) => ({
  x: view.x + (x - width / 2) / view.scale,
  y: view.y + (y - height / 2) / view.scale,
});

/** @type {(view: PlanView, viewport: Viewport, point: Point) => Point} */
export const toPixel = (view, { width, height }, { x, y }) => ({
  x: width / 2 + (x - view.x) * view.scale,
  y: height / 2 + (y - view.y) * view.scale,
});

/** @type {(point: Point) => Tile} */
export const tileUnder = ({ x, y }) => ({ column: Math.floor(x), row: Math.floor(y) });

/**
 * Zooms by a factor, and brings what was under one pixel to another. The map cannot be lost off the edge.
 * @param {EditorState} state @param {Viewport} viewport @param {Point} from @param {Point} to
 */
export function moveView(state, viewport, from, to, factor = 1) {
  const view = viewOf(state, viewport);
  const held = toMap(view, viewport, from);
  const scale = clamp(view.scale * factor, SCALE.least, SCALE.most);
  const offset = toMap({ x: 0, y: 0, scale }, viewport, to);
  const [x, y] = [clamp(held.x - offset.x, 0, state.map.columns), clamp(held.y - offset.y, 0, state.map.rows)];
  state.view = { x, y, scale };
}

/** @param {EditorState} state @param {Viewport} viewport @param {number} factor */
export function zoom(state, viewport, factor) {
  const middle = { x: viewport.width / 2, y: viewport.height / 2 };
  moveView(state, viewport, middle, middle, factor);
}

/** Centres on a tile, close enough to mend it. @param {EditorState} state @param {Tile} tile */
export function goTo(state, tile) {
  state.view = { x: tile.column + 0.5, y: tile.row + 0.5, scale: Math.max(state.view?.scale ?? 0, SCALE.forProblem) };
  state.highlight = tile;
}
