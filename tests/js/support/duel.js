// Sets up two real clients in a live round of the real arena, and steers them about its map.
import { topOf } from '../../../static/shooter/net/eye.js';
import { TILE, terrainOf } from '../../../static/shooter/net/terrain.js';
import { Network } from './network.js';
import { UNIT, hello } from './seat.js';

export const RADIUS = hello.rules.physics.radius / UNIT;
export const AROUND = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
export const centre = ([column, row]) => ({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE });
export const angleTo = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

export const tilesOf = (map) => map.rows.flatMap((letters, row) => [...letters].map((_, column) => [column, row]));
/** Neighbouring tiles with place letters can be walked both ways. */
export const isWalkable = (map, [column, row]) => map.places.some(({ letter }) => letter === map.rows[row]?.[column]);
export const heightOf = (map, tile) => terrainOf(map).heightAt(centre(tile).x, centre(tile).y);

/** Two people on opposite teams, in a round just gone live, with nobody else moving. The first makes `requests`. */
export async function duel(t, seed, framesPerSecond, requests = []) {
  const network = new Network(t, seed);
  const people = [await network.join(framesPerSecond), await network.join()];
  for (const request of requests) people[0].client.request(request);
  await network.run(200);
  network.seatIdlePlayers();
  for (const { client } of people) client.request({ type: 'ready', ready: true });
  await network.until(() =>
    people.every(({ scene }) => scene.view.round.phase === 'live' && scene.view.me.action === 'idle'),
  );
  return [network, ...people];
}

/** The top left of so many open, level columns and rows, as near to the middle of the map as there is one. */
export function findRange(map, columns, rows) {
  const fits = ([column, row]) =>
    Array.from({ length: columns * rows }, (_, at) => [column + (at % columns), row + Math.floor(at / columns)]).every(
      (tile) => isWalkable(map, tile) && heightOf(map, tile) === heightOf(map, [column, row]),
    );
  const offCentre = ([, row]) => Math.abs(row - map.rows.length / 2);
  return tilesOf(map)
    .filter(fits)
    .sort((one, other) => offCentre(one) - offCentre(other))[0];
}

/** Has a visitor run to a tile by the shortest way, and gives whether they have stopped there. */
export function sendTo(visitor, goal) {
  const next = new Map([[String(goal), goal]]);
  for (const queue = [goal]; queue.length;) {
    const from = queue.shift();
    for (const tile of AROUND.map(([across, down]) => [from[0] + across, from[1] + down])) {
      if (!isWalkable(visitor.scene.map, tile) || next.has(String(tile))) continue;
      next.set(String(tile), from);
      queue.push(tile);
    }
  }
  const isThere = () => distance(visitor.scene.eye, centre(goal)) < TILE / 3;
  visitor.input.northUp = true;
  visitor.play = ({ eye }) => {
    const step = centre(next.get(String([eye.x, eye.y].map((place) => Math.floor(place / TILE)))));
    visitor.input.setStickMovement(isThere() ? null : { angle: angleTo(eye, step), walk: false });
  };
  return () => isThere() && visitor.scene.eye.speed === 0;
}

/** Puts the crosshair on the middle of a body's head, as it is drawn. */
export function aimAtHead({ scene: { eye, rules }, input: { intent } }, body) {
  const head = topOf(body, rules) - rules.hitboxes.head_radius / UNIT;
  intent.yaw += angleTo(eye, body) - eye.yaw;
  intent.pitch += Math.atan2(head - eye.z, distance(eye, body)) - eye.pitch;
}
