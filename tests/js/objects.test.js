import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { MeshObjects } from '../../static/shooter/draw/objects/index.js';
import { ACTIVITIES, bodyWith, hitboxesOf } from './support/poses.js';

const { rules } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const { headRadius: HEAD_RADIUS, torsoRadius: BODY_RADIUS, limbRadius: LIMB_RADIUS } = hitboxesOf({ crouch: 0 });
const AGENTS = rules.agents.map(({ agent }) => agent);
const DIRECTIONS = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => (eighth * Math.PI) / 4);
const OPTIONS = { fieldOfView: 103, enemyColour: '#ff00ff', reducedMotion: false, darkFlash: false };
const SHADE = { light: 1, haze: 0, hazeColour: 0 };
/** Pure green, which no model is painted. */
const BACKDROP = 0xff00ff00;

/** It has no floor, and one wall in each column: `depth` away, and covering the rows from `tops` down. */
function blankSurface(width, height, wall = 1e4) {
  const unsignedPixels = new Uint32Array(width * height).fill(BACKDROP);
  return {
    unsignedPixels,
    pixels: new Int32Array(unsignedPixels.buffer),
    width,
    height,
    scissor: { left: 0, right: width },
    depth: new Float32Array(width).fill(wall),
    tops: new Int32Array(width),
    firstHiddenRow(column, distance) {
      return this.depth[column] < distance ? this.tops[column] : height;
    },
    firstNearerRow: () => height,
    floorRuns: { first: new Int32Array(height).fill(-1) },
  };
}

/** The columns and rows of the pixels that pass a test. */
function findPixels({ unsignedPixels, width }, passes = (pixel) => pixel !== BACKDROP) {
  const found = [];
  unsignedPixels.forEach((pixel, at) => passes(pixel) && found.push({ x: at % width, y: Math.floor(at / width) }));
  return found;
}

function cameraOn({ height }, focal) {
  return { x: 0, y: 0, yaw: 0, cos: 1, sin: 0, focal, horizon: height / 2, height: 32 };
}

const objects = new MeshObjects();

/** Draws a body straight ahead, facing the camera unless told otherwise. The camera is at this height. */
function drawBody(surface, focal, changes, height = 32) {
  objects.body(surface, { ...cameraOn(surface, focal), height }, bodyWith(changes), SHADE, OPTIONS, 20);
  return surface;
}

const PIXELS_PER_UNIT = 8;

/** How far, in units, the solid run of pixels through the middle of the head's hitbox reaches each way. */
function reachFromCrosshair(changes) {
  const body = bodyWith(changes);
  const head = body.z + hitboxesOf(body).top - HEAD_RADIUS;
  const { unsignedPixels, width, height } = drawBody(blankSurface(96, 96), 400 * PIXELS_PER_UNIT, changes, head);
  const centre = (height / 2) * width + width / 2;
  const reach = (step) => {
    let count = 0;
    while (count < width / 2 && unsignedPixels[centre + count * step] !== BACKDROP) count++;
    return count / PIXELS_PER_UNIT;
  };
  return { left: reach(-1), right: reach(1), up: reach(-width) - 1 / PIXELS_PER_UNIT };
}

test('a head is as wide as its hitbox from every side, in every living pose, crouch and pitch', () => {
  for (const agent of AGENTS) {
    for (const [name, activity] of Object.entries(ACTIVITIES)) {
      DIRECTIONS.forEach((yaw, index) => {
        // Aiming up brings the hands in front of the face.
        const pose = { yaw, crouch: (index % 3) / 2, pitch: -(index % 4) / 4, z: 7 * index };
        const { left, right, up } = reachFromCrosshair({ agent, ...pose, ...activity });
        const seen = `${agent}, ${name}, ${JSON.stringify(pose)}: ${left} left, ${right} right, ${up} up`;
        // A nose or an eyepiece may stand a little proud, and a bun or the tip of a hood more.
        const [narrow, wide] = [Math.min(left, right), Math.max(left, right)];
        assert.ok(narrow > HEAD_RADIUS - 0.5 && narrow < HEAD_RADIUS + 0.75 && wide < HEAD_RADIUS + 2, seen);
        assert.ok(up > HEAD_RADIUS - 0.75 && up <= HEAD_RADIUS, seen);
      });
    }
  }
});

test('a blinded body raises an arm, and its head stays where it was', () => {
  for (const yaw of DIRECTIONS) {
    const { left, right, up } = reachFromCrosshair({ yaw, blind: true });
    assert.ok(Math.min(left, right, up) > HEAD_RADIUS - 0.75);
  }
  const sideOn = (blind) =>
    findPixels(drawBody(blankSurface(96, 2), 400 * PIXELS_PER_UNIT, { yaw: Math.PI / 2, blind })).length;
  assert.ok(sideOn(true) > sideOn(false) * 1.25);
});

test('shoulders span the body zone, and limbs stay within theirs', () => {
  for (const agent of AGENTS) {
    const surface = drawBody(blankSurface(120, 240), 400 * 4, { agent, weapon: 'classic' });
    const drawn = findPixels(surface).map(({ x, y }) => ({ out: Math.abs(x + 0.5 - 60) / 4, down: (y - 120) / 4 }));
    const widest = (points) => Math.max(...points.map(({ out }) => out));
    assert.ok(Math.abs(widest(drawn.filter(({ down }) => down > 4 && down < 6)) - BODY_RADIUS) < 1, agent);
    assert.ok(widest(drawn.filter(({ down }) => down < 26)) <= LIMB_RADIUS, agent);
  }
});

test('a dead body lies well below the crosshair', () => {
  const drawn = findPixels(drawBody(blankSurface(200, 200), 800, { action: 'dead' }));
  assert.ok(drawn.length > 0 && drawn.every(({ y }) => y > 100 + 18 * 2));
});

test('a wall hides an enemy, rim too, in just the columns that it covers', () => {
  const whole = drawBody(blankSurface(200, 200), 800, { friendly: false });
  const surface = blankSurface(200, 200);
  surface.depth.fill(300, 0, 100);
  const drawn = findPixels(drawBody(surface, 800, { friendly: false }));
  assert.ok(drawn.every(({ x }) => x >= 100));
  assert.deepEqual(
    drawn.filter(({ x }) => x > 100),
    findPixels(whole).filter(({ x }) => x > 100),
  );
});

test('low cover hides a body from its top edge down, and cuts through a body that is partly in front of it', () => {
  const draw = (wall) => {
    const surface = blankSurface(200, 200, wall);
    surface.tops.fill(120);
    return findPixels(drawBody(surface, 1600, { friendly: false }));
  };
  const [whole, behind, among] = [1e4, 300, 394].map(draw);
  const above = (drawn) => drawn.filter(({ y }) => y < 119);
  assert.ok(behind.length > 300 && behind.every(({ y }) => y < 120));
  assert.deepEqual(above(behind), above(whole));
  assert.deepEqual(above(among), above(whole));
  // Little but the gun and the hands is more than 6 ahead of the body's axis.
  const below = among.filter(({ y }) => y >= 120);
  assert.ok(below.length > 10 && below.length < whole.length / 20, `${below.length} of ${whole.length}`);
});

test('behind a wall, a teammate shows only a chevron and a revealed enemy a see-through shape', () => {
  const chevron = findPixels(drawBody(blankSurface(200, 200, 100), 800, {}));
  assert.ok(chevron.length > 0 && chevron.every(({ y }) => y < 95));
  const { unsignedPixels } = drawBody(blankSurface(200, 200, 100), 800, { friendly: false, hidden: true });
  const [red, green] = new Uint8Array(unsignedPixels.buffer, (100 * 200 + 100) * 4);
  assert.ok(red > 100 && green > 50);
});

test('at 40 m, only an enemy has a rim in the chosen colour, and only a teammate has anything overhead', () => {
  const isRim = (pixel) => (pixel & 0xff) > 200 && ((pixel >> 8) & 0xff) < 60 && ((pixel >> 16) & 0xff) > 200;
  for (const agent of AGENTS) {
    const [friend, enemy] = [true, false].map((friendly) =>
      drawBody(blankSurface(60, 540), 382, { agent, friendly, x: 40 * 20 }),
    );
    assert.ok(findPixels(enemy, isRim).length >= 20, agent);
    assert.equal(findPixels(friend, isRim).length, 0);
    assert.ok(findPixels(friend)[0].y < findPixels(enemy)[0].y - 4, agent);
  }
});

test('a body that reaches past the camera is cut off, and not turned inside out', () => {
  const drawn = findPixels(drawBody(blankSurface(160, 90), 60, { friendly: false, x: 5, y: 11 }));
  assert.ok(drawn.length > 0 && drawn.every(({ x }) => x >= 80));
});

test('a see-through body is the solid one mixed evenly with what is behind it, edges and rim too', () => {
  const solid = drawBody(blankSurface(200, 200), 1600, { friendly: false });
  const faint = drawBody(blankSurface(200, 200), 1600, { friendly: false, opacity: 0.75 });
  const [behind, full, seen] = [blankSurface(200, 200), solid, faint].map(
    ({ unsignedPixels }) => new Uint8Array(unsignedPixels.buffer),
  );
  assert.ok(findPixels(solid).length > 1000);
  seen.forEach((byte, at) => assert.ok(Math.abs(byte - (0.25 * behind[at] + 0.75 * full[at])) < 5, `byte ${at}`));
});

test('a teammate who is being walked through is in the same place on a screen of any size, and stops at walls', () => {
  const shareCovered = (width, height) => {
    const surface = blankSurface(width, height);
    surface.depth.fill(3, 0, Math.round(width * 0.6));
    surface.depth.fill(3, Math.round(width * 0.67));
    drawBody(surface, height * 0.7, { x: 17, y: 4, yaw: 1 });
    const drawn = findPixels(surface).filter(({ y }) => y > height / 2);
    assert.ok(drawn.every(({ x }) => surface.depth[x] > 3));
    return drawn.length / (width * height);
  };
  const fine = shareCovered(480, 270);
  assert.ok(fine > 0.02);
  for (const [width, height] of [
    [1001, 563],
    [1999, 1125],
  ])
    assert.ok(Math.abs(shareCovered(width, height) / fine - 1) < 0.05);
});

test('the planted spike blinks faster as the fuse runs down', () => {
  const blinksFrom = (clock) => {
    const brightness = Array.from({ length: 4 * rules.ticks_per_second }, (_, tick) => {
      const surface = blankSurface(40, 80);
      const view = {
        spike: { state: 'planted', x: 200 * rules.unit, y: 0, z: 0 },
        round: { phase: 'planted', phase_ticks: 2880, clock: clock - tick },
      };
      objects.spike(surface, cameraOn(surface, 200), { view, rules }, SHADE);
      return surface.unsignedPixels.reduce((sum, pixel) => sum + (pixel & 0xff), 0);
    });
    return brightness.filter((now, tick) => now > brightness[tick - 1] * 1.5).length;
  };
  const [early, late] = [blinksFrom(2880), blinksFrom(300)];
  assert.ok(early >= 3 && late > 4 * early, `${early} blinks, then ${late}`);
});

/** A player's view of their own weapon. Each call of the answer draws a frame. */
function viewmodelOf(weapon, width, height, options = OPTIONS) {
  const own = new MeshObjects();
  return ({ elapsed = 1000 / 60, fired = false, eye = {}, me = {}, entities = [] } = {}) => {
    const surface = blankSurface(width, height);
    const view = {
      me: { weapon, agent: 'sable', action: 'idle', action_done: 0, action_ticks: 20, magazine: 5, ...me },
    };
    const scene = {
      now: 0,
      elapsed,
      rules,
      view,
      entities,
      fired: fired ? weapon : null,
      eye: { yaw: 0, pitch: 0, feet: 0, crouch: 0, airborne: false, speed: 0, zoom: 1, ...eye },
    };
    own.viewmodel(surface, scene, SHADE, options);
    return surface;
  };
}

const differences = (first, second) =>
  first.unsignedPixels.filter((pixel, at) => pixel !== second.unsignedPixels[at]).length;

test('recoil recovers alike at 30 and at 240 frames a second', () => {
  const after = (milliseconds, rate) => {
    const frame = viewmodelOf('sheriff', 160, 90);
    let surface = frame({ fired: true });
    for (let count = 0; count < (milliseconds * rate) / 1000; count++) surface = frame({ elapsed: 1000 / rate });
    return surface;
  };
  const rest = viewmodelOf('sheriff', 160, 90)();
  assert.ok(differences(after(100, 30), rest) > 200);
  assert.ok(differences(after(100, 30), after(100, 240)) < 3);
  assert.ok(differences(after(1500, 30), rest) < 20);
});

test('reduced motion stills the bob and the sway', () => {
  const movement = (reducedMotion) => {
    const frame = viewmodelOf('vandal', 160, 90, { ...OPTIONS, reducedMotion });
    const still = frame();
    for (let count = 0; count < 10; count++) frame({ eye: { speed: 108, yaw: count % 2 } });
    return differences(still, frame({ eye: { speed: 108 } }));
  };
  assert.ok(movement(false) > 200);
  assert.equal(movement(true), 0);
});

test('the weapon follows pitch, a crouch, a jump and a landing, and then comes to rest', () => {
  const topOf = (surface) => findPixels(surface)[0].y;
  const after = (...stages) => {
    const frame = viewmodelOf('vandal', 320, 180);
    return stages.flatMap(([frames, eye]) => Array.from({ length: frames }, (_, count) => frame({ eye: eye(count) })));
  };
  const [rest] = after([1, () => ({})]);
  assert.ok(topOf(after([60, () => ({ pitch: 0.7 })]).at(-1)) > topOf(rest) + 1);
  assert.ok(topOf(after([60, () => ({ pitch: -0.7 })]).at(-1)) < topOf(rest) - 1);
  assert.ok(differences(after([30, () => ({ crouch: 1 })]).at(-1), rest) > 500);
  const jump = after([15, (count) => ({ airborne: true, feet: 2 * count })], [90, () => ({ feet: 24 })]);
  assert.ok(topOf(jump[14]) > topOf(rest) + 1);
  assert.ok(topOf(jump[20]) > topOf(jump[14]) + 1);
  assert.ok(differences(jump.at(-1), rest) < 20);
});

/** One turn stands level. The other lifts the weapon as far as it goes: falling, crouched, and snapping downwards. */
const stanceFor = (turn, yaw) =>
  turn < 0 ? {} : { airborne: true, feet: -30 * yaw, crouch: 1, pitch: -0.5 - (Math.abs(yaw) % 1.2) / 4.2 };

test('nothing that is held ever covers the crosshair, on a screen of any shape', () => {
  for (const [width, height] of [
    [160, 90],
    [210, 90],
    [120, 90],
    [70, 150],
  ]) {
    for (const { weapon, interval_parts, zoom_percent, magazine } of rules.weapons) {
      const frame = viewmodelOf(weapon, width, height);
      let yaw = 0;
      const check = (doing, turn, { eye, ...rest }) => {
        const { unsignedPixels } = frame({
          ...rest,
          elapsed: 1000 / 32,
          eye: { speed: 108, yaw: (yaw += turn), ...stanceFor(turn, yaw), ...eye },
        });
        const centre = (height / 2) * width + width / 2;
        const clear = [0, -1, -width, -width - 1].every((offset) => unsignedPixels[centre + offset] === BACKDROP);
        assert.ok(clear, `${weapon} ${doing} at ${width}×${height}`);
        return unsignedPixels;
      };
      const framesPerShot = Math.ceil(interval_parts / 256 / 2);
      const actions = ['equip', 'plant', 'defuse', 'cast', ...(magazine ? ['reload'] : [])];
      for (const turn of [-0.3, 0.3]) {
        assert.ok(check('idle', turn, {}).some((pixel) => pixel !== BACKDROP));
        for (const zoom of new Set([1, zoom_percent / 100])) {
          for (let count = 0; count < 17; count++)
            check('firing', turn, { fired: count % framesPerShot === 0, eye: { zoom } });
        }
        for (const action of actions) {
          for (let done = 0; done <= 20; done += 2) check(action, turn, { me: { action, action_done: done } });
        }
      }
    }
  }
});
