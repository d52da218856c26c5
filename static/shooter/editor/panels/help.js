// The help: how to make a map in five steps, and every key.
import { div, element, span } from '../../../shared/dom.js';
import { COMMANDS } from '../commands.js';
import { heading, openDialog } from './parts.js';

const STEPS = [
  'Choose a place under Floor, and drag rectangles to carve it out of the buildings. The town dresses itself.',
  'For spike, draw two spawn zones and two sites, with three lanes into each site. Then add spawns and orbs.',
  'Add cover. Raise some floor under Height, and join the levels with stairs.',
  'Mend what Problems lists, then playtest, and see whether it is fair under Balance.',
  'Publish it, and send the link to your friends.',
];
const GESTURES = [
  ['Erase', 'Right button'],
  ['Pick up a paint', 'Alt+click'],
  ['Paint in a straight line', 'Shift+drag'],
  ['Drag a copy of the selection', 'Alt+drag'],
  ['Move the selection, or the plan', 'Arrows'],
  ['Pan', 'Space+drag'],
  ['Zoom', 'Wheel'],
  ['Pan and zoom by touch', 'Two fingers'],
];

export const firstSteps = () => element('ol', 'steps', ...STEPS.map((step) => element('li', '', step)));

export function openHelp() {
  const isApple = /Mac|iPad|iPhone/.test(navigator.userAgent);
  const commands = Object.values(COMMANDS).map(({ label, keys }) => [label, keys[0]]);
  const rows = [...commands, ...GESTURES].map(([label, key]) =>
    div('', span('', label), element('kbd', '', isApple ? key.replace('Ctrl+', '⌘') : key)),
  );
  openDialog('help-dialog', 'Making a map', firstSteps(), heading('Keys'), div('keys', ...rows));
}
