// The mixer: a limited number of voices, each filtered and panned, through a limiter. It works in any audio context,
// so the tests render it offline.

const MAX_VOICES = 28;
/** The limiter is not a brick wall: many loud voices that start together overshoot it. */
const HEADROOM = 0.8;
/** Keeps a filter's cutoff below half of the sample rate. */
const MAX_CUTOFF_RATIO = 0.45;

/**
 * How a sound is heard: `pan` from -1 (left) to 1, and `cutoff` a low-pass filter's frequency in hertz.
 * Any `filters` colour it further.
 * @typedef {{ gain: number, pan: number, cutoff: number, filters?: BiquadFilterOptions[] }} Placement
 */

export class Mixer {
  #context;
  #limiter;
  #master;
  /** Each voice, and when it starts and ends. @type {Map<AudioBufferSourceNode, { start: number, end: number }>} */
  #voices = new Map();

  /** @param {BaseAudioContext} context @param {number} gain */
  constructor(context, gain) {
    this.#context = context;
    this.#limiter = new DynamicsCompressorNode(context, {
      threshold: -9,
      knee: 4,
      ratio: 20,
      attack: 0,
      release: 0.15,
    });
    this.#master = new GainNode(context, { gain: gain * HEADROOM });
    this.#limiter.connect(this.#master).connect(context.destination);
  }

  /** @param {number} gain */
  setGain(gain) {
    this.#master.gain.value = gain * HEADROOM;
  }

  /** @param {AudioBuffer} buffer @param {Placement} placement @param {number} pitch 1 plays it as it is. */
  play(buffer, { gain, pan, cutoff, filters = [] }, pitch) {
    const context = this.#context;
    if (this.#voices.size >= MAX_VOICES) this.#stop(this.#mostFaded());
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
    const panner = new StereoPannerNode(context, { pan });
    // The cutoff follows the pitch, or it would take back much of a noise's rise.
    const lowPass = { frequency: Math.min(cutoff * pitch, context.sampleRate * MAX_CUTOFF_RATIO), Q: -3 };
    /** @type {AudioNode} */
    let last = voice;
    for (const filter of [lowPass, ...filters]) last = last.connect(new BiquadFilterNode(context, filter));
    last.connect(new GainNode(context, { gain })).connect(panner).connect(this.#limiter);
    voice.onended = () => {
      this.#voices.delete(voice);
      panner.disconnect();
    };
    this.#voices.set(voice, { start: context.currentTime, end: context.currentTime + buffer.duration / pitch });
    voice.start();
  }

  stopAll() {
    for (const voice of this.#voices.keys()) this.#stop(voice);
  }

  /** The voice that has played the largest share of itself. The one that ends soonest may be a step that has just begun. */
  #mostFaded() {
    const now = this.#context.currentTime;
    const played = [...this.#voices].map(([voice, { start, end }]) => ({
      voice,
      share: (now - start) / (end - start),
    }));
    return played.reduce((most, next) => (next.share > most.share ? next : most)).voice;
  }

  /** @param {AudioBufferSourceNode} voice */
  #stop(voice) {
    this.#voices.delete(voice);
    voice.stop();
  }
}
