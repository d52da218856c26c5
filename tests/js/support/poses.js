// Bodies for the drawing tests, and the poses that they can take.
import { clamp, hash01, pick } from '../../../static/shooter/numbers.js';
import { hello } from './seat.js';

export function bodyWith(changes) {
  return {
    seat: 1,
    x: 400,
    y: 0,
    z: 0,
    yaw: Math.PI,
    pitch: 0,
    crouch: 0,
    airborne: false,
    agent: 'ember',
    weapon: 'vandal',
    action: 'idle',
    friendly: true,
    blind: false,
    hidden: false,
    speed: 0,
    heading: 0,
    walked: 0,
    actionAge: Infinity,
    shotAge: Infinity,
    landedAge: Infinity,
    opacity: 1,
    scale: 1,
    ...changes,
  };
}

/** What a living body can be doing. */
export const ACTIVITIES = {
  standing: {},
  running: { speed: 108, walked: 14 },
  strafing: { speed: 108, heading: 1.5, walked: 40 },
  recoiling: { shotAge: 60 },
  'with a pistol': { weapon: 'classic' },
  'with a knife': { weapon: 'knife' },
  jumping: { airborne: true, speed: 108 },
  landing: { landedAge: 90 },
  ...Object.fromEntries(
    ['equip', 'reload', 'plant', 'defuse', 'orb', 'cast'].map((action) => [action, { action, actionAge: 300 }]),
  ),
};

const AGENTS = hello.rules.agents.map(({ agent }) => agent);
const WEAPONS = hello.rules.weapons.map(({ weapon }) => weapon);
const ACTIONS = ['idle', 'idle', 'idle', 'idle', 'equip', 'reload', 'plant', 'defuse', 'orb', 'cast'];
const MAX_PITCH = Math.PI / 4;

/** A living body in any pose. The extremes of crouch, pitch and speed come up often. */
export function randomBody(seed) {
  let draws = 0;
  const random = () => hash01(seed, draws++);
  const fraction = () => clamp(2 * random() - 0.5, 0, 1);
  return bodyWith({
    agent: pick(AGENTS, random()),
    weapon: pick(WEAPONS, random()),
    action: pick(ACTIONS, random()),
    actionAge: 1500 * random() ** 2,
    yaw: 2 * Math.PI * random(),
    pitch: MAX_PITCH * (2 * fraction() - 1),
    crouch: fraction(),
    speed: 135 * fraction(),
    heading: 2 * Math.PI * random(),
    walked: 100 * random(),
    airborne: random() < 0.2,
    blind: random() < 0.1,
    landedAge: random() < 0.2 ? 300 * random() : Infinity,
    shotAge: random() < 0.3 ? 55 + 200 * random() : Infinity,
  });
}

/** The heights of a body's hitboxes above its feet, and their radii. */
export function hitboxesOf({ crouch }) {
  const { physics, hitboxes, unit } = hello.rules;
  const blend = (standing, crouched) => (standing + (crouched - standing) * crouch) / unit;
  const top = blend(physics.standing_height, physics.crouched_height);
  return {
    top,
    eye: top - physics.eye_depth / unit,
    neck: top - hitboxes.torso_depth / unit,
    hips: blend(hitboxes.standing_hips, hitboxes.crouched_hips),
    headRadius: hitboxes.head_radius / unit,
    torsoRadius: hitboxes.torso_radius / unit,
    limbRadius: hitboxes.limb_radius / unit,
  };
}
