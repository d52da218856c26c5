// A mock server that plays a synthetic scene to the real page.
import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { tickMilliseconds } from '../../static/shooter/net/units.js';
import { Baseline, BitWriter, blankOf } from '../../static/shooter/net/wire.js';
import { hello } from './scenes.js';

/** Writes a stream of one section. A list keeps its first members, in their order. */
function sectionWriter({ shape, fields }) {
  const known = [];
  if (shape === 'one') {
    const only = new Baseline(fields);
    return (row, writer) => only.write({ ...blankOf(fields), ...row }, writer);
  }
  return (rows = [], writer) => {
    if (shape === 'events') known.length = 0;
    writer.bit(Number(rows.length > 0));
    if (rows.length === 0) return;
    rows.forEach((row, index) => {
      const isNew = index === known.length;
      if (isNew) known.push(new Baseline(fields));
      writer.bit(1);
      known[index].write({ ...blankOf(fields), ...row }, writer);
      if (isNew) known[index].expectNoChange();
    });
    writer.bit(0);
  };
}

function play(socket, scene, build) {
  const writers = hello.snapshot.map(sectionWriter);
  const began = performance.now();
  let tick = 0;
  socket.send(JSON.stringify({ ...hello, build }));
  const timer = setInterval(() => {
    while (tick * tickMilliseconds(hello.rules) < performance.now() - began) {
      const [snapshot, writer] = [scene(++tick), new BitWriter()];
      hello.snapshot.forEach(({ name }, index) => writers[index](snapshot[name], writer));
      socket.send(Uint8Array.from(writer.bytes));
    }
  }, 4);
  socket.on('close', () => clearInterval(timer));
}

/** Opens the game at `url` in `page`, whose context must have `bypassCSP`, and plays `scene` to it until it closes. */
export async function showScene(page, url, scene) {
  const arena = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(arena, 'listening');
  arena.on('connection', (socket, request) => play(socket, scene, request.url.slice(1)));
  page.on('close', () => arena.close());
  await page.addInitScript((port) => {
    window.WebSocket = class extends WebSocket {
      constructor() {
        super(`ws://127.0.0.1:${port}/${document.querySelector('meta[name=build]').content}`);
      }
    };
  }, arena.address().port);
  await page.goto(url);
}
