// Synthetic scenes for benchmarks. Each gives the snapshot for any tick, as a server would send it. What it leaves out is zero.
import { readFileSync } from 'node:fs';
import { terrainOf } from '../../static/shooter/net/terrain.js';
import { MAX_PITCH, toWireAngle } from '../../static/shooter/net/units.js';

export const hello = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url), 'utf8'));
const { unit, ticks_per_second, agents, physics } = hello.rules;
const terrain = terrainOf(hello.map);
const EYE_HEIGHT = (physics.standing_height - physics.eye_depth) / unit;
const SEATS = Array.from({ length: 10 }, (_, seat) => ({ seat, agent: agents[seat % 5].agent }));
/** Where things stand in the worst scene: so far ahead of the eye, and so far to its right. */
const BODY_OFFSETS = SEATS.map(({ seat }) => [70 + ((seat * 37) % 90), seat * 18 - 85]);
const ENTITIES = [
  { kind: 'smoke', ability: 'shroud', place: [210, -140], radius: 80 },
  { kind: 'smoke', ability: 'shroud', place: [280, 10], radius: 80 },
  { kind: 'smoke', ability: 'screen', place: [190, 130], radius: 60 },
  { kind: 'fire', ability: 'blaze', place: [130, 0], radius: 80 },
];
/** A body is in sight if this height above its feet is. */
const CHEST_HEIGHT = 24;
const SHOT_RANGE = 150;
const TICKS_BETWEEN_SHOTS = 6;
const ROUND_TICKS = 6400;

/** The ground so far ahead of the eye, and so far to its right. */
function offsetFrom(eye, ahead, right) {
  const x = eye.x + Math.cos(eye.yaw) * ahead - Math.sin(eye.yaw) * right;
  const y = eye.y + Math.sin(eye.yaw) * ahead + Math.cos(eye.yaw) * right;
  return { x, y, z: terrain.heightAt(x, y) };
}

function isInSight(eye, { x, y, z }) {
  return z < Infinity && terrain.isClear({ ...eye, z: eye.z + EYE_HEIGHT }, { x, y, z: z + CHEST_HEIGHT });
}

/**
 * Of the floor tiles and directions from which the most bodies and things are in sight, the one with the most open
 * floor. `isWanted` is given how far the eye's feet are above a body's.
 */
function widestView(isWanted) {
  let best = { score: -1 };
  terrain.tops.forEach((top, tile) => {
    if (top === Infinity || top > terrain.grounds[tile] || terrain.isStair(tile)) return;
    for (let turn = 0; turn < 8; turn++) {
      const [column, row] = [tile % terrain.columns, Math.floor(tile / terrain.columns)];
      const eye = { x: column * 40 + 20, y: row * 40 + 20, z: top, yaw: (turn * Math.PI) / 4 };
      const spots = [...BODY_OFFSETS, ...ENTITIES.map(({ place }) => place)].map((place) => offsetFrom(eye, ...place));
      if (spots.some(({ z }) => z === Infinity)) continue;
      let score = 1000 * spots.filter((spot) => isWanted(top - spot.z) && isInSight(eye, spot)).length;
      for (let lean = -1; lean <= 1; lean += 0.25) {
        for (let ahead = 20; ahead < 360; ahead += 20) score += isInSight(eye, offsetFrom(eye, ahead, ahead * lean));
      }
      if (score > best.score) best = { score, eye };
    }
  });
  return best.eye;
}

const LEVEL_EYE = { ...widestView((above) => Math.abs(above) <= physics.level / unit), pitch: 0 };
const HIGH_EYE = { ...widestView((above) => above >= (2 * physics.level) / unit), pitch: -MAX_PITCH / 2 };

function at(eye, ahead, right) {
  const { x, y, z } = offsetFrom(eye, ahead, right);
  // A body's circle may take it into a building's corner.
  return { x: Math.round(x * unit), y: Math.round(y * unit), z: Math.round((z < Infinity ? z : eye.z) * unit) };
}

/** Only the map and the gun. The eye sways, and the gun fires ten times a second. */
export function quietScene(tick, eye = LEVEL_EYE) {
  const shots = Math.floor(tick / TICKS_BETWEEN_SHOTS);
  const shoots = tick % TICKS_BETWEEN_SHOTS === 0;
  const feet = at(eye, 0, 0);
  const yaw = toWireAngle(eye.yaw + 0.1 * Math.sin((1.4 * tick) / ticks_per_second));
  const pitch = Math.sign(eye.pitch) * toWireAngle(Math.abs(eye.pitch));
  const guns = { weapon: 'vandal', primary: 'vandal', sidearm: 'classic', magazine: 25 - (shots % 25), reserve: 75 };
  const { x, y, z } = at(eye, SHOT_RANGE, 0);
  const muzzle = { from_x: feet.x, from_y: feet.y, from_z: feet.z + EYE_HEIGHT * unit };
  return {
    link: { frame: tick, control: 'bot' },
    round: { tick, clock: ROUND_TICKS - tick, phase: 'live', phase_ticks: ROUND_TICKS, number: 1 },
    teams: [{ team: 0 }, { team: 1 }],
    players: SEATS.map((player) => ({ ...player, team: Number(player.seat >= 5), alive: true })),
    me: { ...feet, yaw, pitch, ...guns, agent: 'sable', health: 100, shield: 50, speed: 400 },
    kit: agents[2].abilities.map((ability, slot) => ({ ability, key: 'cqex'[slot], held: 1, ready: slot < 3 })),
    sounds: shoots ? [{ noise: 'shot', seat: 0, weapon: 'vandal' }] : [],
    tracers: shoots ? [{ ...muzzle, x, y, rise: z - feet.z, flesh: true, seat: 0 }] : [],
  };
}

/** Adds ten bodies that run in small circles, three smokes and a fire, all close by. */
export function worstScene(tick, eye = LEVEL_EYE) {
  const lap = (12 * tick) / ticks_per_second;
  const bodies = SEATS.map(({ seat, agent }) => {
    const [ahead, right] = BODY_OFFSETS[seat];
    const place = at(eye, ahead + 8 * Math.cos(lap + seat), right + 8 * Math.sin(lap + seat));
    return { seat, agent, ...place, yaw: toWireAngle(seat * 2), weapon: 'vandal' };
  });
  const things = ENTITIES.map(({ kind, ability, place, radius }, id) => {
    const lifetime = { age: ticks_per_second + tick, life: ROUND_TICKS };
    return { id, kind, ability, ...at(eye, ...place), size: radius * unit, ...lifetime };
  });
  return { ...quietScene(tick, eye), bodies, things };
}

/** The worst scene from a ledge, looking down at it. */
export const highGroundScene = (tick) => worstScene(tick, HIGH_EYE);
/** The same at full pitch, where the ground fills the view. */
export const lookingDownScene = (tick) => worstScene(tick, { ...HIGH_EYE, pitch: -MAX_PITCH });
/** The worst scene at full pitch the other way, where roofs and sky do. */
export const lookingUpScene = (tick) => worstScene(tick, { ...LEVEL_EYE, pitch: MAX_PITCH });
