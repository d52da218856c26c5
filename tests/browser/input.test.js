// Real key, mouse and touch events, judged by the commands that the page sends and by what the server does with them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toRadians, turnBetween } from '../../static/shooter/net/units.js';
import { Fingers, LEFT, RIGHT, isCaptured, newMatch, pad, seated } from './input-devices.js';
import { route } from './player.js';

const PORTRAIT = { width: 390, height: 844 };
const LANDSCAPE = { width: 844, height: 390 };

test('keyboard and mouse', async (t) => {
  const viewport = { width: 640, height: 360 };
  const { page, player, commands, sent, devTools } = await seated(await newMatch(t), { viewport });
  const { keyboard, mouse } = page;
  let x = 3;
  async function capture() {
    await mouse.click((x = 3), 200);
    await page.waitForFunction(isCaptured);
    await mouse.move(x, 200);
    await player.until(({ link }) => link.control === 'you');
  }
  async function degreesTurnedBy(...deltas) {
    const before = await sent();
    for (const delta of deltas) await mouse.move((x += delta), 200);
    return Math.round((turnBetween(toRadians(before.yaw), toRadians((await sent()).yaw)) * 1800) / Math.PI) / 10;
  }

  await t.test('a click at the edge captures the mouse and takes the body, with no turn and no shot', async () => {
    const { yaw } = await sent();
    await capture();
    assert.equal((await sent()).yaw, yaw);
    assert.ok(commands.every(({ fire }) => !fire));
  });

  await t.test('a lone spike is dropped, and a flick is kept whole', async () => {
    assert.equal(await degreesTurnedBy(3, 4, -400, 3), 0.7);
    assert.equal(await degreesTurnedBy(40, 120, 300, 150), 42.7);
  });

  await t.test('Esc, and leaving the window, let go of W and fire', async () => {
    const leave = () => page.evaluate(() => dispatchEvent(new Event('blur')));
    for (const interrupt of [leave, () => page.evaluate(() => document.exitPointerLock())]) {
      await keyboard.down('KeyW');
      await mouse.down();
      await sent(({ forward, fire }) => forward && fire);
      await interrupt();
      await sent(({ forward, fire }) => !forward && !fire);
      await keyboard.up('KeyW');
      await mouse.up();
    }
  });

  await t.test('a refused capture raises no error, the prompt stays, and the next click works', async () => {
    await page.evaluate(() => {
      document.exitPointerLock();
      // Headless Chromium has no pause after Esc, so this refuses as the real one does.
      document.getElementById('stage').requestPointerLock = () => Promise.reject(new DOMException('', 'SecurityError'));
    });
    await page.waitForFunction(() => !document.pointerLockElement);
    await mouse.click(3, 200);
    await page.getByText('Click to capture the mouse').waitFor();
    await page.evaluate(() => delete document.getElementById('stage').requestPointerLock);
    await capture();
  });

  await t.test('no key sticks when a menu keeps the releases after Shift + right-click', async () => {
    await keyboard.down('ShiftLeft');
    await keyboard.down('KeyW');
    await mouse.down({ button: 'right' });
    await sent(({ forward, walk }) => forward && walk);
    await devTools.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: ++x, y: 200, buttons: 0 });
    await sent(({ forward, walk }) => !forward && !walk);
    await Promise.all([keyboard.up('ShiftLeft'), keyboard.up('KeyW'), mouse.up({ button: 'right' })]);
  });

  await t.test('typing "wax" into a field, or Ctrl+W, takes no step and casts nothing', async () => {
    const from = commands.length;
    await page.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
    for (const code of ['KeyW', 'KeyA', 'KeyX']) {
      await keyboard.down(code);
      await sent();
      await keyboard.up(code);
    }
    assert.equal(await page.locator('body > input').evaluate((field) => (field.remove(), field.value)), 'wax');
    await page.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', key: 'w', ctrlKey: true })));
    await sent();
    assert.ok(commands.slice(from).every(({ forward, right, aim, cast }) => !forward && !right && !aim && !cast));
  });

  await t.test("on an AZERTY keyboard keys go by position, and the help shows that keyboard's letters", async () => {
    await devTools.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
    await sent(({ forward, zoom }) => forward > 0 && !zoom);
    await keyboard.press('KeyH');
    await page.locator('.help [data-action=forward]', { hasText: 'Z' }).waitFor();
    await sent(({ forward }) => !forward);
  });

  await t.test(
    'reopened at another size, pixel ratio and field of view, the seat and the turn are the same',
    async () => {
      const { seat } = player.hello;
      await page.evaluate(() => localStorage.setItem('val.settings', '{"fieldOfView":75}'));
      await devTools.send('Emulation.setDeviceMetricsOverride', {
        width: 480,
        height: 320,
        deviceScaleFactor: 2,
        mobile: false,
      });
      await page.reload();
      await page.locator('#first-paint').waitFor({ state: 'detached' });
      await capture();
      assert.equal(await page.evaluate(() => devicePixelRatio), 2);
      assert.deepEqual([player.hello.seat, await degreesTurnedBy(40, 120, 300, 150)], [seat, 42.7]);
    },
  );
});

test('on an iPad with a trackpad, which has no pointer lock', async (t) => {
  const match = await newMatch(t);
  const { page, player, commands, sent } = await seated(match, { viewport: LANDSCAPE }, () => {
    delete Element.prototype.requestPointerLock;
    navigator.audioSession = { type: 'auto' };
  });

  await t.test('the player faces the cursor, fires with a click, and moves up the screen with W', async () => {
    await page.mouse.click(260, LANDSCAPE.height / 2);
    await player.until(({ link }) => link.control === 'you');
    await sent(({ yaw }) => Math.cos(toRadians(yaw)) < -0.95);
    await player.until(() => commands.some(({ fire }) => fire));
    await page.keyboard.down('KeyW');
    await sent(({ yaw, forward, right }) => Math.sin(toRadians(yaw) + Math.atan2(right, forward)) < -0.99);
    assert.equal(await page.getByText('Click to capture the mouse').count(), 0);
  });

  await t.test('a middle click sends one ping', async () => {
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      window.pingsSent = 0;
      WebSocket.prototype.send = function (message) {
        if (typeof message === 'string' && JSON.parse(message).type === 'ping') window.pingsSent++;
        send.call(this, message);
      };
    });
    await page.mouse.click(300, LANDSCAPE.height / 2, { button: 'middle' });
    await player.until(({ pings }) => pings.length > 0);
    assert.equal(await page.evaluate(() => window.pingsSent), 1);
  });

  await t.test('sound is asked for in the way that the silent switch does not mute', async () => {
    assert.equal(await page.evaluate(() => navigator.audioSession.type), 'playback');
  });
});

test('a touch laptop', async (t) => {
  const { page, sent, devTools } = await seated(await newMatch(t), { viewport: LANDSCAPE });
  const fingers = new Fingers(page, devTools);

  await t.test('the controls follow a finger, though the device claims a mouse', async () => {
    assert.equal(await page.locator('html').getAttribute('data-input'), 'mouse');
    await fingers.land(LEFT, '#stage');
    await fingers.lift(LEFT);
    await page.locator('html[data-input=touch] .move .stick').waitFor();
  });

  await t.test('with two thumbs down, a cancelled touch recentres only its own stick', async () => {
    await page.evaluate(() => addEventListener('pointerdown', ({ pointerId }) => (window.lastFinger = pointerId)));
    await fingers.land(LEFT, '.move .stick');
    await fingers.land(RIGHT, '.aim .stick');
    await fingers.drag(LEFT, 0, 56);
    await fingers.drag(RIGHT, 0, 56);
    await sent(({ forward, fire }) => forward > 0 && fire);
    // The debugging protocol can only cancel every touch at once.
    await page.evaluate(() => dispatchEvent(new PointerEvent('pointercancel', { pointerId: window.lastFinger })));
    await sent(({ forward, fire }) => forward > 0 && !fire);
    assert.deepEqual(await page.locator('.half.held').evaluateAll((held) => held.map((half) => half.classList[1])), [
      'move',
    ]);
    await fingers.lift(RIGHT);
    await fingers.lift(LEFT);
    await sent(({ forward, right }) => !forward && !right);
  });

  await t.test('and they follow the mouse again', async () => {
    await page.mouse.click(3, 200);
    await page.waitForFunction(isCaptured);
    await page.locator('.touch').waitFor({ state: 'hidden' });
  });
});

const isIdle = ({ me }) => me.action === 'idle';

async function buyByTouch({ page, player }) {
  await page.getByRole('button', { name: 'Buy' }).tap();
  await page.tap('[data-item=ghost]');
  await player.until(({ me }) => me.sidearm === 'ghost');
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).tap();
}

/** Fires, reloads, swaps and casts, in the pen, before any enemy can have come. */
async function drillByTouch({ page, player, commands }, fingers) {
  const { magazine } = (await player.until((view) => view.round.phase === 'live' && isIdle(view))).me;
  await fingers.land(RIGHT, '.aim .stick');
  await fingers.drag(RIGHT, Math.PI, 56);
  await player.until(({ me }) => me.magazine < magazine && Math.cos(toRadians(me.yaw)) < -0.99);
  await fingers.lift(RIGHT);
  await page.tap(pad('reload'));
  await player.until((view) => view.me.magazine === magazine && isIdle(view));
  for (const weapon of ['knife', 'ghost']) {
    await page.tap(pad('swap'));
    await player.until(({ me }) => me.weapon === weapon);
  }
  // The ultimate is not charged yet, so it shows what a drag sends without changing the round.
  await fingers.land(RIGHT, pad('abilityX'));
  await fingers.drag(RIGHT, -Math.PI / 2, 60);
  await fingers.lift(RIGHT);
  await player.until(() => commands.some(({ cast, yaw }) => cast === 'x' && Math.sin(toRadians(yaw)) < -0.99));
}

/** Runs for `goal()` and shoots at whoever is seen, until the round is won. Gives how far it got, in metres. */
async function fightByTouch({ player }, fingers, goal) {
  const start = player.view.me;
  let furthest = 0;
  await fingers.land(LEFT, '.move .stick');
  await fingers.land(RIGHT, '.aim .stick');
  while (player.view.round.winner === null && player.view.round.number === 1) {
    const { me, link } = await player.until(({ link }) => link.frame % 4 === 0);
    if (link.control !== 'you') continue;
    const { enemy } = player;
    const [next] = route(player.hello, me, goal());
    const angleTo = ({ x, y }) => Math.atan2(y - me.y, x - me.x);
    await fingers.drag(LEFT, angleTo(next ?? me), next ? 56 : 0);
    await fingers.drag(RIGHT, angleTo(enemy ?? me), enemy ? 56 : 0);
    furthest = Math.max(furthest, Math.hypot(me.x - start.x, me.y - start.y));
  }
  return furthest / player.hello.rules.metre;
}

test('a round is played by touch on two phones, one held each way', async (t) => {
  const match = await newMatch(t);
  const phones = await Promise.all(
    [PORTRAIT, LANDSCAPE].map(async (viewport) => {
      const phone = await seated(match, { viewport, hasTouch: true, isMobile: true });
      await buyByTouch(phone);
      return phone;
    }),
  );
  async function play(phone, index) {
    const { page, devTools } = phone;
    const fingers = new Fingers(page, devTools);
    await page.locator('.context-buttons').getByRole('button', { name: 'Ready' }).tap();
    await drillByTouch(phone, fingers);
    // Two who run at each other do not leave the round to its clock.
    const metres = await fightByTouch(phone, fingers, () => phones[1 - index].player.view.me);
    assert.ok(metres > 10, `${metres} m`);
    await page.locator('.banner').waitFor();
  }
  await Promise.all(phones.map(play));
});
