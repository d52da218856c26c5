// A room's options, which its host can change by starting a new match.
import { button, display, div, element, fill, span } from '../../../shared/dom.js';

/** @import { RoomInfo, RoomOptions } from '../../net/messages.js' */
/** @import { Widget, Services } from '../state.js' */

/** @type {(room: RoomInfo) => { name: keyof RoomOptions, label: string, choices: [value: string | null, text: string][] }[]} */
const optionGroups = ({ maps }) => [
  {
    name: 'map',
    label: 'Map',
    choices: [[null, 'Each in turn'], ...maps.map((map) => /** @type {[string, string]} */ ([map, map]))],
  },
  { name: 'bots', label: 'Bots', choices: Object.entries({ easy: 'Easy', normal: 'Normal', hard: 'Hard' }) },
  { name: 'length', label: 'Match', choices: Object.entries({ full: 'First to 13', short: 'First to 5' }) },
];

/** @type {(services: Services, room: RoomInfo) => HTMLElement[]} */
function form({ session }, room) {
  const { mode, map, bots, length, maker: isHost } = room;
  const options = { mode, map, bots, length };
  const restart = button('button', () => session.request({ type: 'restart', options }), 'Restart match');
  const groups = optionGroups(room).map(({ name, label, choices }) => {
    const offered = choices.filter(([value]) => isHost || value === room[name]);
    const radios = offered.map(([value, text]) => {
      const radio = element('input', { type: 'radio', name });
      radio.checked = value === room[name];
      radio.disabled = !isHost;
      radio.addEventListener('change', () => {
        Object.assign(options, { [name]: value });
        const changed = options.map !== map || options.bots !== bots || options.length !== length;
        restart.classList.toggle('primary', changed);
        fill(restart, changed ? 'Apply and restart' : 'Restart match');
      });
      return element('label', '', radio, text);
    });
    return div({ role: 'radiogroup', 'aria-label': label }, span('label muted', label), div('choices', ...radios));
  });
  return [...groups, isHost ? restart : element('p', 'muted', 'The host chooses these.')];
}

/** @type {(services: Services) => Widget} */
export function setup(services) {
  const node = div('setup');
  const draw = display(node, (/** @type {RoomInfo} */ room) => form(services, room));
  return { node, update: ({ room }) => draw(room) };
}
