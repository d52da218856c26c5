// Starts the real binary and a real Chromium for tests and benchmarks.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { findChromium } from './find-chromium.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TIMEOUT_MILLISECONDS = 60_000;
const NO_BACKGROUND_TRAFFIC = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** A page can outlive its server, as at the end of a test, and its last requests then fail through no fault of its own. */
const stoppedPorts = new Set();

/** The path of something that `cargo build` made. */
export function built(name) {
  const host = execFileSync('rustc', ['--print', 'host-tuple'], { encoding: 'utf8' }).trim();
  return resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', host, 'debug', name);
}

export const binary = () => (process.env.VAL_BIN ? resolve(process.env.VAL_BIN) : built('val'));

/**
 * Serves on a free loopback port from an empty data folder, and gives `{ url, port, pid, stop, crash, printed }`.
 * `printed` gives its output and its log so far.
 * `crash` sends SIGKILL, or the signal that it is given. It gives a function that starts a new server on the same port and folder.
 * `variables` are added to the server's environment, which inherits none of val's own. `stop` removes the folder,
 * even one that they name.
 */
export async function startServer(variables = {}) {
  const data = variables.FORGE_APP_DATA ?? (await mkdtemp(join(tmpdir(), 'val-')));
  // A busy machine stalls as a lossy link does, and tests that read or relay a page's socket expect only one.
  const env = { HOST: '127.0.0.1', PORT: '0', FORGE_APP_DATA: data, VAL_SECOND_SOCKETS: '0', ...variables };
  const server = spawn(binary(), ['serve'], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(server, 'spawn');
  const closed = once(server, 'close');
  const kill = () => server.kill();
  process.once('exit', kill);
  let printed = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (printed += text));

  async function stop(port) {
    stoppedPorts.add(port);
    process.off('exit', kill);
    kill();
    await closed;
    await rm(data, { recursive: true, force: true });
  }

  async function crash(port, signal = 'SIGKILL') {
    stoppedPorts.add(port);
    server.kill(signal);
    await closed;
    return () => startServer({ ...env, PORT: port });
  }

  const [firstLine] = await Promise.race([once(createInterface({ input: server.stdout }), 'line'), closed]);
  const [url, port] = /http:\/\/\S+:(\d+)/.exec(firstLine) ?? [];
  if (url) {
    stoppedPorts.delete(port);
    return {
      url,
      port: Number(port),
      pid: server.pid,
      stop: () => stop(port),
      crash: (signal) => crash(port, signal),
      printed: () => printed,
    };
  }
  await stop();
  throw new Error(`val ended before it served: ${printed}`);
}

/** Waits until `read` gives something true, and gives that. `describe` says what there was instead, on a timeout. */
export async function eventually(read, describe = () => '') {
  const deadline = performance.now() + TIMEOUT_MILLISECONDS;
  while (performance.now() < deadline) {
    const value = await read();
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`Gave up waiting for ${read}\n${describe()}`);
}

/** A private key and a certificate for 127.0.0.1 that it has signed, as one PEM text. */
export function selfSignedPem() {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout - -out -';
  const extensions = '-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE';
  return execFileSync('openssl', `${request} ${extensions}`.split(' '), { stdio: 'pipe', encoding: 'utf8' });
}

export function launchBrowser(args = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Install Chromium, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: [...NO_BACKGROUND_TRAFFIC, ...args] });
}

/**
 * Opens a blank page as a new visitor, with cookies of its own, and gives `{ page, errors }`.
 * `errors` collects console errors and uncaught exceptions. `options` are Playwright's, for the context.
 */
export async function newVisitor(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 960, height: 540 }, ...options });
  context.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  const page = await context.newPage();
  const errors = [];
  page.on('console', (message) => {
    const text = `${message.text()} at ${message.location().url}`;
    const isOfStoppedServer = [...stoppedPorts].some((port) => text.includes(`:${port}/`));
    const isFailedRequest = /^(Failed to load resource|WebSocket connection)/.test(text);
    if (message.type() === 'error' && !(isFailedRequest && isOfStoppedServer)) errors.push(text);
  });
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  return { page, errors };
}

/**
 * A server, a browser and the game's page, all closed when the `node:test` context `t` ends.
 * Gives `{ server, browser, page, errors }`.
 */
export async function openGame(t, { variables, context } = {}) {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const server = await startServer(variables);
  t.after(server.stop);
  const { page, errors } = await newVisitor(browser, context);
  await page.goto(server.url);
  return { server, browser, page, errors };
}

/**
 * Relays the sockets that `page` opens from now on. Gives a function that holds back all that the server says, and
 * which gives another that lets it through.
 */
export async function stallable(page) {
  let flowing = Promise.resolve();
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer().onMessage((message) => flowing.then(() => socket.send(message)));
  });
  return function stall() {
    let resume;
    flowing = new Promise((resolve) => (resume = resolve));
    return resume;
  };
}
