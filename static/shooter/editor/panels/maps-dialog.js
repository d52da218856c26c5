// The dialog that starts a map, opens a draft or imports a file.
import { button, div, element, fill, isRepeatClick, span } from '../../../shared/dom.js';
import { Graphics } from '../../draw/topdown/graphics.js';
import { deleteDraft, listDrafts, newDraft } from '../model/drafts.js';
import { placeOf } from '../model/places.js';
import { asRequestError, listMaps } from '../model/requests.js';
import { blankMap } from '../model/templates.js';
import { NOTHING, tileOf } from '../model/tiles.js';
import { importText, openDocument, openPublished, openStarter } from '../open-map.js';
import { BUILDINGS, placeColour } from '../plan/colours.js';
import { capitalised, field, heading, iconButton, openDialog } from './parts.js';
/** @import { Editor, MapDocument } from '../editor.js' */
/** @import { SavedDraft } from '../model/drafts.js' */

/** A pixel a tile. @param {MapDocument} map */
function thumbnail(map) {
  const gfx = Graphics.offscreen(map.columns, map.rows);
  for (const [index, letter] of [...map.floor].entries()) {
    const [place, { column, row }] = [placeOf(map, letter), tileOf(map, index)];
    if (place) gfx.box(column, row, 1, 1).fill(map.objects[index] === NOTHING ? placeColour(place) : BUILDINGS);
  }
  return gfx.canvas;
}

/** @param {Editor} editor */
export function openMapsDialog(editor) {
  const { state, update, storage } = editor;
  const failure = div({ class: 'failure', role: 'alert' });

  /** @param {() => unknown} open */
  async function attempt(open) {
    try {
      await open();
      dialog.close();
    } catch (error) {
      failure.textContent = asRequestError(error).message;
    }
  }

  /** @param {string} title @param {string} detail @param {() => unknown} open @param {Node} [picture] */
  function card(title, detail, open, picture) {
    // The second half of a double click on the button that opened the dialog would land on a card.
    const onPress = (/** @type {MouseEvent} */ event) => isRepeatClick(event) || attempt(open);
    return button('card', onPress, picture, element('b', 'name', title), span('muted', detail));
  }

  /** @param {SavedDraft} draft */
  function draftRow({ id, revision, savedAt, map }) {
    const isOpen = id === state.draft.id;
    const when = isOpen
      ? 'Open now'
      : new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    const open = () => isOpen || openDocument(editor, map, { id, revision });
    const remove = iconButton('remove', `Delete ${map.name}`, () => {
      if (!storage || !confirm(`Delete the draft “${map.name}”? This cannot be undone.`)) return;
      deleteDraft(storage, id);
      if (isOpen) update(() => Object.assign(state, { draft: newDraft(), saving: 'unchanged' }));
      else if (state.saving === 'full') editor.save();
      showDrafts();
    });
    return div('draft', card(map.name, when, open, thumbnail(map)), remove);
  }

  const drafts = div('cards drafts');
  function showDrafts() {
    const rows = (storage ? listDrafts(storage) : []).map(draftRow);
    fill(
      drafts,
      ...rows,
      rows.length === 0 && span('muted', 'None yet. A map is saved in this browser as soon as you change it.'),
    );
  }

  const others = div('cards');
  listMaps().then(
    ({ maps, published }) => {
      const editable = maps.filter(({ mode }) => state.format.modes.includes(mode));
      /** @type {(map: import('../api.js').MapCatalogue['maps'][number], detail: string) => HTMLElement} */
      const copyCard = ({ id, name }, detail) => card(name, detail, () => openPublished(editor, id));
      const own = published.map((map) => copyCard(map, 'You published it'));
      fill(others, ...editable.map((map) => copyCard(map, capitalised(map.mode))), ...own);
    },
    (error) => fill(others, span('muted', asRequestError(error).message)),
  );

  const link = element('input', { required: true, autocomplete: 'off', placeholder: `${location.origin}/maps/…` });
  const file = element('input', { type: 'file', hidden: true, accept: '.txt,text/plain' });
  file.addEventListener('change', () => {
    const [chosen] = file.files ?? [];
    if (chosen) attempt(() => importText(editor, chosen));
    file.value = '';
  });
  const linkForm = element(
    'form',
    'link',
    field('A published map’s link', link),
    element('button', 'button', 'Open'),
    button('button', () => file.click(), 'Import a file'),
    file,
  );
  linkForm.addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(() => openPublished(editor, link.value));
  });

  const dialog = openDialog(
    'maps-dialog',
    'Maps',
    heading('New'),
    div(
      'cards',
      card('Starter', 'A small map that already plays', () => openStarter(editor)),
      card('Blank spike map', 'Two sides and two sites', () => openDocument(editor, blankMap('spike'))),
      card('Blank deathmatch map', 'Any floor will do', () => openDocument(editor, blankMap('deathmatch'))),
    ),
    heading('Edit a copy'),
    others,
    linkForm,
    failure,
    heading('Your drafts'),
    drafts,
  );
  showDrafts();
}
