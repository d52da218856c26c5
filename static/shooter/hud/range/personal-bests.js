// The best score in each drill. The player's record keeps them, and a new one waits in local storage until it is sent.
import { fetchRecord, isScore, unsentScores } from '../../../shared/record.js';

/** @import { DrillKind } from '../../net/messages.js' */

export class PersonalBests {
  #unsent;
  #sync;
  /** @type {Record<string, number>} */
  #known = {};

  /**
   * @param {import('../../../shared/storage.js').StoredObject} [unsent]
   * @param {() => Promise<{ range: Record<string, number> }>} [sync] Sends what is unsent, and gives the record.
   */
  constructor(unsent = unsentScores, sync = fetchRecord) {
    this.#unsent = unsent;
    this.#sync = sync;
    this.#synchronise();
  }

  /**
   * 0 until the drill has been finished with a score.
   * @param {DrillKind} kind
   */
  of(kind) {
    const unsent = this.#unsent.read()[kind];
    return Math.max(this.#known[kind] ?? 0, isScore(unsent) ? unsent : 0);
  }

  /**
   * Keeps a finished drill's score if it is the best so far.
   * @param {DrillKind} kind
   * @param {number} score
   */
  record(kind, score) {
    if (score <= this.of(kind)) return;
    this.#known[kind] = score;
    this.#unsent.write({ [kind]: score });
    this.#synchronise();
  }

  async #synchronise() {
    const record = await this.#sync().catch(() => null);
    for (const [kind, score] of Object.entries(record?.range ?? {})) {
      this.#known[kind] = Math.max(this.#known[kind] ?? 0, score);
    }
  }
}
