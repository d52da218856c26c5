// Fills in what older replays lack, as they are read, so that the rest of the page sees only today's format.
import { hash01, pick } from '../numbers.js';

/** @import { GameMap, Rules, Section } from '../net/messages.js' */
/** @import { Entity, ReplayFrame } from '../net/records.js' */
/** @import { Header } from './replay.js' */

/** The wire's lengths in a world unit. */
const UNIT = 256;

/** The values that these rules had before headers listed them. */
const ORIGINAL_RULES = {
  full_health: 100,
  shields: { light_shield: 25, heavy_shield: 50 },
  band_metres: [12, 28],
  fire_rate_tolerance: 512,
  smoke_centre_height: 32 * UNIT,
  wire_height: 12 * UNIT,
  area_half_height: 18 * UNIT,
  barrier_levels: 2,
  level_sound_height: 30 * UNIT,
  hitboxes: {
    head_radius: 2.5 * UNIT,
    torso_radius: 6 * UNIT,
    limb_radius: 9 * UNIT,
    torso_depth: 5 * UNIT,
    limb_depth: 6 * UNIT,
    standing_hips: 17 * UNIT,
    crouched_hips: 8 * UNIT,
  },
};

// In version 1 everyone stands upright on level ground, and no gun has recoil.
const FLAT_PHYSICS = {
  level: 24 * UNIT,
  standing_height: 35 * UNIT,
  crouched_height: 23 * UNIT,
  eye_depth: 3 * UNIT,
  full_crouch: 32,
};
const FLAT_WEAPON = { recoil: [[0, 0]], penetrates: false };
const AIRBORNE_KINDS = ['projectile', 'beam', 'burst'];
/** In world units. */
const THROW_ARC = { start: 25, rise: 36 };
const BEAM_HEIGHT = 22;
const FLASH_HEIGHT = 30;

/**
 * Fields that older replays lack, by section. Added to the end of a file's own table, each is read as 0 or false.
 * @type {Record<string, Record<string, 'int' | 'bool'> | undefined>}
 */
const ADDED_FIELDS = {
  players: { streak: 'int', rank: 'int', empty: 'bool' },
  feed: { fall: 'bool' },
  spike: { z: 'int' },
  poses: {
    z: 'int',
    pitch: 'int',
    crouch: 'int',
    crouched: 'bool',
    airborne: 'bool',
    recoil_yaw: 'int',
    recoil_pitch: 'int',
    protected: 'int',
    respawn_in: 'int',
  },
  things: { z: 'int', pitch: 'int' },
  noises: { z: 'int' },
};

/** Before maps had heights, a hash of a crate's tile chose one of these. */
const ORIGINAL_CRATE_HEIGHTS = ['2', '2', '3'];

/** @param {string[]} rows */
function originalHeights(rows) {
  /** @type {(letter: string, tile: number) => string} */
  const heightOf = (letter, tile) => {
    if (letter === 'x') return pick(ORIGINAL_CRATE_HEIGHTS, hash01(tile, 1));
    return letter === '#' || letter === '=' ? '#' : '0';
  };
  return rows.map((letters, row) =>
    [...letters].map((letter, column) => heightOf(letter, row * letters.length + column)).join(''),
  );
}

/** Version 1 maps are flat, and all that stands on them is crates. @param {GameMap} map @returns {GameMap} */
function flatMap(map) {
  const heights = map.heights ?? originalHeights(map.rows);
  return { ...map, heights, floor: map.rows, cover: heights.map((levels) => levels.replace(/[#0]/g, '.')) };
}

/** @param {Section} section @returns {Section} */
function withAddedFields(section) {
  const added = Object.entries(ADDED_FIELDS[section.name] ?? {}).map(([name, kind]) => ({ name, kind }));
  const missing = added.filter(({ name }) => !section.fields.some((field) => field.name === name));
  return { ...section, fields: [...section.fields, ...missing] };
}

/** @param {Header} header @returns {Header} */
export function upgradeHeader(header) {
  const { version, map, rules } = header;
  const frame = header.frame.map(withAddedFields);
  const earlier = header.earlier?.map((run) => ({ ...run, frame: run.frame.map(withAddedFields) }));
  if (version > 1) return { ...header, frame, earlier };
  const physics = { ...FLAT_PHYSICS, ...rules.physics };
  const weapons = rules.weapons.map((weapon) => ({ ...FLAT_WEAPON, ...weapon }));
  return { ...header, frame, map: flatMap(map), rules: { ...ORIGINAL_RULES, ...rules, physics, weapons } };
}

/** Version 1 has no heights, so this is where its viewer drew each thing. @param {Entity} entity @param {Rules} rules */
function drawnHeight({ kind, ability, age, life }, { abilities, unit }) {
  const effect = abilities.find((spec) => spec.ability === ability)?.effect.kind;
  const progress = Math.min(1, age / life);
  if (kind === 'projectile') return (THROW_ARC.start + THROW_ARC.rise * progress * (1 - progress)) * unit;
  if (kind === 'beam' || effect === 'beams') return BEAM_HEIGHT * unit;
  return kind === 'burst' && effect === 'flash' ? FLASH_HEIGHT * unit : 0;
}

/** @param {ReplayFrame} frame @param {Header} header @returns {ReplayFrame} */
export function upgradeFrame(frame, { version, players, rules }) {
  if (version > 1) return frame;
  const eyeHeight = rules.physics.standing_height - rules.physics.eye_depth;
  // The oldest replays give each seat's team only in the header.
  const hasTeams = frame.players.every((player) => 'team' in player);
  /** @type {(entity: Entity) => Entity} */
  const raised = (entity) =>
    AIRBORNE_KINDS.includes(entity.kind) ? { ...entity, z: drawnHeight(entity, rules) } : entity;
  return {
    ...frame,
    players: hasTeams
      ? frame.players
      : frame.players.map((player) => ({ ...player, team: players[player.seat]?.team })),
    things: frame.things.map(raised),
    bullets: frame.bullets.map((bullet) => ({ ...bullet, from_z: eyeHeight })),
  };
}
