// The own body, look and gun, ahead of the server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Rig, TICK, UNIT } from './support/seat.js';

const jumps = (rig) => rig.meters.read(rig.now).jumps;

function running(world) {
  const rig = new Rig();
  Object.assign(rig.world, world);
  rig.hands.press('forward');
  return rig;
}

test('30, 60, 144 and 240 frames a second send the same commands, go as far and kick as often', () => {
  const [first, ...others] = [30, 60, 144, 240].map((framesPerSecond) => {
    const rig = running();
    rig.hands.intent.fire = true;
    const { eye } = rig.run(1000, { framesPerSecond });
    rig.wait(1);
    rig.frame();
    const commands = rig.commands.map(({ drawn_tick, drawn_part, ...command }) => command);
    return { commands, x: eye.x.toFixed(3), kicks: rig.kicks };
  });
  assert.deepEqual([first.commands.length, first.kicks], [64, 10]);
  for (const other of others) assert.deepEqual(other, first);
});

test('the eye moves in the first frame after a key, and evenly between ticks', () => {
  const rig = running();
  assert.ok(rig.run(4, { framesPerSecond: 240 }).eye.x > 100);
  rig.run(500, { framesPerSecond: 240 });
  const xs = rig.scenes.slice(-30).map(({ eye }) => eye.x);
  for (let index = 1; index < xs.length; index++) assert.equal((xs[index] - xs[index - 1]).toFixed(3), '0.450');
});

test('a small error fades, a large one is taken outright, and a teleport is no correction', () => {
  const rig = new Rig();
  rig.world.me.y += 8 * UNIT;
  assert.equal(rig.run(TICK).eye.y, 820);
  assert.ok(rig.run(TICK).eye.y > 821 && rig.scene.eye.y < 823);
  assert.equal(rig.run(600).eye.y, 828);

  Object.assign(rig.world.me, { y: 840 * UNIT, warps: 1 });
  assert.equal(rig.run(TICK).eye.y, 840);
  assert.equal(jumps(rig).corrected, 0);

  rig.world.me.y = 900 * UNIT;
  assert.equal(rig.run(TICK).eye.y, 900);
  assert.equal(jumps(rig).corrected, 1);
});

test('with no word from the server the body runs on for a quarter second, then holds', () => {
  const rig = running();
  rig.silent = true;
  const { x } = rig.run(250).eye;
  assert.ok(x > 115);
  rig.hands.tap('fire');
  assert.equal(rig.run(2000).eye.x, x);
  rig.silent = false;
  rig.run(2 * TICK);
  assert.equal(rig.commands.length, 18);
  assert.ok(rig.commands.every(({ fire }) => !fire));
});

test('barriers, living enemies and the pen stop the body; previews, friends and the dead do not', () => {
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

test("the look is the page's own, until a spawn points it", () => {
  const rig = new Rig();
  rig.hands.intent.yaw = 1;
  assert.equal(rig.run(100).eye.yaw, 1);
  Object.assign(rig.world.me, { yaw: 32768, spawns: 1 });
  rig.wait(TICK);
  rig.world.me.yaw = 5;
  assert.equal(rig.run(TICK).eye.yaw, Math.PI);
  assert.equal(jumps(rig).repointed, 1);
});

test('the eye follows the bot, and control begins from what was on screen', () => {
  const rig = new Rig();
  rig.world.link.control = 'bot';
  const eachTick = (tick) => void Object.assign(rig.world.me, { yaw: tick * 100, y: (820 + tick) * UNIT });
  const followed = rig.run(500, { eachTick }).eye;
  assert.equal(followed.y, 820 + 30);
  rig.world.link.control = 'you';
  const { y, yaw } = rig.run(TICK, { eachTick }).eye;
  assert.deepEqual([y, yaw], [followed.y, followed.yaw]);
});

test('a click shorter than a tick is sent in its frame, with what was on screen at the click', () => {
  const rig = new Rig();
  rig.run(500 + TICK / 4, { framesPerSecond: 256 });
  rig.hands.intent.yaw = Math.PI / 2;
  rig.hands.tap('fire');
  rig.hands.intent.yaw = Math.PI;
  assert.equal(rig.run(TICK / 4, { framesPerSecond: 256 }).fired, 'vandal');
  const { fire, yaw, click_yaw, click_part, drawn_tick, drawn_part } = rig.commands.at(-1);
  assert.deepEqual([fire, yaw, click_yaw, click_part, drawn_tick, drawn_part], [true, 32768, 16384, 64, 30, 64]);
  rig.run(500 - TICK / 2, { framesPerSecond: 256 });
  assert.equal(rig.commands.length, 64);
  assert.equal(rig.commands.filter((command) => command.fire || command.drawn_tick !== null).length, 1);
});

test('two quick clicks have the trigger up between them', () => {
  const rig = new Rig();
  for (const pause of [TICK / 4, 3 * TICK]) {
    rig.hands.tap('fire');
    rig.run(pause, { framesPerSecond: 256 });
  }
  assert.deepEqual(
    rig.commands.map(({ fire }) => fire),
    [true, false, true],
  );
});

test('the gun does not kick when the server would not fire', () => {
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
  const kicksWhen = ({ me, round, press }) => {
    const rig = new Rig(me);
    Object.assign(rig.world.round, round);
    if (press) rig.hands.tap(press);
    rig.run(TICK);
    rig.hands.press('fire');
    rig.run(50);
    return rig.kicks;
  };
  for (const [name, state] of Object.entries(cases)) assert.equal(kicksWhen(state), 0, name);
  assert.equal(kicksWhen({ press: 'reload' }), 1, 'a full gun does not reload');
});

test("a shot kicks once: on the click, or on the server's word if it was not foreseen", () => {
  const rig = new Rig();
  const ownShot = { sounds: [{ noise: 'shot', seat: 0, weapon: 'vandal' }] };
  rig.hands.tap('fire');
  rig.run(100);
  rig.receive(ownShot);
  assert.deepEqual([rig.frame().sounds, rig.kicks], [[], 1]);
  rig.receive(ownShot);
  assert.deepEqual([rig.frame().sounds, rig.kicks], [[], 2]);
});

test('the eye stays where it was on screen at a death', () => {
  const rig = running();
  const { x } = rig.run(200).eye;
  rig.world.link.control = rig.world.me.action = 'dead';
  assert.equal(rig.run(200).eye.x, x);
});
