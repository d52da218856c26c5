// Holds sounds, tracers, hits and callouts from their snapshot until the next frame. They expire, so that a tab that
// was hidden comes back with no backlog.
import { sceneTracer } from './interp.js';
import { tickMilliseconds } from './units.js';

/** @import { Scene } from '../scene.js' */
/** @import { Rules } from './messages.js' */
/** @import { Snapshot } from './records.js' */

const MAX_AGE_MILLISECONDS = 300;

export class EventQueue {
  /** @type {{ snapshot: Snapshot, arrivedAt: number, needsRecoil: boolean }[]} */
  #queue = [];
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   * @param {boolean} needsRecoil It has a shot by the viewed player that was not predicted.
   */
  add(snapshot, now, needsRecoil) {
    // Expire by the server's clock too, since a frozen page receives its old snapshots all at once.
    const oldest = snapshot.round.tick - MAX_AGE_MILLISECONDS / tickMilliseconds(this.#rules);
    this.#queue.push({ snapshot, arrivedAt: now, needsRecoil });
    while (this.#queue[0].snapshot.round.tick < oldest) this.#queue.shift();
  }

  /** @param {number} now */
  take(now) {
    /** @type {Pick<Scene, 'fired' | 'sounds' | 'tracers' | 'hits' | 'callouts'>} */
    const events = { fired: null, sounds: [], tracers: [], hits: [], callouts: [] };
    for (const { snapshot, arrivedAt, needsRecoil } of this.#queue) {
      if (now - arrivedAt > MAX_AGE_MILLISECONDS) continue;
      for (const sound of snapshot.sounds) {
        if (!isOwnShot(sound, snapshot)) events.sounds.push(sound);
        else if (needsRecoil) events.fired = sound.weapon;
      }
      for (const tracer of snapshot.tracers) events.tracers.push(sceneTracer(tracer, this.#rules));
      events.hits.push(...snapshot.hits);
      events.callouts.push(...snapshot.callouts);
    }
    this.#queue.length = 0;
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
