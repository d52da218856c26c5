import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { sameTeam } from '../../static/shooter/net/teams.js';
import { launchBrowser, newVisitor, startServer } from './harness.js';
import { Player } from './player.js';

/** A name for this machine that is not a secure context, as a friend's address on a home network is not. */
const PLAIN_HOST = 'val.test';
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

let browser;
before(async () => {
  browser = await launchBrowser(['--no-proxy-server', `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`]);
});
after(() => browser.close());

/** It trusts no proxy, so that all its visitors have one address. */
async function serve(t, variables) {
  const server = await startServer({ VAL_TRUSTED_PROXIES: 'none', ...variables });
  // Its pages go first, or they would complain of losing it.
  t.after(() => Promise.all(browser.contexts().map((context) => context.close())).then(server.stop));
  return server;
}

/** A blank page that is closed when the test ends, with no errors but those `expected`. */
async function visitor(t, options, expected = /^$/) {
  const { page, errors } = await newVisitor(browser, options);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(
      errors.filter((error) => !expected.test(error)),
      [],
    );
  });
  return page;
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const panelOf = ({ page }) => page.getByRole('dialog', { name: 'Room' });
const logOf = ({ page }) => page.getByRole('log', { name: 'Chat', exact: true });

/** A new room, with its panel open in front of its host, and a friend in it. */
async function roomForTwo(t, friendOptions) {
  const server = await serve(t);
  const { code } = await (await fetch(`${server.url}/api/rooms`, { method: 'POST' })).json();
  const url = `${server.url}/r/${code}`;
  const host = await Player.join(await visitor(t), url);
  await panelOf(host).waitFor();
  const arrival = panelOf(host).getByText('A friend has joined the other team.').waitFor();
  const friend = await Player.join(await visitor(t, friendOptions), url);
  await Promise.all([panelOf(friend).waitFor(), arrival]);
  await friend.page.keyboard.press('Escape');
  return { url, host, friend };
}

async function say({ page }, key, text) {
  await page.keyboard.press(key);
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
}

async function rename(player, name) {
  await panelOf(player).getByLabel('Your name').fill(name);
  await player.page.keyboard.press('Enter');
}

/** Whether floor runs all the way from one body's centre to anywhere near another's. */
function couldSee({ map, rules }, from, to) {
  const { tile, radius } = rules.physics;
  const isFloor = (x, y) => !'#=x'.includes(map.rows[Math.floor(y / tile)][Math.floor(x / tile)]);
  const isClear = (x, y) =>
    Array.from({ length: 100 }, (_, step) => step / 100).every((share) =>
      isFloor(from.x + (x - from.x) * share, from.y + (y - from.y) * share),
    );
  const offsets = Array.from({ length: 17 }, (_, step) => ((step - 8) * radius) / 4);
  return offsets.some((across) => offsets.some((down) => isClear(to.x + across, to.y + down)));
}

test('two visitors from one address meet in a room, talk, and are not sent each other while unseen', async (t) => {
  const { port } = await serve(t);
  const home = `http://${PLAIN_HOST}:${port}`;
  const [first, second] = [await visitor(t), await visitor(t)];
  const friend = await Player.join(first, home);
  await second.goto(home);
  await second.getByText('Your address has a seat').waitFor();
  await press(second, 'Play with friends');
  await second.waitForURL(/\/r\/\w+$/);
  const host = await Player.join(second, second.url());

  await press(panelOf(host), 'Copy link');
  await second.getByText('Copied').waitFor();
  await second.waitForFunction(() => document.querySelector('.qr').naturalWidth > 0);
  await rename(host, 'Marisol');
  await press(panelOf(host), 'Warm up');
  await second.keyboard.press('KeyY');
  await second.keyboard.press('Control+V');
  const link = await second.getByLabel('Message').inputValue();
  assert.deepEqual([link, await second.evaluate(() => isSecureContext)], [second.url(), false]);
  await second.getByLabel('Message').clear();
  await second.keyboard.press('Escape');

  await first.goto(link);
  await friend.until(() => friend.hello.room && friend.roster.some(({ name }) => name === 'Marisol'));
  assert.ok(!sameTeam(host.view, host.hello.seat, friend.hello.seat));
  await panelOf(friend).getByText('Marisol').first().waitFor();
  await first.keyboard.press('Escape');
  await say(host, 'KeyY', 'they will never know');
  await say(host, 'KeyU', 'good luck');
  await first.getByRole('button', { name: 'Chat' }).click();
  const heard = first.getByRole('log', { name: 'Earlier chat' });
  await heard.getByText('good luck').waitFor();
  assert.deepEqual(await heard.locator('bdi').allTextContents(), ['Marisol', 'good luck']);
  await first.keyboard.press('Escape');

  // From the start, so that the whole of a buy phase and the walk out of the pens are seen.
  await second.keyboard.press('KeyI');
  await panelOf(host).getByRole('tab', { name: 'Settings' }).click();
  await press(panelOf(host), '5 rounds');
  await press(panelOf(host), 'Start match');
  await press(panelOf(host), 'Start anyway?');
  await Promise.all([host, friend].map((player) => player.until(({ round }) => round.phase === 'buy')));
  await friend.until(() => friend.hello.rules.rounds_to_win === 5);
  const frames = [host, friend].map((player) => {
    const received = [];
    player.on('view', (view) => received.push(structuredClone(view)));
    return received;
  });
  const hasPlayed = ({ round }) => round.phase !== 'buy' && round.phase_ticks - round.clock > 5 * 64;
  await Promise.all([host, friend].map((player) => player.playUntil(hasPlayed)));
  for (const [index, other] of [friend, host].entries()) {
    const truth = new Map(frames[1 - index].map(({ round, me }) => [round.tick, me]));
    const unseen = frames[index].filter(({ round, me }) => {
      const there = truth.get(round.tick);
      return round.tick % 4 === 0 && there?.seat === other.hello.seat && !couldSee(other.hello, me, there);
    });
    assert.ok(unseen.some(({ round }) => round.phase === 'live'));
    const leaks = unseen.flatMap(({ bodies }) => bodies.filter((body) => body.seat === other.hello.seat));
    assert.deepEqual(
      leaks.filter(({ revealed }) => !revealed),
      [],
    );
  }

  await first.keyboard.press('KeyM');
  await first.locator('.map-screen .history li').first().waitFor();
  assert.equal(await first.locator('.map-screen .history li').count(), 9);
  await first.keyboard.press('KeyH');
  await first.getByText('First to 5 rounds').waitFor();
});

test('hostile names and chat are inert, a name is remembered, and a mute outlasts a new name', async (t) => {
  const { host, friend } = await roomForTwo(t);
  const markup = '<img src=x onerror="document.title=1"><b>hi</b>';
  await rename(host, '<b>Ada</b>');
  await panelOf(host).getByText('A name is up to 16').waitFor();
  await rename(host, 'Osprеy'); // Its е is Cyrillic.
  await panelOf(host).getByText('too like another').waitFor();
  await rename(host, 'שרה\u202e');
  await press(panelOf(host), 'Play');

  const { page } = friend;
  await page.keyboard.press('KeyY');
  const lines = page.getByRole('log', { name: 'Earlier chat' });
  await say(host, 'KeyU', `1 \u202e\u001b[2J${markup}`);
  await lines.getByText(markup).waitFor();
  assert.deepEqual(await lines.locator('bdi').allTextContents(), ['שרה', `1 [2J${markup}`]);
  assert.deepEqual([await lines.locator('img, b').count(), await page.title()], [0, 'val']);
  const starts = await lines.locator('bdi').evaluateAll((parts) => parts.map((part) => part.getClientRects()[0].x));
  assert.ok(starts[0] < starts[1], 'a right-to-left name stays before its line');

  await press(lines, 'Mute שרה');
  await lines.getByText(markup).waitFor({ state: 'detached' });
  await host.page.keyboard.press('KeyI');
  await rename(host, 'Sarah');
  await press(panelOf(host), 'Play');
  await say(host, 'KeyU', 'me again');
  await logOf(host).getByText('me again').waitFor();
  await page.keyboard.insertText('quiet here');
  await page.keyboard.press('Enter');
  await logOf(friend).getByText('quiet here').waitFor();
  assert.equal(await page.getByText('me again', { exact: true }).count(), 0);
  await page.keyboard.press('KeyM');
  await press(page.locator('.map-screen'), 'Unmute Sarah');
  await page.keyboard.press('KeyY');
  await lines.getByText(markup).waitFor();

  await host.page.goto(new URL('/', page.url()).href);
  await host.until(() => !host.hello.room && host.roster[host.hello.seat].name === 'Sarah');
});

test('typing "wax" takes no step and casts nothing, and an input method keeps its Enter', async (t) => {
  const server = await serve(t);
  const player = await Player.join(await visitor(t), server.url);
  const { page } = player;
  const { keyboard } = page;
  await player.capture();
  await keyboard.down('KeyW');
  await keyboard.press('KeyU');
  await keyboard.down('KeyW'); // A repeat of the key that was held.
  await keyboard.up('KeyW');
  await player.until(({ link, me }) => link.control === 'you' && !me.vx && !me.vy);

  const sent = [];
  player.on('command', (command) => sent.push(command));
  await keyboard.type('wax ecq', { delay: 60 });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  const enter = { type: 'rawKeyDown', key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 229 };
  await devtools.send('Input.dispatchKeyEvent', enter);
  await devtools.send('Input.insertText', { text: '日本' });
  await keyboard.press('Enter');
  await logOf(player).getByText('wax ecq日本', { exact: true }).waitFor();
  await keyboard.press('KeyO');
  await page.getByRole('textbox', { name: 'Your name' }).click();
  await keyboard.type('wax', { delay: 60 });
  await keyboard.press('Enter');
  await player.until(() => player.roster[player.hello.seat].name === 'wax');
  assert.ok(sent.length > 0);
  assert.deepEqual(
    sent.filter(({ forward, right, fire, aim, cast }) => forward || right || fire || aim || cast),
    [],
  );
  assert.equal(player.view.link.ready, false);
});

test('a friend changes team by touch, and the two see each other’s pings where they were made', async (t) => {
  const { host, friend } = await roomForTwo(t, PHONE);
  const { page } = friend;
  await page.getByRole('button', { name: 'Room · 2' }).tap();
  await page.getByRole('button', { name: 'Join', exact: true }).tap();
  await friend.until(() => sameTeam(host.view, friend.hello.seat, host.hello.seat));
  await page.getByRole('button', { name: 'Play', exact: true }).tap();
  await press(panelOf(host), 'Play');

  const { map, rules } = host.hello;
  const { tile } = rules.physics;
  const pingOf = ({ pings }, { hello }) => pings.find(({ seat }) => seat === hello.seat);
  const isAt = (ping, spot) => ping && Math.hypot(ping.x - spot.x, ping.y - spot.y) < 1.5 * tile;
  const { centre } = map.places.find(({ role }) => role === 'site');
  const minimap = page.getByRole('img', { name: 'Minimap' });
  const { width, height } = await minimap.boundingBox();
  const [columns, rows] = [map.rows[0].length, map.rows.length];
  await minimap.tap({ position: { x: (centre.x / tile / columns) * width, y: (centre.y / tile / rows) * height } });
  await host.until((view) => isAt(pingOf(view, friend), centre));
  await host.page.locator('.ping', { hasText: /\d+ m/ }).waitFor({ state: 'attached' });

  await host.capture();
  await host.page.mouse.down({ button: 'middle' });
  await friend.until((view) => pingOf(view, host));

  // With times of their own, since a busy machine spaces taps out.
  const devtools = await page.context().newCDPSession(page);
  const [timestamp, touchPoints] = [Date.now() / 1000, [{ x: 380, y: 230 }]];
  for (const type of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd']) {
    await devtools.send('Input.dispatchTouchEvent', { type, timestamp, touchPoints });
  }
  await host.until((view) => pingOf(view, friend) && !isAt(pingOf(view, friend), centre));
});

test('a guest is shown the panel on arriving, until they have a name', async (t) => {
  const { friend } = await roomForTwo(t);
  await friend.page.reload();
  await rename(friend, 'Grace');
  await friend.until(() => friend.roster[friend.hello.seat].name === 'Grace');
  await friend.page.reload();
  await friend.page.getByRole('button', { name: 'Room · 2' }).waitFor();
  assert.equal(await panelOf(friend).count(), 0);
});

test('a kick is explained, and a ban lasts through a reload until it is lifted', async (t) => {
  const { host, friend } = await roomForTwo(t);
  await friend.page.keyboard.press('KeyI');
  await panelOf(friend).getByText('The host chooses these').waitFor();
  assert.equal(
    await panelOf(friend)
      .getByRole('button', { name: /Kick|restart/i })
      .count(),
    0,
  );
  await panelOf(host)
    .getByRole('button', { name: /^Player 6/ })
    .click();
  // A double click is a stray one, and only asks the question.
  await panelOf(host).getByRole('button', { name: 'Ban', exact: true }).dblclick();
  await press(panelOf(host), 'Kick and ban?');
  await friend.page.getByText('You were kicked from this room').waitFor();
  await panelOf(friend).waitFor({ state: 'hidden' });
  await friend.page.reload();
  await friend.page.getByText('You were kicked from this room').waitFor();
  await press(panelOf(host), 'Lift ban');
  await panelOf(host).getByRole('region', { name: 'Banned' }).waitFor({ state: 'hidden' });
  await press(friend.page, 'Try again');
  await panelOf(host)
    .getByRole('button', { name: /^Player 6/ })
    .click();
  await press(panelOf(host), 'Kick');
  await press(panelOf(host), 'Kick now?');
  await friend.page.getByText('You may join it again').waitFor();
  await friend.page.getByRole('link', { name: 'Public match' }).click();
  await friend.until(() => !friend.hello.room);
});

test('a room that has ended says so, in an open page and by its link, and offers a new one', async (t) => {
  const page = await visitor(t, {}, /WebSocket connection|status of 4(04|29)/);
  const old = await serve(t);
  await page.goto(old.url);
  await press(page, 'Play with friends');
  await panelOf({ page }).waitFor();
  const link = page.url();
  await old.stop();
  await serve(t, { PORT: String(old.port), VAL_ROOMS_PER_ADDRESS: '1' });
  await page.getByText('This room is not open').waitFor();
  await press(page, 'New room');
  await page.waitForURL((url) => url.href !== link);
  await panelOf({ page }).waitFor();

  await page.goto(link);
  await page.getByText('This room is not open').waitFor();
  await press(page, 'Make a new room');
  await page.getByText('which is the limit').waitFor();
});
