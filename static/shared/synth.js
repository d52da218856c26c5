// The synthesiser: renders a sound's recipe to samples. A recipe is a few layers, each a tone or filtered noise with an
// attack and a decay.
import { SAMPLE_RATE } from './audio.js';

/**
 * @typedef {object} Shaping
 * @property {number} [at] Seconds before it starts.
 * @property {number} [to] The frequency that it slides to, in hertz.
 * @property {number} [slide] Seconds that the slide takes; its whole length if not given.
 * @property {number} [attack] The attack time, in seconds.
 * @property {number} [fall] How steep the decay is: 0 is linear.
 * @property {number} [sharpness] A noise filter's resonance.
 * @property {number} [flutter] The tremolo rate, in hertz.
 *
 * @typedef {'sine' | 'bell' | 'brass' | 'low' | 'band' | 'high'} Timbre The last three are noise through a
 * low-pass, band-pass or high-pass filter.
 * @typedef {Shaping & { timbre: Timbre, hertz: number, seconds: number, gain: number }} Layer
 *
 * @typedef {object} Recipe
 * @property {Layer[]} layers
 * @property {number} peak The loudest sample.
 * @property {number} [rms] The highest RMS level of any fifth of a second. It turns down a sustained sound, which would
 * be much louder than a sharp one with the same peak.
 * @property {number} [drive] Soft-clipping distortion, which adds weight.
 * @property {number} [echo] The amount of reverb.
 */

/** Pitch and gain are computed once per block of this many samples. */
const BLOCK_SIZE = 16;
/** The reverb's delays, in seconds. No two are in a simple ratio, or they would ring as a note. */
const ECHO_DELAYS = [0.043, 0.071, 0.113, 0.167];
const ECHO_SECONDS = 0.45;
const ECHO_FEEDBACK = 0.22;
const ECHO_LOW_PASS = 0.25;
/** A bell's modulator, as a multiple of its pitch. */
const BELL_RATIO = 2.76;
const TREMOLO_DEPTH = 0.35;
const RMS_SECONDS = 0.2;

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

/** Yields after each layer, so that a long sound can be rendered across several frames. @param {Recipe} recipe */
export function* renderInSteps({ layers, peak, rms, drive = 0, echo = 0 }) {
  const seconds = Math.max(...layers.map(({ at = 0, seconds }) => at + seconds)) + (echo ? ECHO_SECONDS : 0);
  const samples = new Float32Array(Math.ceil(seconds * SAMPLE_RATE) + BLOCK_SIZE);
  for (const [index, each] of layers.entries()) yield addLayer(samples, each, index);
  if (drive) {
    normalise(samples, drive);
    for (let at = 0; at < samples.length; at++) samples[at] /= Math.sqrt(1 + samples[at] * samples[at]);
  }
  if (echo) yield addEcho(samples, echo);
  normalise(samples, peak);
  if (rms) normalise(samples, peak * Math.min(1, rms / highestRms(samples)));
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

  for (let done = 0; done < seconds * SAMPLE_RATE; done += BLOCK_SIZE) {
    const time = (done + BLOCK_SIZE) / SAMPLE_RATE;
    const decay = Math.min(1, Math.max(0, time - attack) / (seconds - attack));
    const envelope = Math.min(1, time / attack) ** 2 * Math.exp(-fall * decay) * (1 - decay);
    const step = (Math.PI * hertz * (to / hertz) ** Math.min(1, time / slide)) / SAMPLE_RATE;
    const tuning = Math.tan(step);
    // A narrower band of noise has less power, so it is boosted to keep `gain` comparable.
    const makeUpGain = isNoise && timbre !== 'high' ? 0.7 / Math.sqrt(tuning * sharpness) : 1;
    const tremolo = 1 - TREMOLO_DEPTH + TREMOLO_DEPTH * Math.cos(2 * Math.PI * flutter * time);
    const gainStep = (gain * envelope * makeUpGain * tremolo - loudness) / BLOCK_SIZE;
    for (let sample = start + done; sample < start + done + BLOCK_SIZE; sample++) {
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
        // FM synthesis: an inharmonic modulator for a bell and a harmonic one for brass, deeper when louder.
        phase += 2 * step;
        const modulation = timbre === 'sine' ? 0 : Math.sin(timbre === 'bell' ? phase * BELL_RATIO : phase);
        value = Math.sin(phase + modulation * (timbre === 'bell' ? 1.1 * envelope : 0.8 + 2 * envelope));
      }
      loudness += gainStep;
      samples[sample] += value * loudness;
    }
  }
}

/**
 * Reverb: several delays with low-pass filtered feedback.
 * @param {Float32Array} samples @param {number} amount
 */
function addEcho(samples, amount) {
  const delays = ECHO_DELAYS.map((seconds) => Math.round(seconds * SAMPLE_RATE));
  const feedback = new Float32Array(samples.length);
  let filtered = 0;
  for (let at = 0; at < samples.length; at++) {
    let sum = 0;
    for (let tap = 0; tap < delays.length; tap++) {
      if (at >= delays[tap]) sum += feedback[at - delays[tap]] * (tap % 2 ? -ECHO_FEEDBACK : ECHO_FEEDBACK);
    }
    filtered += (sum - filtered) * ECHO_LOW_PASS;
    feedback[at] = samples[at] + filtered;
    samples[at] += filtered * amount * Math.min(1, (samples.length - at) / (ECHO_SECONDS * SAMPLE_RATE));
  }
}

/** @param {Float32Array} samples @param {number} peak */
function normalise(samples, peak) {
  let loudest = 0;
  for (let at = 0; at < samples.length; at++) loudest = Math.max(loudest, Math.abs(samples[at]));
  for (let at = 0; at < samples.length; at++) samples[at] *= peak / loudest;
}

/** @param {Float32Array} samples */
function highestRms(samples) {
  const span = RMS_SECONDS * SAMPLE_RATE;
  let [energy, most] = [0, 0];
  for (let at = 0; at < samples.length; at++) {
    energy += samples[at] ** 2 - (at < span ? 0 : samples[at - span] ** 2);
    most = Math.max(most, energy);
  }
  return Math.sqrt(most / span);
}
