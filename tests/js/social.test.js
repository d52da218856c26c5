import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Viewport } from '../../static/shooter/draw/topdown/viewport.js';
import { roundStartBanner } from '../../static/shooter/hud/logic/banner-text.js';
import {
  aimedSpot,
  clampToBounds,
  eyeTowards,
  labelOffsets,
  markerOver,
  projectToScreen,
} from '../../static/shooter/hud/social/ping-geometry.js';
import { Outbox } from '../../static/shooter/hud/social/outbox.js';
import { Transcript, audienceOf, nextAudience } from '../../static/shooter/hud/social/transcript.js';
import { rules, spectatorWith, stateWith } from './hud-state.js';

const said = (speaker, text, seat = speaker) => ({ speaker, seat, name: 'Ada', to: 'all', dead: false, text });
const players = Array.from({ length: 10 }, (_, seat) => ({ seat, team: seat < 5 ? 0 : 1, alive: true }));
const hearing = (now, ...chat) => stateWith({ players }, { now, chat });
const texts = (lines) => lines.map(({ text }) => text);
const rounded = ({ x, y }) => [Math.round(x), Math.round(y)];

test('a line leaves the screen after ten seconds, and stays in the scrollback', () => {
  const transcript = new Transcript(new Set());
  transcript.receive(hearing(0, said(1, 'first')));
  transcript.receive(hearing(6000, said(7, 'second')));
  assert.deepEqual(texts(transcript.recent(11_000)), ['second']);
  assert.deepEqual(
    transcript.all().map(({ tone }) => tone),
    ['friend', 'enemy'],
  );
});

test('a muted speaker makes no sound and pushes nothing out, and unmuting brings back what they said before', () => {
  const muted = new Set();
  const transcript = new Transcript(muted);
  assert.equal(transcript.receive(hearing(0, said(1, 'plan'), said(7, 'taunt'))), true);
  muted.add(7);
  assert.equal(transcript.receive(hearing(1, ...Array(300).fill(said(7, 'flood', 8)))), false);
  assert.deepEqual(texts(transcript.all()), ['plan']);
  muted.delete(7);
  assert.deepEqual(texts(transcript.all()), ['plan', 'taunt']);
});

test('the box says who will really hear a line', () => {
  const dead = (phase) => ({ round: { phase }, players: [{ seat: 0, alive: false }] });
  assert.equal(audienceOf(stateWith(dead('planted')), 'all').to, 'team');
  assert.equal(audienceOf(stateWith(dead('over')), 'all').to, 'all');
  assert.equal(audienceOf(spectatorWith({}), 'all').to, 'spectators');
});

test('a line labelled Team stays with that team when the round ends or the seat changes', () => {
  const dead = (phase, seat = 0) =>
    stateWith({ round: { phase }, players: players.map((player) => ({ ...player, alive: false })) }, { seat });
  const shown = nextAudience(dead('live'), audienceOf(dead('buy'), 'all'), true);
  for (const hasText of [false, true]) assert.equal(nextAudience(dead('over'), shown, hasText).to, 'team');
  for (const later of [dead('buy', 5), spectatorWith({})]) {
    const { to, team } = nextAudience(later, shown, true);
    assert.deepEqual([to, team], ['team', 0]);
  }
});

test('a line is sent again on each connection until the server answers it', () => {
  const sent = [];
  const outbox = new Outbox((request) => sent.push(request));
  for (const text of ['one', 'two']) outbox.send({ text, to: 'team', team: 1 }, 0);
  assert.deepEqual(outbox.waiting({ now: 100, connection: 'open' }), []);
  assert.equal(outbox.take(sent[0].id).text, 'one');
  assert.deepEqual(texts(outbox.waiting({ now: 60_000, connection: 'reconnecting' })), ['two']);
  outbox.resend(60_000);
  assert.deepEqual(sent.slice(2), [sent[1]]);
  const accepted = Array.from({ length: 5 }, () => outbox.send({ text: 'more', to: 'all', team: null }, 60_000));
  assert.deepEqual(accepted, [true, true, true, true, false]);
});

test('a short match has its half-time after round 4, and match point at 4', () => {
  const short = { ...rules, rounds_to_win: 5, rounds_in_half: 4 };
  const note = (number, score) =>
    roundStartBanner(stateWith({ round: { phase: 'buy', number, clock: 6400 }, score }, { rules: short })).note;
  assert.equal(note(4, [2, 1]), 'Last round of the half');
  assert.equal(note(5, [4, 0]), 'Half-time: sides swapped · Match point');
  assert.equal(note(9, [4, 4]), 'Final round');
});

const corridor = (floor) => ({
  heights: ['#'.repeat(12), `#${floor}#`, '#'.repeat(12)],
  cover: Array(3).fill('.'.repeat(12)),
});
const EYE = { x: 60, y: 60, z: 32, yaw: 0, pitch: 0 };
const enemy = (x, y, more) => ({ x, y, z: 0, crouch: 0, friendly: false, action: 'idle', ...more });
const pinged = (eye, bodies = [], floor = '0000000000', topDown = false) =>
  rounded(aimedSpot({ map: corridor(floor), rules, entities: [], eye: { ...EYE, ...eye }, bodies }, topDown));

test('a ping goes by pitch: to the floor, onto a ledge, and past an enemy who is not at that height', () => {
  assert.deepEqual(pinged({ pitch: -Math.atan(32 / 100) }), [160, 60]);
  assert.deepEqual(pinged({}, [], '0000022222'), [236, 60]);
  assert.deepEqual(pinged({}, [], '0000022222', true), [436, 60]);
  const onLedge = [enemy(260, 60, { z: 48 })];
  assert.deepEqual(pinged({ pitch: Math.atan(40 / 200) }, onLedge, '0000022222'), [260, 60]);
  assert.deepEqual(pinged({}, onLedge, '0000022222'), [236, 60]);
});

test('a marker is drawn at its height, and a tap on it looks back at it', () => {
  const eye = { ...EYE, yaw: 0.3, pitch: 0.4 };
  const point = projectToScreen(eye, 400, { x: 260, y: 60, z: 48 });
  const { yaw, pitch } = eyeTowards(eye, 400, point);
  assert.ok(Math.abs(yaw) < 1e-9 && Math.abs(200 * Math.tan(pitch) - (48 - 32)) < 1e-9);
});

test('a marker floats above heads, but stays on the screen with a spot that is close by', () => {
  const [far, near] = [400, 40].map((ahead) =>
    markerOver({ ...EYE, pitch: -0.5 }, 400, { x: 60 + ahead, y: 60, z: 0 }, -250),
  );
  assert.deepEqual([Math.round(far.stem), near.y, near.stem > 300], [44, -250, true]);
});

test('a ping stops short of the wall ahead, or lands on the nearest enemy under the crosshair', () => {
  const spot = (...bodies) => pinged({}, bodies);
  assert.deepEqual(spot(), [436, 60]);
  assert.deepEqual(spot(enemy(400, 62), enemy(300, 70)), [300, 70]);
  const passedOver = [enemy(100, 75), enemy(45, 60), enemy(200, 60, { friendly: true })];
  assert.deepEqual(spot(...passedOver, enemy(250, 60, { action: 'dead' })), [436, 60]);
});

test('a marker stays on the screen all the way round, on the side that is quickest to turn to', () => {
  const eye = { ...EYE, x: 500, y: 500, yaw: 1 };
  for (let degrees = -175; degrees < 180; degrees += 10) {
    const angle = eye.yaw + (degrees * Math.PI) / 180;
    const spot = { x: eye.x + 300 * Math.cos(angle), y: eye.y + 300 * Math.sin(angle), z: 0 };
    const place = clampToBounds(projectToScreen(eye, 400, spot), { x: 400, y: 200 });
    assert.ok(Math.abs(place.x) < 400.001 && Math.abs(place.y) < 200.001, `${degrees}°`);
    assert.equal(Math.sign(place.x), Math.sign(degrees), `${degrees}°`);
    if (Math.abs(degrees) !== 45) assert.equal(place.angle === null, Math.abs(degrees) < 45, `${degrees}°`);
  }
});

test('a point of the turned top-down view leads back to the spot drawn there', () => {
  const viewport = new Viewport();
  viewport.follow({ eye: { x: 900, y: 700, yaw: 2.2, zoom: 1 }, elapsed: 50 }, 1280, 720, false);
  const spot = { x: 1010, y: 640 };
  assert.deepEqual(rounded(viewport.pointAt(viewport.screenX(spot), viewport.screenY(spot))), [1010, 640]);
});

test('the labels of pings that are close together are stacked, and others are left alone', () => {
  const [first, second, third, apart] = labelOffsets([0, 10, 20, 400].map((x) => ({ x, y: 0 })));
  assert.deepEqual([first, apart], [0, 0]);
  assert.ok(second > 0 && third > second);
});
