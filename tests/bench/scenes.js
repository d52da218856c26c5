// Made-up scenes for the renderer.

export const OPTIONS = { fieldOfView: 103, enemyColour: '#ff4655', reducedMotion: false, darkFlash: false };
const AGENTS = ['ember', 'veil', 'sable', 'mender', 'rook'];

export function emptyScene({ map, rules }, eye) {
  const me = {
    ...{ x: 0, y: 0, yaw: 0, vx: 0, vy: 0, spread: 0, cooldown: 0, magazine: 25, reserve: 75, speed: 400 },
    ...{ action: 'idle', action_done: 0, action_ticks: 0, health: 100, shield: 50, zoomed: false },
    ...{ weapon: 'vandal', slot: 'primary', primary: 'vandal', sidearm: 'classic', agent: 'sable', side: 'attack' },
    ...{ blind: 0, nearsighted: 0, suppressed: 0, hasted: 0, rekindling: 0, spawns: 1, warps: 1, seat: 0 },
  };
  const view = {
    me,
    link: { control: 'you' },
    round: { tick: 0, clock: 3000, phase: 'live', phase_ticks: 6400, number: 1 },
    spike: { state: 'unknown', x: 0, y: 0, carrier: null, half_defused: false },
  };
  const lists = { bodies: [], outlines: [], things: [], sounds: [], tracers: [], hits: [], callouts: [] };
  return { now: 0, elapsed: 16, seat: 0, map, rules, view, eye: { speed: 0, zoom: 1, ...eye }, fired: null, ...lists };
}

/** The point so far ahead of the eye, and so far to its right. */
export function before({ x, y, yaw }, ahead, right) {
  return { x: x + Math.cos(yaw) * ahead - Math.sin(yaw) * right, y: y + Math.sin(yaw) * ahead + Math.cos(yaw) * right };
}

export function body(seat, fields) {
  return {
    ...{ seat, agent: AGENTS[seat % 5], friendly: seat < 5, yaw: seat * 2, action: 'idle', weapon: 'vandal' },
    ...{ health: null, blind: false, revealed: false, hidden: false, speed: 100, heading: seat * 2, walked: seat * 9 },
    ...{ actionAge: Infinity, shotAge: Infinity, opacity: 1, scale: 1, ...fields },
  };
}

export function thing(id, kind, ability, fields) {
  const rest = { yaw: 0, size: 0, age: 2000, life: 6000, health: null, weapon: null, friendly: false, preview: false };
  return { id, kind, ability, ...rest, ...fields };
}

/** The floor tile and direction with the most open floor in view: where the most can be seen at once. */
function widestView({ rows }) {
  let best = { open: -1 };
  const isFloor = ({ x, y }) => !'#=x'.includes(rows[Math.floor(y / 40)]?.[Math.floor(x / 40)] ?? '#');
  for (let tile = 0; tile < rows.length * rows[0].length; tile++) {
    for (let turn = 0; turn < 8; turn++) {
      const [column, row] = [tile % rows[0].length, Math.floor(tile / rows[0].length)];
      const eye = { x: column * 40 + 20, y: row * 40 + 20, yaw: (turn * Math.PI) / 4 };
      let open = 0;
      for (let lean = -1; lean <= 1; lean += 0.25) {
        for (let ahead = 0; ahead < 360 && isFloor(before(eye, ahead, ahead * lean)); ahead += 20) open++;
      }
      if (open > best.open) best = { open, eye };
    }
  }
  return best.eye;
}

/** The town and the gun. */
export function quietScene(hello) {
  return emptyScene(hello, widestView(hello.map));
}

/** Ten bodies, three smokes and a fire, all close by. */
export function worstScene(hello) {
  const scene = quietScene(hello);
  const at = (ahead, right) => before(scene.eye, ahead, right);
  scene.bodies = Array.from({ length: 10 }, (_, seat) => body(seat, at(70 + ((seat * 37) % 90), seat * 18 - 85)));
  scene.things = [
    thing(1, 'smoke', 'shroud', { ...at(210, -140), size: 80 }),
    thing(2, 'smoke', 'shroud', { ...at(280, 10), size: 80 }),
    thing(3, 'smoke', 'screen', { ...at(190, 130), size: 60 }),
    thing(4, 'fire', 'blaze', { ...at(130, 0), size: 80 }),
  ];
  return scene;
}

/** Moves a scene on to `now`: the eye sways, the bodies walk on the spot, and a shot is fired ten times a second. */
export function advance(scene, now) {
  const shoots = Math.floor(now / 100) !== Math.floor(scene.now / 100);
  scene.elapsed = Math.min(100, now - scene.now);
  scene.eye.yaw += (Math.sin(now / 700) - Math.sin(scene.now / 700)) * 0.1;
  scene.now = now;
  for (const each of scene.bodies) each.walked += scene.elapsed / 10;
  scene.fired = shoots ? 'vandal' : null;
  const shot = { fromX: scene.eye.x, fromY: scene.eye.y, rise: 0, flesh: true, seat: 0 };
  scene.tracers = shoots ? [{ ...shot, ...before(scene.eye, 150, 0) }] : [];
}
