// The menu: a game's terms, chosen beside the map that it will be played on.
import { button, div, element, fill, show, span } from '../../shared/dom.js';
import { memory, remember } from '../memory.js';
import { createGame, fetchPreview, queryOf, unitTable } from '../net/api.js';
import { capital, counted, LEVELS, MODES } from '../words.js';
import { helpCard } from './cards.js';
import { savedGames } from './saved-games.js';
import { thumbnail } from './thumbnail.js';
/** @import { Child } from '../../shared/dom.js' */
/** @import { Board } from '../board/index.js' */
/** @import { Catalogue, MapPreview, GameOptions } from '../net/messages.js' */

/** A preview comes without heights, so these stand in, for its looks alone. @type {Record<string, number>} */
const RELIEF = { w: 0, s: 60, g: 90, f: 110, m: 190 };
const MAX_SEED = 2 ** 32 - 1;

/** @param {string} name @param {string} value @param {Child[]} face */
const choice = (name, value, ...face) =>
  element('label', 'choice', element('input', { type: 'radio', name, value }), ...face);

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
    ...others.map((engine) => element('option', { value: engine.name }, capital(engine.name))),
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

/** The last set-up, as far as this server still offers it. @param {Catalogue} catalogue @returns {GameOptions} */
function lastTerms({ maps, engines, defaults }) {
  const { map, mode, ai, rival } = memory.terms;
  return {
    map: maps.find(({ key }) => key === map)?.key ?? defaults.map,
    seed: null,
    mode: mode && Object.hasOwn(MODES, mode) ? mode : defaults.mode,
    ai: engines.find(({ name }) => name === ai)?.name ?? defaults.ai,
    rival: engines.find(({ name }) => name === rival)?.name ?? defaults.rival,
  };
}

/** @param {Catalogue} catalogue @param {Board} board @param {string} complaint Why a link's set-up was refused. */
export function openMenu(catalogue, board, complaint) {
  const { maps, engines, units } = catalogue;
  const terms = lastTerms(catalogue);
  const help = helpCard();
  const [north, south] = [enginePicker('ai', engines), enginePicker('rival', engines)];
  const [aboutMode, caption] = [element('p', 'muted'), div('caption')];
  const problem = element('p', { class: 'problem', role: 'alert' }, complaint);
  const seed = element('input', { type: 'number', name: 'seed', min: 0, max: MAX_SEED, placeholder: 'Default' });
  const shuffle = () => choose('seed', (seed.value = String(Math.floor(Math.random() * 100_000))));
  const seeding = div('seeding', element('label', '', 'Seed', seed), button('button', shuffle, 'Shuffle'));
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
      'terms',
      group(
        'Map',
        div('maps', ...maps.map(({ key, name, position }) => choice('map', key, thumbnail(position), name))),
        seeding,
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
      button('plain', () => help.showModal(), 'How to play'),
      element('a', { class: 'plain', href: '/' }, 'Play val, the shooter'),
    ),
  );

  /** @param {MapPreview} preview */
  function display({ name, idea, position }) {
    const { rows, units: army, buildings } = position;
    board.show({ ...position, heights: rows.map((row) => [...row].map((letter) => RELIEF[letter])) });
    const facts = `${rows[0].length} × ${rows.length} · ${army.length / 2} units a side · ${counted(buildings.length, 'building')}`;
    fill(caption, element('h2', '', name), span('', idea), span('muted', facts));
  }

  async function showMap() {
    const asked = { ...terms };
    const map = maps.find(({ key }) => key === asked.map) ?? maps[0];
    show(seeding, map.takes_seed);
    // A hidden field is still validated, unless it is disabled.
    seed.disabled = !map.takes_seed;
    if (!map.takes_seed || asked.seed === null) return display(map);
    const preview = await fetchPreview(asked).catch((error) => fill(problem, error.message));
    if (preview && asked.map === terms.map && asked.seed === terms.seed) display(preview);
  }

  function showTerms() {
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
    remember({ terms });
    fill(problem);
    showTerms();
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

  document.body.append(form, div('showcase', caption, savedGames(maps)));
  board.configure({ stats: unitTable(units), grid: false, keys: false });
  showTerms();
  showMap();
}
