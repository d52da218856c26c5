// Both games' sounds, rendered offline through the real mixer. `node tests/bench/sound.js` prints the same figures.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { ABILITIES } from '../../static/shooter/audio/abilities.js';
import { GUNS } from '../../static/shooter/audio/guns.js';
import { openSoundSurvey } from '../bench/sound-stage.js';
import { launchBrowser } from './harness.js';

let browser, survey, shooter, wars;

before(async () => {
  browser = await launchBrowser();
  survey = await openSoundSurvey(browser);
  [shooter, wars] = [await survey.levels('shooter'), await survey.levels('wars')];
});
after(() => browser.close());

/** Fails with the name and figure of each row that is out of range. */
function assertWithin(rows, read, lowest, highest) {
  const figures = Object.entries(rows).map(([name, row]) => [name, read(row)]);
  assert.ok(figures.length > 0);
  const outside = figures.filter(([, figure]) => !(figure >= lowest && figure <= highest));
  assert.deepEqual(outside, [], `${read} must be from ${lowest} to ${highest}, but is: ${outside.join('; ')}`);
}

const only = (rows, keep) => Object.fromEntries(Object.entries(rows).filter(([name]) => keep(name)));

/** Each name is louder than the next. */
function assertLoudestFirst(rows, ...names) {
  const sorted = names.toSorted((a, b) => rows[b].loudness - rows[a].loudness);
  assert.deepEqual(sorted, names);
}

test('no sound clips at full volume, alone or in a busy mix', async () => {
  for (const game of [shooter, wars]) assertWithin(game, ({ peak }) => peak, -20, -3);
  assertWithin(await survey.mixes(), (peak) => peak, -6, -0.5);
});

test('no sound is far louder or quieter than the rest, or lost on a small speaker', () => {
  for (const game of [shooter, wars]) {
    assertWithin(game, ({ loudness }) => loudness, -32, -7);
    assertWithin(game, ({ small }) => small, -32, -10);
  }
  const median = (game) => {
    const sorted = Object.values(game).toSorted((a, b) => a.loudness - b.loudness);
    return sorted[sorted.length >> 1].loudness;
  };
  assert.ok(Math.abs(median(shooter) - median(wars)) < 3);
});

test('what matters more is louder', () => {
  assertLoudestFirst(shooter, 'blast', 'operator', 'sheriff', 'vandal', 'phantom', 'classic', 'ghost', 'click');
  assertLoudestFirst(shooter, 'kill', 'headShot', 'hit', 'step', 'reload', 'chat');
  assertLoudestFirst(wars, 'collapse', 'wreck', 'cannon', 'hit', 'kindle', 'answer', 'walk');
  const abilities = (noise) => only(shooter, (name) => name.startsWith(noise));
  assertWithin(abilities('cast '), ({ loudness }) => loudness, -20, -14);
  assertWithin(abilities('burst '), ({ loudness }) => loudness, -18, shooter.operator.loudness);
});

test('a short sound is heard whole, though every voice is in use', async () => {
  assertWithin(await survey.crowdedOut(), (change) => change, -1.5, 0.1);
});

test("left, right, behind, above, below and distance each change every sound of the shooter's world", async () => {
  const cues = await survey.directions();
  const unmeasured = ['step', 'land', ...Object.keys({ ...GUNS, ...ABILITIES })].filter((name) => !cues[name]);
  assert.deepEqual(unmeasured, []);
  assertWithin(cues, ({ left, right }) => Math.min(left, right), 12, 24);
  assertWithin(cues, ({ nextBearing }) => nextBearing, 3, 8);
  assertWithin(cues, ({ behindDuller }) => behindDuller, 2, Infinity);
  assertWithin(cues, ({ behindNotFarther }) => behindNotFarther, 1.5, Infinity);
  assertWithin(cues, ({ behindQuieter }) => behindQuieter, 0, 10);
  assertWithin(cues, ({ above, below }) => Math.min(above, below), 1, Infinity);
  assertWithin({ step: cues.step, land: cues.land }, ({ above, below }) => Math.min(above, below), 2, Infinity);
  assertWithin(cues, ({ nextBand }) => nextBand, 3, Infinity);
});
