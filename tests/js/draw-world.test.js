import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ahead, aside, focalLength, moveCamera, newCamera, rowOf } from '../../static/shooter/draw/camera.js';
import { Brush } from '../../static/shooter/draw/effects/brush.js';
import { drawFieldFloor, reserveFire } from '../../static/shooter/draw/effects/fields.js';
import { drawSmoke, reserveSmoke } from '../../static/shooter/draw/effects/smoke.js';
import { scatter } from '../../static/shooter/numbers.js';
import { MAX_LAYERS, Viewport } from '../../static/shooter/draw/viewport.js';
import { Air } from '../../static/shooter/draw/world/air.js';
import { smoothCorners } from '../../static/shooter/draw/world/corners.js';
import { findGates } from '../../static/shooter/draw/world/gates.js';
import { ColumnBrush, Panel, levelFor } from '../../static/shooter/draw/world/panel.js';
import { Plan } from '../../static/shooter/draw/world/plan.js';
import { castRays } from '../../static/shooter/draw/world/raycast.js';
import { FloorLight } from '../../static/shooter/draw/world/sunlight.js';
import { Town } from '../../static/shooter/draw/world/town.js';

const { map, rules } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const TOP_OF_HEAD = 36;

const near = (actual, expected, within) => assert.ok(Math.abs(actual - expected) <= within, `${actual} ≉ ${expected}`);

function mapOf(...rows) {
  const place = (letter, role) => ({ letter, name: letter, role, theme: 'unheard-of', centre: { x: 0, y: 0 } });
  return { name: 'Test', rows, places: [place('m', 'site'), place('p', 'attack-pen')], orbs: [] };
}

/** Casts rays among plain boxes, which need no canvas to paint them. */
function look(plan, eye, width = 161, height = 90, outlineOf = (top) => [top]) {
  const camera = Object.assign(newCamera(), { focal: focalLength(width, height, 90), horizon: height / 2 });
  moveCamera(camera, eye);
  const viewport = new Viewport(width, height);
  const boxOf = (top) => (top > 0 ? { outline: Float32Array.from(outlineOf(top)) } : null);
  const walls = [...plan.heights].flatMap((top) => Array(4).fill(boxOf(top)));
  castRays(viewport, camera, plan, walls);
  return { camera, viewport, walls };
}

/** The point on a column's ray at this distance ahead. */
function onRay({ camera, viewport }, column, distance) {
  const right = ((column + 0.5 - viewport.width / 2) * distance) / camera.focal;
  return [camera.x + camera.cos * distance - camera.sin * right, camera.y + camera.sin * distance + camera.cos * right];
}

test('the field of view is horizontal at 16:9, and a wider screen sees more to the sides', () => {
  near(focalLength(1920, 1080, 90), 960, 1e-9);
  near(focalLength(3440, 1080, 90), 960, 1e-9);
  assert.equal(focalLength(600, 1200, 90), focalLength(600, 450, 90));
});

test('facing south, west is to the right, and eye height is on the horizon', () => {
  const camera = Object.assign(newCamera(), { focal: 400, horizon: 270 });
  moveCamera(camera, { x: 100, y: 100, yaw: Math.PI / 2 });
  near(ahead(camera, 70, 300), 200, 1e-9);
  near(aside(camera, 70, 300), 30, 1e-9);
  assert.deepEqual([rowOf(camera, 200, 32), rowOf(camera, 200, 0)], [270, 334]);
});

test("a column's depth is where its ray first leaves the floor, from anywhere on the map", () => {
  const plan = new Plan(map);
  const floor = [...plan.places.keys()].filter((tile) => plan.isFloor(tile));
  for (let seed = 0; seed < 60; seed++) {
    const tile = floor[Math.floor(scatter(seed, 0) * floor.length)];
    const x = (plan.columnOf(tile) + 0.2 + 0.6 * scatter(seed, 1)) * 40;
    const y = (plan.rowOf(tile) + 0.2 + 0.6 * scatter(seed, 2)) * 40;
    const view = look(plan, { x, y, yaw: seed < 4 ? (seed * Math.PI) / 2 : scatter(seed, 3) * 7 });
    view.viewport.depth.forEach((depth, column) => {
      const isFloorAt = (distance) => plan.isFloor(plan.tileUnder(...onRay(view, column, distance)));
      for (let distance = depth - 0.001; distance > 0; distance -= 5) assert.ok(isFloorAt(distance), `seed ${seed}`);
      assert.ok(!isFloorAt(depth + 0.001), `seed ${seed}`);
    });
  }
});

test('a building shows above a crate, which hides only what is behind it and below its top', () => {
  const plan = new Plan(mapOf('#########', '#mmmmmxm#', '#########'));
  plan.heights[plan.tileAt(6, 1)] = 48;
  const { viewport, camera } = look(plan, { x: 60, y: 60, yaw: 0 });
  assert.deepEqual([...viewport.distances.subarray(80 * MAX_LAYERS).slice(0, viewport.layers[80])], [180, 260]);
  assert.equal(viewport.hiddenFrom(80, 170), viewport.height);
  assert.equal(viewport.hiddenFrom(80, 240), Math.floor(rowOf(camera, 180, 48)));
});

test('every solid stands above head height, and is painted wherever floor meets it', () => {
  const { plan, faces } = new Town(map, rules.unit);
  plan.heights.forEach((height, tile) => {
    if (plan.isFloor(tile)) return;
    assert.ok(height > TOP_OF_HEAD);
    for (const side of [0, 1, 2, 3]) if (plan.isFloor(plan.beside(tile, side))) assert.ok(faces[tile * 4 + side]);
  });
});

test('a barrier is solid while it stands, and its preview never is', () => {
  const town = new Town(mapOf('#####', '#mmm#', '#####'), rules.unit);
  const block = { kind: 'barrier', x: 100, y: 60, health: 100, preview: false };
  const sidesAfter = (things) => (town.raiseBarriers(things), town.faces.slice(7 * 4, 8 * 4).filter(Boolean).length);
  assert.deepEqual([[block], [], [{ ...block, preview: true }]].map(sidesAfter), [4, 0, 0]);
});

test("gates stand where a pen's floor meets other floor", () => {
  const gates = findGates(new Plan(mapOf('#####', '#ppm#', '#pp##', '#####')));
  assert.deepEqual(gates, [{ fromX: 120, fromY: 40, x: 120, y: 80 }]);
});

test('a pillar throws its shadow to the north-east', () => {
  const open = 'm'.repeat(9);
  const light = new FloorLight(new Plan(mapOf(open, open, open, open, 'mmmm=mmmm', open, open, open, open)));
  assert.deepEqual([light.sunAt(220, 150), light.sunAt(130, 220), light.sunAt(300, 100)], [0, 1, 1]);
});

test('stripes that are finer than a pixel are drawn as their average, wherever the pixel falls', () => {
  const panel = new Panel(
    Int32Array.from({ length: 32 * 32 }, (_, at) => (at % 2 ? 0xffc8c8c8 : 0xff000000)),
    8,
    8,
    4,
  );
  const level = levelFor(panel, 256, 3 * 256);
  for (const start of [0, 20_000, 45_000]) {
    const column = new Int32Array(8);
    const brush = Object.assign(new ColumnBrush(), { start, step: (3 * 0x10000 * level.rows) / 32 });
    brush.draw(column, 0, column.length, 1, level);
    assert.deepEqual([...new Set(column)], [0xff646464 | 0]);
  }
});

test('nothing of a body behind a smoke shows through it, from any range or from inside', () => {
  const plan = new Plan(mapOf(...Array(30).fill('m'.repeat(30))));
  for (let seed = 0; seed < 40; seed++) {
    const [size, range] = [seed % 2 ? 60 : 80, 500 * scatter(seed, 0) ** 2];
    const smoke = { x: 300 + range, y: 600, size, id: seed, age: 2000, life: 7000, ability: 'shroud' };
    const view = look(plan, { x: 300, y: 600, yaw: scatter(seed, 1) - 0.5 }, 320, 180);
    const { camera, viewport } = view;
    const brush = new Brush();
    brush.begin(viewport, camera, new Air());
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      viewport.pixels.fill(behind);
      drawSmoke(brush, smoke);
      return viewport.pixels.slice();
    });
    const distance = range + size + 30;
    for (let column = 0; column < viewport.width; column++) {
      const [x, y] = onRay(view, column, distance);
      const passesAt = (range * Math.abs(y - 600)) / Math.hypot(x - 300, y - 600);
      if (passesAt > size - 2 || x < 300) continue;
      for (const z of [1, 18, TOP_OF_HEAD]) {
        const at = Math.floor(rowOf(camera, distance, z)) * viewport.width + column;
        near(onWhite[at] & 0xff, onBlack[at] & 0xff, 3);
      }
    }
  }
});

test('what a smoke spares the town from drawing, it covers', () => {
  const plan = new Plan(mapOf(...Array(30).fill('m'.repeat(30))));
  let spared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const smoke = { x: 300 + 500 * scatter(seed, 0) ** 2, y: 600, size: 80, id: seed, age: seed * 180, life: 7000 };
    const { camera, viewport } = look(plan, { x: 300, y: 600, yaw: 2 * scatter(seed, 1) - 1 });
    const brush = new Brush();
    brush.begin(viewport, camera, new Air());
    viewport.clearCovers();
    reserveSmoke(brush, smoke);
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      viewport.pixels.fill(behind);
      drawSmoke(brush, smoke);
      return viewport.pixels.slice();
    });
    viewport.cloudTops.forEach((top, column) => {
      const end = Math.min(viewport.height, rowOf(camera, viewport.cloudDistances[column], 0));
      for (let row = top; row < end; row++, spared++) {
        assert.equal(onWhite[row * viewport.width + column], onBlack[row * viewport.width + column], `seed ${seed}`);
      }
    });
  }
  assert.ok(spared > 40 * 500);
});

test('what a fire spares the floor from drawing, it covers', () => {
  const plan = new Plan(mapOf(...Array(30).fill('m'.repeat(30))));
  let spared = 0;
  for (let seed = 0; seed < 40; seed++) {
    const fire = { kind: 'fire', x: 300 + 250 * scatter(seed, 0), y: 600, size: 80, age: seed * 180, life: 7100 };
    const { camera, viewport } = look(plan, { x: 300, y: 600, yaw: 2 * scatter(seed, 1) - 1 });
    const brush = new Brush();
    brush.begin(viewport, camera, new Air());
    viewport.clearCovers();
    reserveFire(brush, fire);
    viewport.findFloor(camera);
    const [onBlack, onWhite] = [0, 0xffffffff].map((behind) => {
      viewport.pixels.fill(behind);
      drawFieldFloor(brush, fire);
      return viewport.pixels.slice();
    });
    viewport.poolStarts.forEach((start, row) => {
      const [from, to] = [start, viewport.poolEnds[row]].map((column) => row * viewport.width + column);
      assert.deepEqual(onWhite.subarray(from, to), onBlack.subarray(from, to), `seed ${seed}`);
      spared += to - from;
    });
  }
  assert.ok(spared > 40 * 500);
});

test("a pillar's edges move by parts of a pixel as the eye turns", () => {
  const plan = new Plan(mapOf('mmmmmmm', 'mmmmmmm', 'mmmmm=m', 'mmmmmmm', 'mmmmmmm'));
  for (let yaw = 0; yaw < 0.05; yaw += 0.003) {
    const { camera, viewport, walls } = look(plan, { x: 20, y: 100, yaw });
    const { width, height } = viewport;
    const row = viewport.pixels.subarray((height / 2) * width, (height / 2 + 1) * width);
    row.set(viewport.layers.map((layers) => (layers > 0 ? 255 : 0)));
    smoothCorners(viewport, camera, plan, walls);
    const [left, right] = [80, 120].map((y) => (camera.focal * aside(camera, 200, y)) / ahead(camera, 200, y));
    near(
      row.reduce((cover, pixel) => cover + (pixel & 0xff) / 255, 0),
      right - left,
      0.03,
    );
  }
});

test("a battlement's sides move by parts of a pixel too", () => {
  const plan = new Plan(mapOf('mmmmmmm', 'mmmmmmm', 'mmmmm=m', 'mmmmmmm', 'mmmmmmm'));
  for (let yaw = 0; yaw < 0.05; yaw += 0.003) {
    const { camera, viewport, walls } = look(plan, { x: 20, y: 100, yaw }, 161, 90, () => [40, 60, 60, 40]);
    const y = Math.floor(rowOf(camera, 180, 50));
    const row = viewport.pixels.subarray(y * viewport.width, (y + 1) * viewport.width);
    row.set(viewport.layers.map((layers, x) => (layers > 0 && viewport.tops[x * MAX_LAYERS] < y ? 255 : 0)));
    smoothCorners(viewport, camera, plan, walls);
    const [left, right] = [90, 110].map(
      (south) => (camera.focal * aside(camera, 200, south)) / ahead(camera, 200, south),
    );
    near(
      row.reduce((cover, pixel) => cover + (pixel & 0xff) / 255, 0),
      right - left,
      0.03,
    );
  }
});
