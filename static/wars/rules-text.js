// The help for each advanced rule and each skill. The numbers in it come from the server.
import { formatRange, pluralise } from './text.js';
/** @import { Rule, RulesInfo, Skill, UnitInfo } from './net/messages.js' */
/** @import { IconName } from './screens/controls.js' */

/** @type {Record<Rule, { icon: IconName, title: string, text: (rules: RulesInfo) => string }>} */
export const RULE_HELP = {
  wounds: {
    icon: 'wounds',
    title: 'Wounds',
    text: () => 'A unit at half health does half damage, so it pays to strike first.',
  },
  'return-fire': {
    icon: 'returnFire',
    title: 'Return fire',
    text: () => 'A target that survives shoots back, if it can. Finish it off, or shoot from outside its range.',
  },
  fire: {
    icon: 'ignite',
    title: 'Fire',
    text: ({ fire_turns }) =>
      `Pikes and wrecks set forest alight. It burns for ${fire_turns} turns, spreads, and hurts ground units in it.`,
  },
  production: {
    icon: 'factory',
    title: 'Production',
    text: ({ production_turns, max_army }) =>
      `A captured building builds a unit every ${production_turns} of your turns, up to an army of ${max_army}.`,
  },
  headquarters: {
    icon: 'headquarters',
    title: 'Headquarters',
    text: () => 'Destroy the enemy’s headquarters and you win at once. Guard your own: it cannot shoot.',
  },
};

/** @type {Record<Skill, (stats: UnitInfo, rules: RulesInfo) => string>} */
const SKILL_EFFECTS = {
  attack: ({ range, weapon }) =>
    `Shoots an enemy ${formatRange(range)} ${range[1] === 1 ? 'hex' : 'hexes'} away.` +
    (weapon === 'barrage' ? ' It also splashes friend and enemy beside it, and lowers the ground.' : ''),
  repair: (_, { repair_heal }) => `Gives ${repair_heal} health to a damaged friend next to it, but not to infantry.`,
  load: () => 'Takes one infantry unit next to it aboard. A passenger cannot be hit, but dies with its carrier.',
  unload: () => 'Puts the passenger down on an empty hex next to it. The passenger can then shoot, but not move.',
  ignite: (_, { fire_turns }) =>
    `Sets a forest hex next to it alight for ${fire_turns} turns. Fire spreads, and hurts both sides’ ground units.`,
};

/** What a unit's skill does, and what it costs. @param {Skill} skill @param {UnitInfo} stats @param {RulesInfo} rules */
export function describeSkill(skill, stats, rules) {
  const { spends_action, cooldown_turns } = stats.skill_rules[stats.skills.indexOf(skill)];
  const cooldown = cooldown_turns ? ` Ready again in ${pluralise(cooldown_turns, 'turn')}.` : '';
  return {
    effect: SKILL_EFFECTS[skill](stats, rules),
    cost: (spends_action ? 'Uses this turn’s action.' : 'Uses no action.') + cooldown,
  };
}
