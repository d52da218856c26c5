// A small internet on loopback, for HTTPS: Pebble as the certificate authority, a DNS server, and a home router.
import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import https from 'node:https';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { eventually, selfSignedPem, startServer } from './harness.js';

const LOOPBACK = '127.0.0.1';

/** Gives the port that `server` now listens on. */
export async function listen(server) {
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  return server.address().port;
}

/** A GET over HTTPS to loopback, on a connection of its own. Gives `{ status, headers, body, certificate }`. */
export async function secureGet(options) {
  const [response] = await once(https.get({ host: LOOPBACK, agent: false, ...options }), 'response');
  const certificate = response.socket.getPeerCertificate(true);
  return { status: response.statusCode, headers: response.headers, body: await text(response), certificate };
}

/** A forwarded port. `target` is a port or a promise of one, and with null the port is blocked. */
async function startForwarder(target) {
  const server = createServer(async (outer) => {
    outer.on('error', () => {});
    const port = await forwarder.target;
    if (port === null) return outer.resetAndDestroy();
    const inner = connect(port, LOOPBACK).on('error', () => outer.destroy());
    outer.pipe(inner).pipe(outer);
    outer.on('close', () => inner.destroy());
  });
  const forwarder = { target, connections: 0, port: await listen(server), close: () => server.close() };
  server.on('connection', () => (forwarder.connections += 1));
  return forwarder;
}

/** Answers that every name is at 127.0.0.1, or while `hasRecord` is false that it does not exist. */
async function startDns() {
  const socket = createSocket('udp4', (query, from) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const isAnswered = dns.hasRecord && question.readUInt16BE(question.length - 4) === 1;
    const header = [query[0], query[1], 0x85, dns.hasRecord ? 0x80 : 0x83, 0, 1, 0, Number(isAnswered), 0, 0, 0, 0];
    const aRecord = [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, 1];
    socket.send(Buffer.from([...header, ...question, ...(isAnswered ? aRecord : [])]), from.port, from.address);
  });
  await once(socket.bind(0, LOOPBACK), 'listening');
  const dns = { hasRecord: true, port: socket.address().port, close: () => socket.close() };
  return dns;
}

/** Pebble cannot report a port that it chose. */
async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer());
  const ports = await Promise.all(servers.map(listen));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/**
 * Starts Pebble, which really validates each order, and issues certificates that last `lifetimeSeconds`.
 * It reaches val through `router.http` and `router.https`, and val reaches it through `uplink`: tests can redirect each.
 */
export async function startAuthority({ lifetimeSeconds = 86_400 } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'val-pebble-'));
  const [dns, pem] = [await startDns(), selfSignedPem()];
  const router = { http: await startForwarder(null), https: await startForwarder(null) };
  const uplink = await startForwarder(null);
  const [port, managementPort] = await freePorts(2);
  const [pemFile, configFile, rootFile] = ['pebble.pem', 'config.json', 'root.pem'].map((name) => join(folder, name));
  const config = {
    listenAddress: `${LOOPBACK}:${port}`,
    managementListenAddress: `${LOOPBACK}:${managementPort}`,
    certificate: pemFile,
    privateKey: pemFile,
    httpPort: router.http.port,
    tlsPort: router.https.port,
    certificateValidityPeriod: lifetimeSeconds,
  };
  await writeFile(pemFile, pem);
  await writeFile(configFile, JSON.stringify({ pebble: config }));
  const env = { PATH: process.env.PATH, PEBBLE_VA_NOSLEEP: '1', PEBBLE_WFE_NONCEREJECT: '0', PEBBLE_AUTHZREUSE: '0' };
  const pebble = spawn('pebble', ['-config', configFile, '-dnsserver', `${LOOPBACK}:${dns.port}`], { env });
  await once(pebble, 'spawn');
  const kill = () => pebble.kill();
  process.once('exit', kill);
  let log = '';
  for (const stream of [pebble.stdout, pebble.stderr]) stream.on('data', (text) => (log += text));
  const whenUp = (port, path) =>
    eventually(
      () => log.includes('ACME directory available') && secureGet({ port, path, ca: pem }).catch(() => null),
      () => log,
    );
  await whenUp(port, '/dir');
  const root = (await whenUp(managementPort, '/roots/0')).body;
  await writeFile(rootFile, root);
  uplink.target = port;

  /**
   * Starts val for `domain`, as `startServer` does, and forwards the router's ports to it, except those in `forwards`.
   * The server also has `httpsPort`, `httpPort`, and `prints(pattern)`, which waits for a match.
   */
  async function serve(domain, { variables, forwards } = {}) {
    const starting = startServer({
      VAL_DOMAIN: domain,
      VAL_HTTPS_PORT: '0',
      VAL_HTTP_PORT: '0',
      VAL_ACME_DIRECTORY: `https://${LOOPBACK}:${uplink.port}/dir`,
      SSL_CERT_FILE: pemFile,
      ...variables,
    }).then(withPorts);
    const portOf = (name) => starting.then((server) => server[name]).catch(() => null);
    const targets = { http: portOf('httpPort'), https: portOf('httpsPort'), ...forwards };
    [router.http.target, router.https.target] = [targets.http, targets.https];
    return starting;
  }

  async function stop() {
    process.off('exit', kill);
    kill();
    [dns, uplink, router.http, router.https].forEach((server) => server.close());
    await rm(folder, { recursive: true, force: true });
  }

  return { dns, router, uplink, pem, root, rootFile, serve, stop };
}

async function withPorts(server) {
  const prints = (pattern) => eventually(() => pattern.exec(server.printed()), server.printed);
  const [, httpsPort, httpPort] = (await prints(/https_port=(\d+) http_port=(\d+)/)).map(Number);
  return { ...server, httpsPort, httpPort, prints };
}
