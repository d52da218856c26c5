// The real server and some players in two network namespaces, which are joined only to each other, by a wire that
// delays and loses packets. The wire is VDE's `wirefilter`, since not every kernel has netem.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { binary, eventually } from '../../browser/harness.js';

const PLAYERS = fileURLToPath(new URL('players.js', import.meta.url));
const SERVER = { address: '10.77.0.1', mac: '02:00:00:00:00:01' };
const CLIENT = { address: '10.77.0.2', mac: '02:00:00:00:00:02' };
const PORT = 8080;
/** How often an outage may start or end. */
const OUTAGE_STEP_MILLISECONDS = 10;

const ip = (command) => execFileSync('ip', command.split(' '));
// Exiting runs the clean-up, which a signal alone would skip.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** wirefilter's script for a `Link`'s conditions. The server is on its left. State 1 is an outage. */
function wireScript({ oneWay, loss = 0, upLoss = loss, burstLoss, burstMilliseconds }) {
  const lines = [`delay ${oneWay}`, `loss LR${100 * loss}`, `loss RL${100 * upLoss}`];
  if (burstLoss) {
    const ends = (100 * OUTAGE_STEP_MILLISECONDS) / burstMilliseconds;
    lines.push('markov-numnodes 2', `markov-time ${OUTAGE_STEP_MILLISECONDS}`, `delay ${oneWay}[1]`, 'loss 100[1]');
    lines.push(`setedge 0,1,${(ends * burstLoss) / (1 - burstLoss)}`, `setedge 1,0,${ends}`);
  }
  return `${lines.join('\n')}\n`;
}

/** Gives each player's `LinkMeter` totals. */
export async function measureRealLink(link, { secondSockets, drills, congestion }) {
  const folder = mkdtempSync(join(tmpdir(), 'val-loss-'));
  const [server, client] = ['server', 'client'].map((side) => `${basename(folder)}-${side}`);
  const [children, namespaces] = [[], []];
  function cleanUp() {
    for (const child of children) child.kill('SIGKILL');
    for (const name of namespaces) ip(`netns delete ${name}`);
    rmSync(folder, { recursive: true, force: true });
  }
  function start(namespace, ...command) {
    children.push(spawn('ip', ['netns', 'exec', namespace, ...command], { stdio: ['pipe', 'pipe', 'inherit'] }));
    return children.at(-1);
  }
  function addHost(name, own, peer) {
    ip(`netns add ${name}`);
    namespaces.push(name);
    ip(`-n ${name} tuntap add wire mode tap`);
    ip(`-n ${name} link set wire address ${own.mac} up`);
    ip(`-n ${name} address add ${own.address} dev wire`);
    ip(`-n ${name} route add ${peer.address} dev wire congctl ${congestion}`);
    ip(`-n ${name} neighbour add ${peer.address} lladdr ${peer.mac} dev wire`);
  }

  process.once('exit', cleanUp);
  try {
    addHost(server, SERVER, CLIENT);
    addHost(client, CLIENT, SERVER);
    const [hub, script] = [join(folder, 'hub'), join(folder, 'wire')];
    start(server, 'vde_switch', '--hub', '--tap', 'wire', '--sock', hub);
    await eventually(() => existsSync(join(hub, 'ctl')));
    writeFileSync(script, wireScript(link));
    start(client, 'wirefilter', '-v', `${hub}:tap://wire`, '-f', script);

    const variables = [`HOST=${SERVER.address}`, `PORT=${PORT}`, `FORGE_APP_DATA=${folder}`];
    if (!secondSockets) variables.push('VAL_SECOND_SOCKETS=0');
    await once(start(server, 'env', '-i', ...variables, binary(), 'serve').stdout, 'data');
    const players = start(client, process.execPath, PLAYERS, `ws://${SERVER.address}:${PORT}`, String(drills));
    return JSON.parse(await text(players.stdout));
  } finally {
    process.off('exit', cleanUp);
    cleanUp();
  }
}
