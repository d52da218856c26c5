// Drawing a frame as vertical slices: the picture is the same as one worker's, and the work is shared evenly.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { randomMap } from './support/world-view.js';
import { hello } from '../bench/scenes.js';
import { focalLength } from '../../static/shooter/draw/camera.js';
import { FrameSlices, sliceCountFor } from '../../static/shooter/draw/frame-slices.js';
import { Renderer } from '../../static/shooter/draw/renderer.js';
import { TILE, terrainOf } from '../../static/shooter/net/terrain.js';
import { hash01, pick } from '../../static/shooter/numbers.js';

const FRAMES = 180;
const OPTIONS = { fieldOfView: 103, enemyColour: '#ff4655', reducedMotion: false, darkFlash: false };
const AGENTS = hello.rules.agents.map(({ agent }) => agent);
const WEAPONS = ['knife', 'classic', 'sheriff', 'spectre', 'vandal', 'operator'];
const ENTITIES = [
  ...['smoke', 'smoke', 'fire', 'fire', 'frost', 'barrier', 'wire', 'beam', 'anchor'].map((kind) => ({ kind })),
  ...['gun', 'orb', 'projectile', 'sentry', 'dart', 'lockdown'].map((kind) => ({ kind })),
  ...['flash', 'recon', 'beams', 'heal', null].map((effect) => ({ kind: 'burst', effect })),
];

/** A frame with some of everything in front of the eye. */
function randomScene(map, seed) {
  let salt = 0;
  const random = () => hash01(seed, salt++);
  const oneOf = (choices) => pick(choices, random());
  const some = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, (_, index) => make(index));
  const terrain = terrainOf(map);
  const tile = oneOf([...terrain.tops.keys()].filter((each) => terrain.tops[each] < Infinity));
  const x = ((tile % terrain.columns) + 0.25 + random() / 2) * TILE;
  const y = (Math.floor(tile / terrain.columns) + 0.25 + random() / 2) * TILE;
  const [feet, yaw] = [terrain.heightAt(x, y), random() * 2 * Math.PI];
  const place = () => {
    const [angle, distance] = [yaw + (random() - 0.5) * 2, 8 + random() ** 2 * 250];
    const spot = { x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance };
    const z = terrain.heightAt(spot.x, spot.y);
    return { ...spot, z: z < Infinity ? z : feet, yaw: random() * 7, pitch: 0 };
  };
  const pose = (seat) => ({ seat, ...place(), agent: oneOf(AGENTS), crouch: oneOf([0, 1]), airborne: false });
  const body = (seat) => ({
    ...pose(seat),
    ...{ action: oneOf(['idle', 'idle', 'dead', 'plant']), weapon: oneOf(WEAPONS), friendly: random() < 0.4 },
    ...{ hidden: random() < 0.1, opacity: oneOf([1, 1, 0.8]), scale: 1, speed: 80, heading: 0, walked: seed },
    ...{ actionAge: 900, shotAge: oneOf([10, Infinity]), landedAge: oneOf([50, Infinity]) },
  });
  const entity = (id) => ({
    ...{ id, ...place(), ability: oneOf(['shroud', 'blaze']), weapon: 'vandal', size: 30 + random() * 50 },
    ...{ age: oneOf([100, 400, 2000]), life: 9000, health: 70, preview: random() < 0.1, effect: null },
    ...oneOf(ENTITIES),
  });
  const tracer = () => {
    const from = place();
    return { ...place(), fromX: from.x, fromY: from.y, fromZ: from.z + 30, flesh: random() < 0.5, seat: oneOf([0, 1]) };
  };
  const me = {
    ...{ seat: 0, agent: oneOf(AGENTS), weapon: oneOf(WEAPONS), magazine: 5, action_done: 20, action_ticks: 64 },
    ...{ action: oneOf(['idle', 'idle', 'reload', 'plant', 'defuse', 'cast']), nearsighted: Number(random() < 0.1) },
    blind: random() < 0.1 ? 10 : 0,
  };
  const spot = place();
  const spike = { state: oneOf(['planted', 'dropped', 'exploded', 'unknown']) };
  for (const axis of 'xyz') spike[axis] = spot[axis] * hello.rules.unit;
  const round = { number: 1, phase: oneOf(['buy', 'live']), clock: 100, phase_ticks: 1000 };
  const pitch = oneOf([0, 0, random() * 1.5 - 0.75]);
  const zoom = oneOf([1, 1, 1, 1, 1.25, 2.5]);
  return {
    ...{ now: seed * 40, elapsed: 40, map, rules: hello.rules, view: { me, spike, round } },
    eye: { x, y, z: feet + 32, feet, yaw, pitch, zoom, crouch: 0, airborne: false, speed: 80 },
    bodies: some(6, body),
    outlines: some(1, (seat) => ({ ...pose(seat), opacity: 0.6 })),
    entities: some(5, entity),
    tracers: some(2, tracer),
    fired: random() < 0.3 ? me.weapon : null,
  };
}

test('wherever the borders are, slices make the same picture as one renderer, pixel for pixel', () => {
  const [whole, ...parts] = Array.from({ length: 4 }, () => new Renderer());
  const maps = [hello.map, randomMap(1), randomMap(2)];
  const wrong = [];
  for (let seed = 0; seed < FRAMES; seed++) {
    const scene = randomScene(maps[Math.floor((seed * maps.length) / FRAMES)], seed);
    // The tall frame is one in which a faded teammate is drawn in larger cells.
    const [width, height] = seed % 25 < 22 ? [321, 180] : [480, 600];
    const frameSize = { width, height, focal: focalLength(width, height, 103) * scene.eye.zoom };
    const draw = (renderer, left, right) =>
      new Int32Array(renderer.draw(scene, OPTIONS, frameSize, { left, right }).data.buffer);
    const expected = draw(whole, 0, width);
    const inner = [100, 101].map((salt) => Math.floor(hash01(seed, salt) * width)).sort((a, b) => a - b);
    const borders = [0, ...inner, width];
    parts.forEach((renderer, index) => {
      const [left, right] = borders.slice(index);
      const drawn = draw(renderer, left, right);
      const at = expected.findIndex((pixel, each) => {
        const column = each % width;
        return pixel !== drawn[each] && column >= left && column < right && each < width * height;
      });
      if (at >= 0) wrong.push(`seed ${seed}, columns ${left} to ${right}, at ${at % width},${Math.floor(at / width)}`);
      // Nothing of the last frame may show in the next.
      drawn.fill(-1);
    });
  }
  assert.deepEqual(wrong, []);
});

test('the borders move until each slice costs the same, and always cover the frame once', () => {
  const WIDTH = 1000;
  const costOf = ({ left, right }) => 20 + (right - left) + 4 * Math.max(0, Math.min(right, 800) - Math.max(left, 550));
  const slices = new FrameSlices(4);
  let costs;
  for (let frame = 0; frame < 40; frame++) {
    const columns = [0, 1, 2, 3].map((index) => slices.columns(index, WIDTH));
    assert.deepEqual([...columns.map(({ left }) => left), WIDTH], [0, ...columns.map(({ right }) => right)]);
    slices.rebalance((costs = columns.map(costOf)));
  }
  assert.ok(Math.max(...costs) < 1.03 * Math.min(...costs), String(costs));
});

test('a stalled worker, or a timer that reads zero, leaves every slice some columns', () => {
  for (const times of [
    [0, 0, 0],
    [900, 0, 0],
    [0, 900, 0],
    [0, 0, 900],
  ]) {
    const slices = new FrameSlices(3);
    for (let frame = 0; frame < 100; frame++) slices.rebalance(times);
    for (const { left, right } of times.map((_, index) => slices.columns(index, 600))) assert.ok(right - left >= 49);
  }
});

test('two cores draw with one worker, and no machine with more than four', () => {
  assert.deepEqual([1, 2, 3, 4, 32].map(sliceCountFor), [1, 1, 2, 4, 4]);
});
