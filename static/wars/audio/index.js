// Plays the hex game's sounds. Each is synthesised shortly after the page loads, or on first use if that is sooner.
import { AudioOutput, toBuffer } from '../../shared/audio.js';
import { render } from '../../shared/synth.js';
import { RECIPES } from './recipes.js';
/** @import { SoundName } from './recipes.js' */

const PREPARE_EVERY_MILLISECONDS = 150;

export class Sounds {
  speaker = new AudioOutput();
  /** @type {Map<SoundName, AudioBuffer>} */
  #buffers = new Map();

  constructor() {
    /** @type {SoundName[]} */ (globalThis.AudioBuffer ? Object.keys(RECIPES) : []).forEach((name, index) =>
      setTimeout(() => this.#buffer(name), (index + 5) * PREPARE_EVERY_MILLISECONDS),
    );
  }

  /** @param {SoundName} name @param {number} [pan] From -1 to 1, for a sound that has a place on the board. */
  play(name, pan) {
    if (!this.speaker.audible) return;
    // Effects on the board vary slightly in pitch. Jingles, which have no position, do not.
    const pitch = pan === undefined ? 1 : 0.96 + 0.08 * Math.random();
    this.speaker.play(this.#buffer(name), { gain: 1, pan: pan ?? 0, cutoff: Infinity }, pitch);
  }

  /** @param {SoundName} name */
  #buffer(name) {
    const buffer = this.#buffers.get(name) ?? toBuffer(render(RECIPES[name]));
    this.#buffers.set(name, buffer);
    return buffer;
  }
}
