// `val tournament --exec` with bots written for Node, in real processes.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { binary } from '../browser/harness.js';

const local = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Plays one seed of short matches with this source as the bot, and gives the exit code and what was printed. */
async function tournament(t, source, ...more) {
  const cwd = await mkdtemp(join(tmpdir(), 'val-'));
  t.after(() => rm(cwd, { recursive: true }));
  await writeFile(join(cwd, 'my bot.mjs'), source);
  await symlink(local('../node_modules'), join(cwd, 'node_modules'), 'junction');
  const exec = ['--exec', 'node "my bot.mjs"', '--timeout=60'];
  const options = ['--seeds=1', '--length=short', '--map', local('../data/small-map.txt'), ...more];
  return new Promise((resolve) => {
    execFile(binary(), ['tournament', ...exec, 'hard', ...options], { cwd }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** A bot that runs `setUp`, and exits at its 100th view with the number of its commands that had been run by then. */
const countingBot = (setUp, options = '{}') => `
  import WebSocket from 'ws';
  const socket = new WebSocket(process.argv[2].replace('http', 'ws') + '/ws?format=json', ${options});
  let [sequence, seen] = [0, 0];
  let onView = () => {};
  const command = () => socket.send(JSON.stringify({ type: 'command', sequence: ++sequence, seen }));
  socket.on('message', (text) => {
    const { type, link } = JSON.parse(text);
    if (type !== 'view') return;
    seen = link.frame;
    if (seen < 100) return onView();
    console.log('commands run:', link.sequence);
    process.exit(1);
  });
  ${setUp}`;

async function commandsRun(t, source) {
  const { stderr } = await tournament(t, source, '--jobs=1');
  return Number(/commands run: (\d+)/.exec(stderr)?.[1] ?? assert.fail(stderr));
}

test('the example bot plays a tournament unchanged', async (t) => {
  const { code, stdout, stderr } = await tournament(t, await readFile(local('../../docs/bot.mjs')));
  assert.equal(code, 0, stderr);
  assert.doesNotMatch(stderr, /note:/);
  assert.match(
    stdout,
    /^node "my bot.mjs" against hard: won [\d.]+% of 2 games \(95% interval .*\n.*\nrounds \d+–\d+, kills [1-9]/,
  );
  assert.match(stderr, /^Played at [\d.]+ times real time.\n$/m);
});

test('the match does not run ahead of a bot that is driven by its own timer', async (t) => {
  assert.ok((await commandsRun(t, countingBot(`socket.on('open', () => setInterval(command, 15));`))) >= 99);
});

test('a bot that thinks for longer than a tick, away from its handler, misses none', async (t) => {
  assert.equal(await commandsRun(t, countingBot('onView = () => setTimeout(command, 20);')), 99);
});

test('a bot that ignores pings is played by its commands alone', async (t) => {
  assert.equal(await commandsRun(t, countingBot('onView = command;', '{ autoPong: false }')), 99);
});
