// The tools above the plan, and the small bars that float on it.
import { button, div, element, show, span, whenChanged } from '../../../shared/dom.js';
import { COMMANDS } from '../commands.js';
import { placeOf } from '../model/places.js';
import { AUTO_STAIRS } from '../model/painting.js';
import { NOTHING, SPAWN, indexOf, isMarker, isStairs } from '../model/tiles.js';
import { BRUSH_SIZES, draggedArea } from '../model/tools.js';
import { icon } from './icons.js';
import { objectName } from './palette.js';
import { iconButton, setAria } from './parts.js';
/** @import { Command } from '../commands.js' */
/** @import { Editor, EditorState, Tool } from '../editor.js' */
/** @import { Viewport } from '../model/view.js' */
/** @import { IconName } from './icons.js' */

/** @type {Tool[]} */
const TOOLS = ['rectangle', 'brush', 'fill', 'eraser', 'eyedropper', 'select', 'pan'];
const METRES_PER_TILE = 2;
/** @type {Record<Tool, string>} */
const HINTS = {
  rectangle: 'Drag to carve out a room or a street.',
  brush: 'Drag to paint.',
  fill: 'Press to paint all the tiles that are alike.',
  eraser: 'Takes off cover, then stairs, then floor.',
  eyedropper: 'Press a tile to paint more of it.',
  select: 'Drag round some tiles, and then drag them to move them.',
  pan: 'Drag to move the plan.',
};

/** What the tool in hand will do. @param {EditorState} state */
function hintFor({ tool, paint }) {
  if (!['rectangle', 'brush', 'fill'].includes(tool)) return HINTS[tool];
  if (paint.value === SPAWN) return 'Put spawns in each side’s spawn zone. Press one again to remove it.';
  if (isMarker(paint.value)) return 'Put orbs where both sides can fight for them.';
  if (paint.value === AUTO_STAIRS) return 'Draw between two levels, a tile for each level, with walls at the sides.';
  if (paint.kind === 'height') return 'Paints the height of floor. A jump climbs one level.';
  return paint.kind === 'object' ? 'Press or drag to place it.' : HINTS[tool];
}

/** The size being dragged, or what is under the pointer. @param {EditorState} state */
function readout({ map, gesture, selection, hover, format }) {
  const area = gesture?.kind === 'rectangle' ? draggedArea(gesture) : selection;
  if (area)
    return `${area.columns} × ${area.rows} tiles, ${area.columns * METRES_PER_TILE} × ${area.rows * METRES_PER_TILE} m`;
  const index = hover ? indexOf(map, hover) : -1;
  if (!hover || index < 0) return '';
  const [place, object, height] = [placeOf(map, map.floor[index]), map.objects[index], map.heights[index]];
  const ground = place ? [place.name, isStairs(height) ? 'Stairs' : `Level ${height}`] : ['Building'];
  return [...(object === NOTHING ? [] : [objectName(object, format)]), ...ground, `${hover.column}, ${hover.row}`].join(
    ' · ',
  );
}

/** @param {Editor} editor @param {Viewport} viewport */
export function toolbars({ state, update }, viewport) {
  /** @type {[HTMLElement, Command][]} */
  const commandButtons = [];
  /** @param {keyof typeof COMMANDS & IconName} name */
  function commandButton(name) {
    /** @type {Command} */
    const command = COMMANDS[name];
    const run = () => update(() => state.gesture || command.run(state, viewport));
    const node = iconButton(name, command.label, run, command.keys[0]);
    commandButtons.push([node, command]);
    return node;
  }
  /** @type {(name: string, ...commands: Parameters<typeof commandButton>[0][]) => HTMLElement} */
  const group = (name, ...commands) => div(`group ${name}`, ...commands.map(commandButton));

  const tools = TOOLS.map(commandButton);
  for (const [index, node] of tools.entries()) node.append(span('tool-name', COMMANDS[TOOLS[index]].label));
  const sizes = BRUSH_SIZES.map((size) => {
    const label = `Brush size ${size}`;
    const choose = () => update(() => (state.brushSize = size));
    return button({ class: 'icon-button', 'aria-label': label, title: `${label} ([ and ])` }, choose, size);
  });
  const sizeBar = div('group options', icon('brush'), ...sizes);
  const selectionBar = group('options', 'copy', 'cut', 'paste', 'remove', 'mirror-across', 'mirror-down', 'rotate');
  const [hint, position] = [span('tool-hint'), span('readout')];
  const showText = whenChanged((/** @type {string} */ advice, /** @type {string} */ facts) => {
    hint.textContent = advice;
    position.textContent = facts;
  });

  function draw() {
    for (const [index, node] of tools.entries()) setAria(node, 'pressed', TOOLS[index] === state.tool);
    for (const [index, node] of sizes.entries()) setAria(node, 'pressed', BRUSH_SIZES[index] === state.brushSize);
    for (const [node, { isEnabled }] of commandButtons) if (isEnabled) setAria(node, 'disabled', !isEnabled(state));
    show(sizeBar, state.tool === 'eraser' || (state.tool === 'brush' && !isMarker(state.paint.value)));
    show(selectionBar, state.tool === 'select');
    showText(hintFor(state), readout(state));
  }

  return {
    history: group('history', 'undo', 'redo'),
    tools: element('nav', { class: 'tools', 'aria-label': 'Tools' }, ...tools),
    status: div('status-line', hint, position),
    floating: [sizeBar, selectionBar, group('zoom', 'minus', 'plus', 'fit')],
    draw,
  };
}
