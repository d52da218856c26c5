// The game's sound: the soundtrack says what is heard, the synthesiser makes it, and the speaker plays it.
import { Speaker, toBuffer } from '../../shared/audio.js';
import { CENTRE } from './placement.js';
import { RECIPES } from './recipes.js';
import { Soundtrack } from './soundtrack.js';
import { render, renderInSteps } from '../../shared/synth.js';
/** @import { Frame } from '../scene.js' */

/** Sounds are made ahead of need, a layer at a time, once the page is on its feet. */
const PREPARE_AFTER_MILLISECONDS = 1200;
const PREPARE_EVERY_MILLISECONDS = 16;

export class Sounds {
  #settings;
  #speaker = new Speaker();
  #soundtrack = new Soundtrack((name, placement, pitch) => this.#sound(name, placement, pitch), Math.random);
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();
  #preparation = this.#prepareAll();

  /** @param {{ values: { volume: number }, subscribe: (listener: () => void) => unknown }} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#applyVolume();
    settings.subscribe(() => this.#applyVolume());
    if (globalThis.AudioBuffer) setTimeout(() => this.#prepare(), PREPARE_AFTER_MILLISECONDS);
  }

  /** @param {Pick<Frame, 'scene'>} frame */
  play({ scene }) {
    if (scene) this.#soundtrack.follow(scene);
  }

  /** @param {'buy' | 'refuse' | 'click' | 'chat'} name */
  cue(name) {
    this.#sound(name);
  }

  #applyVolume() {
    this.#speaker.setVolume(this.#settings.values.volume);
  }

  /** @param {string} name */
  #sound(name, placement = CENTRE, pitch = 1) {
    // An old replay may name an ability that has since been replaced.
    if (this.#speaker.audible && name in RECIPES) this.#speaker.play(this.#buffer(name), placement, pitch);
  }

  /** @param {string} name */
  #buffer(name) {
    const buffer = this.#buffers.get(name) ?? toBuffer(render(RECIPES[name]));
    this.#buffers.set(name, buffer);
    return buffer;
  }

  #prepare() {
    if (!this.#preparation.next().done) setTimeout(() => this.#prepare(), PREPARE_EVERY_MILLISECONDS);
  }

  *#prepareAll() {
    for (const [name, recipe] of Object.entries(RECIPES)) {
      if (!this.#buffers.has(name)) this.#buffers.set(name, toBuffer(yield* renderInSteps(recipe)));
    }
  }
}
