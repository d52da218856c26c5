// The room's options. A choice is sent at once and is lit only when the server confirms it, so what is shown is in force.
import { button, div, element, span } from '../../../shared/dom.js';
import { mapLinkField } from './map-link.js';
import { displayKeepingFocus } from './parts.js';

/** @import { MapChoice, RoomOptions } from '../../net/messages.js' */
/** @import { Session } from '../../net/session.js' */
/** @import { RoomWidget } from './room.js' */
/** @typedef {{ options: RoomOptions, maps: string[], customMap: MapChoice | null, isHost: boolean, inLobby: boolean }} Model */
/** @typedef {[value: RoomOptions[keyof RoomOptions], text: string]} Choice */

const TEAM_SIZES = [1, 2, 3, 4, 5];

/** @type {(model: Model) => { name: keyof RoomOptions, label: string, choices: Choice[] }[]} */
function optionRows({ options: { mode, map }, maps, customMap }) {
  const isSpike = mode === 'spike';
  const mapNames = new Map(maps.map((name) => [name, name]));
  if (customMap) mapNames.set(customMap.id, customMap.name);
  if (map && !mapNames.has(map)) mapNames.set(map, map);
  return [
    { name: 'mode', label: 'Mode', choices: Object.entries({ spike: 'Spike', deathmatch: 'Deathmatch' }) },
    {
      name: 'map',
      label: 'Map',
      choices: [[null, 'In turn'], ...mapNames],
    },
    {
      name: 'team_size',
      label: isSpike ? 'Teams' : 'Players',
      choices: TEAM_SIZES.map((size) => [size, isSpike ? `${size}v${size}` : String(2 * size)]),
    },
    {
      name: 'bots',
      label: 'Bots',
      choices: Object.entries({ none: 'None', easy: 'Easy', normal: 'Normal', hard: 'Hard' }),
    },
    {
      name: 'length',
      label: 'First to',
      choices: Object.entries(
        isSpike ? { short: '5 rounds', full: '13 rounds' } : { short: '15 kills', full: '30 kills' },
      ),
    },
    {
      name: 'listed',
      label: 'Open to',
      choices: [
        [false, 'The link only'],
        [true, 'Everyone'],
      ],
    },
  ];
}

/** @type {(session: Session, model: Model, mapLink: ReturnType<typeof mapLinkField>) => HTMLElement[]} */
function form(session, model, mapLink) {
  const { options, isHost, inLobby } = model;
  const rows = optionRows(model).map(({ name, label, choices }) => {
    const choiceButton = (/** @type {Choice} */ [value, text], /** @type {number} */ index) => {
      // A map may not suit another mode.
      const changes = { [name]: value, ...(name === 'mode' && value !== options.mode && { map: null }) };
      const attributes = { 'aria-pressed': value === options[name], 'data-key': `${name}-${index}` };
      return button(attributes, () => session.request({ type: 'options', options: changes }), text);
    };
    const control =
      isHost && (inLobby || name === 'listed')
        ? div('choices', ...choices.map(choiceButton))
        : span('chosen', choices.find(([value]) => value === options[name])?.[1]);
    const link = name === 'map' && isHost && inLobby && mapLink.shownFor(options.map);
    return div({ class: 'option', role: 'group', 'aria-label': label }, span('label muted', label), control, link);
  });
  const notes = [
    !isHost && 'The host chooses these.',
    isHost && !inLobby && 'End the match to change these in the lobby.',
    options.listed && 'This room is listed on the Play page, where anyone can join it.',
  ];
  return [...rows, element('p', 'muted', notes.filter(Boolean).join(' '))];
}

/** @type {(session: Session) => RoomWidget} */
export function optionsForm(session) {
  const node = div('options');
  const mapLink = mapLinkField(session);
  const draw = displayKeepingFocus(node, (/** @type {Model} */ model) => form(session, model, mapLink));
  return {
    node,
    update: ({ room: { options, maps, custom_map: customMap }, isHost, inLobby }) =>
      draw({ options, maps, customMap, isHost, inLobby }),
  };
}
