// The page's audio output. It starts on a user gesture, mixes a limited number of voices, and never queues a sound.

export const SAMPLE_RATE = 48_000;
export const MAX_VOICES = 28;
/** Keeps a filter's cutoff below half of the sample rate. */
const MAX_CUTOFF_RATIO = 0.45;
/** Browsers differ on which events may start audio, and those of a drag may not, so every one is tried. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];

/**
 * How a sound is heard: `pan` from -1 (left) to 1, and `cutoff` a low-pass filter's frequency in hertz.
 * @typedef {{ gain: number, pan: number, cutoff: number }} Placement
 */

/** @param {Float32Array} samples */
export function toBuffer(samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.getChannelData(0).set(samples);
  return buffer;
}

export class AudioOutput {
  /** @type {{ context: AudioContext, limiter: AudioNode, master: GainNode } | null} */
  #output = null;
  /** Each voice, and when it will end. @type {Map<AudioBufferSourceNode, number>} */
  #voices = new Map();
  #gain = 1;

  constructor() {
    this.#setSessionType();
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#resume(), { capture: true, passive: true });
    document.addEventListener('visibilitychange', () => (document.hidden ? this.#suspend() : this.#resume()));
  }

  /** From 0 to 1, on a slider's scale. @param {number} volume */
  setVolume(volume) {
    this.#gain = volume ** 2;
    if (this.#output) this.#output.master.gain.value = this.#gain;
    this.#setSessionType();
  }

  get audible() {
    return this.#output?.context.state === 'running' && !document.hidden && this.#gain > 0;
  }

  /**
   * Plays a sound at once, or drops it if audio is not running.
   * @param {AudioBuffer} buffer @param {Placement} placement @param {number} pitch 1 plays it as it is.
   */
  play(buffer, { gain, pan, cutoff }, pitch) {
    if (!this.#output || !this.audible) return;
    const { context, limiter } = this.#output;
    if (this.#voices.size >= MAX_VOICES) {
      const [endsSoonest] = [...this.#voices].reduce((first, next) => (next[1] < first[1] ? next : first));
      this.#stop(endsSoonest);
    }
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
    const panner = new StereoPannerNode(context, { pan });
    voice
      .connect(
        new BiquadFilterNode(context, { frequency: Math.min(cutoff, context.sampleRate * MAX_CUTOFF_RATIO), Q: -3 }),
      )
      .connect(new GainNode(context, { gain }))
      .connect(panner)
      .connect(limiter);
    voice.onended = () => {
      this.#voices.delete(voice);
      panner.disconnect();
    };
    this.#voices.set(voice, context.currentTime + buffer.duration / pitch);
    voice.start();
  }

  /**
   * On iOS, Web Audio is 'ambient' by default, which the silent switch mutes. 'playback' is not muted, but it pauses
   * the player's own music, so it is used only while the volume is up.
   */
  #setSessionType() {
    const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
    if (audioSession) audioSession.type = this.#gain > 0 ? 'playback' : 'ambient';
  }

  #resume() {
    // Before the first user gesture, the browser would refuse and log a warning.
    if (document.hidden || navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext) return;
    if (!this.#output || this.#output.context.state === 'closed') this.#output = this.#open();
    const { context } = this.#output;
    // During a phone call this is refused, and the next gesture asks again.
    if (context.state !== 'running') context.resume().catch(() => undefined);
  }

  #open() {
    const context = new AudioContext({ latencyHint: 'interactive' });
    const limiter = new DynamicsCompressorNode(context, {
      threshold: -9,
      knee: 4,
      ratio: 20,
      attack: 0,
      release: 0.15,
    });
    const master = new GainNode(context, { gain: this.#gain });
    limiter.connect(master).connect(context.destination);
    context.onstatechange = () => {
      if (context.state !== 'running') this.#stopAll();
    };
    return { context, limiter, master };
  }

  #suspend() {
    this.#stopAll();
    if (this.#output?.context.state === 'running') void this.#output.context.suspend();
  }

  /** An interrupted sound must not continue when audio resumes. */
  #stopAll() {
    for (const voice of this.#voices.keys()) this.#stop(voice);
  }

  /** @param {AudioBufferSourceNode} voice */
  #stop(voice) {
    this.#voices.delete(voice);
    voice.stop();
  }
}
