// Looking up and down, jumping and crouching with real keys, a real mouse and real fingers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toRadians, turnBetween } from '../../static/shooter/net/units.js';
import { Fingers, LEFT, RIGHT, newMatch, pad, seated } from './input-devices.js';

const degrees = (angle) => Math.round((toRadians(angle) * 180) / Math.PI);

test('with keys and a mouse', async (t) => {
  const { page, player, sent } = await seated(await newMatch(t), { viewport: { width: 640, height: 360 } });
  const { keyboard } = page;
  await player.capture();
  await player.until(({ link }) => link.control === 'you');
  const asksBeforeLeaving = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

  await t.test('the mouse looks up, Space jumps and Z crouches', async () => {
    // The first movement after a capture is dropped.
    await player.face(0, 0.1);
    await player.face(0, Math.PI / 6);
    await player.until(({ me }) => degrees(me.pitch) === 30);
    await keyboard.press('Space');
    await player.until(({ me }) => me.airborne);
    await keyboard.down('KeyZ');
    await player.until(({ me }) => me.crouched && !me.airborne);
    await keyboard.up('KeyZ');
    await player.until(({ me }) => !me.crouched);
  });

  await t.test('the top-down view sends no pitch, and first person comes back level', async () => {
    await keyboard.press('KeyV');
    await sent(({ pitch }) => pitch === null);
    await keyboard.press('KeyV');
    await sent(({ pitch }) => pitch === 0);
  });

  await t.test('in a window Ctrl does not crouch, and while it is down the tab asks before closing', async () => {
    assert.equal(await asksBeforeLeaving(), false);
    await keyboard.down('ControlLeft');
    await page.getByText('Press Z to crouch').first().waitFor();
    assert.deepEqual([(await sent()).crouch, await asksBeforeLeaving()], [false, true]);
    await keyboard.up('ControlLeft');
    assert.equal(await asksBeforeLeaving(), false);
  });

  await t.test('in full screen Ctrl crouches, and W still moves', async () => {
    await page.evaluate(() => document.documentElement.requestFullscreen());
    // Keyboard Lock is granted a moment later.
    for (let attempt = 0; attempt < 50 && !(await sent()).crouch; attempt++) {
      await keyboard.up('ControlLeft');
      await keyboard.down('ControlLeft');
    }
    await keyboard.down('KeyW');
    await sent(({ crouch, forward }) => crouch && forward > 0);
    await keyboard.up('ControlLeft');
    await sent(({ crouch, forward }) => !crouch && forward > 0);
  });
});

test('on a phone', async (t) => {
  const phone = { viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true };
  const { page, player, commands, sent, devTools } = await seated(await newMatch(t), phone);
  const fingers = new Fingers(page, devTools);

  await t.test('play is from above, with no pitch, until the first-person setting is turned on', async () => {
    await page.tap(pad('crouch'));
    await player.until(({ link, me }) => link.control === 'you' && me.crouched);
    assert.equal((await sent()).pitch, null);
    await page.getByRole('button', { name: 'Menu' }).tap();
    await page.getByRole('switch', { name: 'First-person view' }).tap();
    await page.getByRole('button', { name: 'Close' }).tap();
    await sent(({ pitch }) => pitch === 0);
  });

  await t.test('one thumb moves while the other holds Fire and drags it to look', async () => {
    const before = await sent();
    await fingers.land(LEFT, '.move .stick');
    await fingers.drag(LEFT, -Math.PI / 2, 56);
    await fingers.land(RIGHT, pad('fire'));
    await fingers.drag(RIGHT, (-3 * Math.PI) / 4, 50 * Math.SQRT2);
    const { yaw, pitch, forward, right } = await sent((command) => command.fire && command.pitch > 0);
    const turn = Math.round((turnBetween(toRadians(before.yaw), toRadians(yaw)) * 180) / Math.PI);
    assert.deepEqual([turn, degrees(pitch), forward > 0, right], [-14, 14, true, 0]);
    await fingers.lift(RIGHT);
    await fingers.lift(LEFT);
    await sent(({ fire, forward }) => !fire && !forward);
  });

  await t.test('small drags to aim do not ping, and a double tap does', async () => {
    const touchTwice = (slide) =>
      page.locator('.touch .look').evaluate((area, pixels) => {
        for (const [index, type] of ['pointerdown', 'pointerup', 'pointerdown', 'pointerup'].entries()) {
          const touch = { pointerType: 'touch', bubbles: true, clientX: 400 + (index % 2) * pixels, clientY: 200 };
          area.dispatchEvent(new PointerEvent(type, touch));
        }
      }, slide);
    await touchTwice(12);
    const { link } = player.view;
    assert.deepEqual((await player.until((view) => view.link.frame > link.frame + 32)).pings, []);
    await touchTwice(0);
    await player.until(({ pings }) => pings.length === 1);
  });

  await t.test('Jump stands the player up, and jumps', async () => {
    await page.tap(pad('jump'));
    await player.until(({ me }) => me.airborne && !me.crouched);
  });

  await t.test('an ability is aimed by the look, and Cancel casts nothing', async () => {
    await fingers.land(RIGHT, pad('abilityX'));
    await fingers.drag(RIGHT, Math.PI / 2, 50);
    await sent(({ aim, reach, pitch }) => aim === 'x' && reach === null && degrees(pitch) === 0);
    await fingers.land(LEFT, pad('cancel'));
    await fingers.lift(LEFT);
    await fingers.lift(RIGHT);
    await sent(({ aim }) => aim === null);
    assert.ok(commands.every(({ cast }) => cast === null));
  });
});
