// The page as it is served: before any script runs, and from behind a proxy.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { after, before, test } from 'node:test';
import { launchBrowser, newVisitor, selfSignedPem, startServer } from './harness.js';

let browser, server;
before(async () => {
  server = await startServer();
  browser = await launchBrowser(['--host-resolver-rules=MAP *.test 127.0.0.1', '--no-proxy-server']);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/**
 * A reverse proxy on a port of its own, which closes when the test ends. Gives its port.
 * `rewrite` takes a request's headers, and gives those to send on.
 */
async function startProxy(t, rewrite, tls) {
  const upstream = { host: '127.0.0.1', port: server.port };
  const forwarded = ({ headers }) => rewrite(headers);
  const proxy = (tls ? https : http).createServer(tls ?? {}, (asked, answer) => {
    const relay = (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
    asked.pipe(http.request({ ...upstream, method: asked.method, path: asked.url, headers: forwarded(asked) }, relay));
  });
  t.after(() => proxy.close());
  proxy.on('upgrade', (asked, outer) => {
    const inner = connect(upstream);
    const lines = Object.entries(forwarded(asked)).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET ${asked.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    outer.pipe(inner).pipe(outer);
    for (const end of [inner, outer]) end.on('error', () => [inner, outer].forEach((either) => either.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return proxy.address().port;
}

/** What nginx's bare `proxy_pass` does: nothing tells val which name the browser asked for. */
const hideHost = (headers) => ({ ...headers, host: `127.0.0.1:${server.port}` });

test('the first paint is styled, and says so when scripts are off', async (t) => {
  const { page, errors } = await newVisitor(browser, { javaScriptEnabled: false });
  t.after(() => page.context().close());
  await page.goto(server.url);
  assert.match(await page.innerText('#first-paint'), /Joining round 1.*needs JavaScript/s);
  assert.deepEqual(await page.locator('#first-paint').boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  assert.deepEqual(errors, []);
});

test('behind HTTPS on another port, the page loads its two scripts and joins with no setting', async (t) => {
  const pem = selfSignedPem();
  const addUsualHeaders = (headers) => ({ ...headers, 'x-forwarded-proto': 'https', 'x-forwarded-for': '203.0.113.7' });
  const port = await startProxy(t, addUsualHeaders, { key: pem, cert: pem });
  const { page, errors } = await newVisitor(browser, { ignoreHTTPSErrors: true });
  t.after(() => page.context().close());
  const fetched = [];
  page.on('request', (asked) => asked.url().startsWith('https:') && fetched.push(asked.resourceType()));

  await page.goto(`https://127.0.0.1:${port}`);
  await page.waitForSelector('#first-paint', { state: 'detached' });
  assert.equal((await (await fetch(`${server.url}/api/status`)).json()).players, 1);
  const [{ secure, httpOnly }] = await page.context().cookies();
  assert.deepEqual(
    { secure, httpOnly, fetched },
    { secure: true, httpOnly: true, fetched: ['document', 'script', 'script'] },
  );
  assert.deepEqual(errors, []);
});

test('behind a plain HTTP proxy that hides the host name, both games and a new room still open', async (t) => {
  const url = `http://val.test:${await startProxy(t, hideHost)}`;
  const { page } = await newVisitor(browser);
  t.after(() => page.context().close());
  const isSeated = () => page.waitForSelector('#first-paint', { state: 'detached' });

  await page.goto(`${url}/r/mistyped`);
  await page.getByText('Make a new room').click();
  await page.waitForURL(/\/r\/\w{16}$/);
  await isSeated();
  const firstRoom = page.url();
  await page
    .locator('form.new-room')
    .first()
    .evaluate((form) => form.submit());
  await page.waitForURL(({ href }) => href !== firstRoom && /\/r\/\w{16}$/.test(href));

  await page.goto(`${url}/wars?map=mirror8`, { waitUntil: 'commit' });
  await page.waitForFunction(() => window.wars?.game.connection === 'open', null, { polling: 50 });
});

test("both games' pages say why their socket is refused, and connect once it is not", async (t) => {
  let rewrite = (headers) => ({ ...headers, upgrade: '' });
  const url = `http://val.test:${await startProxy(t, (headers) => rewrite(headers))}`;
  const { id } = await (await fetch(`${server.url}/api/wars/games`, { method: 'POST' })).json();
  const { page } = await newVisitor(browser);
  t.after(() => page.context().close());

  await page.goto(`${url}/wars/g/${id}`);
  await page.getByText('A proxy or firewall on the way may be blocking it').waitFor();
  rewrite = (headers) => ({ ...hideHost(headers), cookie: '' });
  await page.goto(url);
  await page.getByText('Allow cookies and reload').waitFor();
  rewrite = hideHost;
  await page.getByText('Cannot connect').waitFor({ state: 'hidden' });
  await page.waitForSelector('#first-paint', { state: 'detached' });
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
