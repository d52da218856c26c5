// What is drawn of a body against its hitboxes, point by point, in seeded random poses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENTS } from '../../static/shooter/draw/objects/models/agents.js';
import { Rig } from '../../static/shooter/draw/objects/rig.js';
import { Transform } from '../../static/shooter/draw/rasteriser/transform.js';
import { hash01 } from '../../static/shooter/numbers.js';
import { bodyWith, hitboxesOf, randomBody } from './support/poses.js';

/** A centimetre and a quarter. */
const TOLERANCE = 0.25;
const POSES = 1000;

/** The points of each part of a body that faces along x with its feet at the origin. What it holds is the `gun`. */
function pointsOf(body, altitude = 0, detail = 0) {
  const names = new Map(Object.entries(AGENTS[body.agent]).map(([name, model]) => [model, name]));
  const parts = {};
  const add = (model, transform) => {
    const { points } = model.mesh(detail);
    const found = (parts[names.get(model) ?? 'gun'] ??= []);
    for (let at = 0; at < points.length; at += 4)
      found.push(transform.transformPoint([], points[at], points[at + 1], points[at + 2]));
  };
  const rig = new Rig({ add });
  rig.add(body, new Transform().reset(), altitude);
  return { parts, muzzle: [...rig.muzzle.matrix.slice(9)] };
}

const span = (points, axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));

test('nothing but the gun is wider or taller than the hitboxes, in any pose and at any level of detail', () => {
  for (let seed = 0; seed < POSES; seed++) {
    const body = randomBody(seed);
    const { top, limbRadius } = hitboxesOf(body);
    for (const [name, points] of Object.entries(pointsOf(body, 20 * hash01(seed, 99), seed % 3).parts)) {
      const isInside = ([x, y, z]) => Math.hypot(x, y) < limbRadius + TOLERANCE && z < top + 0.05 && z > -TOLERANCE;
      if (name !== 'gun') assert.ok(points.every(isInside), `${name} of ${JSON.stringify(body)}`);
    }
  }
});

test('the head reaches the top of its hitbox, and the torso spans its own from the hips to the neck', () => {
  for (let seed = 0; seed < POSES; seed++) {
    const body = randomBody(seed);
    const { top, headRadius, hips, neck, torsoRadius } = hitboxesOf(body);
    const { head, torso } = pointsOf(body).parts;
    const [[chin, crown], [seat, collar]] = [span(head, 2), span(torso, 2)];
    assert.ok(crown > top - 0.7 && Math.abs(chin - (top - 2 * headRadius)) < 1.7, `head of ${JSON.stringify(body)}`);
    assert.ok(seat < hips && seat > hips - 4 && collar > neck, `torso of ${JSON.stringify(body)}`);
    const outside = torso.filter(([x, y]) => Math.hypot(x, y) > torsoRadius + 1);
    assert.ok(outside.length < torso.length / 4, `torso of ${JSON.stringify(body)}`);
  }
});

test('a raised gun points along the aim, and ends short of the muzzle that the server tests', () => {
  for (let seed = 0; seed < POSES; seed++) {
    const body = { ...randomBody(seed), action: 'idle', actionAge: Infinity, shotAge: Infinity, landedAge: Infinity };
    if (body.weapon === 'knife') continue;
    const [x, y, z] = pointsOf(body).muzzle;
    const up = z - (hitboxesOf(body).eye - 6);
    const along = x * Math.cos(body.pitch) + up * Math.sin(body.pitch);
    const across = up * Math.cos(body.pitch) - x * Math.sin(body.pitch);
    assert.ok(along > 10 && along <= 18 && Math.hypot(across, y) < 1.8, JSON.stringify(body));
  }
});

test('the legs tuck in a jump, step in a crouch, and bend in a landing under a head that stays put', () => {
  const heightOf = (part, changes, altitude) => span(pointsOf(bodyWith(changes), altitude).parts[part], 2);
  assert.ok(heightOf('foot', {})[0] < 0.1 && heightOf('foot', { airborne: true }, 20)[0] > 1.5);
  assert.deepEqual(heightOf('foot', { airborne: true }, 0), heightOf('foot', {}));
  assert.ok(heightOf('torso', { landedAge: 90 })[0] < heightOf('torso', {})[0] - 1);
  assert.deepEqual(heightOf('head', { landedAge: 90 }), heightOf('head', {}));
  const stride = (walked) => {
    const [heel, toe] = span(pointsOf(bodyWith({ crouch: 1, speed: 38, heading: Math.PI, walked })).parts.foot, 0);
    return toe - heel;
  };
  assert.ok(Math.abs(stride(7) - stride(21)) > 1.5);
});
