// The player's preferences. Only what was changed is stored, so a default can follow the device or a new release.

/**
 * @typedef {object} Crosshair
 * @property {string} colour
 * @property {number} length Of each arm, in CSS pixels, as are `thickness` and `gap`.
 * @property {number} thickness
 * @property {number} gap
 * @property {boolean} dot
 * @property {boolean} dynamic It opens with the gun's spread.
 *
 * @typedef {object} Values
 * @property {string} name Empty for the server's default.
 * @property {number} sensitivity 1 is 0.07° a mouse count.
 * @property {number} fieldOfView
 * @property {Record<string, string[]>} bindings Key codes by action, for the actions that were rebound.
 * @property {Crosshair} crosshair
 * @property {number} volume
 * @property {string} enemyColour
 * @property {boolean} reducedMotion
 * @property {boolean} darkFlash
 * @property {string[]} lessonsSeen The first-visit prompts that have been shown.
 *
 * @typedef {Pick<Storage, 'getItem' | 'setItem'>} Shelf
 */

const STORAGE_KEY = 'val.settings';

export const RANGES = {
  sensitivity: { min: 0.05, max: 5, step: 0.05 },
  fieldOfView: { min: 75, max: 103, step: 1 },
  length: { min: 0, max: 16, step: 1 },
  thickness: { min: 1, max: 6, step: 1 },
  gap: { min: 0, max: 12, step: 1 },
};

/** @type {Values} */
const DEFAULTS = {
  name: '',
  sensitivity: 1,
  fieldOfView: 103,
  bindings: {},
  crosshair: { colour: '#ffffff', length: 6, thickness: 2, gap: 3, dot: false, dynamic: true },
  volume: 0.7,
  enemyColour: '#ff4655',
  reducedMotion: false,
  darkFlash: false,
  lessonsSeen: [],
};

/** @typedef {(value: unknown) => unknown} Check Gives the nearest good value, or undefined when there is none. */

/** @type {(range: {min: number, max: number}) => Check} */
const within = (range) => (value) =>
  typeof value === 'number' && Number.isFinite(value) ? Math.min(range.max, Math.max(range.min, value)) : undefined;
/** @type {Check} */
const flag = (value) => (typeof value === 'boolean' ? value : undefined);
/** @type {Check} */
const colour = (value) => (typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value) ? value : undefined);
/** @type {Check} */
const strings = (value) =>
  Array.isArray(value) && value.every((item) => typeof item === 'string') ? value : undefined;

/** @param {unknown} value */
const entriesOf = (value) => (value && typeof value === 'object' && !Array.isArray(value) ? Object.entries(value) : []);

/**
 * The fields of `value` that pass their checks.
 * @param {unknown} value
 * @param {Record<string, Check>} checks
 */
function sift(value, checks) {
  const known = entriesOf(value).filter(([name]) => Object.hasOwn(checks, name));
  const checked = known.map(([name, field]) => [name, checks[name](field)]);
  return Object.fromEntries(checked.filter(([, field]) => field !== undefined));
}

const CROSSHAIR_CHECKS = {
  colour,
  length: within(RANGES.length),
  thickness: within(RANGES.thickness),
  gap: within(RANGES.gap),
  dot: flag,
  dynamic: flag,
};

/** @type {Record<keyof Values, Check>} */
const CHECKS = {
  name: (value) => (typeof value === 'string' ? value : undefined),
  sensitivity: within(RANGES.sensitivity),
  fieldOfView: within(RANGES.fieldOfView),
  bindings: (value) => Object.fromEntries(entriesOf(value).filter(([, codes]) => strings(codes))),
  crosshair: (value) => ({ ...DEFAULTS.crosshair, ...sift(value, CROSSHAIR_CHECKS) }),
  volume: within({ min: 0, max: 1 }),
  enemyColour: colour,
  reducedMotion: flag,
  darkFlash: flag,
  lessonsSeen: strings,
};

export class Settings {
  /** @type {Partial<Values>} */
  #changed = {};
  /** @type {Set<(values: Values) => void>} */
  #listeners = new Set();
  #defaults;
  #shelf;

  /**
   * @param {() => Shelf} shelf A function, since even naming `localStorage` throws where it is refused.
   * @param {Partial<Values>} [deviceDefaults]
   */
  constructor(shelf, deviceDefaults = {}) {
    this.#shelf = shelf;
    this.#defaults = { ...DEFAULTS, ...deviceDefaults };
    try {
      this.#changed = sift(JSON.parse(shelf().getItem(STORAGE_KEY) ?? '{}'), CHECKS);
    } catch {
      // Storage is refused or holds junk: the defaults stand.
    }
    /** @type {Values} Always the same object, so it is safe to keep. */
    this.values = { ...this.#defaults, ...this.#changed };
  }

  /**
   * A number out of range is clamped, and any other bad value is ignored.
   * @template {keyof Values} Name
   * @param {Name} name
   * @param {Values[Name]} value
   */
  set(name, value) {
    Object.assign(this.#changed, sift({ [name]: value }, CHECKS));
    this.#publish();
  }

  reset() {
    this.#changed = {};
    this.#publish();
  }

  /**
   * Calls `listener` after each change.
   * @param {(values: Values) => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
  }

  #publish() {
    Object.assign(this.values, this.#defaults, this.#changed);
    try {
      this.#shelf().setItem(STORAGE_KEY, JSON.stringify(this.#changed));
    } catch {
      // Storage is refused or full: the change lasts for this visit.
    }
    for (const listener of this.#listeners) listener(this.values);
  }
}

export const settings = new Settings(() => window.localStorage, {
  reducedMotion: globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches ?? false,
});
