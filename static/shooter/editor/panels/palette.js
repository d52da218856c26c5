// The palette: places, walls and cover, heights, stairs, spawns and orbs.
import { button, div, element, fill, span, whenChanged } from '../../../shared/dom.js';
import { INK, PAPER } from '../../draw/topdown/colours.js';
import { TILE } from '../../net/terrain.js';
import { commit } from '../model/history.js';
import { AUTO_STAIRS } from '../model/painting.js';
import { addPlace, suggestPlace } from '../model/places.js';
import { ARROWS, BUILDING, ORB, SPAWN } from '../model/tiles.js';
import { choosePaint } from '../model/tools.js';
import { BUILDINGS, atLevel, placeColour } from '../plan/colours.js';
import { drawObject, drawStairs } from '../plan/symbols.js';
import { icon } from './icons.js';
import { heading, iconButton, setAria, swatch } from './parts.js';
import { ROLE_NAMES, openPlaceDialog } from './place-dialog.js';
/** @import { Graphics } from '../../draw/topdown/graphics.js' */
/** @import { MapFormat } from '../api.js' */
/** @import { Editor, Paint, Place } from '../editor.js' */

const FLOOR = '#66717f';
const DIRECTIONS = ['east', 'south', 'west', 'north'];

/** @param {string} object @param {MapFormat} format */
export function objectName(object, format) {
  return format.solids.find((solid) => solid.character === object)?.name ?? (object === SPAWN ? 'Spawn' : 'Orb');
}

/** @type {(gfx: Graphics, colour: string) => Graphics} */
const plain = (gfx, colour) => gfx.box(-TILE / 2, -TILE / 2, TILE, TILE).fill(colour);

/** @param {Editor} editor */
export function palette(editor) {
  const { state, update, toast } = editor;
  const { format } = state;

  /** @param {Paint} paint @param {string} label @param {import('../../../shared/dom.js').Child[]} children */
  function paintButton(paint, label, ...children) {
    const attributes = { 'aria-label': label, title: label, 'data-paint': paint.kind + paint.value };
    return button(attributes, () => update(() => choosePaint(state, paint)), ...children);
  }

  /** @param {string} object */
  function objectButton(object) {
    const [name, isBuilding] = [objectName(object, format), object === BUILDING];
    const picture = swatch((gfx) =>
      isBuilding ? plain(gfx, BUILDINGS).stroke(PAPER, 3) : drawObject(gfx, object, format),
    );
    return paintButton({ kind: isBuilding ? 'floor' : 'object', value: object }, name, picture, span('', name));
  }

  /** @type {(value: string, label: string, paint: (gfx: Graphics) => void) => HTMLElement} */
  const heightButton = (value, label, paint) => paintButton({ kind: 'height', value }, label, swatch(paint));
  const levels = Array.from({ length: format.max_level + 1 }, (_, level) =>
    heightButton(`${level}`, `Level ${level}`, (gfx) =>
      plain(gfx, atLevel(FLOOR, level)).text(`${level}`, 0, 1, 20, INK),
    ),
  );
  const stairs = ARROWS.map((arrow, direction) =>
    heightButton(arrow, `Stairs up to the ${DIRECTIONS[direction]}`, (gfx) => drawStairs(plain(gfx, FLOOR), arrow)),
  );
  const autoStairs = paintButton({ kind: 'height', value: AUTO_STAIRS }, 'Stairs', 'Stairs');
  autoStairs.title = 'Stairs that find their own way up';

  function newPlace() {
    const place = suggestPlace(state.map, format);
    if (!place) return toast(`A map can have ${format.letters.length} places.`);
    update(() => {
      commit(state, addPlace(state.map, place));
      choosePaint(state, { kind: 'floor', value: place.letter });
    });
    return openPlaceDialog(editor, place);
  }

  /** @param {Place} place */
  function placeRow(place) {
    const colour = span('colour');
    colour.style.background = placeColour(place);
    const role = place.role === 'site' && span('role', ROLE_NAMES[place.role]);
    const choose = paintButton(
      { kind: 'floor', value: place.letter },
      place.name,
      colour,
      span('name', place.name),
      role,
    );
    choose.addEventListener('dblclick', () => openPlaceDialog(editor, place));
    return div(
      'place',
      choose,
      iconButton('edit', `Edit ${place.name}`, () => openPlaceDialog(editor, place)),
    );
  }

  const places = div('places');
  const node = element(
    'section',
    'palette',
    element('header', '', heading('Floor'), button('text-button', newPlace, icon('plus'), 'New place')),
    places,
    heading('Walls, cover and spawns'),
    div('swatches objects', ...[...format.solids.map((solid) => solid.character), SPAWN, ORB].map(objectButton)),
    heading('Height'),
    div('swatches heights', ...levels, autoStairs, ...stairs),
  );

  const showPlaces = whenChanged((/** @type {Place[]} */ all) => fill(places, ...all.map(placeRow)));
  const showPaint = whenChanged((/** @type {Paint} */ { kind, value }, /** @type {Place[]} */ _places) => {
    for (const choice of node.querySelectorAll('[data-paint]')) {
      setAria(choice, 'pressed', choice.getAttribute('data-paint') === kind + value);
    }
    places.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' });
  });

  function draw() {
    showPlaces(state.map.places);
    showPaint(state.paint, state.map.places);
  }

  return { node, draw };
}
