// Tips for new players: one at a time, when it is relevant, and never twice.
import { abilitySpec } from './facts.js';
import { key, say } from './phrase.js';

/** @import { Scene } from '../../scene.js' */
/** @import { State } from '../state.js' */
/** @import { Phrase } from './phrase.js' */

const SHOWN_MILLISECONDS = 6000;
const PAUSE_MILLISECONDS = 3000;

/**
 * Each returns its text while it is relevant. The most urgent come first. The names are stored in the settings.
 * @type {Record<string, (scene: Scene, state: State) => Phrase | false | undefined>}
 */
const TIPS = {
  move: (_, { touch }) =>
    touch
      ? say`The left stick moves. The right stick aims and fires.`
      : say`${key('forward')}${key('left')}${key('back')}${key('right')} to move. ${key('help')} shows how to play.`,
  defuse: ({ view }) =>
    view.round.phase === 'planted' &&
    view.me.side === 'defence' &&
    say`Find the spike on the map, then hold ${key('interact')} beside it. Half a defuse is kept.`,
  buy: ({ view }) => view.round.phase === 'buy' && say`${key('buy')} opens the shop. Survive, and you keep your gun.`,
  carry: ({ view }) =>
    view.round.phase === 'live' &&
    view.spike.carrier === view.me.seat &&
    say`You have the spike. Take it to a site and hold ${key('interact')}.`,
  stop: ({ fired, eye, view, rules }) =>
    fired !== null &&
    fired !== 'knife' &&
    eye.speed > (view.me.speed * rules.ticks_per_second) / rules.unit / 2 &&
    say`Shots scatter while you run. Stop, then shoot.`,
  listen: ({ sounds }, { touch }) =>
    sounds.some(({ seat, noise }) => seat === null && noise === 'step') &&
    (touch
      ? say`White arcs point to enemies you hear.`
      : say`White arcs point to enemies you hear. Hold ${key('walk')} to go unheard.`),
  ultimate: ({ view }) =>
    view.kit.some((slot) => slot.key === 'x' && slot.ready) && say`${key('abilityX')} Your ultimate is ready.`,
  ability: ({ view, rules }) => {
    const free = view.round.phase === 'live' && view.kit.find((slot) => slot.key === 'e' && slot.ready);
    const spec = free && abilitySpec(rules, free.ability);
    return spec && say`${key('abilityE')} ${spec.name} is free. ${spec.summary}`;
  },
  map: ({ view }, { touch }) =>
    !touch && view.round.phase === 'live' && say`Hold ${key('scoreboard')} for the map and the scores.`,
};

/** These are triggered by a single event, and stay for their full time. The others go when no longer relevant. */
const EVENT_TIPS = ['stop', 'listen'];

export class Tutor {
  #name = '';
  /** @type {Phrase | null} */
  #text = null;
  #shownAt = -Infinity;
  #settings;

  /** @param {import('../../../shared/settings.js').Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /**
   * The tip to show now. It counts as seen from its first frame.
   * @param {State} state
   */
  current(state) {
    const { scene, now } = state;
    if (!scene || scene.view.link.control !== 'you' || !(state.captured || state.northUp)) return null;
    // On a phone a tip could hide an enemy.
    if (state.touch && scene.bodies.some(({ friendly, action }) => !friendly && action !== 'dead')) return null;
    if (now - this.#shownAt < SHOWN_MILLISECONDS) {
      if (!EVENT_TIPS.includes(this.#name) && !TIPS[this.#name](scene, state)) this.#text = null;
      return this.#text;
    }
    if (now - this.#shownAt < SHOWN_MILLISECONDS + PAUSE_MILLISECONDS) return null;
    const seen = this.#settings.values.lessonsSeen;
    for (const name in TIPS) {
      const text = !seen.includes(name) && TIPS[name](scene, state);
      if (!text) continue;
      this.#settings.update('lessonsSeen', (names) => [...names, name]);
      this.#name = name;
      this.#text = text;
      this.#shownAt = now;
      return text;
    }
    return null;
  }
}
