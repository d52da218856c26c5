// Runs animations. An animation is a generator that changes the scene, and yields a tween whenever time should pass.

/** `update` is called with the progress from 0 to 1, and always with 1 last. */
/** @typedef {{ seconds: number, update?: (progress: number) => void }} Tween */
/** @typedef {Generator<Tween, void, void>} Coroutine */

/** @param {number} seconds @param {Tween['update']} [update] @returns {Tween} */
export const tween = (seconds, update) => ({ seconds, update });

export class Timeline {
  /** The time in seconds. While a coroutine runs, it is exactly when its last tween ended, at any frame rate. */
  now = 0;
  /** Whether animations are being skipped, so that effects and sounds can be left out. */
  skipping = false;
  /** @type {{ coroutine: Coroutine, done: () => void }[]} */
  #queue = [];
  /** Each tween in progress, and when it began. @type {Map<Tween, number>} */
  #tweens = new Map();
  /** The tween that the first coroutine is waiting for. @type {Tween | null} */
  #awaited = null;
  #advancing = false;

  get busy() {
    return this.#queue.length > 0 || this.#tweens.size > 0;
  }

  /** Queues a coroutine, and resolves when it has ended. @param {Coroutine} coroutine @returns {Promise<void>} */
  run(coroutine) {
    return new Promise((done) => this.#queue.push({ coroutine, done }));
  }

  /** Starts a tween that no coroutine waits for. @param {number} seconds @param {Tween['update']} update */
  inBackground(seconds, update) {
    this.#tweens.set(tween(seconds, update), this.now);
  }

  /** A tween that lasts until all the others have ended. */
  waitForAll() {
    return tween(Math.max(0, ...[...this.#tweens].map(([current, began]) => began + current.seconds - this.now)));
  }

  /** @param {number} seconds */
  advance(seconds) {
    const until = this.now + seconds;
    this.#runUntil(until);
    this.now = Math.max(this.now, until);
    for (const [current, began] of this.#tweens) current.update?.((until - began) / current.seconds);
  }

  skip() {
    this.skipping = true;
    // This may be called from inside a coroutine, and a generator cannot be resumed from inside itself.
    if (!this.#advancing) this.#runUntil(this.now);
  }

  /** @param {number} until */
  #runUntil(until) {
    this.#advancing = true;
    try {
      while (this.busy) {
        if (!this.#awaited && this.#queue.length) this.#resume();
        else if (!this.#endNextTween(this.skipping ? Infinity : until)) break;
      }
    } finally {
      this.#advancing = this.skipping = false;
    }
  }

  #resume() {
    const step = this.#queue[0].coroutine.next();
    if (step.done) this.#queue.shift()?.done();
    else this.#tweens.set((this.#awaited = step.value), this.now);
  }

  /** @param {number} until */
  #endNextTween(until) {
    const ends = [...this.#tweens].map(([current, began]) => ({ current, end: began + current.seconds }));
    const { current, end } = ends.reduce((first, next) => (next.end < first.end ? next : first));
    if (end > until) return false;
    this.now = end;
    this.#tweens.delete(current);
    if (current === this.#awaited) this.#awaited = null;
    current.update?.(1);
    return true;
  }
}
