// Draws what lies over the map: deaths, problems, the selection, the brush and the preview's camera.
import { GOLD, INK, PAPER } from '../../draw/topdown/colours.js';
import { TILE } from '../../net/terrain.js';
import { CAMERA_HANDLE_PIXELS } from '../model/camera.js';
import { deathsOnPlan } from '../model/report.js';
import { brushArea, indexOf } from '../model/tiles.js';
import { brushWidth, draggedArea } from '../model/tools.js';
import { ATTACK, BACKGROUND, DEFENCE, SEVERITY_COLOURS } from './colours.js';
/** @import { Area, Camera, EditorState } from '../editor.js' */
/** @import { Drawing } from './draw-map.js' */

const HEAT_COLOURS = { both: '#ff7a2e', attack: ATTACK, defence: DEFENCE };
const HEAT_RADIUS = 1.7 * TILE;

/** @param {Drawing} drawing @param {EditorState} state */
export function drawHeatMap({ gfx, map }, state) {
  const deaths = deathsOnPlan(state);
  if (deaths.length === 0 || state.heatMap === 'off') return;
  const most = Math.max(...deaths.map(({ count }) => count));
  gfx.box(0, 0, map.columns * TILE, map.rows * TILE).fill(BACKGROUND, 0.55);
  gfx.push(TILE / 2, TILE / 2).context.globalCompositeOperation = 'lighter';
  for (const { column, row, count } of deaths) {
    gfx.glow(column * TILE, row * TILE, HEAT_RADIUS, HEAT_COLOURS[state.heatMap], 0.9 * (count / most) ** 0.7);
  }
  gfx.pop();
}

/** @param {Drawing} drawing @param {EditorState} state */
export function drawOverlay(drawing, state) {
  const { gfx, map, pixel } = drawing;
  const { gesture, hover, selection, highlight, tool, camera } = state;
  drawProblems(drawing, state);
  if (highlight) {
    gfx.circle((highlight.column + 0.5) * TILE, (highlight.row + 0.5) * TILE, TILE + 6 * pixel);
    gfx.stroke(INK, 6 * pixel).stroke(PAPER, 3 * pixel);
  }
  if (selection) {
    const outline = box(drawing, selection).fill(GOLD, 0.1);
    outline.stroke(INK, 4 * pixel).dashed(GOLD, 2 * pixel, 7 * pixel);
  }
  const hovered = hover && indexOf(map, hover) >= 0 && tool !== 'pan' && brushArea(hover, brushWidth(state));
  const cursor = gesture?.kind === 'rectangle' ? draggedArea(gesture) : hovered;
  if (cursor) {
    const outline = box(drawing, cursor).fill(PAPER, 0.12);
    outline.stroke(INK, 3 * pixel, 0.6).stroke(PAPER, 1.5 * pixel);
  }
  if (camera) drawCamera(drawing, camera);
}

/** @param {Drawing} drawing @param {Area} area */
function box({ gfx }, { column, row, columns, rows }) {
  return gfx.box(column * TILE, row * TILE, columns * TILE, rows * TILE);
}

/** An error is a red disc, and advice a gold triangle. @param {Drawing} drawing @param {EditorState} state */
function drawProblems(drawing, { check }) {
  const { gfx, pixel } = drawing;
  // Backwards, so that the first in the list is on top.
  for (const { tile, severity } of [...(check?.problems ?? [])].reverse()) {
    if (!tile) continue;
    const colour = SEVERITY_COLOURS[severity];
    const outline = box(drawing, brushArea(tile, 1)).fill(colour, 0.3);
    outline.stroke(colour, 2 * pixel);
    gfx.push((tile.column + 1) * TILE, tile.row * TILE, 0, pixel);
    if (severity === 'error') gfx.circle(0, 0, 7.5);
    else gfx.shape([0, -10, 9, 7, -9, 7]);
    gfx.fillOutlined(colour, 1.5).text('!', 0, 1, 11, INK).pop();
  }
}

/** The eye, its field of view, and the handle that turns it. @param {Drawing} drawing @param {Camera} camera */
function drawCamera({ gfx, pixel }, { x, y, yaw }) {
  gfx.push(x * TILE, y * TILE, yaw, pixel);
  const outline = gfx.wedge(CAMERA_HANDLE_PIXELS, Math.PI / 4).fill(PAPER, 0.22);
  outline.stroke(PAPER, 1, 0.7);
  gfx.circle(CAMERA_HANDLE_PIXELS, 0, 5).fillOutlined(PAPER, 1.5);
  gfx.circle(0, 0, 9).fillOutlined(PAPER, 2).circle(2, 0, 4).fill(INK).pop();
}
