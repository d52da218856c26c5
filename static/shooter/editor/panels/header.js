// The bar along the top: the map's name, whether it is saved, and the ways out to a playtest and to publishing.
import { button, div, element, show, span, whenChanged } from '../../../shared/dom.js';
import { exportFile } from '../export-map.js';
import { isChecked, problemsOf } from '../model/checker.js';
import { textOf } from '../model/map-text.js';
import { asRequestError, publishMap, sleep, startPlaytest } from '../model/requests.js';
import { openHelp } from './help.js';
import { icon } from './icons.js';
import { openMapsDialog } from './maps-dialog.js';
import { counted, field, iconButton, openDialog, setAria } from './parts.js';
/** @import { Editor, EditorState } from '../editor.js' */

const LEAVING_MILLISECONDS = 3000;
/** @type {Partial<Record<EditorState['saving'], string>>} */
const SAVE_FAILURES = {
  full: 'Not saved: this browser’s storage is full. Delete a draft under Maps, or export this map.',
  blocked: 'Not saved: this browser does not let the page store anything. Export this map to keep it.',
};

/** Says so and shows the problems, if the map is known to have errors. @param {Editor} editor */
export function refusesUnplayable({ state, update, toast }) {
  const errors = isChecked(state) ? problemsOf(state, 'error').length : 0;
  if (errors === 0) return false;
  update(() => (state.panel = 'problems'));
  toast(`Mend ${counted(errors, 'problem')} first.`);
  return true;
}

/** @param {Editor} editor @param {string} id */
function showPublished({ toast }, id) {
  const url = `${location.origin}/maps/${id}`;
  const link = element('input', { readonly: true, value: url });
  const copy = button(
    'button',
    async () => {
      link.select();
      // The clipboard is missing on plain HTTP, and then the selected link is left to be copied by hand.
      await navigator.clipboard?.writeText(url).then(
        () => (copy.textContent = 'Copied'),
        () => toast('Copy the selected link.'),
      );
    },
    'Copy link',
  );
  openDialog(
    'published-dialog',
    'Published',
    element(
      'p',
      '',
      'Anyone with this link can play the map. It never changes, so publish again after an edit for a new link.',
    ),
    field('Link', link),
    div('actions', copy, element('a', { class: 'button primary', href: url }, 'Open its page')),
  );
}

/** @param {Editor} editor @param {HTMLElement} historyButtons @param {() => void} rename */
export function header(editor, historyButtons, rename) {
  const { state, toast } = editor;

  /**
   * A button that sends the map, and ignores presses until it has an answer.
   * @param {string} label @param {'play' | 'publish'} iconName @param {(text: string) => Promise<void>} send
   */
  function sendButton(label, iconName, send) {
    async function onPress() {
      if (node.getAttribute('aria-busy') === 'true' || refusesUnplayable(editor)) return;
      setAria(node, 'busy', true);
      await send(textOf(state.map)).catch((error) => toast(asRequestError(error).message));
      setAria(node, 'busy', false);
    }
    const node = button({ class: `button ${iconName}`, 'aria-label': label }, onPress, icon(iconName), span('', label));
    return node;
  }

  const playtest = sendButton('Playtest', 'play', async (text) => {
    location.assign(`/r/${(await startPlaytest(text)).code}`);
    // A second playtest would replace the room that is being joined.
    await sleep(LEAVING_MILLISECONDS);
  });
  playtest.classList.add('primary');
  const publish = sendButton('Publish', 'publish', async (text) => showPublished(editor, (await publishMap(text)).id));
  const [name, saved] = [span('name'), span('saved muted')];
  const node = element(
    'header',
    'masthead',
    element('a', { class: 'brand', href: '/play' }, 'val'),
    button({ class: 'button', 'aria-label': 'Maps' }, () => openMapsDialog(editor), icon('maps'), span('', 'Maps')),
    button({ class: 'title', title: 'Rename' }, rename, name, saved),
    historyButtons,
    iconButton('help', 'Help', openHelp),
    playtest,
    publish,
  );
  const warningText = span('');
  const warning = div(
    { class: 'save-warning', role: 'alert' },
    warningText,
    button('button', () => exportFile(state.map), 'Export'),
  );

  const showStatus = whenChanged(
    (/** @type {string} */ title, /** @type {EditorState['saving']} */ saving, /** @type {boolean} */ hasErrors) => {
      name.textContent = title;
      document.title = `${title} · Map editor · val`;
      saved.textContent = saving === 'saved' ? 'Saved' : '';
      warningText.textContent = SAVE_FAILURES[saving] ?? '';
      show(warning, saving in SAVE_FAILURES);
      for (const each of [playtest, publish]) each.classList.toggle('unready', hasErrors);
    },
  );
  return { node, warning, draw: () => showStatus(state.map.name, state.saving, problemsOf(state, 'error').length > 0) };
}
