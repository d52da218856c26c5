import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SAMPLE_RATE } from '../../static/shared/audio.js';
import { spatialiseBearing } from '../../static/shooter/audio/spatial.js';
import { RECIPES } from '../../static/shooter/audio/recipes.js';
import { SoundTriggers } from '../../static/shooter/audio/triggers.js';
import { render } from '../../static/shared/synth.js';

const { rules, snapshot } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url)));
const [EAST, SOUTH, WEST, NORTH] = [0, 4, 8, 12];

const loudness = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

/** Decibels in each octave from 100 Hz, over each of the first three twentieths of a second. */
function fingerprint(samples) {
  const length = SAMPLE_RATE / 20;
  const power = (start, hertz) => {
    let [real, imaginary] = [0, 0];
    for (let at = 0; at < length; at++) {
      real += samples[start + at] * Math.cos((2 * Math.PI * hertz * at) / SAMPLE_RATE);
      imaginary += samples[start + at] * Math.sin((2 * Math.PI * hertz * at) / SAMPLE_RATE);
    }
    return real ** 2 + imaginary ** 2;
  };
  const octave = (start, hertz) =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce((sum, step) => sum + power(start, hertz * 2 ** (step / 8)), 0);
  return [0, length, 2 * length].flatMap((start) =>
    [100, 200, 400, 800, 1600, 3200].map((hertz) => 10 * Math.log10(octave(start, hertz))),
  );
}

test('every sound can be heard, does not clip, and ends without a click', () => {
  for (const [name, recipe] of Object.entries(RECIPES)) {
    const samples = render(recipe);
    assert.ok(loudness(samples) > 0.01, `${name} is too quiet`);
    assert.ok(peak(samples) < 1, `${name} clips`);
    assert.ok(peak(samples.subarray(-32)) < 0.002, `${name} is cut off`);
  }
});

test('each gun strikes at once, and no two sound alike at the same loudness', () => {
  const guns = rules.weapons.map(({ weapon }) => ({ weapon, samples: render({ ...RECIPES[weapon], peak: 1 }) }));
  const prints = guns.map(({ samples }) => fingerprint(samples));
  guns.forEach(({ weapon, samples }, index) => {
    if (weapon !== 'knife') assert.ok(peak(samples.subarray(0, SAMPLE_RATE / 200)) > 0.7, `${weapon} starts softly`);
    for (let other = 0; other < index; other++) {
      const apart = loudness(prints[index].map((decibels, band) => decibels - prints[other][band]));
      assert.ok(apart > 4, `${weapon} is ${apart} dB from ${guns[other].weapon}`);
    }
  });
});

test('left is left, whichever way the player faces', () => {
  assert.ok(spatialiseBearing(NORTH, 'near', 0).pan < -0.8);
  assert.ok(spatialiseBearing(SOUTH, 'near', 0).pan > 0.8);
  assert.ok(spatialiseBearing(EAST, 'near', Math.PI / 2).pan < -0.8);
  assert.ok(Math.abs(spatialiseBearing(WEST, 'near', Math.PI).pan) < 1e-9);
});

test('a sound is quieter and duller from further off', () => {
  const [near, middle, far] = ['near', 'middle', 'far'].map((band) => spatialiseBearing(EAST, band, 0));
  assert.ok(near.gain > middle.gain && middle.gain > far.gain);
  assert.ok(near.cutoff > middle.cutoff && middle.cutoff > far.cutoff);
});

/** Gives `next`, which shows the triggers one more frame, changed as asked, and returns what it played. */
function listen(round = {}, spike = {}) {
  let played = [];
  const triggers = new SoundTriggers(
    (name, placement, pitch) => played.push({ name, ...placement, pitch }),
    () => 0.5,
  );
  const view = {
    round: { number: 1, phase: 'live', clock: 6400, phase_ticks: 6400, winner: null, ...round },
    spike: { state: 'unknown', x: 0, y: 0, ...spike },
    me: { seat: 6, action: 'idle', weapon: 'classic', health: 100, magazine: 12, blind: 0, nearsighted: 0 },
    players: [{ seat: 6, team: 1 }],
    kit: [],
  };
  let now = 0;
  const next = ({ round, spike, me, after = 16, ...events } = {}) => {
    played = [];
    now += after;
    Object.assign(view.round, round);
    Object.assign(view.spike, spike);
    Object.assign(view.me, me);
    const quiet = { fired: null, bodies: [], sounds: [], hits: [], tracers: [], callouts: [] };
    triggers.update({ now, rules, view, eye: { x: 500, y: 500, yaw: 0 }, ...quiet, ...events });
    for (const { name } of played) assert.ok(RECIPES[name], `there is no sound called ${name}`);
    return played;
  };
  next();
  return next;
}

const names = (played) => played.map(({ name }) => name);

test('every noise that the server makes has a sound', () => {
  const noises = snapshot.find(({ name }) => name === 'sounds').fields.find(({ name }) => name === 'noise').names;
  const bursting = rules.abilities.filter(({ delivery }) => !['instant', 'targeted'].includes(delivery.kind));
  const sounds = [
    ...noises.filter((noise) => noise !== 'cast' && noise !== 'burst').map((noise) => ({ noise })),
    ...rules.weapons.map(({ weapon }) => ({ noise: 'shot', weapon })),
    ...rules.abilities.map(({ ability }) => ({ noise: 'cast', ability })),
    ...[...bursting, { ability: 'lance' }].map(({ ability }) => ({ noise: 'burst', ability })),
  ].map((sound) => ({ bearing: EAST, band: 'near', seat: null, ...sound }));
  assert.equal(new Set(names(listen()({ sounds }))).size, sounds.length);
});

test("an enemy's step is louder than a teammate's, and one's own is quiet and central", () => {
  const sounds = [null, 7, 6].map((seat) => ({ noise: 'step', bearing: NORTH, band: 'near', seat }));
  const [enemy, teammate, own] = listen()({ sounds, bodies: [{ seat: 7, x: 500, y: 360, friendly: true }] });
  assert.ok(enemy.gain > teammate.gain && teammate.gain > own.gain);
  assert.deepEqual([enemy.pan < 0, teammate.pan < 0, own.pan], [true, true, 0]);
});

test('a sound from above is higher than a level one, and one from below is lower', () => {
  for (const noise of ['step', 'land', 'reload']) {
    const sounds = ['above', 'level', 'below'].map((elevation) => ({
      noise,
      elevation,
      bearing: EAST,
      band: 'near',
      seat: null,
    }));
    const [above, level, below] = listen()({ sounds });
    assert.ok(above.pitch > 1.05 * level.pitch && below.pitch < level.pitch / 1.05, noise);
  }
});

test('hits are confirmed by kind, and each kill of a round rings higher', () => {
  const next = listen();
  const dealt = (zone, fatal) => next({ hits: [{ zone, fatal, bearing: null }] });
  assert.deepEqual(names(dealt('body', false)), ['hit']);
  const [first, second] = [dealt('head', true), dealt('limb', true)];
  assert.deepEqual(names(first), ['headShot', 'kill']);
  assert.ok(second[1].pitch > first[1].pitch);
  assert.deepEqual(names(next({ hits: [{ zone: 'head', fatal: true, bearing: NORTH }] })), ['hurt', 'death']);
});

test('a hit from behind is as dull as any other sound from there', () => {
  const [ahead, behind] = [EAST, WEST].map((bearing) => listen()({ hits: [{ zone: 'body', bearing }] })[0]);
  assert.deepEqual([ahead.filters.length, behind.filters], [0, spatialiseBearing(WEST, 'near', 0).filters]);
  assert.ok(behind.filters[0].gain < 0);
});

test('the spike beeps from where it is, faster as the fuse burns', () => {
  const fuse = 45 * rules.ticks_per_second;
  const next = listen(
    { phase: 'planted', clock: fuse, phase_ticks: fuse },
    { state: 'planted', x: 500 * rules.unit, y: 900 * rules.unit },
  );
  const beeps = [0, 1, 2].map((third) =>
    Array.from({ length: fuse / 3 }, (_, tick) => next({ round: { clock: fuse - (third * fuse) / 3 - tick } })).flat(),
  );
  assert.ok(beeps[0].length >= 14 && beeps[1].length > beeps[0].length && beeps[2].length > 2 * beeps[1].length);
  assert.ok(beeps.flat().every(({ name, pan }) => name === 'beep' && pan > 0.8));
  assert.deepEqual(names(next({ round: { phase: 'over', winner: 0 }, spike: { state: 'exploded' } })), [
    'blast',
    'loss',
  ]);
});

test("a round's end is announced once, for the listener's team", () => {
  const next = listen();
  assert.deepEqual(names(next({ round: { phase: 'over', winner: 1 } })), ['win']);
  assert.deepEqual(next(), []);
  assert.deepEqual(names(next({ round: { phase: 'result' } })), ['victory']);
});

test('the first frame back from a hidden tab plays nothing of what was missed', () => {
  const next = listen();
  const sounds = [{ noise: 'step', bearing: EAST, band: 'near', seat: null }];
  assert.deepEqual(next({ after: 90_000, round: { phase: 'over', winner: 0 }, me: { weapon: 'vandal' }, sounds }), []);
  assert.deepEqual(names(next({ sounds })), ['step']);
});
