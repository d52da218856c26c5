import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ahead, aside, focalLength, moveCamera, newCamera, rowOf } from '../../static/shooter/draw/camera.js';
import { EffectRenderer } from '../../static/shooter/draw/effects/effect-renderer.js';
import { drawGroundPatch, addFireOccluder } from '../../static/shooter/draw/effects/ground-effects.js';
import { drawSmoke, addSmokeOccluder } from '../../static/shooter/draw/effects/smoke.js';
import { hash01 } from '../../static/shooter/numbers.js';
import { MAX_LAYERS, FrameBuffer } from '../../static/shooter/draw/frame-buffer.js';
import { Atmosphere } from '../../static/shooter/draw/world/atmosphere.js';
import { antialiasWallEdges } from '../../static/shooter/draw/world/antialiasing.js';
import { findGates } from '../../static/shooter/draw/world/gates.js';
import { ColumnSampler } from '../../static/shooter/draw/world/column-sampler.js';
import { WallTexture, mipLevelFor } from '../../static/shooter/draw/world/wall-texture.js';
import { TileMap } from '../../static/shooter/draw/world/tile-map.js';
import { castRays } from '../../static/shooter/draw/world/raycast.js';
import { FloorLightmap } from '../../static/shooter/draw/world/sunlight.js';
import { StaticWorld } from '../../static/shooter/draw/world/static-world.js';

const { map, rules } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const TOP_OF_HEAD = 36;

const assertNear = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} ≉ ${expected}`);

function mapOf(...rows) {
  const place = (letter, role) => ({ letter, name: letter, role, theme: 'unheard-of', centre: { x: 0, y: 0 } });
  return { name: 'Test', rows, places: [place('m', 'site'), place('p', 'attack-pen')], orbs: [] };
}

/** Casts rays among plain boxes, which need no canvas to paint them. */
function castFrom(tileMap, eye, width = 161, height = 90, topEdgeOf = (top) => [top]) {
  const camera = Object.assign(newCamera(), { focal: focalLength(width, height, 90), horizon: height / 2 });
  moveCamera(camera, eye);
  const frameBuffer = new FrameBuffer(width, height);
  const boxOf = (top) => (top > 0 ? { topEdge: Float32Array.from(topEdgeOf(top)) } : null);
  const walls = [...tileMap.heights].flatMap((top) => Array(4).fill(boxOf(top)));
  castRays(frameBuffer, camera, tileMap, walls);
  return { camera, frameBuffer, walls };
}

/** The point on a column's ray at this distance ahead. */
function onRay({ camera, frameBuffer }, column, distance) {
  const right = ((column + 0.5 - frameBuffer.width / 2) * distance) / camera.focal;
  return [camera.x + camera.cos * distance - camera.sin * right, camera.y + camera.sin * distance + camera.cos * right];
}

test('the field of view is horizontal at 16:9, and a wider screen sees more to the sides', () => {
  assertNear(focalLength(1920, 1080, 90), 960, 1e-9);
  assertNear(focalLength(3440, 1080, 90), 960, 1e-9);
  assert.equal(focalLength(600, 1200, 90), focalLength(600, 450, 90));
});

test('facing south, west is to the right, and eye height is on the horizon', () => {
  const camera = Object.assign(newCamera(), { focal: 400, horizon: 270 });
  moveCamera(camera, { x: 100, y: 100, yaw: Math.PI / 2 });
  assertNear(ahead(camera, 70, 300), 200, 1e-9);
  assertNear(aside(camera, 70, 300), 30, 1e-9);
  assert.deepEqual([rowOf(camera, 200, 32), rowOf(camera, 200, 0)], [270, 334]);
});

test("a column's depth is where its ray first leaves the floor, from anywhere on the map", () => {
  const tileMap = new TileMap(map);
  const floor = [...tileMap.places.keys()].filter((tile) => tileMap.isFloor(tile));
  for (let seed = 0; seed < 60; seed++) {
    const tile = floor[Math.floor(hash01(seed, 0) * floor.length)];
    const x = (tileMap.columnOf(tile) + 0.2 + 0.6 * hash01(seed, 1)) * 40;
    const y = (tileMap.rowOf(tile) + 0.2 + 0.6 * hash01(seed, 2)) * 40;
    const view = castFrom(tileMap, { x, y, yaw: seed < 4 ? (seed * Math.PI) / 2 : hash01(seed, 3) * 7 });
    view.frameBuffer.depth.forEach((depth, column) => {
      const isFloorAt = (distance) => tileMap.isFloor(tileMap.tileUnder(...onRay(view, column, distance)));
      for (let distance = depth - 0.001; distance > 0; distance -= 5) assert.ok(isFloorAt(distance), `seed ${seed}`);
      assert.ok(!isFloorAt(depth + 0.001), `seed ${seed}`);
    });
  }
});

test('a building shows above a crate, which hides only what is behind it and below its top', () => {
  const heights = ['#########', '#0000020#', '#########'];
  const tileMap = new TileMap({ ...mapOf('#########', '#mmmmmxm#', '#########'), heights });
  const { frameBuffer, camera } = castFrom(tileMap, { x: 60, y: 60, yaw: 0 });
  assert.deepEqual([...frameBuffer.distances.subarray(80 * MAX_LAYERS).slice(0, frameBuffer.layers[80])], [180, 260]);
  assert.equal(frameBuffer.firstHiddenRow(80, 170), frameBuffer.height);
  assert.equal(frameBuffer.firstHiddenRow(80, 240), Math.floor(rowOf(camera, 180, 48)));
});

test("a crate's height is the map's", () => {
  const tileMap = new TileMap({ ...mapOf('######', '#mxxx#', '######'), heights: ['######', '#0323#', '######'] });
  assert.deepEqual([...tileMap.heights.slice(7, 11)], [0, 72, 48, 72]);
});

test('every solid stands above head height, and is painted wherever floor meets it', () => {
  const { tileMap, faces } = new StaticWorld(map, rules.unit);
  tileMap.heights.forEach((height, tile) => {
    if (tileMap.isFloor(tile)) return;
    assert.ok(height > TOP_OF_HEAD);
    for (const side of [0, 1, 2, 3])
      if (tileMap.isFloor(tileMap.neighbour(tile, side))) assert.ok(faces[tile * 4 + side]);
  });
});

test('a barrier is solid while it stands, and its preview never is', () => {
  const world = new StaticWorld(mapOf('#####', '#mmm#', '#####'), rules.unit);
  const block = { kind: 'barrier', x: 100, y: 60, health: 100, preview: false };
  const sidesAfter = (entities) => (
    world.updateBarriers(entities),
    world.faces.slice(7 * 4, 8 * 4).filter(Boolean).length
  );
  assert.deepEqual([[block], [], [{ ...block, preview: true }]].map(sidesAfter), [4, 0, 0]);
});

test("gates stand where a spawn area's floor meets other floor", () => {
  const gates = findGates(new TileMap(mapOf('#####', '#ppm#', '#pp##', '#####')));
  assert.deepEqual(gates, [{ fromX: 120, fromY: 40, x: 120, y: 80, fromZ: 0, z: 0 }]);
});

test('a pillar throws its shadow to the north-east', () => {
  const open = 'm'.repeat(9);
  const light = new FloorLightmap(new TileMap(mapOf(open, open, open, open, 'mmmm=mmmm', open, open, open, open)));
  assert.deepEqual([light.sunAt(220, 150), light.sunAt(130, 220), light.sunAt(300, 100)], [0, 1, 1]);
});

test('stripes that are finer than a pixel are drawn as their average, wherever the pixel falls', () => {
  const wallTexture = new WallTexture(
    Int32Array.from({ length: 32 * 32 }, (_, at) => (at % 2 ? 0xffc8c8c8 : 0xff000000)),
    8,
    8,
    4,
  );
  const level = mipLevelFor(wallTexture, 256, 3 * 256);
  for (const start of [0, 20_000, 45_000]) {
    const column = new Int32Array(8);
    const sampler = Object.assign(new ColumnSampler(), { start, step: (3 * 0x10000 * level.rows) / 32 });
    sampler.draw(column, 0, column.length, 1, level);
    assert.deepEqual([...new Set(column)], [0xff646464 | 0]);
  }
});

test('nothing of a body behind a smoke shows through it, from any range or from inside', () => {
  const tileMap = new TileMap(mapOf(...Array(30).fill('m'.repeat(30))));
  for (let seed = 0; seed < 40; seed++) {
    const [size, range] = [seed % 2 ? 60 : 80, 500 * hash01(seed, 0) ** 2];
    const smoke = { x: 300 + range, y: 600, z: 0, size, id: seed, age: 2000, life: 7000, ability: 'shroud' };
    const view = castFrom(tileMap, { x: 300, y: 600, yaw: hash01(seed, 1) - 0.5 }, 320, 180);
    const { camera, frameBuffer } = view;
    const effects = new EffectRenderer(null);
    effects.begin(frameBuffer, camera, new Atmosphere());
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      frameBuffer.unsignedPixels.fill(behind);
      drawSmoke(effects, smoke);
      return frameBuffer.unsignedPixels.slice();
    });
    const distance = range + size + 30;
    for (let column = 0; column < frameBuffer.width; column++) {
      const [x, y] = onRay(view, column, distance);
      const passesAt = (range * Math.abs(y - 600)) / Math.hypot(x - 300, y - 600);
      if (passesAt > size - 2 || x < 300) continue;
      for (const z of [1, 18, TOP_OF_HEAD]) {
        const at = Math.floor(rowOf(camera, distance, z)) * frameBuffer.width + column;
        assertNear(onWhite[at] & 0xff, onBlack[at] & 0xff, 3);
      }
    }
  }
});

test('a smoke covers every pixel that it marks as occluded', () => {
  const tileMap = new TileMap(mapOf(...Array(30).fill('m'.repeat(30))));
  let spared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const smoke = {
      x: 300 + 500 * hash01(seed, 0) ** 2,
      y: 600,
      z: 0,
      size: 80,
      id: seed,
      age: seed * 180,
      life: 7000,
    };
    const { camera, frameBuffer } = castFrom(tileMap, { x: 300, y: 600, yaw: 2 * hash01(seed, 1) - 1 });
    const effects = new EffectRenderer(null);
    effects.begin(frameBuffer, camera, new Atmosphere());
    frameBuffer.clearOccluders();
    addSmokeOccluder(effects, smoke);
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      frameBuffer.unsignedPixels.fill(behind);
      drawSmoke(effects, smoke);
      return frameBuffer.unsignedPixels.slice();
    });
    frameBuffer.coveredTops.forEach((top, column) => {
      for (let row = top; row < frameBuffer.coveredBottoms[column]; row++, spared++) {
        assert.equal(
          onWhite[row * frameBuffer.width + column],
          onBlack[row * frameBuffer.width + column],
          `seed ${seed}`,
        );
      }
    });
  }
  assert.ok(spared > 40 * 500);
});

test('a fire covers every pixel of floor that it marks as occluded', () => {
  const tileMap = new TileMap(mapOf(...Array(30).fill('m'.repeat(30))));
  let spared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const fire = { kind: 'fire', x: 300 + 250 * hash01(seed, 0), y: 600, z: 0, size: 80, age: seed * 180, life: 7100 };
    const { camera, frameBuffer } = castFrom(tileMap, { x: 300, y: 600, yaw: 2 * hash01(seed, 1) - 1 });
    const effects = new EffectRenderer(null);
    effects.begin(frameBuffer, camera, new Atmosphere());
    frameBuffer.clearOccluders();
    frameBuffer.findFloor(camera);
    addFireOccluder(effects, fire);
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      frameBuffer.unsignedPixels.fill(behind);
      drawGroundPatch(effects, fire);
      return frameBuffer.unsignedPixels.slice();
    });
    frameBuffer.decalStarts.forEach((start, row) => {
      const [from, to] = [start, frameBuffer.decalEnds[row]].map((column) => row * frameBuffer.width + column);
      assert.deepEqual(onWhite.subarray(from, to), onBlack.subarray(from, to), `seed ${seed}`);
      spared += to - from;
    });
  }
  assert.ok(spared > 40 * 500);
});

test("a pillar's edges move by fractions of a pixel as the eye turns", () => {
  const tileMap = new TileMap(mapOf('mmmmmmm', 'mmmmmmm', 'mmmmm=m', 'mmmmmmm', 'mmmmmmm'));
  for (let yaw = 0; yaw < 0.05; yaw += 0.003) {
    const { camera, frameBuffer, walls } = castFrom(tileMap, { x: 20, y: 100, yaw });
    const { width, height } = frameBuffer;
    const row = frameBuffer.unsignedPixels.subarray((height / 2) * width, (height / 2 + 1) * width);
    row.set(frameBuffer.layers.map((layers) => (layers > 0 ? 255 : 0)));
    antialiasWallEdges(frameBuffer, camera, tileMap, walls);
    const [left, right] = [80, 120].map((y) => (camera.focal * aside(camera, 200, y)) / ahead(camera, 200, y));
    assertNear(
      row.reduce((cover, pixel) => cover + (pixel & 0xff) / 255, 0),
      right - left,
      0.03,
    );
  }
});

test("a battlement's sides move by fractions of a pixel too", () => {
  const tileMap = new TileMap(mapOf('mmmmmmm', 'mmmmmmm', 'mmmmm=m', 'mmmmmmm', 'mmmmmmm'));
  for (let yaw = 0; yaw < 0.05; yaw += 0.003) {
    const { camera, frameBuffer, walls } = castFrom(tileMap, { x: 20, y: 100, yaw }, 161, 90, () => [40, 60, 60, 40]);
    const y = Math.floor(rowOf(camera, 180, 50));
    const row = frameBuffer.unsignedPixels.subarray(y * frameBuffer.width, (y + 1) * frameBuffer.width);
    row.set(frameBuffer.layers.map((layers, x) => (layers > 0 && frameBuffer.tops[x * MAX_LAYERS] < y ? 255 : 0)));
    antialiasWallEdges(frameBuffer, camera, tileMap, walls);
    const [left, right] = [90, 110].map(
      (south) => (camera.focal * aside(camera, 200, south)) / ahead(camera, 200, south),
    );
    assertNear(
      row.reduce((cover, pixel) => cover + (pixel & 0xff) / 255, 0),
      right - left,
      0.03,
    );
  }
});
