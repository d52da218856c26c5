// The panel for the map as a whole: its name, mode and size, and its text.
import { button, div, element, span } from '../../../shared/dom.js';
import { copyText, exportFile } from '../export-map.js';
import { commit } from '../model/history.js';
import { tidyName } from '../model/map-text.js';
import { resizeMap, usedArea } from '../model/pieces.js';
import { capitalised, field, heading, setAria, showValue } from './parts.js';
/** @import { Area, Editor } from '../editor.js' */

/** A wall on each side, and something between. */
const MIN_SIDE = 3;
const ANCHOR_NAMES = [
  'top left',
  'top',
  'top right',
  'left',
  'middle',
  'right',
  'bottom left',
  'bottom',
  'bottom right',
];

/** @param {Editor} editor */
export function mapSettings(editor) {
  const { state, update } = editor;
  const { format } = state;

  const name = element('input', { maxlength: format.max_name_chars, autocomplete: 'off' });
  name.addEventListener('change', () => {
    update(() => commit(state, { ...state.map, name: tidyName(name.value) || state.map.name }));
  });
  name.addEventListener('keydown', ({ key }) => key === 'Enter' && name.blur());
  name.addEventListener('blur', () => update());
  const modes = format.modes.map((mode) =>
    button('choice', () => update(() => commit(state, { ...state.map, mode })), capitalised(mode)),
  );

  /** @param {Area} area */
  function resize(area) {
    commit(state, resizeMap(state.map, area));
    state.camera &&= { ...state.camera, x: state.camera.x - area.column, y: state.camera.y - area.row };
  }

  const limits = { type: 'number', required: true, min: MIN_SIDE, max: format.max_side };
  const [width, height] = [element('input', limits), element('input', limits)];
  const anchor = element('select', '', ...ANCHOR_NAMES.map((where) => element('option', '', `At the ${where}`)));
  anchor.selectedIndex = ANCHOR_NAMES.indexOf('middle');
  const sizeForm = element(
    'form',
    'size',
    field('Width', width),
    field('Height', height),
    field('Keep the map', anchor),
    element('button', 'button', 'Resize'),
    button('button', () => update(() => resize(usedArea(state.map))), 'Trim'),
  );
  sizeForm.addEventListener('submit', (event) => {
    event.preventDefault();
    const [columns, rows] = [width.valueAsNumber, height.valueAsNumber];
    const column = Math.round(((state.map.columns - columns) * (anchor.selectedIndex % 3)) / 2);
    const row = Math.round(((state.map.rows - rows) * Math.floor(anchor.selectedIndex / 3)) / 2);
    update(() => resize({ column, row, columns, rows }));
  });

  const node = element(
    'section',
    'map-settings',
    field('Name', name),
    div('choices', ...modes),
    sizeForm,
    span('muted', `A tile is 2 m. A map can be up to ${format.max_side} tiles each way.`),
    heading('As text'),
    div(
      'choices',
      button('button', () => exportFile(state.map), 'Export'),
      button('button', () => copyText(editor), 'Copy text'),
    ),
  );

  let shownSize = '';
  function draw() {
    const { map } = state;
    showValue(name, map.name);
    for (const [index, choice] of modes.entries()) setAria(choice, 'pressed', format.modes[index] === map.mode);
    // Only when the size changes, so that a width that has been typed survives while the height is.
    if (shownSize !== (shownSize = `${map.columns} ${map.rows}`)) [width.value, height.value] = shownSize.split(' ');
  }

  return { node, draw, nameField: name };
}
