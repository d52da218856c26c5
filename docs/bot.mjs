// A whole bot for val: it buys, runs to a site, plants, and shoots at whoever it sees.
//   npm install ws && node bot.mjs http://localhost:8080
import WebSocket from 'ws';

const page = (process.argv[2] ?? 'http://localhost:8080').replace(/\/$/, '');
const socket = new WebSocket(`${page.replace(/^http/, 'ws')}/ws?format=json`);
const send = (request) => socket.send(JSON.stringify(request));
const angle = (from, to) => Math.round((Math.atan2(to.y - from.y, to.x - from.x) / Math.PI) * 32768) & 0xffff;

let wayFrom;
let sequence = 0;
let shoppedRound = 0;

/** Searches out from `goal`, and gives a function from a point to the middle of the next tile on the way there. */
function route({ rows, places }, tile, goal) {
  const at = ({ x, y }) => `${Math.floor(x / tile)},${Math.floor(y / tile)}`;
  const isFloor = ({ x, y }) => places.some(({ letter }) => letter === rows[(y / tile) | 0][(x / tile) | 0]);
  const next = new Map([[at(goal), null]]);
  const frontier = [goal];
  for (const from of frontier) {
    for (const [east, south] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      const point = { x: from.x + east * tile, y: from.y + south * tile };
      if (!isFloor(point) || next.has(at(point))) continue;
      next.set(at(point), from);
      frontier.push(point);
    }
  }
  return (point) => next.get(at(point));
}

function play({ link, round, me, bodies, shop }) {
  if (round.phase === 'buy' && shoppedRound !== round.number) {
    shoppedRound = round.number;
    const item = ['vandal', 'ghost'].find((gun) => shop.some((offer) => offer.item === gun && !offer.refusal));
    if (item && !me.primary) send({ type: 'buy', item });
    send({ type: 'ready' });
  }
  const enemy = bodies.find((body) => body.seat < 5 !== me.seat < 5 && body.action !== 'dead' && !body.hidden);
  const step = wayFrom(me);
  const intent = enemy
    ? { yaw: angle(me, enemy), fire: sequence % 16 === 0, drawn_tick: round.tick }
    : { yaw: step ? angle(me, step) : me.yaw, forward: step ? 1 : 0, interact: true };
  // One command for each view keeps to the server's pace, with no timer.
  send({ type: 'command', sequence: ++sequence, seen: link.frame, ...intent });
}

socket.on('message', (text) => {
  const message = JSON.parse(text);
  if (message.type === 'hello') {
    const { seat, watching, map, rules } = message;
    console.log(seat === null ? `Waiting for a seat: ${watching}` : `Seat ${seat} on ${map.name}`);
    wayFrom = map && route(map, rules.physics.tile, map.places.find(({ role }) => role === 'site').centre);
    shoppedRound = 0;
  }
  if (message.type === 'view') play(message);
  if (message.type === 'refused') console.log(message.message);
});
socket.on('close', (code, reason) => console.log(`Closed: ${code} ${reason}`));
