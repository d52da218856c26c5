// The selected unit's skills. Each explains itself while it is pointed at, has the focus, or after a long press.
import { display, div, element, span } from '../../shared/dom.js';
import { describeSkill } from '../rules-text.js';
import { capitalise, pluralise } from '../text.js';
import { control, enable } from './controls.js';
/** @import { Advice, RulesInfo, Skill, SkillAdvice, UnitInfo } from '../net/messages.js' */
/** @import { UnitSelection } from '../play/selection.js' */

/** @typedef {ReturnType<typeof describeSkill> & { skill: Skill }} SkillHelp */
/** @typedef {ReturnType<typeof skillState> & { armed: boolean, help: SkillHelp }} SkillButton */

const LONG_PRESS_MILLISECONDS = 400;
const HELP_ID = 'skill-help';

/** @type {Record<string, string | undefined>} */
const REFUSALS = { action_spent: 'Action used', carrier_full: 'Full', carrier_empty: 'Empty' };

/** @param {SkillAdvice} skill @param {Advice} advice */
function skillState({ skill, wait_turns, refusal, targets, hexes }, advice) {
  const choices = skill === 'attack' ? advice.targets.length : targets.length + hexes.length;
  const usable = pluralise(choices, hexes.length > 0 ? 'place' : 'target');
  const none = skill === 'ignite' ? 'No forest' : 'No target';
  const note = wait_turns ? `Ready in ${wait_turns}` : (REFUSALS[refusal ?? ''] ?? (choices ? usable : none));
  return { skill, note, usable: choices > 0 };
}

/** @param {SkillHelp} help */
const drawHelp = ({ skill, effect, cost }) => [
  element('strong', '', capitalise(skill)),
  span('', effect),
  span('muted', cost),
];

/** @param {UnitSelection} selection */
export function skillBar(selection) {
  const [buttons, helpNode] = [div('skills'), div({ class: 'skill-help', id: HELP_ID, role: 'tooltip' })];
  const showHelp = display(helpNode, drawHelp);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pressTimer;
  /** The click that ends a long press must not choose the skill. */
  let wasLongPress = false;

  function hideHelp() {
    clearTimeout(pressTimer);
    showHelp(null);
  }

  /** @param {SkillButton} model @param {number} index */
  function drawButton({ skill, note, usable, armed, help }, index) {
    const node = control(
      { label: capitalise(skill), icon: skill, key: String(index + 1) },
      ({ detail: clickCount }) => {
        if (!wasLongPress || clickCount === 0) selection.toggleSkill(skill);
      },
    );
    node.append(element('small', '', note));
    node.removeAttribute('title');
    node.setAttribute('aria-describedby', HELP_ID);
    node.ariaPressed = String(armed && usable);
    enable(node, usable);

    node.addEventListener('pointerenter', ({ pointerType }) => pointerType === 'mouse' && showHelp(help));
    // A finger leaves as it lifts, and the help stays so that it can be read.
    node.addEventListener('pointerleave', ({ pointerType }) =>
      pointerType === 'mouse' ? hideHelp() : clearTimeout(pressTimer),
    );
    node.addEventListener('focus', () => node.matches(':focus-visible') && showHelp(help));
    node.addEventListener('blur', () => !wasLongPress && hideHelp());
    node.addEventListener('contextmenu', (event) => event.preventDefault());
    node.addEventListener('pointerdown', ({ pointerType }) => {
      if (pointerType === 'mouse') return;
      const explain = () => {
        wasLongPress = true;
        showHelp(help);
      };
      // A skill that cannot be used has nothing else to do with a tap.
      if (usable) pressTimer = setTimeout(explain, LONG_PRESS_MILLISECONDS);
      else explain();
    });
    return node;
  }

  const showButtons = display(buttons, (/** @type {SkillButton[]} */ models) => {
    hideHelp();
    return models.map(drawButton);
  });
  for (const type of ['pointerdown', 'keydown']) {
    const dismiss = () => {
      wasLongPress = false;
      hideHelp();
    };
    document.addEventListener(type, dismiss, { capture: true });
  }

  return {
    node: div('skill-bar', helpNode, buttons),
    /** @param {{ advice: Advice, stats: UnitInfo, rules: RulesInfo } | undefined} unit None hides the bar. */
    update(unit) {
      if (!unit) hideHelp();
      showButtons(
        unit?.advice.skills.map((each) => ({
          ...skillState(each, unit.advice),
          armed: each.skill === selection.skill,
          help: { skill: each.skill, ...describeSkill(each.skill, unit.stats, unit.rules) },
        })),
      );
    },
  };
}
