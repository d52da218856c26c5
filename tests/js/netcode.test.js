// The real client against the real arena, at 100 ms of round trip with jitter.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TILE, terrainOf } from '../../static/shooter/net/terrain.js';
import { decoder } from '../../static/shooter/net/wire.js';
import { RADIUS, aimAtHead, centre, duel, findRange, sendTo } from './support/duel.js';
import { Network, startArena } from './support/network.js';
import { hello } from './support/seat.js';

/**
 * Casts an ability on the run, then runs and rests by turns for each of `periods`, in milliseconds. The eye must never
 * jump or go back. Gives the last scene, and the eye's speed at each frame as a share of what it was.
 */
async function runThrough(t, seed, framesPerSecond, { requests, action, reach, periods }) {
  const [network, runner] = await duel(t, seed, framesPerSecond, requests);
  const { input } = runner;
  await network.until(sendTo(runner, findRange(runner.scene.map, 12, 1)));
  runner.play = () => {};
  input.northUp = false;
  input.setTopDown(true);
  input.intent.yaw = 0;
  input.press('forward');
  await network.run(200);

  const run = { speeds: [], steps: [] };
  let last = runner.scene.eye;
  runner.play = ({ eye }) => {
    run.speeds.push(eye.speed);
    run.steps.push(eye.x - last.x);
    last = eye;
  };
  const before = last.speed;
  input.press(action);
  input.setReach(reach);
  input.release(action);
  for (const [index, milliseconds] of periods.entries()) {
    input[index % 2 ? 'release' : 'press']('forward');
    await network.run(milliseconds);
  }
  assert.equal(runner.frame.net.jumps.corrected, 0);
  assert.deepEqual(
    run.steps.filter((step) => step < -1e-9),
    [],
  );
  return { speedRatios: run.speeds.map((speed) => speed / before), scene: runner.scene };
}

for (const [seed, framesPerSecond] of [
  [1, 30],
  [2, 60],
  [3, 144],
]) {
  test(`a player running along walls has no correction, at ${framesPerSecond} frames a second`, async (t) => {
    const [network, runner] = await duel(t, seed, framesPerSecond);
    const terrain = terrainOf(runner.scene.map);
    const { intent } = runner.input;
    const tally = { frames: 0, alongWalls: 0, corrected: 0 };
    runner.input.press('forward');
    runner.play = ({ eye, elapsed }) => {
      // Veers right until a wall turns it back, so it scrapes along faces and round corners.
      const solidAt = (angle, reach) =>
        terrain.heightAt(eye.x + Math.cos(angle) * reach, eye.y + Math.sin(angle) * reach) > eye.feet + 2 * RADIUS;
      intent.yaw += (solidAt(intent.yaw, 2 * RADIUS) ? -0.004 : 0.001) * elapsed;
      const touching = [0, 1, 2, 3].some((quarter) => solidAt((quarter * Math.PI) / 2, RADIUS + 0.1));
      const { error } = runner.client.seat.prediction;
      tally.frames++;
      if (touching && eye.speed > 50) tally.alongWalls++;
      if (error.x || error.y || error.z) tally.corrected++;
    };
    await network.run(20_000);

    const { ping, jumps, snapshotsPerSecond } = runner.frame.net;
    t.diagnostic(JSON.stringify({ ...tally, ...runner.frame.net }));
    assert.deepEqual([tally.corrected, jumps.corrected], [0, 0]);
    assert.ok(tally.alongWalls > tally.frames / 3);
    assert.ok(ping > 80 && ping < 140 && Math.abs(snapshotsPerSecond - 64) <= 2);
  });

  const smoothly = `with no correction and no step back, at ${framesPerSecond} frames a second`;
  const mender = (item) => [
    { type: 'agent', agent: 'mender' },
    { type: 'buy', item },
  ];

  test(`a haste starts and ends ${smoothly}`, async (t) => {
    const requests = [{ type: 'agent', agent: 'ember' }];
    const surge = { requests, action: 'abilityE', reach: 1, periods: [800, 2700, 1400] };
    const { speedRatios } = await runThrough(t, seed, framesPerSecond, surge);
    assert.ok(Math.max(...speedRatios) > 1.3 && Math.abs(speedRatios.at(-1) - 1) < 0.01);
  });

  test(`frost is entered and left ${smoothly}`, async (t) => {
    const frost = { requests: mender('ability_q'), action: 'abilityQ', reach: 0.25, periods: [4800] };
    const { speedRatios } = await runThrough(t, seed, framesPerSecond, frost);
    const slowed = speedRatios.findIndex((ratio) => Math.abs(ratio - 0.5) < 0.01);
    assert.ok(slowed > 0 && Math.max(...speedRatios.slice(slowed)) > 0.99);
  });

  test(`a new barrier is run into ${smoothly}`, async (t) => {
    const barrier = { requests: mender('ability_c'), action: 'abilityC', reach: 0.6, periods: [2000] };
    const { eye, entities } = (await runThrough(t, seed, framesPerSecond, barrier)).scene;
    assert.ok(entities.some(({ kind, x }) => kind === 'barrier' && Math.abs(x - eye.x - TILE / 2 - RADIUS) < 0.1));
  });

  test(`a shot at the drawn head of a running enemy is a headshot, at ${framesPerSecond} frames a second`, async (t) => {
    const [network, shooter, runner] = await duel(t, seed, framesPerSecond);
    const [column, row] = findRange(shooter.scene.map, 5, 4);
    const arrivals = [sendTo(shooter, [column + 2, row + 3]), sendTo(runner, [column, row])];
    await network.until(() => arrivals.every((hasArrived) => hasArrived()));

    const [west, middle, east] = [0, 2, 4].map((across) => centre([column + across, row]).x);
    runner.play = ({ eye }) => {
      if (eye.x < west + TILE / 2 || eye.x > east - TILE / 2)
        runner.input.setStickMovement({ angle: eye.x < middle ? 0 : Math.PI, walk: false });
    };
    const zones = [];
    let [clicks, clickedAt, recoils] = [0, 0, 0];
    shooter.play = ({ now, bodies, hits, fired }) => {
      zones.push(...hits.map(({ zone }) => zone));
      if (fired) recoils++;
      const enemy = bodies.find(({ seat }) => seat === runner.scene.seat);
      if (clicks === 2 || now < clickedAt + 1000 || !(enemy?.speed > 100) || Math.abs(enemy.x - middle) > TILE / 2)
        return;
      aimAtHead(shooter, enemy);
      shooter.input.tap('fire');
      [clicks, clickedAt] = [clicks + 1, now];
    };
    await network.until(() => clicks === 2);
    await network.run(500);
    assert.deepEqual({ zones, recoils }, { zones: ['head', 'head'], recoils: 2 });
  });
}

test('the gun recoils once for each round that the server fires, however it is clicked', async (t) => {
  const [network, shooter] = await duel(t, 4, 144);
  const { magazine } = shooter.scene.view.me;
  let recoils = 0;
  shooter.play = ({ fired }) => (recoils += Number(fired !== null));
  for (let click = 0; click < magazine + 5; click++) {
    shooter.input.tap('fire');
    await network.run(190);
  }
  assert.deepEqual([recoils, shooter.scene.view.me.action], [magazine, 'reload']);
});

test('a tab hidden for 90 s is covered by a bot, and comes back current with no backlog', async (t) => {
  const network = new Network(t, 5);
  const visitor = await network.join();
  visitor.input.takeControl();
  await network.until(() => visitor.scene.view.link.control === 'you');
  visitor.hidden = true;
  await network.run(90_000);
  visitor.hidden = false;
  const frames = [];
  visitor.play = () => frames.push(visitor.frame);
  await network.until(() => frames.length);
  const [{ scene, net }] = frames;
  const ticksBehind = (scene.now * 64) / 1000 - scene.view.round.tick;
  assert.ok(ticksBehind < 6 && net.interpolationDelay < 60, `${ticksBehind} ticks behind`);
  assert.notEqual(scene.view.link.control, 'you');
  assert.ok(scene.sounds.length < 20);
});

test('a link that is cut with no close comes back to the same seat, map and place', async (t) => {
  const [network, visitor] = await duel(t, 6, 60);
  const before = visitor.scene;
  visitor.connect();
  await network.run(50);
  assert.deepEqual(visitor.scene.eye, before.eye);
  await network.run(300);
  const { seat, map, eye, view } = visitor.scene;
  assert.ok(seat === before.seat && map === before.map && view.round.tick > before.view.round.tick + 16);
  assert.deepEqual(eye, before.eye);
  visitor.input.press('back');
  await network.run(400);
  assert.notEqual(visitor.scene.view.me.y, view.me.y);
});

test('a spectator keeps getting frames, and a refusal is passed on once', async (t) => {
  const network = new Network(t, 7);
  network.seatIdlePlayers();
  const spectator = await network.join();
  await network.run(20_000);
  const { scene, spectating } = spectator.frame;
  assert.deepEqual([scene, spectating.reason], [null, 'full']);
  assert.ok(spectating.frame.queue.frame > 75);
  spectator.client.request({ type: 'take_over' });
  await network.until(() => spectator.frame.refusals[0]?.refusal === 'no_seat');
  await network.run(32);
  assert.deepEqual(spectator.frame.refusals, []);
});

test("a real match's bytes decode to what the same match sends as JSON", async (t) => {
  const [binary, json] = [startArena(t, 8), startArena(t, 8)];
  const decode = decoder(hello.snapshot);
  for (let tick = 0; tick < 64 * 50; tick++) {
    const join = (format) => (tick === 0 ? [{ visitor: 0, format }] : []);
    const [bytes, text] = (await Promise.all([binary(join('binary')), json(join('json'))])).map(
      (sent) => sent.at(-1).data,
    );
    const { type, ...view } = JSON.parse(text);
    assert.deepEqual(decode(Uint8Array.from(bytes)), view);
  }
});
