// The main menu: a form of game options, beside a preview of the chosen map.
import { button, div, element, fill, show, span } from '../../shared/dom.js';
import { localState, saveLocalState } from '../local-state.js';
import { createGame, fetchPreview, queryOf, unitTable } from '../net/api.js';
import { capitalise, pluralise, LEVELS, MODES } from '../text.js';
import { helpDialog } from './dialogs.js';
import { recentGames } from './recent-games.js';
import { thumbnail } from './thumbnail.js';
/** @import { Child } from '../../shared/dom.js' */
/** @import { Board } from '../board/index.js' */
/** @import { Catalogue, MapPreview, GameOptions } from '../net/messages.js' */

/** A preview has no heights, so it is drawn with these, by terrain letter. @type {Record<string, number>} */
const PREVIEW_HEIGHTS = { w: 0, s: 60, g: 90, f: 110, m: 190 };
const MAX_SEED = 2 ** 32 - 1;

/** @param {string} name @param {string} value @param {Child[]} content */
const choice = (name, value, ...content) =>
  element('label', 'choice', element('input', { type: 'radio', name, value }), ...content);

/** @param {string} legend @param {Child[]} children */
const group = (legend, ...children) => element('fieldset', '', element('legend', '', legend), ...children);

/** @param {'ai' | 'rival'} name @param {Catalogue['engines']} engines */
function enginePicker(name, engines) {
  const levels = engines.filter((engine) => LEVELS[engine.name]);
  const others = engines.filter((engine) => !LEVELS[engine.name]);
  const select = element(
    'select',
    { name, 'aria-label': 'Other engines' },
    element('option', { hidden: true }, 'Other…'),
    ...others.map((engine) => element('option', { value: engine.name }, capitalise(engine.name))),
  );
  const about = element('p', 'muted');
  const node = group(
    '',
    div('choices', ...levels.map((each) => choice(name, each.name, LEVELS[each.name])), select),
    about,
  );
  /** @param {string | false} legend None hides it. @param {string} chosen */
  function update(legend, chosen) {
    show(node, legend);
    fill(node.children[0], legend);
    select.selectedIndex = others.findIndex((engine) => engine.name === chosen) + 1;
    select.classList.toggle('chosen', select.selectedIndex > 0);
    fill(about, `${engines.find((engine) => engine.name === chosen)?.about}.`);
  }
  return { node, update };
}

/**
 * The last options used, as far as this server still offers them.
 * @param {Catalogue} catalogue @returns {GameOptions}
 */
function lastOptions({ maps, engines, defaults }) {
  const { map, mode, ai, rival } = localState.terms;
  return {
    map: maps.find(({ key }) => key === map)?.key ?? defaults.map,
    seed: null,
    mode: mode && Object.hasOwn(MODES, mode) ? mode : defaults.mode,
    ai: engines.find(({ name }) => name === ai)?.name ?? defaults.ai,
    rival: engines.find(({ name }) => name === rival)?.name ?? defaults.rival,
  };
}

/** @param {Catalogue} catalogue @param {Board} board @param {string} linkError Why a link's set-up was refused. */
export function openMenu(catalogue, board, linkError) {
  const { maps, engines, units } = catalogue;
  const terms = lastOptions(catalogue);
  const help = helpDialog();
  const [north, south] = [enginePicker('ai', engines), enginePicker('rival', engines)];
  const [aboutMode, caption] = [element('p', 'muted'), div('caption')];
  const problem = element('p', { class: 'error', role: 'alert' }, linkError);
  const seed = element('input', { type: 'number', name: 'seed', min: 0, max: MAX_SEED, placeholder: 'Default' });
  const shuffle = () => choose('seed', (seed.value = String(Math.floor(Math.random() * 100_000))));
  const seedField = div('seed-field', element('label', '', 'Seed', seed), button('button', shuffle, 'Shuffle'));
  const start = element('button', 'button primary start', 'Start the battle');
  const form = element(
    'form',
    'menu',
    element(
      'header',
      '',
      element('h1', '', 'Vibe', span('', 'Wars')),
      element('p', 'muted', 'Turn-based tactics on ground that can be shelled into the sea.'),
    ),
    div(
      'options',
      group(
        'Map',
        div('maps', ...maps.map(({ key, name, position }) => choice('map', key, thumbnail(position), name))),
        seedField,
      ),
      group(
        'Opponent',
        div('choices', ...Object.entries(MODES).map(([mode, { title }]) => choice('mode', mode, title))),
        aboutMode,
      ),
      south.node,
      north.node,
    ),
    element(
      'footer',
      '',
      problem,
      start,
      button('text-link', () => help.showModal(), 'How to play'),
      element('a', { class: 'text-link', href: '/me' }, 'Your record'),
      element('a', { class: 'text-link', href: '/' }, 'Play val, the shooter'),
    ),
  );

  /** @param {MapPreview} preview */
  function display({ name, idea, position }) {
    const { rows, units: army, buildings } = position;
    board.show({ ...position, heights: rows.map((row) => [...row].map((letter) => PREVIEW_HEIGHTS[letter])) });
    const stats = `${rows[0].length} × ${rows.length} · ${army.length / 2} units a side · ${pluralise(buildings.length, 'building')}`;
    fill(caption, element('h2', '', name), span('', idea), span('muted', stats));
  }

  async function showMap() {
    const asked = { ...terms };
    const map = maps.find(({ key }) => key === asked.map) ?? maps[0];
    show(seedField, map.takes_seed);
    // A hidden field is still validated, unless it is disabled.
    seed.disabled = !map.takes_seed;
    if (!map.takes_seed || asked.seed === null) return display(map);
    const preview = await fetchPreview(asked).catch((error) => fill(problem, error.message));
    if (preview && asked.map === terms.map && asked.seed === terms.seed) display(preview);
  }

  function showOptions() {
    for (const radio of form.querySelectorAll('input')) {
      if (radio.type === 'radio') radio.checked = terms[/** @type {keyof GameOptions} */ (radio.name)] === radio.value;
    }
    const watching = terms.mode === 'ai-vs-ai';
    fill(aboutMode, MODES[terms.mode].about);
    south.update(watching && 'Blue engine', terms.rival);
    north.update(watching ? 'Orange engine' : terms.mode === 'human-vs-ai' && 'Difficulty', terms.ai);
  }

  /** @param {string} name @param {string} value */
  function choose(name, value) {
    if (name === 'seed' && !seed.reportValidity()) return;
    Object.assign(terms, { [name]: name === 'seed' ? (value ? Number(value) : null) : value });
    saveLocalState({ terms });
    fill(problem);
    showOptions();
    if (name === 'map' || name === 'seed') showMap();
  }

  form.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) choose(target.name, target.value);
  });
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    start.disabled = true;
    await createGame(queryOf(terms)).then(
      (path) => location.assign(path),
      (error) => {
        fill(problem, error.message);
        start.disabled = false;
      },
    );
  });
  // Start stays disabled while the game's page loads, so the Back button must enable it.
  addEventListener('pageshow', () => (start.disabled = false));

  document.body.append(form, div('preview', caption, recentGames()));
  board.configure({ stats: unitTable(units), grid: false, keys: false });
  showOptions();
  showMap();
}
