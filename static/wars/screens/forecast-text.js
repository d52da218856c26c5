// An attack's forecast, in words.
import { formatRange } from '../text.js';
/** @import { Unit } from '../board/board.js' */
/** @import { Forecast } from '../net/messages.js' */

/** The server rounds every slight chance up to 1. @param {number} percent */
const formatChance = (percent) => (percent === 1 ? '1% or less' : `${percent}%`);

/**
 * A line for the target, the splash, the other units at risk and the flooding, as far as each applies.
 * @param {Forecast} forecast @param {Unit[]} units @param {number} target
 */
export function describeForecast({ kill_percent, splashed, splash_by_roll, casualties, floods }, units, target) {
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
  if (splashed.length > 0) lines.push(`Splash ${formatRange(splash_by_roll)}: ${splashed.map(nameOf).join(', ')}`);
  if (bystanders.length > 0) {
    const risks = bystanders.map((each) => `${nameOf(each.unit)} (${formatChance(each.kill_percent)})`);
    lines.push(`Also at risk: ${risks.join(', ')}`);
  }
  if (floods.length > 0) lines.push(`May flood ${floods.length === 1 ? '1 hex' : `${floods.length} hexes`}`);
  return lines;
}
