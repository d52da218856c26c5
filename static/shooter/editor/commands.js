// Everything that has a button and a key, in one table, from which the toolbars, the keyboard and the help are made.
import { travel } from './model/history.js';
import { copy, cut, deleteSelection, nudge, paste, select, selectAll, transform } from './model/selection.js';
import { BRUSH_SIZES, cancel, chooseTool } from './model/tools.js';
import { moveView, zoom } from './model/view.js';
/** @import { Editor, EditorState, Tool } from './editor.js' */
/** @import { Viewport } from './model/view.js' */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys As `chordOf` names them. The first is the one that is shown.
 * @property {(state: EditorState, viewport: Viewport) => unknown} run
 * @property {(state: EditorState) => unknown} [isEnabled]
 */

const ZOOM_STEP = 1.4;
const PAN_PIXELS = 60;
/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(tool: Tool, label: string, ...keys: string[]) => Command} */
const toolCommand = (tool, label, ...keys) => ({ label, keys, run: (state) => chooseTool(state, tool) });
/** @type {(state: EditorState) => unknown} */
const hasSelection = ({ selection }) => selection;
/** @type {(by: number) => Command['run']} */
const stepBrush = (by) => (state) =>
  (state.brushSize = BRUSH_SIZES[BRUSH_SIZES.indexOf(state.brushSize) + by] ?? state.brushSize);

/** @satisfies {Record<string, Command>} */
export const COMMANDS = {
  rectangle: toolCommand('rectangle', 'Rectangle', 'R'),
  brush: toolCommand('brush', 'Brush', 'B'),
  fill: toolCommand('fill', 'Fill', 'F', 'G'),
  eraser: toolCommand('eraser', 'Eraser', 'E'),
  eyedropper: toolCommand('eyedropper', 'Eyedropper', 'I'),
  select: toolCommand('select', 'Select', 'M'),
  pan: toolCommand('pan', 'Pan', 'H'),
  smaller: { label: 'Smaller brush', keys: ['['], run: stepBrush(-1) },
  larger: { label: 'Larger brush', keys: [']'], run: stepBrush(1) },
  undo: {
    label: 'Undo',
    keys: ['Ctrl+Z'],
    run: (state) => travel(state, 'undo'),
    isEnabled: ({ history }) => history.undo.length,
  },
  redo: {
    label: 'Redo',
    keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
    run: (state) => travel(state, 'redo'),
    isEnabled: ({ history }) => history.redo.length,
  },
  selectAll: { label: 'Select all', keys: ['Ctrl+A'], run: selectAll },
  deselect: { label: 'Select nothing', keys: ['Escape', 'Enter'], run: (state) => select(state, null) },
  copy: { label: 'Copy', keys: ['Ctrl+C'], run: copy, isEnabled: hasSelection },
  cut: { label: 'Cut', keys: ['Ctrl+X'], run: cut, isEnabled: hasSelection },
  paste: { label: 'Paste', keys: ['Ctrl+V'], run: paste, isEnabled: ({ clipboard }) => clipboard },
  remove: { label: 'Delete', keys: ['Delete', 'Backspace'], run: deleteSelection, isEnabled: hasSelection },
  'mirror-across': { label: 'Mirror left to right', keys: ['X'], run: (state) => transform(state, 'mirror-across') },
  'mirror-down': { label: 'Mirror top to bottom', keys: ['Y'], run: (state) => transform(state, 'mirror-down') },
  rotate: { label: 'Turn clockwise', keys: ['T'], run: (state) => transform(state, 'rotate') },
  plus: { label: 'Zoom in', keys: ['+', '='], run: (state, viewport) => zoom(state, viewport, ZOOM_STEP) },
  minus: { label: 'Zoom out', keys: ['-'], run: (state, viewport) => zoom(state, viewport, 1 / ZOOM_STEP) },
  fit: { label: 'Show the whole map', keys: ['0', 'Home'], run: (state) => (state.view = null) },
  look: {
    label: 'Put the camera under the pointer',
    keys: ['V'],
    run(state) {
      const { camera, hover } = state;
      if (camera && hover) state.camera = { ...camera, x: hover.column + 0.5, y: hover.row + 0.5 };
    },
  },
};

/** These come as the browser's clipboard events, which `clipboard.js` handles. */
const CLIPBOARD_CHORDS = [COMMANDS.copy, COMMANDS.cut, COMMANDS.paste].flatMap(({ keys }) => keys);

/** A key as the user's keyboard prints it, so B is the brush on any layout. A non-Latin one goes by position. @param {KeyboardEvent} event */
export function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const isForeign = key.length === 1 && key > '\x7f' && code.startsWith('Key');
  const name = isForeign ? code.slice(-1) : key.length === 1 ? key.toUpperCase() : key;
  // Ctrl with Alt is AltGr, which some layouts need for brackets.
  return (ctrlKey || metaKey) && !altKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

/** Whether an event is for a field or a dialog, and so not for the map. @param {Event} event */
export function isTyping({ target }) {
  return Boolean(
    document.querySelector('dialog[open]') ?? (target instanceof Element && target.closest('input, select')),
  );
}

/** @param {Editor} editor @param {Viewport} viewport */
export function listenToKeys({ state, update }, viewport) {
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const pressesButton = chord === 'Enter' && !state.selection;
    if (event.defaultPrevented || isTyping(event) || pressesButton || CLIPBOARD_CHORDS.includes(chord)) return;
    if (event.altKey && /^[A-Z]/.test(chord)) return;
    /** @type {Command | undefined} */
    const command = Object.values(COMMANDS).find(({ keys }) => keys.includes(chord));
    if (!command && !(chord in ARROW_KEYS)) return;
    event.preventDefault();
    update(() => {
      if (state.gesture) return chord === 'Escape' && cancel(state);
      if (command) return command.run(state, viewport);
      const [east, south] = ARROW_KEYS[chord];
      if (state.selection) return nudge(state, east, south);
      return moveView(state, viewport, { x: east * PAN_PIXELS, y: south * PAN_PIXELS }, { x: 0, y: 0 });
    });
  });
}
