// Plays one match in real time across an upgrade and a kill, and then plays its replay with the page's own code:
// `node tests/bench/upgrade.js OLD_BINARY NEW_BINARY`. It takes ten to fifteen minutes.
import assert from 'node:assert/strict';
import { on } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { Replay } from '../../static/shooter/replay/file.js';
import { Playback } from '../../static/shooter/replay/playback.js';
import { SceneBuilder } from '../../static/shooter/replay/scene-builder.js';
import { startServer } from '../browser/harness.js';

const [oldBinary, newBinary] = process.argv.slice(2);
const data = await mkdtemp(join(tmpdir(), 'val-'));

function start(binary) {
  process.env.VAL_BIN = binary;
  return startServer({ FORGE_APP_DATA: data, FORGE_APP_COMMIT: binary === oldBinary ? 'old' : 'new' });
}

const rounds = (view) => view.teams.reduce((sum, team) => sum + team.score, 0);

/** Joins the room and lets a bot cover, until `isDone` says so. Gives that message, and leaves the socket open. */
async function play(server, isDone) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/r/${code}/ws?format=json`, { headers: { cookie } });
  let first;
  for await (const [text] of on(socket, 'message')) {
    const message = JSON.parse(text);
    if (message.type === 'alert') console.log(`  ${message.message}`);
    if (message.type === 'view') {
      socket.send(JSON.stringify({ type: 'seen', frame: message.link.frame }));
      if (!first)
        console.log(`Round ${message.round.number}, in seat ${message.me.seat}, after ${rounds(message)} decided`);
      first ??= message;
    }
    if (isDone(message)) return { first, last: message };
  }
}

const older = await start(oldBinary);
const cookie = (await fetch(older.url)).headers.get('set-cookie').split(';')[0];
const body = JSON.stringify({ length: 'short', bots: 'hard' });
const { code } = await (await fetch(`${older.url}/api/rooms`, { method: 'POST', headers: { cookie }, body })).json();
let newer = await start(newBinary);
try {
  await play(older, (message) => message.type === 'view' && rounds(message) === 2);
  const moved = await play(newer, (message) => message.round?.number === 4 && message.round.phase === 'live');
  assert.equal(rounds(moved.first), 2);
  await older.crash();
  const restart = await newer.crash();
  newer = await restart();
  const { first, last } = await play(newer, (message) => message.type === 'result');
  assert.equal(rounds(first), 3);

  const result = await (await fetch(`${newer.url}/api/matches/${last.id}`)).json();
  const bytes = await (await fetch(`${newer.url}/api/matches/${last.id}/replay`)).arrayBuffer();
  const replay = new Replay(new Uint8Array(bytes));
  const [playback, scenes, kills] = [new Playback(replay), new SceneBuilder(replay), new Map()];
  while (!playback.ended) {
    playback.advance(15);
    for (const { id, victim } of scenes.build(playback, 16).scene.view.feed) kills.set(id, victim);
  }
  assert.deepEqual(
    [...kills.values()],
    result.rounds.flatMap((round) => round.kills.map((kill) => kill.victim)),
  );
  const earlier = replay.header.earlier?.map((run) => run.bytes) ?? [];
  console.log(`It ended ${result.score.join('–')}. The replay shows all ${kills.size} kills in the report.`);
  console.log(`It has ${bytes.byteLength} bytes, of which [${earlier}] use another build's field table.`);
} finally {
  await older.stop();
  await newer.stop();
}
