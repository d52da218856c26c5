// The dialog for one place: its name, what it is for, and its theme. Each choice takes effect at once.
import { button, div, element, span } from '../../../shared/dom.js';
import { Brush } from '../../draw/art/brush.js';
import { themeNamed } from '../../draw/art/themes.js';
import { TILE, letterOf } from '../../draw/world/tile-map.js';
import { commit } from '../model/history.js';
import { tidyName } from '../model/map-text.js';
import { changePlace, placeOf, removePlace } from '../model/places.js';
import { capitalised, field, heading, openDialog, setAria, startTyping, swatch } from './parts.js';
/** @import { Graphics } from '../../draw/topdown/graphics.js' */
/** @import { Role } from '../../net/messages.js' */
/** @import { Editor, Place } from '../editor.js' */

/** @type {Record<Role, string>} */
export const ROLE_NAMES = {
  lane: 'Lane',
  site: 'Site',
  'attack-pen': 'Attackers’ spawn zone',
  'defence-pen': 'Defenders’ spawn zone',
};

/** Two housefronts over the theme's own paving. @param {Graphics} gfx @param {string} name */
function paintTheme(gfx, name) {
  const { paving, walls, plinth, accent, trim } = themeNamed(name);
  const brush = new Brush(gfx.push(-TILE / 2, -TILE / 2).context, TILE, TILE);
  paving(brush, 0);
  for (const [index, x] of [0, 20].entries()) brush.box(walls[index % walls.length], x, 0, 20, 22);
  brush.band(plinth, 19, 3);
  brush.box(trim, 5, 5, 10, 17);
  brush.box(accent, 6.5, 6.5, 7, 15.5);
  brush.box(trim, 25, 5, 10, 9);
  brush.box(accent, 26.5, 6.5, 7, 6);
}

/** @param {Editor} editor @param {Place} place */
export function openPlaceDialog({ state, update, toast }, { letter, name }) {
  /** @param {Partial<Place>} changes */
  function change(changes) {
    update(() => commit(state, changePlace(state.map, letter, changes)));
    showChoices();
  }

  /** @param {'role' | 'theme'} key @param {string} value @param {import('../../../shared/dom.js').Child[]} children */
  const choice = (key, value, ...children) =>
    button({ class: 'choice', 'data-value': value }, () => change({ [key]: value }), ...children);
  const roles = Object.entries(ROLE_NAMES).map(([role, label]) => choice('role', role, label));
  const themes = state.format.themes.map((theme) =>
    choice(
      'theme',
      theme,
      swatch((gfx) => paintTheme(gfx, theme)),
      span('', capitalised(theme)),
    ),
  );

  const siteNote = span('muted');

  function showChoices() {
    const { role, theme } = placeOf(state.map, letter) ?? {};
    siteNote.textContent = `Its signs say “${letterOf({ name })}”, the first letter of its name.`;
    siteNote.hidden = role !== 'site';
    for (const node of roles) setAria(node, 'pressed', node.dataset.value === role);
    for (const node of themes) setAria(node, 'pressed', node.dataset.value === theme);
  }

  function remove() {
    update(() => commit(state, removePlace(state.map, letter)));
    dialog.close();
    toast(`Deleted ${name}. Undo brings it back.`);
  }

  const input = element('input', { value: name, maxlength: state.format.max_name_chars, autocomplete: 'off' });
  input.addEventListener('change', () => change({ name: (name = tidyName(input.value) || name) }));
  const form = element(
    'form',
    { method: 'dialog' },
    field('Name, for callouts and street signs', input),
    heading('Used as'),
    div('choices roles', ...roles),
    siteNote,
    heading('Theme'),
    div('choices themes', ...themes),
    div(
      'actions',
      state.map.places.length > 1 && button('button', remove, 'Delete'),
      element('button', 'button primary', 'Done'),
    ),
  );
  const dialog = openDialog('place-dialog', 'Place', form);
  showChoices();
  // An on-screen keyboard would cover the themes.
  if (!matchMedia('(pointer: coarse)').matches) startTyping(input);
}
