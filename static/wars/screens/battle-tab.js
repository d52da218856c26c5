// The menu's Battle tab: a form of game options, with a preview of the chosen map.
import { button, div, element, fill, show, span } from '../../shared/dom.js';
import { localState, saveLocalState } from '../local-state.js';
import { createGame, fetchPreview, queryOf } from '../net/api.js';
import { capitalise, pluralise, LEVELS, MODES } from '../text.js';
import { choice, group } from './controls.js';
import { thumbnail } from './thumbnail.js';
/** @import { Catalogue, MapPreview, GameOptions } from '../net/messages.js' */
/** @import { Menu } from './context.js' */

const MAX_SEED = 2 ** 32 - 1;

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

/** @param {Menu} menu */
export function menuTab(menu) {
  const { maps, engines } = menu.catalogue;
  const terms = lastOptions(menu.catalogue);
  const [north, south] = [enginePicker('ai', engines), enginePicker('rival', engines)];
  const aboutMode = element('p', 'muted');
  const seed = element('input', { type: 'number', name: 'seed', min: 0, max: MAX_SEED, placeholder: 'Default' });
  const shuffle = () => choose('seed', (seed.value = String(Math.floor(Math.random() * 100_000))));
  const seedField = div('seed-field', element('label', '', 'Seed', seed), button('button', shuffle, 'Shuffle'));
  const node = div(
    'battle',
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
  );

  /** @param {MapPreview} preview */
  function display({ name, idea, position }) {
    const { rows, units: army, buildings } = position;
    const stats = `${rows[0].length} × ${rows.length} · ${army.length / 2} units a side · ${pluralise(buildings.length, 'building')}`;
    menu.preview(position, element('h2', '', name), span('', idea), span('muted', stats));
  }

  async function showMap() {
    const asked = { ...terms };
    const map = maps.find(({ key }) => key === asked.map) ?? maps[0];
    show(seedField, map.takes_seed);
    // A hidden field is still validated, unless it is disabled.
    seed.disabled = !map.takes_seed;
    if (!map.takes_seed || asked.seed === null) return display(map);
    const preview = await fetchPreview(asked).catch((error) => menu.showError(error.message));
    if (preview && asked.map === terms.map && asked.seed === terms.seed) display(preview);
  }

  function showOptions() {
    for (const radio of node.querySelectorAll('input')) {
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
    menu.showError('');
    showOptions();
    if (name === 'map' || name === 'seed') showMap();
  }

  node.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) choose(target.name, target.value);
  });
  menu.setStart('Start the battle', () => createGame(queryOf(terms)));
  showOptions();
  showMap();
  return node;
}
