// Tips for new players: one at a time, when it is relevant, and never twice.
import { abilitySpec } from './match-info.js';
import { key, richText } from './text.js';

/** @import { Scene } from '../../scene.js' */
/** @import { State } from '../state.js' */
/** @import { RichText } from './text.js' */

const SHOWN_MILLISECONDS = 6000;
const PAUSE_MILLISECONDS = 3000;
/** Recoil of about 2°, in the wire's units, takes several shots in a row. */
const SPRAY_PITCH = 360;

/**
 * Each returns its text while it is relevant. The most urgent come first. The names are stored in the settings.
 * @type {Record<string, (scene: Scene, state: State) => RichText | false | undefined>}
 */
const TIPS = {
  move: (_, { touch, northUp }) =>
    touch
      ? northUp && richText`The left stick moves. The right stick aims and fires.`
      : richText`${key('forward')}${key('left')}${key('back')}${key('right')} to move. ${key('help')} shows how to play.`,
  look: (_, { touch, northUp }) => touch && !northUp && richText`The stick moves. Drag anywhere else to look.`,
  defuse: ({ view }) =>
    view.round.phase === 'planted' &&
    view.me.side === 'defence' &&
    richText`Find the spike on the map, then hold ${key('interact')} beside it. Half a defuse is kept.`,
  buy: ({ view }) =>
    view.round.phase === 'buy' && richText`${key('buy')} opens the shop. Survive, and you keep your gun.`,
  carry: ({ view }) =>
    view.round.phase === 'live' &&
    view.spike.carrier === view.me.seat &&
    richText`You have the spike. Take it to a site and hold ${key('interact')}.`,
  stop: ({ fired, eye, view, rules }) =>
    fired !== null &&
    fired !== 'knife' &&
    eye.speed > (view.me.speed * rules.ticks_per_second) / rules.unit / 2 &&
    richText`Shots scatter while you run. Stop, then shoot.`,
  recoil: ({ fired, view }, { topDown }) =>
    !topDown &&
    fired !== null &&
    view.me.recoil_pitch > SPRAY_PITCH &&
    richText`A spray climbs. Pull down, or fire in short bursts.`,
  listen: ({ sounds }, { touch }) =>
    sounds.some(({ seat, noise }) => seat === null && noise === 'step') &&
    (touch
      ? richText`White arcs point to enemies you hear.`
      : richText`White arcs point to enemies you hear. Hold ${key('walk')} to go unheard.`),
  ultimate: ({ view }) =>
    view.kit.some((slot) => slot.key === 'x' && slot.ready) && richText`${key('abilityX')} Your ultimate is ready.`,
  ability: ({ view, rules }) => {
    const free = view.round.phase === 'live' && view.kit.find((slot) => slot.key === 'e' && slot.ready);
    const spec = free && abilitySpec(rules, free.ability);
    return spec && richText`${key('abilityE')} ${spec.name} is free. ${spec.summary}`;
  },
  crouch: ({ view }, { touch, topDown }) =>
    view.round.phase === 'live' &&
    !touch &&
    !topDown &&
    richText`${key('crouch')} crouches, to hide behind low cover and steady your aim. ${key('jump')} jumps onto it.`,
  elevation: ({ sounds }) =>
    sounds.some(({ seat, elevation }) => seat === null && elevation !== 'level') &&
    richText`▲ on an arc means that the sound came from above you, and ▼ from below.`,
  firstPerson: ({ view }, { touch, northUp }) =>
    touch &&
    northUp &&
    view.round.phase === 'buy' &&
    richText`You can play in first person too: see the menu’s settings.`,
  map: ({ view }, { touch }) =>
    !touch && view.round.phase === 'live' && richText`Hold ${key('scoreboard')} for the map and the scores.`,
};

/** These are triggered by a single event, and stay for their full time. The others go when no longer relevant. */
const EVENT_TIPS = ['stop', 'recoil', 'listen', 'elevation'];

export class Tips {
  #name = '';
  /** @type {RichText | null} */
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
    if (!scene || scene.view.link.control !== 'you' || !(state.captured || state.touch || state.northUp)) return null;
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
