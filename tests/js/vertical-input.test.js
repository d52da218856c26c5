// Looking up and down, crouching and jumping, by key, mouse and touch, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Keys } from '../../static/shooter/input/keys.js';
import { Sticks } from '../../static/shooter/input/sticks.js';
import { TestClient, TICK, UNIT } from './support/seat.js';

const degrees = (radians) => Math.round((radians * 18000) / Math.PI) / 100;
const lookOf = ({ input: { intent } }) => [degrees(intent.yaw), degrees(intent.pitch)];

test('pitch has the sensitivity of yaw, stops at 45°, and can be inverted', () => {
  const client = new TestClient();
  client.input.look(100, -100);
  assert.deepEqual(lookOf(client), [7, 7]);
  client.input.look(0, 5000);
  assert.deepEqual(lookOf(client), [7, -45]);
  client.settings.set('invertLook', true);
  client.input.look(0, 100);
  assert.deepEqual(lookOf(client), [7, -38]);
});

test('scoped sensitivity applies only while zoomed', () => {
  const client = new TestClient({ weapon: 'operator' });
  client.settings.set('scopedSensitivity', 0.5);
  client.input.look(100, 0);
  client.input.tap('zoom');
  client.run(TICK);
  client.input.look(500, -500);
  assert.deepEqual(lookOf(client), [14, 7]);
});

test('in first person the mouse aims a throw by the look, and sets the range of Shroud', () => {
  const aimed = (ability) => {
    const client = new TestClient();
    client.world.kit = [{ key: 'e', ability, ready: true }];
    client.run(TICK);
    client.input.press('abilityE');
    client.input.look(0, 350);
    client.input.wheel(1);
    return [degrees(client.input.intent.pitch), client.input.intent.reach];
  };
  assert.deepEqual(['blaze', 'barrier', 'shroud'].map(aimed), [
    [-24.5, null],
    [-24.5, null],
    [0, 360],
  ]);
});

test('crouch is held, or toggles until a jump or a death', () => {
  const client = new TestClient();
  const crouchAfter = (act) => (act(client.input), client.run(TICK), client.input.intent.crouch);
  const [press, release, tap] = ['press', 'release', 'tap'].map((how) => (input) => input[how]('crouch'));
  assert.deepEqual([press, release].map(crouchAfter), [true, false]);
  client.settings.set('toggleCrouch', true);
  const jump = (input) => input.tap('jump');
  const openMenu = (input) => input.releaseAll();
  const die = () => (client.world.link.control = 'dead');
  const steps = [tap, tap, tap, jump, tap, openMenu, die];
  assert.deepEqual(steps.map(crouchAfter), [true, false, true, false, true, true, false]);
});

test('Space jumps, and when dead only takes over a bot', () => {
  const client = new TestClient();
  const keys = new Keys(client.input, client.settings);
  keys.down('Space');
  assert.equal(client.input.intent.presses.jump, true);
  keys.up('Space');
  client.world.link.control = 'dead';
  client.run(TICK);
  const pressed = [];
  client.input.listeners.push((action, down) => down && pressed.push(action));
  keys.down('Space');
  assert.deepEqual([client.input.intent.presses.jump, pressed.includes('takeOver')], [false, true]);
});

test('by touch in first person, the stick moves relative to the look, and does not turn it', () => {
  const client = new TestClient();
  const sticks = new Sticks(client.input, client.settings);
  client.input.intent.yaw = Math.PI / 2;
  sticks.move({ angle: -Math.PI / 2, tilt: 1 });
  for (let tick = 0; tick < 64; tick++) sticks.update(client.run(TICK));
  const { x, y, yaw } = client.scene.eye;
  assert.deepEqual([x, y > 900, yaw], [100, true, Math.PI / 2]);
});

test('a drag looks, and slows over a visible enemy', () => {
  const looks = [[], [{ x: 200 * UNIT, y: 820 * UNIT, seat: 5 }]].map((bodies) => {
    const client = new TestClient();
    client.world.bodies = bodies;
    client.run(100);
    new Sticks(client.input, client.settings).look(10, -20);
    return lookOf(client);
  });
  assert.deepEqual(looks, [
    [2.8, 5.6],
    [1.4, 2.8],
  ]);
});

test('the Fire button fires on a tap shorter than a frame, and keeps a pistol firing while held', () => {
  const client = new TestClient({ weapon: 'classic' });
  const sticks = new Sticks(client.input, client.settings);
  sticks.setTrigger(true);
  sticks.setTrigger(false);
  client.run(500);
  assert.equal(client.recoils, 1);
  sticks.setTrigger(true);
  for (let tick = 0; tick < 64; tick++) sticks.update(client.run(TICK));
  assert.equal(client.recoils, 7);
});
