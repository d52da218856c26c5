// Converts a replay's frame into the snapshot that the renderers and the HUD expect.
import { agentSpec, abilitySpec, playerScoreOf } from '../hud/logic/match-info.js';
import { capacity } from '../hud/logic/shop-items.js';
import { teamOf } from '../net/teams.js';
import { weaponSpec } from '../net/units.js';

/** @import { Rules } from '../net/messages.js' */
/** @import { Body, AbilitySlot, Me, ReplayFrame, Pose, Snapshot } from '../net/records.js' */
/** @import { Header, FramePair } from './replay.js' */

const KEYS = /** @type {const} */ (['c', 'q', 'e', 'x']);
/** @type {Snapshot['link']} */
const LINK = { frame: 0, sequence: 0, control: 'bot', can_take_over: false, ready: false, unready: 0, spectators: 0 };

/** The fields that are interpolated between frames. @param {Pose} pose */
const placementOf = ({ x, y, z, yaw, pitch, crouch }) => ({ x, y, z, yaw, pitch, crouch });

/** @type {(frame: ReplayFrame, pose: Pose) => Body} */
function bodyOf(frame, pose) {
  const { crouched, airborne, action, weapon, health, blind, revealed, seat, protected: protection } = pose;
  const { agent } = playerScoreOf(frame, seat);
  return {
    ...placementOf(pose),
    crouched,
    airborne,
    action,
    weapon,
    health,
    blind: blind > 0,
    revealed,
    hidden: false,
    protected: protection > 0,
    agent,
    seat,
  };
}

/** @type {(pose: Pose, agent: Me['agent'], rules: Rules) => AbilitySlot[]} */
function kitOf(pose, agent, rules) {
  return KEYS.map((key, index) => {
    const ability = agentSpec(rules, agent).abilities[index];
    const held = pose[`held_${key}`];
    const ready = held >= (key === 'x' ? capacity(abilitySpec(rules, ability)) : 1);
    return { key, ability, held, ready, cooldown: key === 'e' ? pose.recharge : 0 };
  });
}

/** @type {(pair: FramePair, seat: number, header: Header) => Me} */
function meOf({ from, to, fraction, ticks }, seat, { rules, rounds }) {
  const [pose, next] = [from.poses[seat], to.poses[seat]];
  const since = fraction * ticks;
  return {
    ...pose,
    vx: (next.x - pose.x) / (ticks || 1),
    vy: (next.y - pose.y) / (ticks || 1),
    vz: (next.z - pose.z) / (ticks || 1),
    action_done: Math.min(pose.action_done + since, pose.action_ticks),
    blind: Math.max(0, pose.blind - since),
    slot: weaponSpec(rules, pose.weapon).slot,
    agent: playerScoreOf(from, seat).agent,
    side: rounds[from.round.number - 1].attackers === teamOf(from, seat) ? 'attack' : 'defence',
    cooldown: 0,
    speed: 0,
    crouch_fatigue: 0,
    burst: 0,
    burst_ticks: 0,
    interaction: null,
    pick_up: null,
    spawns: 0,
    warps: 0,
  };
}

/**
 * The snapshots on either side of a point in time, as one seat's view. Both have the earlier frame's state and differ
 * only in positions, so that nobody is seen to die before the shot.
 * @param {FramePair} pair @param {number} seat @param {Header} header
 * @returns {import('../net/snapshot-buffer.js').Interpolation}
 */
export function interpolationOf(pair, seat, header) {
  const { from, to, fraction, ticks } = pair;
  const since = fraction * ticks;
  const me = meOf(pair, seat, header);
  /** @type {Snapshot} */
  const view = {
    ...from,
    round: { ...from.round, tick: from.round.tick + since, clock: Math.max(0, from.round.clock - since) },
    link: LINK,
    me,
    bodies: from.poses
      .filter((pose) => pose.seat !== seat && !from.players[pose.seat].empty)
      .map((pose) => bodyOf(from, pose)),
    kit: kitOf(from.poses[seat], me.agent, header.rules),
    shop: [],
    recap: [],
    pings: [],
    sounds: [],
    tracers: [],
    hits: [],
    callouts: [],
  };
  /** @type {<Placed extends { seat: number }>(body: Placed) => Placed} */
  const moved = (body) => ({ ...body, ...placementOf(to.poses[body.seat]) });
  const { recoil_yaw, recoil_pitch } = to.poses[seat];
  const later = {
    ...view,
    me: { ...moved(me), recoil_yaw, recoil_pitch },
    bodies: view.bodies.map(moved),
    things: to.things,
  };
  return { from: view, to: later, fraction, ticks };
}
