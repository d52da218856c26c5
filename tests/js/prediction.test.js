// Client-side prediction of movement, view angle and firing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TestClient, TICK, UNIT } from './support/seat.js';

const jumps = (client) => client.stats.read(client.now).jumps;

function running(world) {
  const client = new TestClient();
  Object.assign(client.world, world);
  client.input.press('forward');
  return client;
}

test('30, 60, 144 and 240 frames a second send the same commands, move as far and fire as often', () => {
  const [first, ...others] = [30, 60, 144, 240].map((framesPerSecond) => {
    const client = running();
    client.input.intent.fire = true;
    const { eye } = client.run(1000, { framesPerSecond });
    client.wait(1);
    client.frame();
    const commands = client.commands.map(({ drawn_tick, drawn_part, ...command }) => command);
    return { commands, x: eye.x.toFixed(3), recoils: client.recoils };
  });
  assert.deepEqual([first.commands.length, first.recoils], [64, 10]);
  for (const other of others) assert.deepEqual(other, first);
});

test('the camera moves in the first frame after a key, and evenly between ticks', () => {
  const client = running();
  assert.ok(client.run(4, { framesPerSecond: 240 }).eye.x > 100);
  client.run(500, { framesPerSecond: 240 });
  const xs = client.scenes.slice(-30).map(({ eye }) => eye.x);
  for (let index = 1; index < xs.length; index++) assert.equal((xs[index] - xs[index - 1]).toFixed(3), '0.450');
});

test('a small error fades, a large one snaps, and a teleport is no correction', () => {
  const client = new TestClient();
  client.world.me.y += 8 * UNIT;
  assert.equal(client.run(TICK).eye.y, 820);
  assert.ok(client.run(TICK).eye.y > 821 && client.scene.eye.y < 823);
  assert.equal(client.run(600).eye.y, 828);

  Object.assign(client.world.me, { y: 840 * UNIT, warps: 1 });
  assert.equal(client.run(TICK).eye.y, 840);
  assert.equal(jumps(client).corrected, 0);

  client.world.me.y = 900 * UNIT;
  assert.equal(client.run(TICK).eye.y, 900);
  assert.equal(jumps(client).corrected, 1);
});

test('without snapshots, prediction continues for a quarter second and then stops', () => {
  const client = running();
  client.silent = true;
  const { x } = client.run(250).eye;
  assert.ok(x > 115);
  client.input.tap('fire');
  assert.equal(client.run(2000).eye.x, x);
  client.silent = false;
  client.run(2 * TICK);
  assert.equal(client.commands.length, 18);
  assert.ok(client.commands.every(({ fire }) => !fire));
});

test('barriers, living enemies and the spawn gate stop the body; previews, friends and the dead do not', () => {
  const ahead = { x: 180 * UNIT, y: 820 * UNIT };
  const stop = (world) => Math.round(running(world).run(1500).eye.x);
  const free = stop({});
  assert.equal(stop({ things: [{ ...ahead, kind: 'barrier' }] }), 151);
  assert.equal(stop({ bodies: [{ ...ahead, seat: 5 }] }), 162);
  assert.equal(stop({ round: { phase: 'buy', clock: 500 } }), 151);
  assert.equal(stop({ round: { phase: 'buy', clock: 10 } }), free);
  assert.equal(stop({ things: [{ ...ahead, kind: 'barrier', preview: true }] }), free);
  assert.equal(
    stop({
      bodies: [
        { ...ahead, seat: 1 },
        { ...ahead, seat: 5, action: 'dead' },
      ],
    }),
    free,
  );
});

test('who is an enemy comes from the snapshot, and not from the seat number', () => {
  const meet = (seat, team) => {
    const bodies = [{ x: 180 * UNIT, y: 820 * UNIT, seat }];
    const players = [
      { seat: 0, team: 0 },
      { seat, team },
    ];
    const { eye, bodies: drawn } = running({ bodies, players }).run(1500);
    return { blocked: eye.x < 180, friendly: drawn[0].friendly };
  };
  assert.deepEqual(meet(1, 1), { blocked: true, friendly: false });
  assert.deepEqual(meet(7, 0), { blocked: false, friendly: true });
});

test('the client owns the view angle, until a spawn forces one', () => {
  const client = new TestClient();
  client.input.intent.yaw = 1;
  assert.equal(client.run(100).eye.yaw, 1);
  Object.assign(client.world.me, { yaw: 32768, spawns: 1 });
  client.wait(TICK);
  client.world.me.yaw = 5;
  assert.equal(client.run(TICK).eye.yaw, Math.PI);
  assert.equal(jumps(client).repointed, 1);
});

test('the camera follows the bot, and control begins from what was on screen', () => {
  const client = new TestClient();
  client.world.link.control = 'bot';
  const eachTick = (tick) => void Object.assign(client.world.me, { yaw: tick * 100, y: (820 + tick) * UNIT });
  const followed = client.run(500, { eachTick }).eye;
  assert.equal(followed.y, 820 + 30);
  client.world.link.control = 'you';
  const { y, yaw } = client.run(TICK, { eachTick }).eye;
  assert.deepEqual([y, yaw], [followed.y, followed.yaw]);
});

test('a click shorter than a tick is sent in its frame, with what was on screen at the click', () => {
  const client = new TestClient();
  client.run(500 + TICK / 4, { framesPerSecond: 256 });
  client.input.intent.yaw = Math.PI / 2;
  client.input.tap('fire');
  client.input.intent.yaw = Math.PI;
  assert.equal(client.run(TICK / 4, { framesPerSecond: 256 }).fired, 'vandal');
  const { fire, yaw, click_yaw, click_part, drawn_tick, drawn_part } = client.commands.at(-1);
  assert.deepEqual([fire, yaw, click_yaw, click_part, drawn_tick, drawn_part], [true, 32768, 16384, 64, 30, 64]);
  client.run(500 - TICK / 2, { framesPerSecond: 256 });
  assert.equal(client.commands.length, 64);
  assert.equal(client.commands.filter((command) => command.fire || command.drawn_tick !== null).length, 1);
});

test('two quick clicks have the trigger up between them', () => {
  const client = new TestClient();
  for (const pause of [TICK / 4, 3 * TICK]) {
    client.input.tap('fire');
    client.run(pause, { framesPerSecond: 256 });
  }
  assert.deepEqual(
    client.commands.map(({ fire }) => fire),
    [true, false, true],
  );
});

test('no recoil is predicted when the server would not fire', () => {
  const busy = (action) => ({ me: { action, action_ticks: 60 } });
  const cases = {
    empty: { me: { magazine: 0 } },
    cooling: { me: { cooldown: 30 } },
    suppressed: { me: { suppressed: 60 } },
    ...Object.fromEntries(['reload', 'equip', 'cast', 'plant', 'dead'].map((action) => [action, busy(action)])),
    ...Object.fromEntries(['buy', 'over', 'result'].map((phase) => [phase, { round: { phase } }])),
    'asked to reload': { me: { magazine: 5 }, press: 'reload' },
    'asked for the knife': { press: 'knife' },
  };
  const recoilsWhen = ({ me, round, press }) => {
    const client = new TestClient(me);
    Object.assign(client.world.round, round);
    if (press) client.input.tap(press);
    client.run(TICK);
    client.input.press('fire');
    client.run(50);
    return client.recoils;
  };
  for (const [name, state] of Object.entries(cases)) assert.equal(recoilsWhen(state), 0, name);
  assert.equal(recoilsWhen({ press: 'reload' }), 1, 'a full gun does not reload');
});

test('a shot recoils once: on the click, or when the server reports it if it was not predicted', () => {
  const client = new TestClient();
  const ownShot = { sounds: [{ noise: 'shot', seat: 0, weapon: 'vandal' }] };
  client.input.tap('fire');
  client.run(100);
  client.receive(ownShot);
  assert.deepEqual([client.frame().sounds, client.recoils], [[], 1]);
  client.receive(ownShot);
  assert.deepEqual([client.frame().sounds, client.recoils], [[], 2]);
});

test('a barrier can be stood on, and an enemy on another level is no obstacle', () => {
  const onBarrier = new TestClient({ z: 48 * UNIT });
  onBarrier.world.things = [{ x: 100 * UNIT, y: 820 * UNIT, kind: 'barrier' }];
  onBarrier.wait(TICK);
  assert.equal(onBarrier.run(500).eye.feet, 48);
  assert.ok(running({ bodies: [{ x: 180 * UNIT, y: 820 * UNIT, z: 48 * UNIT, seat: 5 }] }).run(1500).eye.x > 200);
});

test('a jump pressed just before landing is not lost, and one press is one jump', () => {
  const client = new TestClient({ z: 2 * UNIT, vz: -200, airborne: true });
  client.input.tap('jump');
  assert.ok(client.run(300).eye.feet > 15);
  assert.equal(client.run(600).eye.feet, 0);
});

test('crouching lowers the eye evenly between ticks', () => {
  const client = new TestClient();
  client.input.press('crouch');
  client.run(250, { framesPerSecond: 256 });
  const heights = client.scenes.map(({ eye }) => eye.z);
  assert.deepEqual([heights[0], heights.at(-1)], [32, 20]);
  assert.ok(heights.slice(1).every((z, frame) => z <= heights[frame] && heights[frame] - z < 0.4));
});

test('pitch is drawn in the frame that it changes, and the top-down view sends none', () => {
  const client = new TestClient();
  client.input.intent.pitch = -Math.PI / 8;
  assert.equal(client.run(TICK / 4, { framesPerSecond: 256 }).eye.pitch, -Math.PI / 8);
  client.run(TICK);
  assert.equal(client.commands.at(-1).pitch, -4096);
  client.input.setTopDown(true);
  client.input.tap('fire');
  assert.equal(client.run(4 * TICK).eye.pitch, 0);
  const { pitch, click_pitch } = client.commands.find(({ fire }) => fire);
  assert.deepEqual([pitch, click_pitch], [null, null]);
});

test('recoil climbs and recovers the same at 30, 60, 144 and 240 frames a second', () => {
  const [first, ...others] = [30, 60, 144, 240].map((framesPerSecond) => {
    const client = new TestClient();
    const pitchAfter = (milliseconds) => client.run(milliseconds, { framesPerSecond }).eye.pitch.toFixed(6);
    client.input.intent.fire = true;
    const spraying = pitchAfter(500);
    client.input.intent.fire = false;
    return [spraying, pitchAfter(1000 / 6), pitchAfter(1000 / 6), pitchAfter(1000 / 6)].map(Number);
  });
  assert.ok(first[0] > first[1] && first[1] > first[2] && first[2] > 0 && first[3] === 0, String(first));
  for (const other of others) assert.deepEqual(other, first);
});

test('following a teammate shows their pitch, crouch and recoil', () => {
  const client = new TestClient({
    seat: 1,
    z: 24 * UNIT,
    crouch: 32,
    pitch: 2048,
    recoil_pitch: 2048,
    recoil_yaw: 4096,
  });
  client.world.link.control = 'dead';
  const { z, yaw, pitch } = client.run(100).eye;
  assert.deepEqual([z, yaw, pitch], [44, Math.PI / 8, Math.PI / 8]);
});

test('the camera stays where it was on screen at a death', () => {
  const client = running();
  const { x } = client.run(200).eye;
  client.world.link.control = client.world.me.action = 'dead';
  assert.equal(client.run(200).eye.x, x);
});
