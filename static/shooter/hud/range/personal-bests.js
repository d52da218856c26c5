// The best score in each drill, kept in the browser.
import { StoredObject } from '../../../shared/storage.js';

/** @import { DrillKind } from '../../net/messages.js' */

export class PersonalBests {
  #stored;

  /** @param {StoredObject} [stored] */
  constructor(stored = new StoredObject('val.range')) {
    this.#stored = stored;
  }

  /**
   * 0 until the drill has been finished with a score.
   * @param {DrillKind} kind
   * @returns {number}
   */
  of(kind) {
    const score = this.#stored.read()[kind];
    return Number.isSafeInteger(score) && score > 0 ? score : 0;
  }

  /**
   * Keeps a finished drill's score if it is the best so far.
   * @param {DrillKind} kind
   * @param {number} score
   */
  record(kind, score) {
    if (score > this.of(kind)) this.#stored.write({ [kind]: score });
  }
}
