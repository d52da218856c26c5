// The server's sight rule against the picture: an enemy who would cover a pixel is sent. The cases come from
// `tests/val/exposure_vectors.rs`, and most are of an enemy who has only just gone out of sight.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { focalLength } from '../../static/shooter/draw/camera.js';
import { Rig } from '../../static/shooter/draw/objects/rig.js';
import { MeshRenderer } from '../../static/shooter/draw/rasteriser/mesh-renderer.js';
import { Transform } from '../../static/shooter/draw/rasteriser/transform.js';
import { toRadians } from '../../static/shooter/net/units.js';
import { randomBody } from './support/poses.js';
import { UNIT, hello, readData } from './support/seat.js';
import { castFrom, worldOf } from './support/world-view.js';

const SIZE = 128;
/** The largest that a body is ever drawn: through the Operator's scope, 1,920 pixels wide. */
const MAX_FOCAL = 2.5 * focalLength(1920, 1080, 103);
/** A body and its gun fit in a square this many units wide. */
const BODY_SPAN = 56;
const SHADE = { light: 1, haze: 0, hazeColour: 0 };
const renderer = new MeshRenderer();
const rig = new Rig(renderer);

/** How many pixels a body covers for an eye that looks straight at it. The rim is a highlight, and is left out. */
function pixelsCovered(world, eye, body) {
  const distance = Math.hypot(body.x - eye.x, body.y - eye.y);
  const yaw = Math.atan2(body.y - eye.y, body.x - eye.x);
  const pitch = Math.atan2(body.z + 20 - eye.z, distance);
  const zoom = Math.min(MAX_FOCAL, (SIZE * distance) / BODY_SPAN) / focalLength(SIZE, SIZE, 90);
  const { camera, frameBuffer } = castFrom(world, { ...eye, yaw, pitch, zoom }, SIZE, SIZE);
  renderer.begin(frameBuffer, camera, SHADE);
  renderer.antialias = false;
  renderer.foot = body.z - eye.z;
  rig.add(body, new Transform().placeInWorld(camera, body.x, body.y, body.z, body.yaw), 20);
  renderer.finish(frameBuffer);
  return frameBuffer.pixels.reduce((count, pixel) => count + (pixel !== 0), 0);
}

for (const { map, cases } of readData('exposure-vectors')) {
  test(`on ${map.name}, an enemy who is not sent would cover no pixel`, () => {
    const world = worldOf({ ...map, rows: map.floor, orbs: [] });
    const counts = { sent: 0, sentAndDrawn: 0 };
    const missed = [];
    cases.forEach(([eyeX, eyeY, eyeZ, x, y, z, yaw, pitch, crouch, airborne, isSent], seed) => {
      const eye = { x: eyeX / UNIT, y: eyeY / UNIT, z: eyeZ / UNIT };
      const place = { x: x / UNIT, y: y / UNIT, z: z / UNIT, yaw: toRadians(yaw), pitch: toRadians(pitch) };
      const body = { ...randomBody(seed), ...place, crouch: crouch / hello.rules.physics.full_crouch, airborne };
      const pixels = pixelsCovered(world, eye, body);
      counts.sent += isSent;
      counts.sentAndDrawn += isSent && pixels > 0;
      if (!isSent && pixels > 0) missed.push(JSON.stringify({ pixels, eye, body }));
    });
    assert.deepEqual(missed, []);
    assert.ok(counts.sentAndDrawn > 0.7 * counts.sent, JSON.stringify(counts));
  });
}
