// A JSON object in `localStorage`, which every tab of the site shares.

/** @typedef {Pick<Storage, 'getItem' | 'setItem'>} KeyValueStore */

/**
 * It is never cached, and a write changes only the fields that it names. So a tab cannot undo what another tab saved,
 * and fields that a newer release added survive.
 */
export class StoredObject {
  #key;
  #getStorage;
  /** Changes that storage refused. They last for this visit. @type {Record<string, unknown>} */
  #unsaved = {};

  /**
   * @param {string} key
   * @param {() => KeyValueStore} [getStorage] A function, since even naming `localStorage` throws where it is blocked.
   */
  constructor(key, getStorage = () => window.localStorage) {
    this.#key = key;
    this.#getStorage = getStorage;
  }

  /**
   * The fields as they are now. They may hold anything, so check each before use.
   * @returns {Record<string, any>}
   */
  read() {
    let stored;
    try {
      stored = JSON.parse(this.#getStorage().getItem(this.#key) ?? '{}');
    } catch {
      // Storage is blocked, or does not hold JSON.
    }
    const isObject = typeof stored === 'object' && !Array.isArray(stored);
    return { ...(isObject && stored), ...this.#unsaved };
  }

  /** @param {Record<string, unknown>} changes A field that is `undefined` is removed. */
  write(changes) {
    Object.assign(this.#unsaved, changes);
    try {
      this.#getStorage().setItem(this.#key, JSON.stringify(this.read()));
      this.#unsaved = {};
    } catch {
      // Storage is blocked or full.
    }
  }

  /** @param {() => void} listener Called when another tab may have changed it. */
  onExternalChange(listener) {
    globalThis.addEventListener?.('storage', ({ key }) => (key === this.#key || key === null) && listener());
    // A page in the back/forward cache gets no storage events.
    globalThis.addEventListener?.('pageshow', ({ persisted }) => persisted && listener());
  }
}
