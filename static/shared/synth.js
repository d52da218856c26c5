// Turns a recipe into samples. A recipe is a few layers, each a tone or a filtered noise that swells and dies away.
import { SAMPLE_RATE } from './audio.js';

/**
 * @typedef {object} Shaping
 * @property {number} [at] Seconds before it starts.
 * @property {number} [to] The hertz that it slides to.
 * @property {number} [slide] Seconds that the slide takes; its whole length if not given.
 * @property {number} [attack] Seconds that it swells for.
 * @property {number} [fall] How steeply it dies away: 0 is a straight line.
 * @property {number} [sharpness] A noise filter's resonance.
 * @property {number} [flutter] The hertz at which its loudness wavers.
 *
 * @typedef {'sine' | 'bell' | 'brass' | 'low' | 'band' | 'high'} Timbre The last three are noise, by what is let
 * through.
 * @typedef {Shaping & { timbre: Timbre, hertz: number, seconds: number, gain: number }} Layer
 *
 * @typedef {object} Recipe
 * @property {Layer[]} layers
 * @property {number} peak The loudest sample.
 * @property {number} [drive] Overloads the mix, for weight.
 * @property {number} [echo] How much comes back off the walls.
 */

/** Pitch and loudness are worked out once in this many samples. */
const BLOCK = 16;
/** Seconds to each wall and back. No two are in a simple ratio, or they would ring as a note. */
const WALLS = [0.043, 0.071, 0.113, 0.167];
const ECHO_SECONDS = 0.45;

/**
 * @param {Timbre} timbre @param {number} hertz @param {number} seconds @param {number} gain @param {Shaping} [shaping]
 * @returns {Layer}
 */
export function layer(timbre, hertz, seconds, gain, shaping) {
  return { timbre, hertz, seconds, gain, ...shaping };
}

/**
 * Notes one after another.
 * @param {Timbre} timbre @param {number[]} semitones Above the A at 440 Hz. @param {number} gap Seconds between them.
 * @param {number} seconds @param {number} gain @param {Shaping} [shaping]
 */
export function notes(timbre, semitones, gap, seconds, gain, shaping = {}) {
  return semitones.map((semitone, index) =>
    layer(timbre, 440 * 2 ** (semitone / 12), seconds, gain, { ...shaping, at: (shaping.at ?? 0) + index * gap }),
  );
}

/** Metal striking metal. @param {number} at @param {number} hertz @param {number} gain */
export function clack(at, hertz, gain) {
  return [
    layer('band', hertz, 0.05, gain, { at, sharpness: 3 }),
    layer('bell', hertz * 0.63, 0.06, gain * 0.2, { at }),
    layer('low', hertz / 4, 0.05, gain * 0.5, { at }),
  ];
}

/** The same recipe always gives the same samples. @param {Recipe} recipe */
export function render(recipe) {
  for (const steps = renderInSteps(recipe); ;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Pauses after each layer, so that a long sound can be made between frames. @param {Recipe} recipe */
export function* renderInSteps({ layers, peak, drive = 0, echo = 0 }) {
  const seconds = Math.max(...layers.map(({ at = 0, seconds }) => at + seconds)) + (echo ? ECHO_SECONDS : 0);
  const samples = new Float32Array(Math.ceil(seconds * SAMPLE_RATE) + BLOCK);
  for (const [index, each] of layers.entries()) yield addLayer(samples, each, index);
  if (drive) {
    normalise(samples, drive);
    for (let at = 0; at < samples.length; at++) samples[at] /= Math.sqrt(1 + samples[at] * samples[at]);
  }
  if (echo) yield addEcho(samples, echo);
  normalise(samples, peak);
  return samples;
}

/** @param {Float32Array} samples @param {Layer} layer @param {number} seed */
function addLayer(samples, layer, seed) {
  const { timbre, hertz, seconds, gain, at = 0, to = hertz, slide = seconds } = layer;
  const { attack = 0.001, fall = 4, sharpness = 0.8, flutter = 0 } = layer;
  const isNoise = timbre === 'low' || timbre === 'band' || timbre === 'high';
  const start = Math.floor(at * SAMPLE_RATE);
  const damping = 1 / sharpness;
  let random = Math.imul(seed + Math.round(hertz), 0x9e3779b1);
  let [loudness, phase, bandState, lowState] = [0, 0, 0, 0];

  for (let done = 0; done < seconds * SAMPLE_RATE; done += BLOCK) {
    const time = (done + BLOCK) / SAMPLE_RATE;
    const dying = Math.min(1, Math.max(0, time - attack) / (seconds - attack));
    const envelope = Math.min(1, time / attack) ** 2 * Math.exp(-fall * dying) * (1 - dying);
    const step = (Math.PI * hertz * (to / hertz) ** Math.min(1, time / slide)) / SAMPLE_RATE;
    const tuning = Math.tan(step);
    // A narrower band of noise has less power, which is made up so that `gain` means one thing.
    const makeUp = isNoise && timbre !== 'high' ? 0.7 / Math.sqrt(tuning * sharpness) : 1;
    const wavering = 0.65 + 0.35 * Math.cos(2 * Math.PI * flutter * time);
    const swell = (gain * envelope * makeUp * wavering - loudness) / BLOCK;
    for (let sample = start + done; sample < start + done + BLOCK; sample++) {
      let value;
      if (isNoise) {
        // A state-variable filter, which stays stable while it slides.
        random = (Math.imul(random, 1664525) + 1013904223) | 0;
        const high = (random / 2 ** 31 - (damping + tuning) * bandState - lowState) / (1 + tuning * (damping + tuning));
        const band = tuning * high + bandState;
        const low = tuning * band + lowState;
        bandState = tuning * high + band;
        lowState = tuning * band + low;
        value = timbre === 'low' ? low : timbre === 'band' ? band : high;
      } else {
        // One sine bends another: out of tune for a bell, in tune for brass, and brightest when loudest.
        phase += 2 * step;
        const bend = timbre === 'sine' ? 0 : Math.sin(timbre === 'bell' ? phase * 2.76 : phase);
        value = Math.sin(phase + bend * (timbre === 'bell' ? 1.1 * envelope : 0.8 + 2 * envelope));
      }
      loudness += swell;
      samples[sample] += value * loudness;
    }
  }
}

/**
 * Each wall returns a duller copy, which the others return in turn.
 * @param {Float32Array} samples @param {number} amount
 */
function addEcho(samples, amount) {
  const delays = WALLS.map((seconds) => Math.round(seconds * SAMPLE_RATE));
  const returning = new Float32Array(samples.length);
  let dulled = 0;
  for (let at = 0; at < samples.length; at++) {
    let heard = 0;
    for (let wall = 0; wall < delays.length; wall++) {
      if (at >= delays[wall]) heard += returning[at - delays[wall]] * (wall % 2 ? -0.22 : 0.22);
    }
    dulled += (heard - dulled) * 0.25;
    returning[at] = samples[at] + dulled;
    samples[at] += dulled * amount * Math.min(1, (samples.length - at) / (ECHO_SECONDS * SAMPLE_RATE));
  }
}

/** @param {Float32Array} samples @param {number} peak */
function normalise(samples, peak) {
  let loudest = 0;
  for (let at = 0; at < samples.length; at++) loudest = Math.max(loudest, Math.abs(samples[at]));
  for (let at = 0; at < samples.length; at++) samples[at] *= peak / loudest;
}
