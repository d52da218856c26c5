// Runs the proxy recipes in docs/deploying.md on loopback. It needs nginx, caddy and openssl on the PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser, newVisitor, startServer } from '../browser/harness.js';

const GUIDE = readFileSync(new URL('../../docs/deploying.md', import.meta.url), 'utf8');
/** Proxies reach val from 127.0.0.1, which is all that it trusts here, so this loopback address counts as a remote client. */
const CLIENT_ADDRESS = '127.0.0.2';

const recipe = (language) => GUIDE.split(`\`\`\`${language}\n`)[1].split('```')[0];

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Each gives a configuration, and the arguments that run it from a file. */
const PROXIES = {
  async nginx(folder, port) {
    const site = recipe('nginx')
      .replace(/listen \[::\].*/g, '')
      .replace('listen 80', `listen 127.0.0.1:${await freePort()}`)
      .replace('listen 443', `listen 127.0.0.1:${port}`)
      .replaceAll('/etc/letsencrypt/live/val.example', folder);
    const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
    const main = 'daemon off; master_process off; pid pid; events {}';
    return [`${main} http { access_log off; ${paths.join(' ')} ${site} }`, ['-p', folder, '-e', 'stderr', '-c']];
  },
  async caddy(folder, port) {
    const own = `localhost:${port} {\nbind 127.0.0.1\ntls ${folder}/fullchain.pem ${folder}/privkey.pem`;
    const site = recipe('caddyfile').replace('val.example {', own);
    return [`{\nadmin off\nauto_https off\n}\n${site}`, ['run', '--adapter', 'caddyfile', '--config']];
  },
};

for (const [name, configure] of Object.entries(PROXIES)) {
  test(`the recipe for ${name}`, { timeout: 120_000 }, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'val-proxy-'));
    const certify = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem';
    execFileSync('openssl', certify.split(' '), { cwd: folder, stdio: 'pipe' });
    const server = await startServer({ VAL_TRUSTED_PROXIES: '127.0.0.1' });
    t.after(server.stop);
    const port = await freePort();
    const [text, args] = await configure(folder, port);
    writeFileSync(join(folder, 'config'), text.replace(':8080', `:${server.port}`));
    const env = { PATH: process.env.PATH, HOME: folder };
    const proxy = spawn(name, [...args, join(folder, 'config')], { env, stdio: ['ignore', 'ignore', 'inherit'] });
    await once(proxy, 'spawn');
    const ended = once(proxy, 'close');
    t.after(async () => {
      proxy.kill('SIGKILL');
      await ended;
      rmSync(folder, { recursive: true });
    });

    const ca = readFileSync(join(folder, 'fullchain.pem'));
    const ask = (path, headers, localAddress = CLIENT_ADDRESS) =>
      get({ host: 'localhost', family: 4, port, path, headers, localAddress, ca, agent: false });
    const statusOf = async (path) => (await once(ask(path), 'response'))[0].resume().statusCode;
    while ((await statusOf('/healthz').catch(() => null)) !== 200) await sleep(50, null, { signal: t.signal });
    assert.deepEqual([await statusOf('/metrics'), await statusOf('/metrics/')], [404, 404]);

    const browser = await launchBrowser();
    t.after(() => browser.close());
    const { page, errors } = await newVisitor(browser, { ignoreHTTPSErrors: true });
    await page.goto(`https://localhost:${port}`);
    await page.waitForSelector('#first-paint', { state: 'detached' });
    const [{ secure, httpOnly }] = await page.context().cookies();
    assert.deepEqual({ secure, httpOnly, errors }, { secure: true, httpOnly: true, errors: [] });
    assert.equal((await (await fetch(`${server.url}/api/status`)).json()).players, 1);

    async function spectateReason(localAddress, forged) {
      const handshake = { connection: 'upgrade', upgrade: 'websocket', 'sec-websocket-version': '13' };
      const headers = { ...handshake, 'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==', 'x-forwarded-for': forged };
      const [, socket, early] = await once(ask('/ws', headers, localAddress), 'upgrade');
      socket.on('error', () => {});
      t.after(() => socket.destroy());
      let received = String(early);
      while (!/"watching":.*,/.test(received)) received += await once(socket, 'data');
      return JSON.parse(/"watching":(.*?),/.exec(received)[1]);
    }
    assert.equal(await spectateReason(CLIENT_ADDRESS, '192.0.2.1'), null);
    assert.equal(await spectateReason(CLIENT_ADDRESS, '192.0.2.2'), 'address');
    assert.equal(await spectateReason('127.0.0.3', '192.0.2.1'), null);
  });
}
