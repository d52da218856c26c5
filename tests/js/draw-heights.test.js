// Bodies and effects in the first-person view, on ground of many heights, against the real raycaster.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ahead, aside, rowOf } from '../../static/shooter/draw/camera.js';
import { EffectRenderer } from '../../static/shooter/draw/effects/effect-renderer.js';
import { addFireOccluder, drawGroundPatch } from '../../static/shooter/draw/effects/ground-effects.js';
import { Gunfire, drawBulletHole } from '../../static/shooter/draw/effects/gunfire.js';
import { addSmokeOccluder, drawSmoke } from '../../static/shooter/draw/effects/smoke.js';
import { MeshObjects } from '../../static/shooter/draw/objects/index.js';
import { Atmosphere } from '../../static/shooter/draw/world/atmosphere.js';
import { terrainOf } from '../../static/shooter/net/terrain.js';
import { hash01 } from '../../static/shooter/numbers.js';
import { bodyWith } from './support/poses.js';
import { hello } from './support/seat.js';
import { castFrom, mapOf, onRay, randomMap, worldOf } from './support/world-view.js';

const OPTIONS = { enemyColour: '#ff00ff' };
const SHADE = { light: 0, haze: 0, hazeColour: 0 };
const [BLACK, WHITE] = [0xff000000, 0xffffffff];
const objects = new MeshObjects();
const TOWNS = [0, 1, 2, 3, 4, 5].map((seed) => worldOf(randomMap(seed)));

/** A frame of this world, ready for effects. */
function viewOf(world, eye, width = 160, height = 90) {
  const view = castFrom(world, eye, width, height);
  const effects = new EffectRenderer({ map: world.tileMap.map, rules: hello.rules });
  effects.begin(view.frameBuffer, view.camera, new Atmosphere());
  view.frameBuffer.clearOccluders();
  return { ...view, effects };
}

/** How much of each pixel a drawing covers, from 0 to 1. */
function coverageOf({ frameBuffer }, draw) {
  const [onBlack, onWhite] = [BLACK, WHITE].map((behind) => {
    frameBuffer.unsignedPixels.fill(behind);
    draw();
    return frameBuffer.unsignedPixels.slice();
  });
  const coverage = Float32Array.from(onWhite, (pixel, at) => 1 - ((pixel & 0xff) - (onBlack[at] & 0xff)) / 255);
  return [...coverage].map((amount, at) => ({
    amount,
    column: at % frameBuffer.width,
    row: (at / frameBuffer.width) | 0,
  }));
}

/** Two seeded points of a town's ground, and a view from above the first that has the second in it. */
function encounter(seed) {
  const world = TOWNS[seed % TOWNS.length];
  const terrain = terrainOf(world.tileMap.map);
  let draws = 0;
  const somewhere = () => {
    const [x, y] = [0, 1].map(() => 40 * (1 + Math.floor(8 * hash01(seed, draws++))) + 9 + 22 * hash01(seed, draws++));
    return terrain.heightAt(x, y) < Infinity ? { x, y, z: terrain.heightAt(x, y) } : somewhere();
  };
  const [from, to] = [somewhere(), somewhere()];
  const yaw = Math.atan2(to.y - from.y, to.x - from.x) + hash01(seed, 100) - 0.5;
  const pitch = Math.max(
    -0.78,
    Math.min(0.78, Math.atan2(to.z - from.z - 16, Math.hypot(to.x - from.x, to.y - from.y))),
  );
  const eye = { ...from, z: from.z + 32, yaw, pitch };
  return { ...viewOf(world, eye), eye, to };
}

const drawBody = ({ frameBuffer, camera }, changes, altitude = 0) =>
  objects.body(frameBuffer, camera, bodyWith({ friendly: false, ...changes }), SHADE, OPTIONS, altitude);

test('the map hides the pixels of a body that it is in front of, and no others', () => {
  const counts = { shown: 0, hidden: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const view = encounter(seed);
    const { frameBuffer, camera, to } = view;
    const distance = ahead(camera, to.x, to.y);
    if (distance < 30) continue;
    const body = { ...to, crouch: seed % 2, weapon: 'knife' };
    const drawn = coverageOf(view, () => drawBody(view, body));
    // A revealed enemy is the same shape, and nothing hides it.
    for (const [at, { amount, column, row }] of coverageOf(view, () =>
      drawBody(view, { ...body, hidden: true }),
    ).entries()) {
      if (amount < 0.74) continue;
      const { z } = onRay(view, column, row, distance);
      // Edges are blended with the next row, and feet can sink into a step.
      if (frameBuffer.depthAt(column, row + 1) > distance + 12) {
        assert.ok(drawn[at].amount > 0.7, `seed ${seed}`);
        counts.shown++;
      } else if (frameBuffer.depthAt(column, row) < distance - 12 && z > to.z + 12) {
        assert.ok(drawn[at].amount < 0.02 || frameBuffer.depthAt(column, row - 1) > distance - 12, `seed ${seed}`);
        counts.hidden++;
      }
    }
  }
  assert.ok(counts.shown > 3000 && counts.hidden > 3000, JSON.stringify(counts));
});

/** How far a pixel's ray passes from a point, before it reaches this depth. */
function closestApproach(view, { column, row }, depth, point) {
  const [from, unit] = [0, 1].map((distance) => onRay(view, column, row, distance));
  const [ray, offset] = [unit, point].map(({ x, y, z }) => [x - from.x, y - from.y, z - from.z]);
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const along = Math.max(0, Math.min(depth, dot(ray, offset) / dot(ray, ray)));
  return Math.hypot(...offset.map((part, axis) => part - ray[axis] * along));
}

test('a smoke is opaque where a line of sight crosses its sphere, from above and below, and covers what it says', () => {
  const counts = { opaque: 0, leaks: 0, clear: 0, spills: 0, spared: 0 };
  for (let seed = 0; seed < 120; seed++) {
    const view = encounter(seed);
    const { frameBuffer, effects, to, eye } = view;
    const smoke = { ...to, size: seed % 2 ? 60 : 80, id: seed, age: 2000, life: 7000, ability: 'shroud' };
    const centre = { ...to, z: to.z + 32 };
    const isOutside = Math.hypot(eye.x - to.x, eye.y - to.y, eye.z - centre.z) > 1.25 * smoke.size;
    addSmokeOccluder(effects, smoke);
    for (const pixel of coverageOf(view, () => drawSmoke(effects, smoke))) {
      const { amount, column, row } = pixel;
      if (row >= frameBuffer.coveredTops[column] && row < frameBuffer.coveredBottoms[column]) {
        assert.equal(amount, 1, `seed ${seed}`);
        counts.spared++;
      }
      const approach = closestApproach(view, pixel, frameBuffer.depthAt(column, row), centre);
      if (approach < 0.9 * smoke.size) counts[amount > 0.9 ? 'opaque' : 'leaks']++;
      if (approach > 1.3 * smoke.size && isOutside) counts[amount < 0.1 ? 'clear' : 'spills']++;
    }
  }
  const { opaque, leaks, clear, spills, spared } = counts;
  assert.ok(spared > 50_000 && leaks < opaque / 500 && spills < clear / 100, JSON.stringify(counts));
});

test('fire lies on ground near its own height, and covers all the floor that it says it will', () => {
  let burning = 0;
  for (let seed = 0; seed < 120; seed++) {
    const view = encounter(seed);
    const { frameBuffer, effects, to } = view;
    const fire = { ...to, kind: 'fire', size: 80, age: 2000, life: 6000 };
    addFireOccluder(effects, fire);
    for (const { amount, column, row } of coverageOf(view, () => drawGroundPatch(effects, fire))) {
      if (column >= frameBuffer.decalStarts[row] && column < frameBuffer.decalEnds[row]) assert.equal(amount, 1);
      if (amount < 0.5) continue;
      const { x, y, z } = onRay(view, column, row, frameBuffer.depthAt(column, row));
      assert.ok(Math.hypot(x - to.x, y - to.y) < 90 && Math.abs(z - to.z) < 23.5, `seed ${seed}`);
      burning++;
    }
  }
  assert.ok(burning > 10_000);
});

/** From west to east: a terrace, a stair down, a street with a low crate, and a building. */
const STREET = worldOf(
  mapOf(['#########', '#mm<mmmm#', '#mm<mm-m#', '#mm<mmmm#', '#########'], ['', ...Array(3).fill('#1100000#')]),
);
const ON_TERRACE = { x: 60, y: 100, z: 56, pitch: -0.25 };

const middleOf = (pixels) =>
  ['column', 'row'].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis] + 0.5, 0) / pixels.length);

function assertDrawnAt({ camera, frameBuffer }, pixels, { x, y, z }, within) {
  const distance = ahead(camera, x, y);
  const expected = [
    frameBuffer.width / 2 + (camera.focal * aside(camera, x, y)) / distance,
    rowOf(camera, distance, z),
  ];
  const [column, row] = middleOf(pixels);
  assert.ok(Math.hypot(column - expected[0], row - expected[1]) < within, `${[column, row]}, not ${expected}`);
}

test("a jumping body's shadow stays on the ground under it", () => {
  const view = viewOf(STREET, ON_TERRACE, 640, 360);
  const spot = { x: 210, y: 70, z: 0 };
  const drawn = coverageOf(view, () => drawBody(view, { ...spot, z: 26, airborne: true }, 26));
  const knees = rowOf(view.camera, 150, 18);
  assertDrawnAt(
    view,
    drawn.filter(({ amount, row }) => amount > 0.05 && row > knees),
    spot,
    2,
  );
  assert.ok(drawn.every(({ amount, row }) => amount < 0.5 || row < knees));
});

test('a gun that pokes into a crate does not show through its top', () => {
  const view = viewOf(STREET, { x: 200, y: 100, z: 40, pitch: -0.2 }, 320, 180);
  const behindCrate = { x: 289, y: 100, z: 0, crouch: 1, weapon: 'operator' };
  const farEdge = rowOf(view.camera, 80, 24);
  const drawn = coverageOf(view, () => drawBody(view, behindCrate)).filter(({ amount }) => amount > 0);
  assert.ok(drawn.length > 0 && drawn.every(({ row }) => row <= farEdge + 1));
});

test('a shot leaves a hole in a wall, a floor, a stair or the top of a crate, which shows only from its own side', () => {
  const { map } = STREET.tileMap;
  const holeFrom = (eye, end, viewer = eye) => {
    const gunfire = new Gunfire();
    const tracers = [{ fromX: eye.x, fromY: eye.y, fromZ: eye.z, ...end, flesh: false, seat: 1 }];
    gunfire.update({ map, eye, now: 0, tracers, view: { me: { seat: 0 }, round: { number: 0 } } }, STREET.tileMap);
    const view = viewOf(STREET, viewer, 640, 360);
    const shots = gunfire.shots.filter(({ leftHole }) => leftHole);
    const drawn = coverageOf(view, () => shots.forEach((shot) => drawBulletHole(view.effects, shot)));
    return [view, drawn.filter(({ amount }) => amount > 0.05)];
  };
  const inStreet = { x: 220, y: 60, z: 32, yaw: Math.PI };
  const ends = [
    { x: 320, y: 60, z: 40 },
    { x: 240, y: 100, z: 12 },
    { x: 260, y: 100, z: 24 },
    { x: 200, y: 60, z: 0 },
    { x: 110, y: 90, z: 24 },
  ];
  for (const end of ends) assertDrawnAt(...holeFrom(ON_TERRACE, end), end, 1);
  assertDrawnAt(...holeFrom(inStreet, { x: 140, y: 60, z: 12 }), { x: 140, y: 60, z: 12 }, 1);
  assert.deepEqual(holeFrom(ON_TERRACE, { x: 200, y: 60, z: 30 })[1], []);
  assert.deepEqual(holeFrom(ON_TERRACE, { x: 240, y: 100, z: 23 }, { x: 310, y: 100, z: 32, yaw: Math.PI })[1], []);
});

test('the scope is the same at any pitch', () => {
  const [up, down] = [0.78, -0.78].map((pitch) => {
    const eye = { ...ON_TERRACE, yaw: 0, pitch, zoom: 2.5, crouch: 0, speed: 0 };
    const view = viewOf(STREET, eye);
    const scene = {
      now: 0,
      elapsed: 16,
      rules: hello.rules,
      eye,
      entities: [],
      view: { me: { agent: 'rook', action: 'idle' } },
    };
    return coverageOf(view, () => objects.viewmodel(view.frameBuffer, scene, SHADE, OPTIONS));
  });
  assert.deepEqual(up, down);
  assert.deepEqual([up[0].amount, up[45 * 160 + 80].amount], [1, 0]);
});
