// An order's forecast, in words.
import { formatRange, pluralise } from '../text.js';
/** @import { Unit } from '../board/board.js' */
/** @import { BurningMove, Forecast, RulesInfo, Wood } from '../net/messages.js' */
/** @import { Plan } from '../play/plans.js' */

/** The server rounds every slight chance up to 1. @param {number} percent */
const formatChance = (percent) => (percent === 1 ? '1% or less' : `${percent}%`);

/**
 * A line for the target, the splash, the other units at risk and the flooding, as far as each applies.
 * @param {Forecast} forecast @param {Unit[]} units @param {number} target
 */
export function describeForecast(forecast, units, target) {
  const { kill_percent, splashed, splash_by_roll, casualties, floods, unwounded, may_ignite } = forecast;
  const { kind, side: enemySide } = units[target];
  /** @param {number} id */
  const nameOf = (id) => (units[id].side === enemySide ? units[id].kind : `your ${units[id].kind}`);
  const drownPercent = casualties.find(({ unit }) => unit === target)?.drown_percent;
  const bystanders = casualties.filter(({ unit }) => unit !== target);

  const lines = [];
  if (kill_percent === 0) lines.push(`${kind} survives`);
  else if (kill_percent === 100) lines.push(`Destroys ${kind}`);
  else if (kill_percent === drownPercent) lines.push(`${formatChance(kill_percent)} to drown ${kind}`);
  else lines.push(`${formatChance(kill_percent)} to destroy ${drownPercent ? 'or drown ' : ''}${kind}`);
  if (kill_percent > 0 && kind === 'Headquarters') lines[0] += kill_percent === 100 ? ' and wins' : ' and win';
  if (unwounded) lines.push(`Your wounds lower it from ${formatRange(unwounded)}`);
  if (splashed.length > 0) lines.push(`Splash ${formatRange(splash_by_roll)}: ${splashed.map(nameOf).join(', ')}`);
  if (bystanders.length > 0) {
    const risks = bystanders.map((each) => `${nameOf(each.unit)} (${formatChance(each.kill_percent)})`);
    lines.push(`Also at risk: ${risks.join(', ')}`);
  }
  if (floods.length > 0) lines.push(`May flood ${floods.length === 1 ? '1 hex' : `${floods.length} hexes`}`);
  if (may_ignite) lines.push('A wreck may start a fire');
  return lines;
}

/**
 * What the target does in return, or that it cannot.
 * @param {Plan} plan @param {Unit[]} units @param {number} attacker @param {RulesInfo} rules
 * @returns {{ warnings: string[], relief?: string }}
 */
export function describeReturnFire({ forecast, target, isSafeElsewhere }, units, attacker, rules) {
  if (!forecast || target === undefined || !rules.on.includes('return-fire')) return { warnings: [] };
  if (!forecast.return_fire) {
    const goesWithoutSaying = forecast.kill_percent === 100 || units[target].kind === 'Headquarters';
    return { warnings: [], relief: goesWithoutSaying ? undefined : 'It cannot shoot back' };
  }
  const { damage, kill_percent } = forecast.return_fire;
  const warnings = [
    `${forecast.kill_percent > 0 ? 'If it survives, it' : 'It'} shoots back for ${formatRange(damage)}`,
  ];
  if (kill_percent === 100) warnings.push(`You lose your ${units[attacker].kind}`);
  else if (kill_percent > 0) warnings.push(`${formatChance(kill_percent)} to lose your ${units[attacker].kind}`);
  return { warnings, relief: isSafeElsewhere ? 'From another hex, it could not' : undefined };
}

/** @param {BurningMove} burns @param {Unit} unit */
export function describeBurns({ damage, is_fatal, burns_next_turn }, { kind }) {
  if (is_fatal) return [`The fire destroys your ${kind}`];
  return [`The fire takes ${damage} health`, ...(burns_next_turn ? ['It burns again next turn if it stays'] : [])];
}

/** Lighting a fire in a wood. @param {Wood} wood @param {Unit[]} units @param {number} lighter @param {RulesInfo} rules */
export function describeIgnition({ hexes, units: inside }, units, lighter, { fire_turns }) {
  /** @param {boolean} isOwn */
  const kinds = (isOwn) =>
    inside.flatMap((id) => ((units[id].side === units[lighter].side) === isOwn ? [units[id].kind] : [])).join(', ');
  const others = hexes.length - 1;
  const lines = [
    `Burns for ${pluralise(fire_turns, 'turn')}`,
    others === 0 ? 'It has nowhere to spread' : `May spread to ${others} more ${others === 1 ? 'hex' : 'hexes'}`,
  ];
  if (kinds(false)) lines.push(`Enemies in this forest: ${kinds(false)}`);
  return { lines, warnings: kinds(true) ? [`Yours in this forest: ${kinds(true)}`] : [] };
}
