// Jumps, stairs, drops, crouching and recoil: the real client against the real arena, at 100 ms of round trip with jitter.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LEVEL, TILE, terrainOf } from '../../static/shooter/net/terrain.js';
import { toRadians, turnBetween } from '../../static/shooter/net/units.js';
import { AROUND, aimAtHead, angleTo, centre, distance, duel } from './support/duel.js';
import { findRange, heightOf, isWalkable, sendTo, tilesOf } from './support/duel.js';
import { UNIT, hello, seededRandom } from './support/seat.js';

const { physics, ticks_per_second } = hello.rules;
/** In world units. */
const JUMP_HEIGHT = (physics.jump_speed * (physics.jump_speed + physics.gravity)) / (2 * physics.gravity) / UNIT + 0.1;

const stepFrom = ([column, row], [across, down], tiles) => [column + across * tiles, row + down * tiles];

/** The line of tiles, in any direction, that is furthest south, by the attackers' spawn, and passes `fits`. */
function findLine(map, length, fits) {
  const lines = tilesOf(map)
    .reverse()
    .flatMap((tile) =>
      AROUND.map((direction) => Array.from({ length }, (_, tiles) => stepFrom(tile, direction, tiles))),
    );
  const line = lines.find((tiles) =>
    fits(
      tiles,
      tiles.map((tile) => heightOf(map, tile)),
    ),
  );
  assert.ok(line, `${map.name} has no such place`);
  return line;
}

/** Has `steer` play for a visitor, and notes each frame's eye and how many frames had a prediction error. */
function record(visitor, steer) {
  const run = { eyes: [], corrections: 0 };
  visitor.play = (scene) => {
    const { x, y, z } = visitor.client.seat.prediction.error;
    if (x || y || z) run.corrections++;
    run.eyes.push(scene.eye);
    steer(scene);
  };
  return run;
}

/** Steers straight for a tile, whatever is in the way, and stops there. */
function runTo({ scene: { eye }, input }, tile) {
  const isThere = distance(eye, centre(tile)) < TILE / 4;
  input.setStickMovement(isThere ? null : { angle: angleTo(eye, centre(tile)), walk: false });
}

const largestStep = (eyes) => Math.max(...eyes.slice(1).map(({ z }, frame) => Math.abs(z - eyes[frame].z)));

/** A runner at the foot of some stairs, and a function that steers them up and down, and counts the climbs. */
async function onStairs(t, seed, framesPerSecond) {
  const [network, runner, opponent] = await duel(t, seed, framesPerSecond);
  // Turning keeps a bot from covering for them, and coming to shoot the runner.
  opponent.play = () => opponent.input.look(5, 0);
  const { map } = runner.scene;
  const [foot, , top] = findLine(
    map,
    3,
    (tiles, [low, middle, high]) =>
      tiles.every((tile) => isWalkable(map, tile)) && middle === low + LEVEL / 2 && high > middle,
  );
  await network.until(sendTo(runner, foot));
  const laps = { count: 0 };
  function upAndDown({ eye }) {
    const goal = centre(laps.count % 2 ? foot : top);
    if (distance(eye, goal) < TILE / 3) laps.count++;
    runner.input.setStickMovement({ angle: angleTo(eye, goal), walk: false });
  }
  return { network, runner, laps, upAndDown };
}

for (const [seed, framesPerSecond] of [
  [1, 30],
  [2, 144],
]) {
  test(`30 s of jumping and crouching on stairs gains nothing and needs no correction, at ${framesPerSecond} frames a second`, async (t) => {
    const { network, runner, laps, upAndDown } = await onStairs(t, seed, framesPerSecond);
    const { input } = runner;
    const random = seededRandom(seed);
    let jumps = 0;
    const run = record(runner, (scene) => {
      upAndDown(scene);
      const { airborne } = scene.eye;
      if (airborne && !run.eyes.at(-2)?.airborne) jumps++;
      if (random() < 4 / framesPerSecond) input.tap('jump');
      if (!airborne || random() < 6 / framesPerSecond)
        input[airborne && random() < 0.7 ? 'press' : 'release']('crouch');
    });
    await network.run(30_000);

    const terrain = terrainOf(runner.scene.map);
    const highestGround = Math.max(...run.eyes.map(({ x, y }) => terrain.heightAt(x, y)));
    const highestJump = Math.max(...run.eyes.map(({ feet }) => feet)) - highestGround;
    t.diagnostic(JSON.stringify({ jumps, laps: laps.count, highestJump }));
    assert.deepEqual([run.corrections, runner.frame.net.jumps.corrected], [0, 0]);
    assert.ok(jumps > 20 && laps.count > 8 && run.eyes.some(({ airborne, crouch }) => airborne && crouch === 1));
    assert.ok(highestJump <= JUMP_HEIGHT, `a jump of ${highestJump}`);
    const runningSpeed = (runner.scene.view.me.speed * ticks_per_second) / UNIT;
    assert.ok(run.eyes.every(({ speed }) => speed < runningSpeed + 0.5));
  });
}

test('the camera climbs stairs as a ramp, with no jolt', async (t) => {
  const { network, runner, laps, upAndDown } = await onStairs(t, 3, 240);
  const { eyes } = record(runner, upAndDown);
  await network.until(() => laps.count === 2);
  const runningStep = (runner.scene.view.me.speed * ticks_per_second) / UNIT / 240;
  assert.ok(Math.max(...eyes.map(({ z }) => z)) - eyes[0].z > LEVEL / 2 && eyes.every(({ airborne }) => !airborne));
  assert.ok(largestStep(eyes) < (1.05 * runningStep * LEVEL) / TILE, `a step of ${largestStep(eyes)}`);
});

test('running off a ledge needs no correction, and the landing is heard', async (t) => {
  const [network, runner] = await duel(t, 4, 144);
  const { map } = runner.scene;
  const [start, , below] = findLine(
    map,
    3,
    ([first, , [column, row]], [high, lip, low]) =>
      isWalkable(map, first) && lip === high && low <= high - LEVEL && map.cover[row]?.[column] === '.',
  );
  await network.until(sendTo(runner, start));
  const noises = [];
  const run = record(runner, ({ sounds }) => {
    noises.push(...sounds.map(({ noise }) => noise));
    runTo(runner, below);
  });
  await network.run(2500);
  assert.deepEqual([run.corrections, runner.scene.eye.feet], [0, heightOf(map, below)]);
  assert.ok(noises.includes('land'));
});

test('walking from a ledge onto a barrier, and jumping on it, needs no correction', async (t) => {
  const requests = [
    { type: 'agent', agent: 'mender' },
    { type: 'buy', item: 'ability_c' },
  ];
  const [network, runner] = await duel(t, 11, 60, requests);
  const {
    input,
    scene: { map },
  } = runner;
  const [start, edge, below] = findLine(
    map,
    3,
    ([first, , [column, row]], [high, lip, low]) =>
      isWalkable(map, first) && lip === high && low === high - 2 * LEVEL && map.cover[row]?.[column] === '.',
  );
  await network.until(sendTo(runner, start));
  runner.play = () => runTo(runner, edge);
  await network.run(1000);
  input.setTopDown(true);
  input.press('abilityC');
  input.aimAt(centre(below).x - runner.scene.eye.x, centre(below).y - runner.scene.eye.y);
  input.release('abilityC');
  await network.run(1500);

  const run = record(runner, () => runTo(runner, below));
  await network.run(1500);
  input.tap('jump');
  await network.run(1500);
  const { eye } = runner.scene;
  assert.ok(distance(eye, centre(below)) < TILE / 4 && run.eyes.some(({ airborne }) => airborne));
  assert.deepEqual([run.corrections, eye.feet], [0, heightOf(map, below) + 2 * LEVEL]);
});

test('a jump lands on low cover with no correction', async (t) => {
  const [network, runner] = await duel(t, 5, 60);
  const { map } = runner.scene;
  const terrain = terrainOf(map);
  const [start, , cover] = findLine(
    map,
    3,
    ([first, , last], [low, between, high]) =>
      isWalkable(map, first) && between === low && high === low + LEVEL && !terrain.isStair(terrain.tile(...last)),
  );
  await network.until(sendTo(runner, start));
  const run = record(runner, ({ eye }) => {
    const away = distance(eye, centre(cover));
    runTo(runner, cover);
    if (away > TILE && away < 1.3 * TILE) runner.input.tap('jump');
  });
  await network.run(2500);
  assert.deepEqual([run.corrections, runner.scene.eye.feet], [0, heightOf(map, cover)]);
});

/** What the target does, and the moment of it, from their drawn body in this frame and the last, at which to shoot. */
const MOMENTS = {
  crouching: [(input) => input.press('crouch'), (now, last) => now.crouch > last.crouch && now.crouch > 0.3],
  rising: [(input) => input.release('crouch'), (now, last) => now.crouch < last.crouch && now.crouch < 0.7],
  jumping: [(input) => input.tap('jump'), (now, last, ground) => now.z > last.z && now.z > ground + 5],
  landing: [(input) => input.tap('jump'), (now, last, ground) => now.z < last.z && now.z < ground + 6],
};

for (const [seed, framesPerSecond, moments] of [
  [6, 60, ['crouching', 'rising']],
  [7, 60, ['jumping', 'landing']],
  [8, 144, ['crouching', 'rising']],
  [9, 144, ['jumping', 'landing']],
]) {
  test(`a shot at the drawn head of someone ${moments.join(' or ')} is a headshot, at ${framesPerSecond} frames a second`, async (t) => {
    const [network, shooter, target] = await duel(t, seed, framesPerSecond);
    const [column, row] = findRange(shooter.scene.map, 4, 2);
    const arrivals = [sendTo(shooter, [column, row]), sendTo(target, [column + 3, row + 1])];
    await network.until(() => arrivals.every((hasArrived) => hasArrived()));
    const ground = target.scene.eye.feet;

    const zones = [];
    for (const [act, isTheMoment] of moments.map((name) => MOMENTS[name])) {
      let [last, hasFired] = [null, false];
      shooter.play = ({ bodies, hits }) => {
        zones.push(...hits.map(({ zone }) => zone));
        const body = bodies.find(({ seat }) => seat === target.scene.seat);
        if (!hasFired && last && isTheMoment(body, last, ground)) {
          aimAtHead(shooter, body);
          shooter.input.tap('fire');
          hasFired = true;
        }
        last = { ...body };
      };
      act(target.input);
      await network.run(1500);
    }
    assert.deepEqual(zones, ['head', 'head']);
  });
}

test('through recoil and its recovery, standing or crouched, every shot goes through the crosshair', async (t) => {
  const [network, shooter] = await duel(t, 10, 144, [{ type: 'buy', item: 'sheriff' }]);
  const { input } = shooter;
  const [crosshairs, shots] = [[], []];
  shooter.play = ({ tracers }) => shots.push(...tracers);
  input.intent.pitch = -0.1;
  await network.run(100);
  for (const [index, pause] of [260, 260, 300, 260, 330, 600].entries()) {
    crosshairs.push(shooter.scene.eye);
    input.tap('fire');
    if (index === 2) input.press('crouch');
    await network.run(pause);
  }

  assert.equal(shots.length, crosshairs.length);
  // The crosshair must have climbed by far more than the scatter that a shot is allowed.
  const scatter = toRadians(hello.rules.weapons.find(({ weapon }) => weapon === 'sheriff').still_spread) * 1.2;
  assert.ok(Math.max(...crosshairs.map(({ pitch }) => pitch)) > -0.1 + 3 * scatter);
  shots.forEach((shot, index) => {
    const eye = crosshairs[index];
    const pitch = Math.atan2(shot.z - eye.z, distance(eye, shot));
    const miss = Math.hypot(turnBetween(eye.yaw, angleTo(eye, shot)), pitch - eye.pitch);
    assert.ok(miss < scatter, `shot ${index} was ${miss} from the crosshair`);
  });
  assert.equal(shooter.scene.eye.pitch, -0.1);
});
