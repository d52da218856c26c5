// Synthetic scenes for benchmarks. Each gives the snapshot for any tick, as a server would send it. What it leaves out is zero.
import { readFileSync } from 'node:fs';
import { toWireAngle } from '../../static/shooter/net/units.js';

export const hello = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url), 'utf8'));
const { unit, ticks_per_second, agents } = hello.rules;
const SEATS = Array.from({ length: 10 }, (_, seat) => ({ seat, agent: agents[seat % 5].agent }));
/** Where things stand in the worst scene: so far ahead of the eye, and so far to its right. */
const BODY_OFFSETS = SEATS.map(({ seat }) => [70 + ((seat * 37) % 90), seat * 18 - 85]);
const ENTITIES = [
  { kind: 'smoke', ability: 'shroud', place: [210, -140], radius: 80 },
  { kind: 'smoke', ability: 'shroud', place: [280, 10], radius: 80 },
  { kind: 'smoke', ability: 'screen', place: [190, 130], radius: 60 },
  { kind: 'fire', ability: 'blaze', place: [130, 0], radius: 80 },
];
/** A line of sight is checked at these shares of its length. */
const SIGHT_SAMPLES = Array.from({ length: 101 }, (_, step) => step / 100);
const EYE = widestView(hello.map);
const TICKS_BETWEEN_SHOTS = 6;
const ROUND_TICKS = 6400;

/** The point so far ahead of the eye, and so far to its right. */
function offsetFrom({ x, y, yaw }, ahead, right) {
  return { x: x + Math.cos(yaw) * ahead - Math.sin(yaw) * right, y: y + Math.sin(yaw) * ahead + Math.cos(yaw) * right };
}

/** Of the floor tiles and directions from which every body and thing is in sight, the one with the most open floor. */
function widestView({ rows }) {
  let best = { open: -1 };
  const isFloor = ({ x, y }) => !'#=x'.includes(rows[Math.floor(y / 40)]?.[Math.floor(x / 40)] ?? '#');
  for (let tile = 0; tile < rows.length * rows[0].length; tile++) {
    for (let turn = 0; turn < 8; turn++) {
      const [column, row] = [tile % rows[0].length, Math.floor(tile / rows[0].length)];
      const eye = { x: column * 40 + 20, y: row * 40 + 20, yaw: (turn * Math.PI) / 4 };
      const isInSight = ([ahead, right]) =>
        SIGHT_SAMPLES.every((part) => isFloor(offsetFrom(eye, ahead * part, right * part)));
      if (![...BODY_OFFSETS, ...ENTITIES.map(({ place }) => place)].every(isInSight)) continue;
      let open = 0;
      for (let lean = -1; lean <= 1; lean += 0.25) {
        for (let ahead = 0; ahead < 360 && isFloor(offsetFrom(eye, ahead, ahead * lean)); ahead += 20) open++;
      }
      if (open > best.open) best = { open, eye };
    }
  }
  return best.eye;
}

function at(ahead, right) {
  const { x, y } = offsetFrom(EYE, ahead, right);
  return { x: Math.round(x * unit), y: Math.round(y * unit) };
}

/** Only the map and the gun. The eye sways, and the gun fires ten times a second. */
export function quietScene(tick) {
  const shots = Math.floor(tick / TICKS_BETWEEN_SHOTS);
  const shoots = tick % TICKS_BETWEEN_SHOTS === 0;
  const eye = { ...at(0, 0), yaw: toWireAngle(EYE.yaw + 0.1 * Math.sin((1.4 * tick) / ticks_per_second)) };
  const guns = { weapon: 'vandal', primary: 'vandal', sidearm: 'classic', magazine: 25 - (shots % 25), reserve: 75 };
  return {
    link: { frame: tick, control: 'bot' },
    round: { tick, clock: ROUND_TICKS - tick, phase: 'live', phase_ticks: ROUND_TICKS, number: 1 },
    teams: [{ team: 0 }, { team: 1 }],
    players: SEATS.map((player) => ({ ...player, team: Number(player.seat >= 5), alive: true })),
    me: { ...eye, ...guns, agent: 'sable', health: 100, shield: 50, speed: 400 },
    kit: agents[2].abilities.map((ability, slot) => ({ ability, key: 'cqex'[slot], held: 1, ready: slot < 3 })),
    sounds: shoots ? [{ noise: 'shot', seat: 0, weapon: 'vandal' }] : [],
    tracers: shoots ? [{ from_x: eye.x, from_y: eye.y, ...at(150, 0), flesh: true, seat: 0 }] : [],
  };
}

/** Adds ten bodies that run in small circles, three smokes and a fire, all close by. */
export function worstScene(tick) {
  const lap = (12 * tick) / ticks_per_second;
  const bodies = SEATS.map(({ seat, agent }) => {
    const [ahead, right] = BODY_OFFSETS[seat];
    const place = at(ahead + 8 * Math.cos(lap + seat), right + 8 * Math.sin(lap + seat));
    return { seat, agent, ...place, yaw: toWireAngle(seat * 2), weapon: 'vandal' };
  });
  const things = ENTITIES.map(({ kind, ability, place, radius }, id) => {
    return { id, kind, ability, ...at(...place), size: radius * unit, age: ticks_per_second + tick, life: ROUND_TICKS };
  });
  return { ...quietScene(tick), bodies, things };
}
