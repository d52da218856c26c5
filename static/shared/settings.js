// The player's settings. Only what was changed is stored, so a default can follow the device or a new release.
import { StoredObject } from './storage.js';

/** @import { KeyValueStore } from './storage.js' */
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
 * @property {number} scopedSensitivity A multiplier while zoomed, on top of dividing by the magnification.
 * @property {number} touchSensitivity
 * @property {boolean} invertLook
 * @property {boolean} toggleCrouch
 * @property {boolean} touchFirstPerson A touch screen plays in first person, and not from above.
 * @property {number} fieldOfView
 * @property {number} resolution One of `RESOLUTIONS`.
 * @property {Record<string, string[]>} bindings Key codes by action, for the actions that were rebound.
 * @property {Crosshair} crosshair
 * @property {number} volume
 * @property {string} enemyColour
 * @property {boolean} reducedMotion
 * @property {boolean} darkFlash
 * @property {string} deathmatchGun The gun last chosen in a deathmatch. Empty for the server's default.
 * @property {string[]} lessonsSeen The tips that have been shown.
 */

const STORAGE_KEY = 'val.settings';

export const RANGES = {
  sensitivity: { min: 0.05, max: 5, step: 0.05 },
  scopedSensitivity: { min: 0.2, max: 3, step: 0.05 },
  touchSensitivity: { min: 0.2, max: 3, step: 0.05 },
  fieldOfView: { min: 75, max: 103, step: 1 },
  length: { min: 0, max: 16, step: 1 },
  thickness: { min: 1, max: 6, step: 1 },
  gap: { min: 0, max: 12, step: 1 },
};

/** The rows that are drawn on a 16:9 screen. With 0, they follow the frame rate. */
export const RESOLUTIONS = [0, 360, 540, 720, 1080, 1440, 2160];

/** @type {Values} */
const DEFAULTS = {
  name: '',
  sensitivity: 1,
  scopedSensitivity: 1,
  touchSensitivity: 1,
  invertLook: false,
  toggleCrouch: false,
  touchFirstPerson: false,
  fieldOfView: 103,
  resolution: 0,
  bindings: {},
  crosshair: { colour: '#ffffff', length: 6, thickness: 2, gap: 3, dot: false, dynamic: true },
  volume: 0.7,
  enemyColour: '#ff4655',
  reducedMotion: false,
  darkFlash: false,
  deathmatchGun: '',
  lessonsSeen: [],
};

/** @typedef {(value: unknown) => unknown} Validator Returns the nearest valid value, or undefined when there is none. */

/** @type {(range: {min: number, max: number}) => Validator} */
const numberIn = (range) => (value) =>
  typeof value === 'number' && Number.isFinite(value) ? Math.min(range.max, Math.max(range.min, value)) : undefined;
/** @type {Validator} */
const boolean = (value) => (typeof value === 'boolean' ? value : undefined);
/** @type {Validator} */
const string = (value) => (typeof value === 'string' ? value : undefined);
/** @type {Validator} */
const colour = (value) => (typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value) ? value : undefined);
/** @type {Validator} */
const stringList = (value) =>
  Array.isArray(value) && value.every((item) => typeof item === 'string') ? value : undefined;

/** @param {unknown} value */
const entriesOf = (value) => (value && typeof value === 'object' && !Array.isArray(value) ? Object.entries(value) : []);

/**
 * The fields of `value` that are valid.
 * @param {unknown} value
 * @param {Record<string, Validator>} validators
 */
function validFields(value, validators) {
  const known = entriesOf(value).filter(([name]) => Object.hasOwn(validators, name));
  const checked = known.map(([name, field]) => [name, validators[name](field)]);
  return Object.fromEntries(checked.filter(([, field]) => field !== undefined));
}

const CROSSHAIR_VALIDATORS = {
  colour,
  length: numberIn(RANGES.length),
  thickness: numberIn(RANGES.thickness),
  gap: numberIn(RANGES.gap),
  dot: boolean,
  dynamic: boolean,
};

/** @type {Record<keyof Values, Validator>} */
const VALIDATORS = {
  name: string,
  sensitivity: numberIn(RANGES.sensitivity),
  scopedSensitivity: numberIn(RANGES.scopedSensitivity),
  touchSensitivity: numberIn(RANGES.touchSensitivity),
  invertLook: boolean,
  toggleCrouch: boolean,
  touchFirstPerson: boolean,
  fieldOfView: numberIn(RANGES.fieldOfView),
  resolution: (value) => RESOLUTIONS.find((rows) => rows === value),
  bindings: (value) => Object.fromEntries(entriesOf(value).filter(([, codes]) => stringList(codes))),
  crosshair: (value) => ({ ...DEFAULTS.crosshair, ...validFields(value, CROSSHAIR_VALIDATORS) }),
  volume: numberIn({ min: 0, max: 1 }),
  enemyColour: colour,
  reducedMotion: boolean,
  darkFlash: boolean,
  deathmatchGun: string,
  lessonsSeen: stringList,
};

export class Settings {
  /** @type {Set<(values: Values) => void>} */
  #listeners = new Set();
  #defaults;
  #stored;

  /**
   * @param {() => KeyValueStore} [getStorage] `localStorage`, unless given.
   * @param {Partial<Values>} [deviceDefaults]
   */
  constructor(getStorage, deviceDefaults = {}) {
    this.#defaults = { ...DEFAULTS, ...deviceDefaults };
    this.#stored = new StoredObject(STORAGE_KEY, getStorage);
    /** @type {Values} Always the same object, so it is safe to keep. It follows changes made in other tabs. */
    this.values = this.#read();
    this.#stored.onExternalChange(() => this.#reload());
  }

  /**
   * A number out of range is clamped, and any other bad value is ignored.
   * @template {keyof Values} Name
   * @param {Name} name
   * @param {Values[Name]} value
   */
  set(name, value) {
    this.#stored.write(validFields({ [name]: value }, VALIDATORS));
    this.#reload();
  }

  /**
   * Changes part of a compound setting, starting from what is stored now.
   * @template {keyof Values} Name
   * @param {Name} name
   * @param {(value: Values[Name]) => Values[Name]} change
   */
  update(name, change) {
    this.set(name, change(this.#read()[name]));
  }

  reset() {
    this.#stored.write(Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, undefined])));
    this.#reload();
  }

  /**
   * Calls `listener` after each change, in this tab or another.
   * @param {(values: Values) => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
  }

  /** @returns {Values} */
  #read() {
    return { ...this.#defaults, ...validFields(this.#stored.read(), VALIDATORS) };
  }

  #reload() {
    Object.assign(this.values, this.#read());
    for (const listener of this.#listeners) listener(this.values);
  }
}

export const settings = new Settings(undefined, {
  reducedMotion: globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches ?? false,
});
