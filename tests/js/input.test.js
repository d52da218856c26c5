// Input logic with no browser: filters, bindings, actions and sticks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ACTIONS, actionOf, actionsOf, isBindable, keyLabel, learnKey } from '../../static/shooter/input/bindings.js';
import { Keys } from '../../static/shooter/input/keys.js';
import { MouseFilter } from '../../static/shooter/input/mouse-filter.js';
import { Sticks } from '../../static/shooter/input/sticks.js';
import { WheelFilter } from '../../static/shooter/input/wheel-filter.js';
import { TestClient, TICK, UNIT, hello } from './support/seat.js';

const bound = (bindings = {}) => ({ values: { bindings } });
const near = (found, wanted, slack = 1e-9) => assert.ok(Math.abs(found - wanted) <= slack, `${found} is not ${wanted}`);

function filtered(deltas) {
  const filter = new MouseFilter();
  return deltas.map((delta) => filter.filter(delta));
}

function withBlaze() {
  const client = new TestClient();
  client.world.kit = [{ key: 'c', ability: 'blaze', ready: true }];
  client.input.setTopDown(true);
  client.run(TICK);
  return { client, reach: hello.rules.abilities.find(({ ability }) => ability === 'blaze').reach };
}

test('a lone mouse spike is dropped, and a real flick is kept whole and on time', () => {
  assert.deepEqual(filtered([3, 4, -400, 3, 40, 120, 300, 150]), [3, 4, 0, 3, 40, 120, 300, 150]);
  assert.deepEqual(filtered([3, 900, 4]), [3, 0, 4]);
});

test('a flick that starts at full speed is only a movement late', () => {
  assert.deepEqual(filtered([0, 400, 350, 20]), [0, 0, 750, 20]);
});

/** The steps that wheel events of these sizes give, when they come `interval` milliseconds apart. */
function wheelSteps(deltas, interval) {
  const wheel = new WheelFilter();
  return deltas
    .map((deltaY, index) => wheel.filter({ deltaX: 0, deltaY, timeStamp: index * interval }))
    .filter(Boolean);
}

/** A trackpad swipe: it builds to `peak`, and then its momentum fades. */
const swipe = (peak) => [
  ...[0.05, 0.2, 0.5, 0.8].map((share) => Math.ceil(peak * share)),
  ...Array.from({ length: 70 }, (_, index) => Math.ceil(peak * 0.94 ** index)),
];

test('a trackpad swipe is one wheel step, however hard, and a second swipe is another', () => {
  for (const peak of [10, 60, 400, 900])
    for (const interval of [8, 16, 33]) assert.deepEqual(wheelSteps(swipe(peak), interval), [1]);
  const interrupted = swipe(80).slice(0, 50);
  assert.deepEqual(wheelSteps([...interrupted, ...swipe(80)], 16), [1, 1]);
  assert.deepEqual(wheelSteps([...interrupted, ...swipe(80).map((delta) => -delta)], 16), [1, -1]);
});

test('each notch of a mouse wheel is a step', () => {
  assert.deepEqual(wheelSteps([120, 120, 240, -120], 100), [1, 1, 1, -1]);
  assert.deepEqual(wheelSteps([4, 4, 4], 200), [1, 1, 1]);
});

test('with north up, W moves up the map whichever way the player faces', () => {
  const client = new TestClient();
  client.input.northUp = true;
  client.input.aimAt(-10, 10);
  client.input.press('forward');
  const { eye } = client.run(500);
  near(eye.yaw, (3 * Math.PI) / 4);
  near(eye.x, 100, 0.5);
  assert.ok(eye.y < 780);
});

test('a count turns 0.07°, and less when zoomed', () => {
  const client = new TestClient({ weapon: 'operator' });
  client.input.look(1000, 0);
  near(client.input.intent.yaw, (70 * Math.PI) / 180);
  client.input.tap('zoom');
  client.run(TICK);
  client.input.look(-2500, 0);
  near(client.input.intent.yaw, 0);
});

test('zoom toggles on the Operator, is held on a rifle, and ends with a change of weapon', () => {
  const client = new TestClient();
  client.input.press('zoom');
  assert.equal(client.run(TICK).eye.zoom, 1.25);
  client.input.release('zoom');
  assert.equal(client.run(TICK).eye.zoom, 1);
  client.world.me.weapon = 'operator';
  client.run(TICK);
  const zoomsAfterTaps = [1, 2, 3].map(() => (client.input.tap('zoom'), client.run(TICK).eye.zoom));
  assert.deepEqual(zoomsAfterTaps, [2.5, 1, 2.5]);
  client.world.me.weapon = 'vandal';
  assert.equal(client.run(2 * TICK).eye.zoom, 1);
});

test('keys go by position, and are named as this keyboard prints them', () => {
  learnKey('KeyW', 'z');
  learnKey('Digit1', '&');
  assert.equal(actionOf('KeyW', bound()), 'forward');
  assert.deepEqual(
    ['forward', 'primary'].map((action) => keyLabel(action, bound())),
    ['Z', '1'],
  );
});

test('nothing is bound to Ctrl, or can be; only Space has two meanings; and zoom has a key', () => {
  const codes = ACTIONS.flatMap((action) => action.codes);
  assert.ok(codes.every(isBindable));
  assert.equal(new Set(codes).size, codes.length - 1);
  assert.deepEqual(actionsOf('Space', bound()), ['jump', 'takeOver']);
  assert.equal(actionOf('ControlLeft', bound({ walk: ['ControlLeft'] })), undefined);
  assert.equal(actionOf('Digit4', bound()), 'zoom');
});

test('a rebound key leaves its old action', () => {
  const settings = bound({ reload: ['KeyW'] });
  assert.deepEqual([actionOf('KeyW', settings), actionOf('KeyR', settings)], ['reload', undefined]);
  assert.equal(keyLabel('forward', settings), 'Unbound');
});

test('an action with two keys down lasts until both are up', () => {
  const { input } = new TestClient();
  const keys = new Keys(input, bound());
  for (const code of ['KeyW', 'ShiftLeft', 'ShiftRight']) keys.down(code);
  keys.up('ShiftLeft');
  assert.equal(input.intent.walk, true);
  keys.up('ShiftRight');
  assert.equal(input.intent.walk, false);
});

test('from above, an ability is aimed while held, nearer as the mouse comes back, and cast on release', () => {
  const { client, reach } = withBlaze();
  client.input.press('abilityC');
  client.input.look(0, 280);
  client.input.wheel(1);
  client.run(TICK);
  client.input.release('abilityC');
  client.run(2 * TICK);
  const sent = client.commands.slice(-3).map((command) => [command.aim, command.cast, command.reach]);
  assert.deepEqual(sent, [
    ['c', null, reach / 2],
    [null, 'c', reach / 2],
    [null, null, null],
  ]);
});

test('a right-click, or losing the keyboard, cancels an ability', () => {
  for (const cancel of [(input) => input.tap('zoom'), (input) => input.releaseAll()]) {
    const { client } = withBlaze();
    client.input.press('abilityC');
    cancel(client.input);
    client.input.release('abilityC');
    client.run(2 * TICK);
    assert.ok(client.commands.every(({ cast, zoom }) => !cast && !zoom));
  }
});

test('the wheel steps through the weapons that are owned, without waiting for the server', () => {
  const client = new TestClient({ sidearm: null });
  const asked = [1, 1, -1].map((step) => (client.input.wheel(step), client.run(TICK), client.commands.at(-1).equip));
  assert.deepEqual(asked, ['knife', 'primary', 'knife']);
});

test('a click while dead watches the next teammate, and fires nothing', () => {
  const client = new TestClient();
  const pressed = [];
  client.input.listeners.push((action, down) => down && pressed.push(action));
  client.world.link.control = 'dead';
  client.run(TICK);
  client.input.tap('fire');
  client.run(2 * TICK);
  assert.ok(pressed.includes('watchNext'));
  assert.ok(client.commands.every(({ fire }) => !fire));
});

test('the left stick moves in its direction on the screen, whichever way the body faces', () => {
  const client = new TestClient();
  client.input.intent.yaw = 2;
  client.input.northUp = true;
  new Sticks(client.input, client.settings).move({ angle: -Math.PI / 2, tilt: 1 });
  const { eye } = client.run(500);
  near(eye.x, 100, 0.5);
  assert.ok(eye.y < 780);
});

/** Holds the aim stick for some ticks. */
function holdAimStick(client, stick, ticks) {
  client.input.northUp = true;
  const sticks = new Sticks(client.input, client.settings);
  sticks.aim(stick);
  for (let tick = 0; tick < ticks; tick++) sticks.update(client.run(TICK));
  return client.input.intent.yaw;
}

test('the aim stick slows over a visible enemy, and over nobody else', () => {
  const [alone, enemy, friend, hidden] = [null, { seat: 5 }, { seat: 1 }, { seat: 5, hidden: true }].map((body) => {
    const client = new TestClient();
    client.world.bodies = body ? [{ x: 200 * UNIT, y: 820 * UNIT, ...body }] : [];
    client.run(100);
    return holdAimStick(client, { angle: 0.3, tilt: 0.5 }, 4);
  });
  assert.ok(enemy > 0 && enemy < alone / 2);
  assert.deepEqual([friend, hidden], [alone, alone]);
});

test('past its ring the aim stick fires once it has swung round, and keeps a pistol firing', () => {
  const inside = new TestClient();
  holdAimStick(inside, { angle: 2, tilt: 0.7 }, 64);
  assert.equal(inside.recoils, 0);

  const past = new TestClient({ weapon: 'classic' });
  holdAimStick(past, { angle: 2, tilt: 1 }, 64);
  near(past.scenes.find(({ fired }) => fired).eye.yaw, 2, 0.12);
  assert.equal(past.recoils, 5);
});

test('reading the help leaves the bot in control, and opening the shop takes control', () => {
  const client = new TestClient();
  client.world.link.control = 'bot';
  client.run(TICK);
  const takesControlAfter = (action) => {
    client.input.tap(action);
    client.run(4 * TICK);
    return client.commands.some(({ walk }) => walk);
  };
  assert.deepEqual(['help', 'settings', 'buy'].map(takesControlAfter), [false, false, true]);
});
