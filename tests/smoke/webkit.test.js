// WebKitGTK, through WebDriver's plain HTTP. It needs a display: `tests/run webkit` gives it one.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { visit } from './visit.js';

/** The driver cannot choose its own port and say which. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

test('the game is played in WebKit', async (t) => {
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { stdio: 'ignore' });
  let session = '';
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  t.after(() => call('DELETE', '').finally(() => driver.kill()));
  while (driver.exitCode === null && !(await call('GET', '/status').catch(() => null))) await setTimeout(100);
  session = `/session/${(await call('POST', '/session', { capabilities: {} })).sessionId}`;

  await visit(t, 'webkit', {
    goto: (url) => call('POST', '/url', { url }),
    evaluate: (script, argument = null) =>
      call('POST', '/execute/sync', { script: `return (${script})(arguments[0])`, args: [argument] }),
    press(value) {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
      return call('POST', '/actions', { actions: [{ id: 'keyboard', type: 'key', actions }] });
    },
    // WebDriver's own clicks never reach a page that has captured the mouse.
    click: (x, y) => execFileSync('xdotool', ['mousemove', String(x), String(y), 'click', '1']),
    screenshot: async () => Buffer.from(await call('GET', '/screenshot'), 'base64'),
  });
});
