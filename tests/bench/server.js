// What the server costs: CPU, memory, bytes and tick lateness under `val load`, and how quickly its pages answer.
// Linux only. `VAL_BIN=target/*/release/val node tests/bench/server.js [scenario …]`
// A scenario that ends in `-tls` runs over HTTPS, and needs Pebble.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { binary, startServer } from '../browser/harness.js';
import { secureGet, startAuthority } from '../browser/pebble.js';
import { latenessWithin, readMetrics } from './metrics.js';

/** The buy phase's last second, and the players spreading out. */
const WARM_UP_SECONDS = 10;
const MEASURED_SECONDS = 10;
const REQUESTS = 200;
const CONNECTIONS = 2000;

const LOADS = {
  '1-room': { rooms: 1 },
  '50-rooms': { rooms: 50 },
  '100-rooms': { rooms: 100 },
  '100-rooms-of-bots': { rooms: 100, players: 1 },
  '1000-spectators': { rooms: 0, spectators: 1000 },
};

/** User and system time. The kernel counts it in hundredths of a second. */
function cpuMilliseconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

function residentMib(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

async function measure({ pid, url }) {
  const [before, began, cpu] = [await readMetrics(url), performance.now(), cpuMilliseconds(pid)];
  await sleep(MEASURED_SECONDS * 1000);
  const cpuPerSecond = ((cpuMilliseconds(pid) - cpu) * 1000) / (performance.now() - began);
  return { cpuPerSecond, mib: residentMib(pid), before, after: await readMetrics(url) };
}

async function idle(server) {
  await (await fetch(server.url)).text();
  const { cpuPerSecond, mib } = await measure(server);
  return { '% of a core': cpuPerSecond / 10, MiB: mib };
}

async function loaded(server, { rooms, players = 10, spectators = 0 }) {
  const options = {
    url: server.tls?.url ?? server.url,
    rooms,
    players,
    spectators,
    'warm-up': WARM_UP_SECONDS - 1,
    seconds: MEASURED_SECONDS + 2,
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const load = promisify(execFile)(binary(), ['load', '--json', ...flags], { env: server.tls?.variables });
  const sockets = rooms * players + (spectators > 0 ? spectators + 10 : 0);
  while (load.child.exitCode === null && (await readMetrics(server.url)).get('val_sockets') < sockets) await sleep(100);
  await sleep(WARM_UP_SECONDS * 1000);
  const { cpuPerSecond, mib, before, after } = await measure(server);
  const report = JSON.parse((await load).stdout);
  return {
    '% of a core': cpuPerSecond / 10,
    'CPU ms a socket-second': cpuPerSecond / sockets,
    MiB: mib,
    'p99 lateness ms, at most': latenessWithin(0.99, before, after),
    'frames a seat-second': report.frames,
    'bytes a seat-second': report.bytes,
    'bodies in view': report.bodies,
    'live share': report.live_share,
    lost: report.lost,
    ...(spectators > 0 && { 'bytes a spectator-second': report.spectator_bytes }),
  };
}

async function medianMilliseconds(request) {
  const times = [];
  while (times.length < REQUESTS) {
    const began = performance.now();
    await request();
    times.push(performance.now() - began);
  }
  return times.sort((one, other) => one - other)[REQUESTS / 2];
}

async function pages({ url }) {
  const script = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(url)).text())[1];
  const medians = {};
  for (const path of ['/', script, '/api/status', '/wars', '/api/wars', '/metrics'])
    medians[`${path} ms`] = await medianMilliseconds(async () => (await fetch(url + path)).arrayBuffer());
  return medians;
}

/** A copy of Harbour, and a way to post it. */
async function draft(url) {
  const { text: body } = await (await fetch(`${url}/api/maps/Harbour`)).json();
  return async (path) => (await fetch(url + path, { method: 'POST', body })).json();
}

/** What an author waits for. */
async function maps({ url }) {
  const post = await draft(url);
  const figures = {};
  for (const path of ['/api/maps/check', '/api/maps/playtest'])
    figures[`${path} ms`] = await medianMilliseconds(() => post(path));
  const began = performance.now();
  await finishReport(url, post);
  return { ...figures, 's for a report': (performance.now() - began) / 1000 };
}

async function finishReport(url, post) {
  const { id } = await post('/api/maps/reports');
  while ((await (await fetch(`${url}/api/maps/reports/${id}`)).json()).state !== 'done') await sleep(100);
}

/** Its lateness should be that of `50-rooms`. */
async function loadedDuringReports(server) {
  const post = await draft(server.url);
  let figures;
  const measuring = loaded(server, LOADS['50-rooms']).then((measured) => (figures = measured));
  while (!figures) await finishReport(server.url, post);
  return measuring;
}

/** What a new connection costs, with its handshake and one small request. */
async function connections({ pid, url, tls }) {
  const plainGet = async () => text((await once(get(`${url}/favicon.ico`, { agent: false }), 'response'))[0]);
  const before = cpuMilliseconds(pid);
  for (let made = 0; made < CONNECTIONS; made++)
    await (tls ? secureGet({ ...tls.client, path: '/favicon.ico' }) : plainGet());
  return { 'CPU ms a connection': (cpuMilliseconds(pid) - before) / CONNECTIONS };
}

/** `url` is still the plain port, which has the metrics. */
async function startSecureServer() {
  const authority = await startAuthority();
  const server = await authority.serve('localhost');
  await server.prints(/Players can join/);
  const tls = {
    url: `https://localhost:${server.httpsPort}`,
    variables: { SSL_CERT_FILE: authority.rootFile },
    client: { port: server.httpsPort, servername: 'localhost', ca: authority.root },
  };
  return { ...server, tls, stop: () => Promise.all([server.stop(), authority.stop()]) };
}

const plainScenarios = {
  idle,
  connections,
  pages,
  maps,
  '50-rooms-and-reports': loadedDuringReports,
  ...Object.fromEntries(Object.entries(LOADS).map(([name, load]) => [name, (server) => loaded(server, load)])),
};
const scenarios = {
  ...plainScenarios,
  ...Object.fromEntries(
    ['idle', 'connections', '1-room', '100-rooms'].map((name) => [`${name}-tls`, plainScenarios[name]]),
  ),
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios)) {
  if (!Object.hasOwn(scenarios, name)) throw new Error(`The scenarios are ${Object.keys(scenarios).join(', ')}.`);
  const server = await (name.endsWith('-tls') ? startSecureServer() : startServer());
  try {
    const figures = Object.entries(await scenarios[name](server));
    console.log(`${name}: ${figures.map(([what, value]) => `${Number(value.toPrecision(3))} ${what}`).join('; ')}`);
  } finally {
    await server.stop();
  }
}
