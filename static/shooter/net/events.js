// Sounds, tracers, hits and callouts, kept from their snapshot until the next frame. They expire, so that a tab that
// was hidden comes back with no backlog.
import { sceneTracer } from './interp.js';
import { tickMilliseconds } from './units.js';

/** @import { Scene } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Snapshot } from './records.js' */

const LIFE_MILLISECONDS = 300;

export class Events {
  /** @type {{ snapshot: Snapshot, arrivedAt: number, kicks: boolean }[]} */
  #waiting = [];
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   * @param {boolean} kicks It has a shot from the eye's own gun, which has not kicked for it yet.
   */
  add(snapshot, now, kicks) {
    // By the server's clock, since a page that was frozen reads old snapshots all at once.
    const oldest = snapshot.round.tick - LIFE_MILLISECONDS / tickMilliseconds(this.#rules);
    this.#waiting.push({ snapshot, arrivedAt: now, kicks });
    while (this.#waiting[0].snapshot.round.tick < oldest) this.#waiting.shift();
  }

  /** @param {number} now */
  take(now) {
    /** @type {Pick<Scene, 'fired' | 'sounds' | 'tracers' | 'hits' | 'callouts'>} */
    const events = { fired: null, sounds: [], tracers: [], hits: [], callouts: [] };
    for (const { snapshot, arrivedAt, kicks } of this.#waiting) {
      if (now - arrivedAt > LIFE_MILLISECONDS) continue;
      for (const sound of snapshot.sounds) {
        if (!isOwnShot(sound, snapshot)) events.sounds.push(sound);
        else if (kicks) events.fired = sound.weapon;
      }
      for (const tracer of snapshot.tracers) events.tracers.push(sceneTracer(tracer, this.#rules));
      events.hits.push(...snapshot.hits);
      events.callouts.push(...snapshot.callouts);
    }
    this.#waiting.length = 0;
    return events;
  }
}

/**
 * @param {Snapshot['sounds'][number]} sound
 * @param {Snapshot} snapshot
 */
export function isOwnShot({ noise, seat, ability }, { me }) {
  return noise === 'shot' && seat === me.seat && !ability;
}
