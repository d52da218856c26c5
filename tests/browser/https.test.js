// VAL_DOMAIN from end to end: a real certificate authority (Pebble) that validates the real binary, and a real browser.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { X509Certificate, createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, readdir, stat, writeFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { readMetrics } from '../bench/metrics.js';
import { binary, eventually, launchBrowser, newVisitor } from './harness.js';
import { listen, secureGet, startAuthority } from './pebble.js';
import { Player } from './player.js';

const DOMAIN = 'play.val.test';
const READY = /Players can join at (\S+)/;

async function openAuthority(t, options) {
  const authority = await startAuthority(options);
  t.after(authority.stop);
  async function serve(options, domain = DOMAIN) {
    const server = await authority.serve(domain, options);
    t.after(server.stop);
    const get = (path, options) =>
      secureGet({ port: server.httpsPort, servername: DOMAIN, ca: authority.root, path, ...options });
    return { ...server, get };
  }
  /** Has `answer` handle every request that is meant for Pebble. */
  async function replaceWith(answer) {
    const { pem, uplink } = authority;
    uplink.target = await listen(https.createServer({ key: pem, cert: pem }, (_, response) => answer(response)));
  }
  return { ...authority, serve, replaceWith };
}

async function plainGet(port, path, host = DOMAIN) {
  const [response] = await once(
    http.get({ host: '127.0.0.1', port, path, headers: { host }, agent: false }),
    'response',
  );
  return { status: response.statusCode, location: response.headers.location, body: await text(response) };
}

/** The certificate that is being served, even if a slow machine has let it expire. */
const served = async (server) => (await server.get('/healthz', { rejectUnauthorized: false })).certificate;
const metric = async (server, name) => (await readMetrics(server.url)).get(name);

describe('HTTPS', { concurrency: 3 }, () => {
  test('a browser plays on one socket through an outage of the authority and a renewal', async (t) => {
    const authority = await openAuthority(t, { lifetimeSeconds: 6 });
    const server = await authority.serve();
    await server.prints(READY);
    // Chromium takes no extra root, but can be told to trust the key that signed the certificate.
    const issuer = new X509Certificate((await served(server)).issuerCertificate.raw);
    const issuerKey = createHash('sha256').update(issuer.publicKey.export({ type: 'spki', format: 'der' }));
    const browser = await launchBrowser([
      '--host-resolver-rules=MAP *.test 127.0.0.1',
      '--no-proxy-server',
      `--ignore-certificate-errors-spki-list=${issuerKey.digest('base64')}`,
    ]);
    t.after(() => browser.close());
    const { page, errors } = await newVisitor(browser);
    const sockets = [];
    page.on('websocket', (socket) => sockets.push(new URL(socket.url()).origin));
    const player = await Player.join(page, `https://${DOMAIN}:${server.httpsPort}`);
    assert.equal((await page.context().cookies())[0].secure, true);

    const pebblePort = authority.uplink.target;
    await authority.replaceWith((response) => {
      response.writeHead(503, { 'retry-after': '3' }).end('<h1>Down for maintenance</h1>');
    });
    await server.prints(/fault of its own.*answered 503.*retry_seconds=3/);
    const old = await served(server);
    assert.equal(await metric(server, 'val_certificate_expiry_timestamp_seconds'), Date.parse(old.valid_to) / 1000);
    authority.uplink.target = pebblePort;
    await eventually(async () => (await served(server)).serialNumber !== old.serialNumber, server.printed);

    await player.capture();
    const { x, y } = player.view.me;
    await player.hold('KeyW', 'KeyD');
    await player.until(({ me, link }) => link.control === 'you' && (me.x !== x || me.y !== y));
    assert.deepEqual({ sockets, errors }, { sockets: [`wss://${DOMAIN}:${server.httpsPort}`], errors: [] });
  });

  test('a domain pasted as a link is served, and plain HTTP is redirected except on the local port', async (t) => {
    const authority = await openAuthority(t);
    const server = await authority.serve({}, 'HTTPS://Play.Val.Test/');
    assert.equal((await server.prints(READY))[1], `https://${DOMAIN}`);
    assert.doesNotMatch(server.printed(), /WARN|ERROR/);

    const page = await server.get('/', { headers: { 'x-forwarded-proto': 'http' } });
    assert.match(page.headers['set-cookie'][0], /; Secure/);
    const createRoomFrom = (origin) => server.get('/api/rooms', { method: 'POST', headers: { host: DOMAIN, origin } });
    assert.equal((await createRoomFrom(`http://${DOMAIN}`)).status, 403);
    const { code } = JSON.parse((await createRoomFrom(`https://${DOMAIN}`)).body);
    const qrCode = (await server.get(`/r/${code}/qr.svg`, { headers: { host: DOMAIN } })).body;
    assert.equal(await (await fetch(`${server.url}/r/${code}/qr.svg`)).text(), qrCode, 'a local link names the domain');

    const redirected = await plainGet(server.httpPort, '/play?a=b', 'elsewhere.test');
    assert.deepEqual([redirected.status, redirected.location], [308, `https://${DOMAIN}/play?a=b`]);
    const mistyped = `${DOMAIN}:${server.httpsPort}`;
    assert.equal((await plainGet(server.httpsPort, '/', mistyped)).location, `https://${mistyped}/`);
    assert.equal((await plainGet(server.httpPort, '/.well-known/acme-challenge/none')).status, 404);
    assert.equal((await plainGet(server.httpPort, '/healthz')).status, 200);
    assert.deepEqual([(await server.get('/metrics')).status, await metric(server, 'val_rooms')], [404, 1]);

    const load = ['load', '--json', '--warm-up=0', '--seconds=1', '--players=1'];
    const local = await promisify(execFile)(binary(), load, { env: { PORT: String(server.port) } });
    assert.match(local.stdout, /"seats":1,"lost":0/);
  });

  test('a secure socket hears why the server is stopping', async (t) => {
    const authority = await openAuthority(t);
    const server = await authority.serve();
    await server.prints(READY);
    const headers = {
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': randomBytes(16).toString('base64'),
    };
    const options = { host: '127.0.0.1', port: server.httpsPort, servername: DOMAIN, ca: authority.root };
    const [, socket] = await once(https.get({ ...options, path: '/ws', headers }), 'upgrade');
    const received = buffer(socket);
    await eventually(async () => (await metric(server, 'val_seats')) === 1);
    await server.stop();
    const goingAway = /88..03e9([2-7].)+$/;
    assert.match((await received).toString('hex'), goingAway, 'it ends with a close frame: 1001, and a reason');
  });

  test('a restart reuses the private files, and a damaged one is replaced', async (t) => {
    const authority = await openAuthority(t);
    const variables = { FORGE_APP_DATA: await mkdtemp(join(tmpdir(), 'val-')) };
    async function runOnce() {
      const server = await authority.serve({ variables });
      await server.prints(READY);
      const { certificate } = await server.get('/healthz');
      await server.crash();
      return { serial: certificate.serialNumber, printed: server.printed() };
    }
    const first = await runOnce();
    const directory = createHash('sha256').update(`https://127.0.0.1:${authority.uplink.port}/dir`).digest('hex');
    const folder = join(variables.FORGE_APP_DATA, 'tls', directory.slice(0, 8));
    const names = ['account.key', `${DOMAIN}.pem`];
    assert.deepEqual((await readdir(folder)).sort(), names);
    const modes = await Promise.all(['', ...names].map(async (name) => (await stat(join(folder, name))).mode & 0o777));
    assert.deepEqual(modes, [0o700, 0o600, 0o600]);

    const [connections, accountKey] = [authority.uplink.connections, await readFile(join(folder, names[0]))];
    assert.equal((await runOnce()).serial, first.serial);
    assert.equal(authority.uplink.connections, connections);

    await writeFile(join(folder, names[1]), 'cut short');
    const mended = await runOnce();
    assert.notEqual(mended.serial, first.serial);
    assert.match(mended.printed, /stored certificate is damaged/);
    assert.deepEqual(await readFile(join(folder, names[0])), accountKey);
  });

  test('with port 80 blocked, the certificate comes through port 443', async (t) => {
    const server = await (await openAuthority(t)).serve({ forwards: { http: null } });
    await server.prints(/cannot reach port 80 of play.val.test.*firewall[^]*Players can join/);
    assert.equal((await server.get('/')).status, 200);
  });

  test('a missing or wrong DNS record is explained, and retried slowly', async (t) => {
    const authority = await openAuthority(t);
    authority.dns.hasRecord = false;
    const unnamed = await authority.serve();
    await unnamed.prints(/Give play.val.test an A record.*retry_seconds=300/);
    const { status, body } = await plainGet(unnamed.httpPort, '/');
    assert.deepEqual([status, /no certificate/.test(body)], [503, true]);
    assert.equal((await fetch(`${unnamed.url}/healthz`)).status, 200);

    authority.dns.hasRecord = true;
    const parkingPage = await listen(http.createServer((_, response) => response.end('For sale\x1b[2J')));
    const misnamed = await authority.serve({ forwards: { http: parkingPage, https: null } });
    await misnamed.prints(/Another server.* for play.val.test. Give play.val.test an A record/);
    await misnamed.prints(/port 443.*retry_seconds=300/);
    assert.ok(!misnamed.printed().includes('\x1b'));
  });

  test('an authority that is out of reach, not trusted or over its rate limit is explained', async (t) => {
    const authority = await openAuthority(t);
    const untrusting = await authority.serve({ variables: { SSL_CERT_FILE: '' } });
    await untrusting.prints(/set SSL_CERT_FILE to its root certificate/);
    await untrusting.stop();

    authority.uplink.target = null;
    const server = await authority.serve();
    await server.prints(/cannot reach the authority.*retry_seconds=1\n[^]*retry_seconds=2/);
    await authority.replaceWith((response) => {
      const retryAt = new Date(Date.now() + 5500_000).toUTCString();
      response.writeHead(429, { 'retry-after': retryAt }).end('{"detail": "too many certificates"}');
    });
    await server.prints(/rate limit was met.*too many certificates.*retry_seconds=5\d\d\d/);
  });

  test('an authority that talks nonsense does not stop the server', async (t) => {
    const authority = await openAuthority(t);
    const directory = JSON.stringify({ newNonce: 'not an address', newAccount: '', newOrder: '' });
    await authority.replaceWith((response) => response.end(directory));
    const server = await authority.serve();
    await server.prints(/cannot obtain a certificate/);
    assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
  });

  test('a taken port or a missing root stops the start with a line that says what to do', async (t) => {
    const authority = await openAuthority(t);
    const taken = String(await listen(http.createServer()));
    for (const name of ['VAL_HTTPS_PORT', 'VAL_HTTP_PORT']) {
      const advice = new RegExp(`port ${taken} \\(${name}\\).*Stop the program that has it, or set ${name} to`);
      await assert.rejects(authority.serve({ variables: { [name]: taken } }), advice);
    }
    const noRoots = authority.serve({ variables: { SSL_CERT_FILE: binary() + '.missing' } });
    await assert.rejects(noRoots, /cannot read certificates.*SSL_CERT_FILE/);
  });

  test('an unfinished handshake holds a place in the limits, and is dropped', async (t) => {
    const server = await (
      await openAuthority(t)
    ).serve({
      variables: { VAL_TRUSTED_PROXIES: 'none', VAL_CONNECTIONS_PER_ADDRESS: '4' },
    });
    await server.prints(READY);
    const stalled = Array.from({ length: 5 }, () => connect(server.httpsPort, '127.0.0.1').on('error', () => {}));
    stalled.forEach((socket) => socket.resume().write(Buffer.from([0x16, 3, 1])));
    await eventually(() => stalled.every((socket) => socket.closed));
    const refused = (kind) => metric(server, `val_refusals_total{kind="${kind}"}`);
    const [timedOut, turnedAway] = [await refused('tls_handshake'), await refused('address_full')];
    assert.ok(timedOut > 0 && turnedAway > 0, `${timedOut} timed out, and ${turnedAway} were turned away`);
    assert.equal((await server.get('/')).status, 200);
  });
});
