// The plan: two canvases, so that moving the pointer redraws only the few things that lie over the map.
import { div, element } from '../../../shared/dom.js';
import { Graphics, MAX_PIXEL_RATIO } from '../../draw/topdown/graphics.js';
import { TILE } from '../../net/terrain.js';
import { BUILDING, areaAround, indicesIn, nearestTile } from '../model/tiles.js';
import { tileUnder, toMap, toPixel, viewOf } from '../model/view.js';
import { drawMap } from './draw-map.js';
import { drawHeatMap, drawOverlay } from './draw-overlay.js';
import { listenToPointers } from './pointers.js';
/** @import { Editor } from '../editor.js' */

/** @param {Editor} editor */
export function plan(editor) {
  const { state } = editor;
  const [base, overlay] = [element('canvas', ''), element('canvas', '')].map((canvas) => new Graphics(canvas));
  const node = div(
    { class: 'plan', tabindex: 0, role: 'application', 'aria-label': 'Plan' },
    base.canvas,
    overlay.canvas,
  );
  const viewport = { width: 1, height: 1 };
  /** What the lower canvas shows. @type {unknown[]} */
  let drawn = [];

  new ResizeObserver(() => {
    Object.assign(viewport, { width: node.clientWidth || 1, height: node.clientHeight || 1 });
    editor.update();
  }).observe(node);
  listenToPointers(editor, node, viewport);

  /** Clears a canvas, and puts the map's corner at its origin. @param {Graphics} gfx @param {import('../editor.js').PlanView} view */
  function begin(gfx, view) {
    // The canvas is a little finer or coarser than the screen, so that a tile is a whole number of its pixels.
    const resolution = Math.round(view.scale * Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    const ratio = resolution / view.scale;
    const corner = toPixel(view, viewport, { x: 0, y: 0 });
    gfx.resize(Math.round(viewport.width * ratio), Math.round(viewport.height * ratio));
    gfx.context.resetTransform();
    gfx.context.clearRect(0, 0, gfx.canvas.width, gfx.canvas.height);
    const scale = resolution / TILE;
    gfx.context.setTransform(scale, 0, 0, scale, Math.round(corner.x * ratio), Math.round(corner.y * ratio));
    return { gfx, map: state.map, visible: [], pixel: TILE / view.scale, resolution };
  }

  /** @param {import('../editor.js').PlanView} view */
  function visibleTiles(view) {
    const { map } = state;
    const corners = [0, 1].map((far) => toMap(view, viewport, { x: far * viewport.width, y: far * viewport.height }));
    const area = areaAround(corners.map((corner) => nearestTile(map, tileUnder(corner))));
    return indicesIn(map, area).filter((index) => map.floor[index] !== BUILDING);
  }

  function draw() {
    const { map, report, heatMap, panel } = state;
    const view = viewOf(state, viewport);
    const showsLevels = state.paint.kind === 'height';
    const wanted = [
      map,
      showsLevels,
      report,
      heatMap,
      panel,
      view.x,
      view.y,
      view.scale,
      viewport.width,
      viewport.height,
    ];
    if (wanted.some((value, index) => value !== drawn[index])) {
      drawn = wanted;
      const drawing = { ...begin(base, view), visible: visibleTiles(view) };
      drawMap(drawing, state.format, showsLevels);
      drawHeatMap(drawing, state);
      const corner = toPixel(view, viewport, { x: 0, y: 0 });
      // For whatever drives the page by tiles, as its tests do.
      node.dataset.view = [corner.x, corner.y, view.scale].join(' ');
    }
    drawOverlay(begin(overlay, view), state);
  }

  return { node, viewport, draw };
}
