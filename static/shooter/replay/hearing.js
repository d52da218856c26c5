// A replay stores sounds and damage at their source. This works out what one player was sent for them.
// It mirrors `src/shooter/rules/hearing.rs`, and `tests/data/rule-vectors.json` holds the two together.
import { BEARINGS } from '../net/units.js';

/** @import { Rules } from '../net/messages.js' */
/** @import { Hit, Pose, ReplaySound, Sound, DamageEvent } from '../net/records.js' */
/** @typedef {{ x: number, y: number }} Point */

/** @type {(from: Point, to: Point) => number} */
const bearingOf = (from, to) =>
  Math.round((Math.atan2(to.y - from.y, to.x - from.x) * BEARINGS) / (2 * Math.PI)) & (BEARINGS - 1);

/**
 * @param {ReplaySound[]} noises @param {Pose[]} poses @param {number} listener @param {Rules} rules
 * @returns {Sound[]}
 */
export function soundsHeard(noises, poses, listener, rules) {
  const [nearLimit, middleLimit] = rules.band_metres;
  const listenerPose = poses[listener];
  return noises.flatMap((sound) => {
    const { noise, seat, weapon, ability } = sound;
    const fromBody = seat !== null && sound.x === 0 && sound.y === 0 && sound.z === 0;
    const source = fromBody ? poses[seat] : sound;
    const rise = source.z - listenerPose.z;
    const metres = Math.hypot(source.x - listenerPose.x, source.y - listenerPose.y, rise) / rules.metre;
    if (metres > sound.metres) return [];
    const band = metres <= nearLimit ? 'near' : metres <= middleLimit ? 'middle' : 'far';
    const elevation = Math.abs(rise) <= rules.level_sound_height ? 'level' : rise > 0 ? 'above' : 'below';
    return [
      {
        noise,
        bearing: bearingOf(listenerPose, source),
        band,
        elevation,
        seat: fromBody ? seat : null,
        weapon,
        ability,
      },
    ];
  });
}

/**
 * @param {DamageEvent[]} strikes @param {Pose[]} poses @param {number} seat
 * @returns {Hit[]}
 */
export function hitsOf(strikes, poses, seat) {
  const own = strikes.filter(({ attacker, victim }) => attacker === seat || victim === seat);
  return own.map(({ attacker, damage, zone, fatal }) => {
    return { damage, zone, fatal, bearing: attacker === seat ? null : bearingOf(poses[seat], poses[attacker]) };
  });
}
