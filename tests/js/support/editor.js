// Maps and states for tests of the editor's logic, which run with no page.
import { newDraft } from '../../../static/shooter/editor/model/drafts.js';
import { documentOf, textOf } from '../../../static/shooter/editor/model/map-text.js';
import { newState } from '../../../static/shooter/editor/model/state.js';
import { choosePaint, chooseTool, drag, press, release } from '../../../static/shooter/editor/model/tools.js';

export const FORMAT = {
  letters: 'abcdefgmnp',
  themes: ['plaza', 'dock'],
  max_level: 5,
  solids: [...'#=-xX%+'].map((character) => ({ character })),
};
const PLACES = [
  { letter: 'm', role: 'lane', theme: 'plaza', name: 'Mid' },
  { letter: 'a', role: 'site', theme: 'dock', name: 'A Site' },
  { letter: 'p', role: 'attack-pen', theme: 'dock', name: 'Spawn' },
];

/** `rows` and `heights` are as in a map's text, with a space between rows. */
export function mapOf(rows, heights = rows.replaceAll(/\S/g, '0')) {
  const draft = { name: 'Test', mode: 'spike', places: PLACES, rows: rows.split(' '), heights: heights.split(' ') };
  return documentOf({ ...draft, floor: draft.rows }, FORMAT);
}

export const stateOf = (rows, heights) => newState(FORMAT, mapOf(rows, heights), newDraft());

const sectionOf = (map, index) => textOf(map).trim().split('\n\n')[index].replaceAll('\n', ' ');
export const rowsOf = ({ map }) => sectionOf(map, 2);
export const heightsOf = ({ map }) => sectionOf(map, 3);

/** Drags a tool through tiles, each `[column, row]`. `paint` is like `floor m`. */
export function use(state, tool, paint, tiles, modifiers = {}) {
  if (paint) choosePaint(state, { kind: paint.split(' ')[0], value: paint.split(' ')[1] });
  chooseTool(state, tool);
  const [first, ...rest] = tiles.map(([column, row]) => ({ column, row }));
  press(state, first, modifiers);
  for (const tile of rest) drag(state, tile, modifiers);
  release(state);
}

/** What the page gives its parts, with no page. */
export const editorOf = (state) => ({ state, update: (change) => change?.(state) });
