// The height-field raycaster, against the ray casts of `net/terrain.js`, which follow the simulation.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { castFrom, mapOf, onRay, randomMap, worldOf } from './support/world-view.js';
import { focalLength, rowOf } from '../../static/shooter/draw/camera.js';
import { Renderer } from '../../static/shooter/draw/renderer.js';
import { isFloor } from '../../static/shooter/draw/world/surfaces.js';
import { RISER } from '../../static/shooter/draw/world/tile-map.js';
import { BARRIER_HEIGHT, TILE, terrainOf } from '../../static/shooter/net/terrain.js';
import { hash01, pick } from '../../static/shooter/numbers.js';

const hello = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const FULL_PITCH = Math.PI / 4;
const { physics, unit } = hello.rules;
const BODY_HEIGHT = physics.standing_height / unit;
/** A little more than the simulation's, whose gravity acts once a tick. */
const JUMP_HEIGHT = (physics.jump_speed + physics.gravity) ** 2 / (2 * physics.gravity) / unit;
/** Crouched, standing, and at the top of a jump. */
const EYE_HEIGHTS = [physics.crouched_height / unit, BODY_HEIGHT, BODY_HEIGHT + JUMP_HEIGHT].map(
  (top) => top - physics.eye_depth / unit,
);
const MAPS = [hello.map, ...Array.from({ length: 12 }, (_, seed) => randomMap(seed))];
const WORLDS = MAPS.map(worldOf);

/** An eye in a corner of a tile: as close as a body can get, or much closer. Half face along an axis or a diagonal. */
function eyeInCorner(map, seed) {
  const terrain = terrainOf(map);
  const choose = (choices, salt) => pick(choices, hash01(seed, salt));
  const standable = [...terrain.tops.keys()].filter((tile) => terrain.tops[tile] < Infinity);
  const tile = choose(standable, 0);
  const gap = choose([9, 9, 0.05], 1);
  const x = (tile % terrain.columns) * TILE + choose([gap, TILE - gap], 2);
  const y = Math.floor(tile / terrain.columns) * TILE + choose([gap, TILE - gap], 3);
  const feet = terrain.heightAt(x, y);
  const yaw = seed % 2 ? hash01(seed, 4) * 7 : (Math.floor(hash01(seed, 4) * 8) * Math.PI) / 4;
  const pitch = choose([FULL_PITCH, -FULL_PITCH, -FULL_PITCH, 0, hash01(seed, 5) - 0.7], 6);
  return { x, y, z: feet + choose(EYE_HEIGHTS, 7), feet, yaw, pitch, zoom: choose([1, 1, 2.5], 8) };
}

function* views(count) {
  for (let seed = 0; seed < count; seed++) {
    const world = WORLDS[seed % WORLDS.length];
    const eye = eyeInCorner(world.tileMap.map, seed);
    // An even width keeps rays off the exact corners of tiles, where either answer is right.
    yield { seed, world, eye, ...castFrom(world, eye, 48, 27) };
  }
}

function* pixelsOf({ frameBuffer: { width, height } }) {
  for (let at = 0; at < width * height; at++) yield [at % width, Math.floor(at / width)];
}

test('from any corner, pitch and stance, nothing shows through the map, and nothing is drawn that is not there', () => {
  const RANGE = 5000;
  for (const view of views(260)) {
    const { seed, world, eye, frameBuffer } = view;
    const { terrain, tileMap } = world;
    for (const [column, row] of pixelsOf(view)) {
      const depth = frameBuffer.depthAt(column, row);
      const hit = terrain.raycast(eye, onRay(view, column, row, RANGE));
      const isOverRoof = hit.tile < 0 || hit.z >= tileMap.heights[hit.tile] + 0.001;
      if (!isOverRoof) assert.ok(depth <= hit.fraction * RANGE + 0.02, `seed ${seed} sees through at ${column},${row}`);
      if (depth === Infinity) continue;
      const { x, y, z } = onRay(view, column, row, depth + 0.001);
      const slack = terrain.isStair(terrain.tileAt(x, y)) ? RISER : 0;
      assert.ok(z <= terrain.heightAt(x, y) + slack + 0.01, `seed ${seed} draws thin air at ${column},${row}`);
    }
  }
});

test('from any corner, pitch and stance, every pixel of a frame is painted', () => {
  const [width, height] = [63, 35];
  const options = { fieldOfView: 90, enemyColour: '#ff4655', reducedMotion: true, darkFlash: false };
  const me = { blind: 0, nearsighted: 0, weapon: 'knife', agent: 'sable', action: 'idle' };
  const view = { me, spike: { state: 'hidden', x: 0, y: 0, z: 0 }, round: { phase: 'buy' } };
  let picture = new Uint8ClampedArray(0);
  const renderer = new Renderer();
  for (let seed = 0; seed < 400; seed++) {
    const map = MAPS[Math.floor(seed / 100)];
    const eye = { ...eyeInCorner(map, seed), crouch: 0, airborne: false, speed: 0 };
    const nothing = { bodies: [], outlines: [], entities: [], tracers: [], fired: null };
    const scene = { now: 0, elapsed: 0, map, rules: hello.rules, view, eye, ...nothing };
    const [onBlack, onWhite] = [0, 255].map((behind) => {
      picture.fill(behind);
      const frameSize = { width, height, focal: focalLength(width, height, 90) * eye.zoom };
      picture = renderer.draw(scene, options, frameSize, { left: 0, right: width }).data;
      return Buffer.from(picture);
    });
    assert.ok(onBlack.equals(onWhite), `seed ${seed}`);
  }
});

test('the floor runs are exactly the floor that shows, each at its distance and height', () => {
  let rampRuns = 0;
  for (const view of views(130)) {
    const { width, height, spans, floorRuns } = view.frameBuffer;
    const expected = new Int32Array(width * height);
    for (let x = 0; x < width; x++) {
      for (let span = spans.starts[x]; span < spans.starts[x + 1]; span++) {
        if (!isFloor(spans.surfaces[span])) continue;
        for (let row = spans.firstRows[span]; row < spans.endRows[span]; row++) {
          expected[row * width + x] = 1;
        }
      }
    }
    const actual = new Int32Array(width * height);
    floorRuns.first.forEach((first, row) => {
      for (let run = first; run >= 0; run = floorRuns.next[run]) {
        const [start, end, distance] = [floorRuns.starts[run], floorRuns.ends[run], floorRuns.distances[run]];
        for (let x = start; x < end; x++) actual[row * width + x]++;
        const inverse = (1 / view.frameBuffer.depthAt(start, row) + 1 / view.frameBuffer.depthAt(end - 1, row)) / 2;
        assert.ok(Math.abs(distance * inverse - 1) < 1e-4, `seed ${view.seed}`);
        assert.ok(Math.abs(onRay(view, start, row, distance).z - floorRuns.heights[run]) < 0.01, `seed ${view.seed}`);
        rampRuns += Number(floorRuns.heights[run] % RISER !== 0);
      }
    });
    assert.deepEqual(actual, expected, `seed ${view.seed}`);
  }
  assert.ok(rampRuns > 100);
});

test('a point above the ground is hidden exactly where the map is nearer than it', () => {
  let hidden = 0;
  for (const view of views(130)) {
    const { seed, frameBuffer, world } = view;
    for (const [column, row] of pixelsOf(view)) {
      const distance = 2 + 200 * hash01(seed, row * 100 + column) ** 2;
      const isBehind = frameBuffer.depthAt(column, row) < distance;
      assert.equal(row >= frameBuffer.firstNearerRow(column, distance), isBehind, `seed ${seed}`);
      const { x, y, z } = onRay(view, column, row, distance);
      if (z < world.terrain.heightAt(x, y) + RISER) continue;
      assert.equal(row >= frameBuffer.firstHiddenRow(column, distance), isBehind, `seed ${seed}`);
      hidden += Number(isBehind);
    }
  }
  assert.ok(hidden > 1000);
});

test("the floor and a ramp never cut off a body's nearer foot, but a ledge does", () => {
  const world = worldOf(mapOf(['mm>mm'], ['00010'], 'd'));
  const { frameBuffer, camera } = castFrom(world, { x: 5, y: 20 });
  for (const distance of [30, 36, 76, 116]) assert.equal(frameBuffer.firstHiddenRow(80, distance), frameBuffer.height);
  assert.equal(frameBuffer.firstHiddenRow(80, 170), Math.round(rowOf(camera, 155, 24)));
});

test('low cover hides all that is behind it from a crouch, and only legs from standing', () => {
  const world = worldOf(mapOf(['m+mmmmmm#']));
  const visibleFrom = (z) => {
    const view = castFrom(world, { x: 31, y: 20, z }, 641, 360);
    return onRay(view, 320, view.frameBuffer.firstHiddenRow(320, 100) - 0.5, 100).z;
  };
  assert.ok(visibleFrom(20) > BODY_HEIGHT);
  assert.ok(Math.abs(visibleFrom(32) - (32 - (8 * 100) / 49)) < 0.3);
});

test('no head is ever as high as a roof, even in a jump from a Barrier block on the highest ground', () => {
  for (const { tileMap, terrain } of WORLDS) {
    const tiles = [...terrain.tops.keys()];
    const roofs = tiles.filter((tile) => terrain.tops[tile] === Infinity).map((tile) => tileMap.heights[tile]);
    const perches = tiles
      .filter((tile) => terrain.tops[tile] < Infinity)
      .map((tile) => tileMap.heights[tile] + (tileMap.isFloor(tile) ? BARRIER_HEIGHT : 0));
    assert.ok(Math.min(...roofs) > Math.max(...perches) + JUMP_HEIGHT + BODY_HEIGHT);
  }
});

test('a barrier is solid while it stands, with a top at its own height, and its preview never is', () => {
  const world = worldOf(mapOf(['mmm#'], ['1110']));
  const block = { kind: 'barrier', x: 100, y: 20, z: 24, health: 100, preview: false };
  const depthAfter = (entities, eye) => {
    world.updateBarriers(entities);
    return castFrom(world, { x: 20, y: 20, ...eye }, 161, 91).frameBuffer.depthAt(80, 45);
  };
  const cases = [[block], [], [{ ...block, preview: true }]];
  assert.deepEqual(
    cases.map((entities) => depthAfter(entities, { z: 56 })),
    [60, 100, 100],
  );
  assert.ok(Math.abs(depthAfter([block], { z: 112, pitch: -Math.atan(0.5) }) - 80) < 1e-6);
});
