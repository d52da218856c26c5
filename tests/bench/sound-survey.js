// Runs in a page: measures every sound of both games, alone, from each direction and in busy mixes.
// The lists come from the recipes and the server's rules, so a new sound is covered without a change here.
import { RECIPES as SHOOTER } from '../../static/shooter/audio/recipes.js';
import { CENTRE } from '../../static/shooter/audio/spatial.js';
import { SoundTriggers } from '../../static/shooter/audio/triggers.js';
import { RECIPES as WARS } from '../../static/wars/audio/recipes.js';
import { balance, brightness, loudness, peak, record, throughSmallSpeaker } from './sound-meter.js';

const RECIPES = { shooter: SHOOTER, wars: WARS };
const [AHEAD, RIGHT, BEHIND, LEFT] = [0, 4, 8, 12];
const { rules, snapshot } = await (await fetch('/tests/data/hello.json')).json();

/** By name, what `measure` gives for each of an object's values. */
async function each(object, measure) {
  const entries = [];
  for (const [name, value] of Object.entries(object)) entries.push([name, await measure(value)]);
  return Object.fromEntries(entries);
}

/** What the shooter plays for one frame's events, to a player who faces east. `luck` is from 0 to 1. */
function cuesFor(events, luck = 0.5) {
  const cues = [];
  const play = (name, placement = CENTRE, pitch) => cues.push({ name, recipe: SHOOTER[name], placement, pitch });
  const triggers = new SoundTriggers(play, () => luck);
  const view = { round: { phase: 'live' }, spike: {}, me: { seat: 0 }, kit: [] };
  const quiet = { now: 0, rules, view, eye: { yaw: 0 }, bodies: [], sounds: [], hits: [], tracers: [], callouts: [] };
  triggers.update(quiet);
  triggers.update({ ...quiet, ...events });
  return cues;
}

const unseen = (sound) => ({ bearing: AHEAD, band: 'near', elevation: 'level', seat: null, ...sound });

/** By its recipe's name, every sound that the server can send. */
function worldSounds() {
  const noises = snapshot.find(({ name }) => name === 'sounds').fields.find(({ name }) => name === 'noise').names;
  const sources = [
    {},
    ...rules.weapons.map(({ weapon }) => ({ weapon })),
    ...rules.abilities.map(({ ability }) => ({ ability })),
  ];
  const sounds = noises.flatMap((noise) => sources.map((source) => unseen({ noise, ...source })));
  const named = sounds.flatMap((sound) => cuesFor({ sounds: [sound] }).map(({ name }) => [name, sound]));
  return Object.fromEntries(named.filter(([name]) => name in SHOOTER));
}

/** Each of a game's sounds, alone and as near as can be. */
export function levels(game) {
  return each(RECIPES[game], async (recipe) => {
    const centred = await record([{ recipe, placement: CENTRE }]);
    const panned = await record([{ recipe, placement: { ...CENTRE, pan: 1 } }]);
    return { peak: peak(panned), loudness: loudness(centred), small: loudness(throughSmallSpeaker(centred)) };
  });
}

/** What sets each direction apart, for each sound of the shooter's world. Random pitch is set against the cue. */
export function directions() {
  return each(worldSounds(), async (sound) => {
    const hear = (place, luck) => record(cuesFor({ sounds: [{ ...sound, ...place }] }, luck));
    const [ahead, behind] = [await hear({}), await hear({ bearing: BEHIND })];
    const [middle, far] = [await hear({ band: 'middle' }), await hear({ band: 'far' })];
    return {
      left: -balance(await hear({ bearing: LEFT })),
      right: balance(await hear({ bearing: RIGHT })),
      nextBearing: balance(await hear({ bearing: AHEAD + 1 })),
      behindDuller: brightness(ahead) - brightness(behind),
      behindQuieter: loudness(ahead) - loudness(behind),
      // Distance dulls a sound too, so one that is near and behind must be duller than one farther ahead.
      behindNotFarther: brightness(middle) - brightness(behind),
      above: brightness(await hear({ elevation: 'above' }, 0)) - brightness(await hear({}, 1)),
      below: brightness(await hear({}, 0)) - brightness(await hear({ elevation: 'below' }, 1)),
      nextBand: Math.min(loudness(ahead) - loudness(middle), loudness(middle) - loudness(far)),
    };
  });
}

/** Two seconds in which the player and some others, all near, fire rifles and run. */
function firefight(others) {
  const cues = [];
  for (let shot = 0; shot < 20; shot++) {
    for (let player = 0; player <= others; player++) {
      const noises = shot % 3 ? ['shot'] : ['shot', 'step'];
      const sounds = noises.map((noise) => unseen({ noise, weapon: 'vandal', bearing: (5 * player) % 16 }));
      const events = player ? { sounds } : { fired: 'vandal' };
      const at = 0.1 * (shot + player / (others + 1));
      cues.push(...cuesFor(events, (0.37 * (shot + player)) % 1).map((cue) => ({ ...cue, at })));
    }
  }
  return cues;
}

/** The peak of each mix. `replays` has, by name, the `{ name, at }` of each sound of a hex game. */
export function mixes(replays) {
  const allAtOnce = (recipes, pan) => recipes.map((recipe) => ({ recipe, placement: { ...CENTRE, pan } }));
  const loudestLast = (game) => Object.values(RECIPES[game]).sort((a, b) => a.peak - b.peak);
  const cues = {
    'ten rifles and the spike': [...firefight(9), { recipe: SHOOTER.blast, placement: CENTRE, at: 1 }],
    'the loudest shooter sounds at once, in one ear': allAtOnce(loudestLast('shooter'), 1),
    'the loudest hex sounds at once, in one ear': allAtOnce(loudestLast('wars'), 1),
    'the loudest sound on every voice, in one ear': allAtOnce(Array(40).fill(loudestLast('shooter').at(-1)), 1),
  };
  for (const [replay, sounds] of Object.entries(replays))
    cues[replay] = sounds.map(({ name, at }) => ({ recipe: WARS[name], placement: { ...CENTRE, pan: 0.7 }, at }));
  return each(cues, async (cues) => peak(await record(cues)));
}

/**
 * How loud each short sound is when every voice is in use, in decibels from its loudness alone. The rifles round it
 * are silenced, so that only the loss of its voice can make it quieter.
 */
export function crowdedOut() {
  const rifles = firefight(9).map((cue) => ({ ...cue, placement: { ...cue.placement, gain: 0 } }));
  const short = Object.entries(SHOOTER).filter(([name]) => ['hit', 'headShot', 'hurt', 'step', 'beep'].includes(name));
  return each(Object.fromEntries(short), async (recipe) => {
    const cue = { recipe, placement: CENTRE, at: 1 };
    return loudness(await record([cue, ...rifles])) - loudness(await record([cue]));
  });
}
