// The menu's page on how to play.
import { display, div, element, span } from '../../../shared/dom.js';
import { icon } from '../icons.js';
import { keyCap } from '../key-caps.js';
import { modeHud } from '../modes.js';

/** @import { HelpLine } from '../state.js' */

/** @type {(roundsToWin: number) => [import('../icons.js').IconName, string, string][]} */
const basics = (roundsToWin) => [
  [
    'spike',
    'Plant or defuse',
    `Attackers plant the spike at A or B. Defenders stop them, or defuse it. First to ${roundsToWin} rounds.`,
  ],
  [
    'headShot',
    'Stop to shoot',
    'Shots scatter while you run or jump, and a spray climbs. Aim for the head. You have one life a round.',
  ],
  ['cart', 'Spend well', 'Buy guns, shields and abilities before each round. Survive, and you keep your gun.'],
];

/** @type {HelpLine[]} */
const KEYS = [
  ['Move', 'forward', 'left', 'back', 'right'],
  ['Fire, zoom', 'fire', 'zoom'],
  ['Walk silently', 'walk'],
  ['Jump, crouch', 'jump', 'crouch'],
  ['Reload', 'reload'],
  ['Abilities (hold to aim)', 'abilityC', 'abilityQ', 'abilityE', 'abilityX'],
  ['Weapons', 'primary', 'sidearm', 'knife'],
  ['Plant, defuse (hold)', 'interact'],
  ['Drop, pick up', 'drop', 'pickUp'],
  ['Buy, rebuy, ready', 'buy', 'rebuy', 'ready'],
  ['Map and scores (hold)', 'scoreboard'],
  ['Top-down view', 'view'],
  ['Chat: team, all', 'chatTeam', 'chatAll'],
  ['Ping, ping on the map', 'ping', 'map'],
];

const TOP_DOWN_TOUCH = [
  ['Move', 'Left stick'],
  ['Aim', 'Right stick'],
  ['Fire', 'Right stick, to its rim'],
  ['Crouch', 'The button by the left stick'],
  ['Cast', 'Tap an ability, or drag it to aim'],
  ['Ping', 'Double-tap the spot, or tap a map'],
  ['First person', 'Turn it on in Settings'],
];

const FIRST_PERSON_TOUCH = [
  ['Move', 'The stick'],
  ['Look', 'Drag anywhere else'],
  ['Fire', 'The big button; drag it to aim'],
  ['Jump, crouch', 'The two buttons beside it'],
  ['Cast', 'Hold an ability, drag to aim, let go'],
  ['Ping', 'Double-tap the spot, or tap a map'],
];

/** @param {import('../../../shared/settings.js').Settings} settings */
export function helpPage(settings) {
  const line = (/** @type {string} */ label, /** @type {(Node | string)[]} */ ...how) =>
    div('', span('muted', label), ...how);
  const cards = div('basics');
  const drawCards = display(cards, (/** @type {ReturnType<typeof basics>} */ entries) =>
    entries.map(([picture, title, text]) => div('', icon(picture), element('h3', '', title), element('p', '', text))),
  );
  const touch = div('controls touch-only');
  const drawTouch = display(touch, (/** @type {string[][]} */ rows) => rows.map(([label, how]) => line(label, how)));
  const keys = div('controls mouse-only');
  const drawKeys = display(keys, (/** @type {HelpLine[]} */ rows) => [
    ...rows.map(([label, ...actions]) => line(label, ...actions.map((action) => keyCap(action, settings)))),
    line('Free the mouse', element('kbd', '', 'Esc')),
  ]);
  return {
    node: div('help', cards, keys, touch),
    /** @param {import('../state.js').State} state */
    update({ mode, rules }) {
      drawCards(modeHud(mode)?.basics?.(rules) ?? basics(rules.rounds_to_win));
      const changes = modeHud(mode)?.helpLines ?? {};
      drawKeys(KEYS.map((row) => (row[1] in changes ? changes[row[1]] : row)).filter((row) => !!row));
      const touchRows = settings.values.touchFirstPerson ? FIRST_PERSON_TOUCH : TOP_DOWN_TOUCH;
      drawTouch(touchRows.filter(([label]) => label !== 'Cast' || changes.abilityC !== null));
    },
  };
}
