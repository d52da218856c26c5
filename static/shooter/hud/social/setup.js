// A room's options, which its maker can change by starting a new match.
import { button, display, div, element, fill, span } from '../../../shared/dom.js';

/** @import { RoomInfo, RoomOptions } from '../../net/messages.js' */
/** @import { Widget, Services } from '../state.js' */

/** @type {(room: RoomInfo) => [keyof RoomOptions, string, [string | null, string][]][]} */
const choicesFor = ({ maps }) => [
  ['map', 'Map', [[null, 'Each in turn'], ...maps.map((map) => /** @type {[string, string]} */ ([map, map]))]],
  ['bots', 'Bots', Object.entries({ easy: 'Easy', normal: 'Normal', hard: 'Hard' })],
  ['length', 'Match', Object.entries({ full: 'First to 13', short: 'First to 5' })],
];

/** @type {(services: Services, room: RoomInfo) => HTMLElement[]} */
function form({ session }, room) {
  const { map, bots, length, maker } = room;
  const options = { map, bots, length };
  const restart = button('button', () => session.request({ type: 'restart', options }), 'Restart match');
  const groups = choicesFor(room).map(([name, label, choices]) => {
    const offered = choices.filter(([value]) => maker || value === room[name]);
    const radios = offered.map(([value, words]) => {
      const radio = element('input', { type: 'radio', name });
      radio.checked = value === room[name];
      radio.disabled = !maker;
      radio.addEventListener('change', () => {
        Object.assign(options, { [name]: value });
        const changed = options.map !== map || options.bots !== bots || options.length !== length;
        restart.classList.toggle('primary', changed);
        fill(restart, changed ? 'Apply and restart' : 'Restart match');
      });
      return element('label', '', radio, words);
    });
    return div({ role: 'radiogroup', 'aria-label': label }, span('label muted', label), div('choices', ...radios));
  });
  return [...groups, maker ? restart : element('p', 'muted', 'Whoever made the room chooses these.')];
}

/** @type {(services: Services) => Widget} */
export function setup(services) {
  const node = div('setup');
  const draw = display(node, (/** @type {RoomInfo} */ room) => form(services, room));
  return { node, update: ({ room }) => draw(room) };
}
