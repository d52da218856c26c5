// Depth sorting for the painter's algorithm.

/** Draw calls, sorted far to near. Entries are reused between frames to avoid allocation. */
export class DrawQueue {
  /** @type {{distance: number, draw: (subject: any) => void, subject: unknown}[]} */
  #entries = [];
  #count = 0;

  /** @template T @param {number} distance @param {(subject: T) => void} draw @param {T} subject */
  add(distance, draw, subject) {
    const entries = this.#entries;
    const entry = entries[this.#count] ?? { distance: 0.5, draw, subject };
    entry.distance = distance;
    entry.draw = draw;
    entry.subject = subject;
    let at = this.#count++;
    for (; at > 0 && entries[at - 1].distance < distance; at--) entries[at] = entries[at - 1];
    entries[at] = entry;
  }

  /** Draws everything and clears the queue. */
  flush() {
    for (let at = 0; at < this.#count; at++) this.#entries[at].draw(this.#entries[at].subject);
    this.#count = 0;
  }
}
