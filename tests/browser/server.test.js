// The page as it is served: before any script runs, and from behind a proxy.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor, startServer } from './harness.js';

let browser, server;
before(async () => {
  server = await startServer();
  browser = await launchBrowser();
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/** An HTTPS proxy on a port of its own, which passes on `Host` and adds the usual headers. */
async function startProxy() {
  const make = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -';
  const pem = execFileSync('openssl', make.split(' '), { stdio: 'pipe' });
  const upstream = { host: '127.0.0.1', port: server.port };
  const forwarded = ({ headers }) => ({ ...headers, 'x-forwarded-proto': 'https', 'x-forwarded-for': '203.0.113.7' });

  const proxy = createServer({ key: pem, cert: pem }, (asked, answer) => {
    const relay = (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
    request({ ...upstream, path: asked.url, headers: forwarded(asked) }, relay).end();
  });
  proxy.on('upgrade', (asked, outer) => {
    const inner = connect(upstream);
    const lines = Object.entries(forwarded(asked)).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET ${asked.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    outer.pipe(inner).pipe(outer);
    for (const end of [inner, outer]) end.on('error', () => [inner, outer].forEach((either) => either.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return proxy;
}

test('the first paint is styled, and says so when scripts are off', async (t) => {
  const { page, errors } = await newVisitor(browser, { javaScriptEnabled: false });
  t.after(() => page.context().close());
  await page.goto(server.url);
  assert.match(await page.innerText('#first-paint'), /Joining round 1.*needs JavaScript/s);
  assert.deepEqual(await page.locator('#first-paint').boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  assert.deepEqual(errors, []);
});

test('behind HTTPS on another port, the page loads its two scripts and joins with no setting', async (t) => {
  const proxy = await startProxy();
  t.after(() => proxy.close());
  const { page, errors } = await newVisitor(browser, { ignoreHTTPSErrors: true });
  t.after(() => page.context().close());
  const fetched = [];
  page.on('request', (asked) => asked.url().startsWith('https:') && fetched.push(asked.resourceType()));

  await page.goto(`https://127.0.0.1:${proxy.address().port}`);
  await page.waitForSelector('#first-paint', { state: 'detached' });
  assert.equal((await (await fetch(`${server.url}/api/status`)).json()).players, 1);
  const [{ secure, httpOnly }] = await page.context().cookies();
  assert.deepEqual(
    { secure, httpOnly, fetched },
    { secure: true, httpOnly: true, fetched: ['document', 'script', 'script'] },
  );
  assert.deepEqual(errors, []);
});

test('after SIGTERM the open page joins the next process by itself', async (t) => {
  const first = await startServer();
  t.after(first.stop);
  const { page } = await newVisitor(browser);
  t.after(() => page.context().close());
  await page.goto(first.url);
  await page.waitForSelector('#first-paint', { state: 'detached' });
  await page.evaluate(() => (window.neverReloaded = true));
  const rejoined = new Promise((resolve) => page.on('websocket', (socket) => socket.on('framereceived', resolve)));

  await first.stop();
  const next = await startServer({ PORT: String(first.port) });
  t.after(next.stop);
  assert.equal(JSON.parse((await rejoined).payload).seat, 0);
  assert.equal(await page.evaluate(() => window.neverReloaded), true);
});
