// Runs in a page: renders sounds offline through the games' own mixer at full volume, and measures the result.
import { SAMPLE_RATE, toBuffer } from '../../static/shared/audio.js';
import { Mixer } from '../../static/shared/mixer.js';
import { render } from '../../static/shared/synth.js';

/** A new limiter starts closed, and has opened by then. */
const SETTLING_SECONDS = 0.3;
const RENDER_QUANTUM = 128;
/** About as long as the ear takes to sum a sound. The standard's 400 ms would understate a click or a step. */
const LOUDNESS_SECONDS = 0.2;
/** The K-weighting of ITU-R BS.1770 at 48 kHz, as each biquad's b0, b1, b2, a1 and a2. */
const K_WEIGHTING = [
  [1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585],
  [1, -2, 1, -1.99004745483398, 0.99007225036621],
];
/** A phone's or a laptop's speaker, as two Butterworth high-pass filters at 300 Hz. */
const SMALL_SPEAKER = Array(2).fill([0.97261, -1.94522, 0.97261, -1.94448, 0.94598]);
const FFT_SIZE = 2048;
/** The bands run from 50 Hz to 12.8 kHz. */
const [LOWEST_BAND_HERTZ, BANDS] = [50, 25];
/** Ten decibels more seems twice as loud. */
const LOUDNESS_EXPONENT = 0.3;

const buffers = new Map();
const decibels = (power) => 10 * Math.log10(power);

function bufferOf(recipe) {
  if (!buffers.has(recipe)) buffers.set(recipe, toBuffer(render(recipe)));
  return buffers.get(recipe);
}

/** Gives the left and right samples. Each cue is `{ recipe, placement, pitch, at }`, where `at` is in seconds. */
export async function record(cues) {
  const end = Math.max(...cues.map(({ recipe, pitch = 1, at = 0 }) => at + bufferOf(recipe).duration / pitch));
  const context = new OfflineAudioContext(2, (SETTLING_SECONDS + end + LOUDNESS_SECONDS) * SAMPLE_RATE, SAMPLE_RATE);
  const mixer = new Mixer(context, 1);
  const quantumOf = ({ at = 0 }) => Math.floor(((SETTLING_SECONDS + at) * SAMPLE_RATE) / RENDER_QUANTUM);
  const pauses = [...Map.groupBy(cues, quantumOf)].map(async ([quantum, due]) => {
    await context.suspend((quantum * RENDER_QUANTUM) / SAMPLE_RATE);
    try {
      for (const { recipe, placement, pitch = 1 } of due) mixer.play(bufferOf(recipe), placement, pitch);
    } finally {
      await context.resume();
    }
  });
  const [rendered] = await Promise.all([context.startRendering(), ...pauses]);
  return [0, 1].map((channel) => rendered.getChannelData(channel).subarray(quantumOf({}) * RENDER_QUANTUM));
}

/** The largest sample, in decibels from full scale. Above 0, it clips. */
export function peak(channels) {
  let largest = 0;
  for (const samples of channels)
    for (let at = 0; at < samples.length; at++) largest = Math.max(largest, Math.abs(samples[at]));
  return decibels(largest ** 2);
}

/** Of the loudest 200 ms, in LUFS. */
export function loudness(channels) {
  const weighted = channels.map((samples) => filtered(samples, K_WEIGHTING));
  const span = LOUDNESS_SECONDS * SAMPLE_RATE;
  let [energy, most] = [0, 0];
  for (let at = 0; at < weighted[0].length; at++) {
    for (const samples of weighted) energy += samples[at] ** 2 - (at < span ? 0 : samples[at - span] ** 2);
    most = Math.max(most, energy);
  }
  return decibels(most / span) - 0.691;
}

export const throughSmallSpeaker = (channels) => channels.map((samples) => filtered(samples, SMALL_SPEAKER));

/** How much louder the right is than the left, in decibels. */
export const balance = ([left, right]) => loudness([right]) - loudness([left]);

/**
 * How high or bright it sounds, in semitones: the mean pitch of its third-octave bands, each weighted by how loud it seems.
 * Each bin is shared between its two nearest bands, so that a tone's figure rises smoothly with its pitch.
 */
export function brightness([left, right]) {
  const bands = new Float64Array(BANDS);
  spectrum(left.map((sample, at) => sample + right[at])).forEach((power, bin) => {
    const place = 3 * Math.log2((bin * SAMPLE_RATE) / FFT_SIZE / LOWEST_BAND_HERTZ);
    for (const band of [Math.floor(place), Math.floor(place) + 1])
      if (band >= 0 && band < BANDS) bands[band] += power * (1 - Math.abs(place - band));
  });
  const weights = bands.map((power) => power ** LOUDNESS_EXPONENT);
  return (
    weights.reduce((sum, weight, band) => sum + 4 * band * weight, 0) / weights.reduce((sum, weight) => sum + weight)
  );
}

function filtered(input, biquads) {
  const samples = input.slice();
  for (const [b0, b1, b2, a1, a2] of biquads) {
    let [first, second] = [0, 0];
    for (let at = 0; at < samples.length; at++) {
      // The offset keeps silence from decaying into denormal numbers, which are slow.
      const sample = samples[at] + 1e-20;
      const output = b0 * sample + first;
      first = b1 * sample - a1 * output + second;
      second = b2 * sample - a2 * output;
      samples[at] = output;
    }
  }
  return samples;
}

const COSINES = Float64Array.from({ length: FFT_SIZE }, (_, at) => Math.cos((2 * Math.PI * at) / FFT_SIZE));
const SINES = Float64Array.from({ length: FFT_SIZE }, (_, at) => Math.sin((2 * Math.PI * at) / FFT_SIZE));

/** The power in each bin, summed over half-overlapping frames whose windows' powers add up to one. */
function spectrum(samples) {
  const powers = new Float64Array(FFT_SIZE / 2);
  const [real, imaginary] = [new Float64Array(FFT_SIZE), new Float64Array(FFT_SIZE)];
  for (let start = -FFT_SIZE / 2; start < samples.length; start += FFT_SIZE / 2) {
    for (let at = 0; at < FFT_SIZE; at++) real[at] = (samples[start + at] ?? 0) * Math.sqrt((1 - COSINES[at]) / 2);
    transform(real, imaginary.fill(0));
    for (let bin = 0; bin < powers.length; bin++) powers[bin] += real[bin] ** 2 + imaginary[bin] ** 2;
  }
  return powers;
}

/** A radix-2 fast Fourier transform of a real signal, in place. */
function transform(real, imaginary) {
  for (let at = 1, reversed = 0; at < FFT_SIZE; at++) {
    let bit = FFT_SIZE >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed ^= bit;
    if (at < reversed) [real[at], real[reversed]] = [real[reversed], real[at]];
  }
  for (let half = 1; half < FFT_SIZE; half *= 2) {
    for (let even = 0; even < FFT_SIZE; even += (even + 1) & half ? half + 1 : 1) {
      const odd = even + half;
      const turn = ((even & (half - 1)) * FFT_SIZE) / half / 2;
      const turnedReal = real[odd] * COSINES[turn] + imaginary[odd] * SINES[turn];
      const turnedImaginary = imaginary[odd] * COSINES[turn] - real[odd] * SINES[turn];
      real[odd] = real[even] - turnedReal;
      imaginary[odd] = imaginary[even] - turnedImaginary;
      real[even] += turnedReal;
      imaginary[even] += turnedImaginary;
    }
  }
}
