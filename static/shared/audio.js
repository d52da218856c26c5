// The page's audio output. It starts on a user gesture, and never queues a sound.
import { Mixer } from './mixer.js';
/** @import { Placement } from './mixer.js' */

export const SAMPLE_RATE = 48_000;
/** Browsers differ on which events may start audio, and those of a drag may not, so every one is tried. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];

/** @param {Float32Array} samples */
export function toBuffer(samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.getChannelData(0).set(samples);
  return buffer;
}

export class AudioOutput {
  /** @type {{ context: AudioContext, mixer: Mixer } | null} */
  #output = null;
  #gain = 1;

  constructor() {
    this.#setSessionType();
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#resume(), { capture: true, passive: true });
    document.addEventListener('visibilitychange', () => (document.hidden ? this.#suspend() : this.#resume()));
  }

  /** From 0 to 1, on a slider's scale. @param {number} volume */
  setVolume(volume) {
    this.#gain = volume ** 2;
    this.#output?.mixer.setGain(this.#gain);
    this.#setSessionType();
  }

  get audible() {
    return this.#output?.context.state === 'running' && !document.hidden && this.#gain > 0;
  }

  /**
   * Plays a sound at once, or drops it if audio is not running.
   * @param {AudioBuffer} buffer @param {Placement} placement @param {number} pitch 1 plays it as it is.
   */
  play(buffer, placement, pitch) {
    if (this.audible) this.#output?.mixer.play(buffer, placement, pitch);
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
    const mixer = new Mixer(context, this.#gain);
    // An interrupted sound must not continue when audio resumes.
    context.onstatechange = () => {
      if (context.state !== 'running') mixer.stopAll();
    };
    return { context, mixer };
  }

  #suspend() {
    this.#output?.mixer.stopAll();
    if (this.#output?.context.state === 'running') void this.#output.context.suspend();
  }
}
