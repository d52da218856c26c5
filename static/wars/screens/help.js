// The How to play dialog: the basics, and a page for the advanced rules that are on.
import { div, element, fill, show, span, whenChanged } from '../../shared/dom.js';
import { RULE_HELP } from '../rules-text.js';
import { choice, closeButton, dialog, icon } from './controls.js';
/** @import { RulesInfo } from '../net/messages.js' */
/** @import { IconName } from './controls.js' */

/** @type {[IconName, string, string][]} */
const LESSONS = [
  ['move', 'Move and shoot', 'Pick a unit, then a lit hex or a marked enemy. It can move before and after its shot.'],
  [
    'attack',
    'Pick your fights',
    'Tanks beat anti-air, anti-air beats aircraft, aircraft beat tanks. Destroy them all to win.',
  ],
  ['flag', 'Take buildings', 'Walk infantry onto a door. The first there wins a unit, and your buildings heal you.'],
  [
    'flood',
    'Sink the ground',
    'Each rocket lowers a hex by 0.1. At height 0 it floods, and drowns whoever stands on it.',
  ],
];
const KEYS = [
  ['Arrows', 'Point'],
  ['Enter', 'Pick'],
  ['Esc', 'Deselect'],
  ['W A S D', 'Pan'],
  ['Q E', 'Turn'],
  ['+ −', 'Zoom'],
];

/** @param {IconName} name @param {string} title @param {string} text */
export const lesson = (name, title, text) => div('lesson', icon(name), element('h3', '', title), text);

export function helpDialog() {
  const keys = KEYS.map(([key, does]) => span('', element('kbd', '', key), ` ${does}`));
  const basics = div(
    'help-page',
    div('lessons', ...LESSONS.map((each) => lesson(...each))),
    element(
      'p',
      'mouse-only muted',
      'Drag to pan, right-drag to turn, and scroll to zoom. Pick an enemy to see its reach.',
    ),
    element(
      'p',
      'touch-only muted',
      'Tap once to preview, and again to confirm. Hold a skill to read about it. Drag to pan; pinch to zoom and turn.',
    ),
    div('keys mouse-only muted', ...keys),
  );
  const advanced = div({ class: 'lessons', hidden: true });
  const tabs = div('choices pair', choice('help', 'basics', 'Basics'), choice('help', 'advanced', 'Advanced rules'));
  const [basicsRadio] = tabs.querySelectorAll('input');
  basicsRadio.checked = true;
  tabs.addEventListener('change', () => {
    show(basics, basicsRadio.checked);
    show(advanced, !basicsRadio.checked);
  });
  const setRules = whenChanged((/** @type {RulesInfo} */ rules) => {
    show(tabs, rules.on.length);
    const help = rules.on.map((rule) => RULE_HELP[rule]);
    fill(advanced, ...help.map(({ icon: name, title, text }) => lesson(name, title, text(rules))));
  });
  const close = div('row', closeButton('Got it', 'primary'));
  const node = dialog('How to play', element('h2', '', 'How to play'), tabs, basics, advanced, close);
  node.classList.add('help');
  return Object.assign(node, { setRules });
}
