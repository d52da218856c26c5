// Runs scripts. A script is a generator: it changes the stage, and yields a beat whenever time should pass.

/** `update` is given the share of the beat that has passed, and always 1 last. */
/** @typedef {{ seconds: number, update?: (share: number) => void }} Beat */
/** @typedef {Generator<Beat, void, void>} Script */

/** @param {number} seconds @param {Beat['update']} [update] @returns {Beat} */
export const over = (seconds, update) => ({ seconds, update });

export class Timeline {
  /** In seconds. While a script runs, it is the exact moment that its last beat ended, whatever the frame rate. */
  now = 0;
  /** Whether time is being jumped over, so that nothing need be seen or heard. */
  skipping = false;
  /** @type {{ script: Script, done: () => void }[]} */
  #queue = [];
  /** @type {Map<Beat, number>} Each beat in progress, and when it began. */
  #beats = new Map();
  /** What the first script is waiting for. @type {Beat | null} */
  #awaited = null;
  #advancing = false;

  get busy() {
    return this.#queue.length > 0 || this.#beats.size > 0;
  }

  /** Settles when the script has ended, after those before it. @param {Script} script @returns {Promise<void>} */
  run(script) {
    return new Promise((done) => this.#queue.push({ script, done }));
  }

  /** Begins a beat that no script waits for. @param {number} seconds @param {Beat['update']} update */
  meanwhile(seconds, update) {
    this.#beats.set(over(seconds, update), this.now);
  }

  /** A beat that lasts until every other has ended. */
  rest() {
    return over(Math.max(0, ...[...this.#beats].map(([beat, began]) => began + beat.seconds - this.now)));
  }

  /** @param {number} seconds */
  advance(seconds) {
    const until = this.now + seconds;
    this.#runUntil(until);
    this.now = Math.max(this.now, until);
    for (const [beat, began] of this.#beats) beat.update?.((until - began) / beat.seconds);
  }

  skip() {
    this.skipping = true;
    // A script's own listener may ask for this, and a generator cannot be resumed from inside itself.
    if (!this.#advancing) this.#runUntil(this.now);
  }

  /** @param {number} until */
  #runUntil(until) {
    this.#advancing = true;
    try {
      while (this.busy) {
        if (!this.#awaited && this.#queue.length) this.#resume();
        else if (!this.#endNextBeat(this.skipping ? Infinity : until)) break;
      }
    } finally {
      this.#advancing = this.skipping = false;
    }
  }

  #resume() {
    const step = this.#queue[0].script.next();
    if (step.done) this.#queue.shift()?.done();
    else this.#beats.set((this.#awaited = step.value), this.now);
  }

  /** @param {number} until */
  #endNextBeat(until) {
    const ends = [...this.#beats].map(([beat, began]) => ({ beat, end: began + beat.seconds }));
    const { beat, end } = ends.reduce((first, next) => (next.end < first.end ? next : first));
    if (end > until) return false;
    this.now = end;
    this.#beats.delete(beat);
    if (beat === this.#awaited) this.#awaited = null;
    beat.update?.(1);
    return true;
  }
}
