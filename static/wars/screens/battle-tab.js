// The menu's Battle tab: a form of game options, with a preview of the chosen map.
import { button, div, element, fill, show, span } from '../../shared/dom.js';
import { fetchRecord } from '../../shared/record.js';
import { localState, saveLocalState } from '../local-state.js';
import { createGame, fetchPreview, queryOf } from '../net/api.js';
import { pluralise, MODES, SIDES } from '../text.js';
import { choice, group } from './controls.js';
import { enginePicker, suggestedLevel } from './engine-picker.js';
import { thumbnail } from './thumbnail.js';
/** @import { Catalogue, MapPreview, GameOptions } from '../net/messages.js' */
/** @import { Menu } from './context.js' */

const MAX_SEED = 2 ** 32 - 1;

/** @type {Record<string, { title: string, about: string }>} */
const RULE_SETS = {
  advanced: { title: 'Advanced', about: 'Wounds, return fire, forest fires, factories that build, and headquarters.' },
  classic: { title: 'Classic', about: 'Every shot is free and at full strength. The last army standing wins.' },
};

/** @param {MapPreview} map */
const hasHeadquarters = ({ position }) => position.units.some(({ kind }) => kind === 'Headquarters');

/**
 * The options last chosen, as far as this server still offers them. The rest suit a newcomer.
 * @param {Catalogue} catalogue @param {number[]} levelsBeaten @returns {GameOptions}
 */
function lastOptions({ advanced_maps: maps, engines, defaults }, levelsBeaten) {
  const { map, mode, ai, rival, rules } = localState.terms;
  return {
    map: (maps.find(({ key }) => key === map) ?? maps.find(hasHeadquarters))?.key ?? defaults.map,
    seed: null,
    mode: mode && Object.hasOwn(MODES, mode) ? mode : defaults.mode,
    ai: engines.find(({ name }) => name === ai)?.name ?? suggestedLevel(engines, levelsBeaten),
    rival: engines.find(({ name }) => name === rival)?.name ?? suggestedLevel(engines, levelsBeaten),
    rules: rules && Object.hasOwn(RULE_SETS, rules) ? rules : 'advanced',
  };
}

/** @param {Menu} menu */
export function menuTab(menu) {
  const { catalogue } = menu;
  const { engines } = catalogue;
  /** @type {number[]} */
  let levelsBeaten = [];
  const terms = lastOptions(catalogue, levelsBeaten);
  // Those with headquarters come first, as their fighting starts soonest.
  const maps = [...catalogue.advanced_maps].sort((a, b) => Number(hasHeadquarters(b)) - Number(hasHeadquarters(a)));
  const [north, south] = [enginePicker('ai', engines), enginePicker('rival', engines)];
  const [aboutMode, aboutRules] = [element('p', 'muted'), element('p', 'muted')];
  const campaign = element('a', { href: '/wars/campaign' }, 'The campaign');
  const seed = element('input', { type: 'number', name: 'seed', min: 0, max: MAX_SEED, placeholder: 'Default' });
  const shuffle = () => choose('seed', (seed.value = String(Math.floor(Math.random() * 100_000))));
  const seedField = div('seed-field', element('label', '', 'Seed', seed), button('button', shuffle, 'Shuffle'));
  const node = div(
    'battle',
    !localState.taught && element('p', 'newcomer', 'New here? ', campaign, ' teaches one idea at a time.'),
    group(
      'Opponent',
      div('choices', ...Object.entries(MODES).map(([mode, { title }]) => choice('mode', mode, title))),
      aboutMode,
    ),
    south.node,
    north.node,
    group(
      'Map',
      div('maps', ...maps.map(({ key, name, position }) => choice('map', key, thumbnail(position), name))),
      seedField,
    ),
    group(
      'Rules',
      div('choices pair', ...Object.entries(RULE_SETS).map(([rules, { title }]) => choice('rules', rules, title))),
      aboutRules,
    ),
  );

  /** @param {MapPreview} preview */
  function display({ name, idea, position }) {
    const { rows, units, buildings } = position;
    const headquarters = units.filter(({ kind }) => kind === 'Headquarters').length;
    const [south, north] = SIDES.map(
      (side) => units.filter((unit) => unit.side === side && unit.kind !== 'Headquarters').length,
    );
    const stats = [
      `${rows[0].length} × ${rows.length}`,
      south === north ? `${south} units a side` : `${south} units against ${north}`,
      pluralise(buildings.length - headquarters, 'building'),
      ...(headquarters ? ['headquarters'] : []),
    ].join(' · ');
    menu.preview(position, element('h2', '', name), span('', idea), span('muted', stats));
  }

  async function showMap() {
    const asked = { ...terms };
    const previews = asked.rules === 'classic' ? catalogue.maps : maps;
    const map = previews.find(({ key }) => key === asked.map) ?? previews[0];
    show(seedField, map.takes_seed);
    // A hidden field is still validated, unless it is disabled.
    seed.disabled = !map.takes_seed;
    if (!map.takes_seed || asked.seed === null) return display(map);
    const preview = await fetchPreview(asked).catch((error) => menu.showError(error.message));
    if (preview && asked.map === terms.map && asked.seed === terms.seed && asked.rules === terms.rules)
      display(preview);
  }

  function showOptions() {
    for (const radio of node.querySelectorAll('input')) {
      if (radio.type === 'radio') radio.checked = terms[/** @type {keyof GameOptions} */ (radio.name)] === radio.value;
    }
    const watching = terms.mode === 'ai-vs-ai';
    fill(aboutMode, MODES[terms.mode].about);
    fill(aboutRules, RULE_SETS[terms.rules ?? 'classic'].about);
    south.update(watching && 'Blue engine', terms.rival, []);
    north.update(
      watching ? 'Orange engine' : terms.mode === 'human-vs-ai' && 'Difficulty',
      terms.ai,
      watching ? [] : levelsBeaten,
    );
  }

  /** @param {string} name @param {string} value */
  function choose(name, value) {
    if (name === 'seed' && !seed.reportValidity()) return;
    const chosen = { [name]: name === 'seed' ? (value ? Number(value) : null) : value };
    Object.assign(terms, chosen);
    saveLocalState({ terms: { ...localState.terms, ...chosen } });
    menu.showError('');
    showOptions();
    if (['map', 'seed', 'rules'].includes(name)) showMap();
  }

  node.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) choose(target.name, target.value);
  });
  menu.setStart('Start the battle', () => createGame(queryOf(terms)));
  showOptions();
  showMap();
  fetchRecord().then(
    (record) => {
      levelsBeaten = record.levels_beaten;
      if (!localState.terms.ai) terms.ai = suggestedLevel(engines, levelsBeaten);
      showOptions();
    },
    // The list of games reports that the record did not load, and every level can still be chosen.
    () => {},
  );
  return node;
}
