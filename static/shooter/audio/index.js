// The game's audio: `SoundTriggers` decides what plays, the synthesiser renders it, and `AudioOutput` outputs it.
import { AudioOutput, toBuffer } from '../../shared/audio.js';
import { CENTRE } from './spatial.js';
import { RECIPES } from './recipes.js';
import { SoundTriggers } from './triggers.js';
import { render, renderInSteps } from '../../shared/synth.js';
/** @import { Frame } from '../scene.js' */

/** Sounds are rendered ahead of need, one layer at a time, starting once the page has loaded. */
const PRERENDER_DELAY_MILLISECONDS = 1200;
const PRERENDER_INTERVAL_MILLISECONDS = 16;

export class Sounds {
  #settings;
  #speaker = new AudioOutput();
  #triggers = new SoundTriggers((name, placement, pitch) => this.#sound(name, placement, pitch), Math.random);
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();
  #prerendering = this.#prerenderAll();

  /** @param {{ values: { volume: number }, subscribe: (listener: () => void) => unknown }} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#applyVolume();
    settings.subscribe(() => this.#applyVolume());
    if (globalThis.AudioBuffer) setTimeout(() => this.#prerender(), PRERENDER_DELAY_MILLISECONDS);
  }

  /** @param {Pick<Frame, 'scene'>} frame */
  play({ scene }) {
    if (scene) this.#triggers.update(scene);
  }

  /** @param {'buy' | 'refuse' | 'click' | 'chat' | 'count' | 'start' | 'win' | 'victory' | 'ultimate'} name */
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

  #prerender() {
    if (!this.#prerendering.next().done) setTimeout(() => this.#prerender(), PRERENDER_INTERVAL_MILLISECONDS);
  }

  *#prerenderAll() {
    for (const [name, recipe] of Object.entries(RECIPES)) {
      if (!this.#buffers.has(name)) this.#buffers.set(name, toBuffer(yield* renderInSteps(recipe)));
    }
  }
}
