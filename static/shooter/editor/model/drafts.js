// Drafts in `localStorage`, one key each, so that saving one can never touch another.
import { placeOf } from './places.js';
import { BUILDING, splitRows } from './tiles.js';
/** @import { DraftHandle, MapDocument } from '../editor.js' */

/** @typedef {Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>} DraftStorage */
/** @typedef {DraftHandle & { savedAt: number, map: MapDocument }} SavedDraft */

const KEY_PREFIX = 'val.map-draft.';
/** `tests/data/map-draft-version-1.json` is a draft in this format. */
const VERSION = 1;

const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** For a map that has not been saved yet. @returns {DraftHandle} */
export const newDraft = () => ({ id: randomId(), revision: null });

/** Whether stored data, which may be anything, is a map that the editor can show. @param {any} map @returns {map is MapDocument} */
export function isMapDocument(map) {
  const isText = (/** @type {unknown} */ value) => typeof value === 'string';
  const isPlace = (/** @type {any} */ place) => [place?.letter, place?.role, place?.theme, place?.name].every(isText);
  const isLayer = (/** @type {any} */ layer) => isText(layer) && layer.length === map.columns * map.rows;
  return (
    [map?.name, map?.mode].every(isText) &&
    [map.columns, map.rows].every((count) => Number.isInteger(count) && count > 0) &&
    [map.floor, map.objects, map.heights].every(isLayer) &&
    Array.isArray(map.places) &&
    map.places.length > 0 &&
    map.places.every(isPlace) &&
    [...new Set(map.floor)].every((letter) => letter === BUILDING || placeOf(map, letter))
  );
}

/** Null if it is missing, damaged, or from a newer release. @param {DraftStorage} storage @param {string} id @returns {SavedDraft | null} */
export function loadDraft(storage, id) {
  try {
    const { version, revision, savedAt, name, mode, places, floor, objects, heights } = JSON.parse(
      storage.getItem(KEY_PREFIX + id) ?? '',
    );
    const layers = { floor: floor.join(''), objects: objects.join(''), heights: heights.join('') };
    const map = { name, mode, places, columns: floor[0].length, rows: floor.length, ...layers };
    return version === VERSION && isMapDocument(map) ? { id, revision, savedAt, map } : null;
  } catch {
    return null;
  }
}

/** Newest first. @param {DraftStorage} storage */
export function listDrafts(storage) {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return keys
    .filter((key) => key.startsWith(KEY_PREFIX))
    .flatMap((key) => loadDraft(storage, key.slice(KEY_PREFIX.length)) ?? [])
    .sort((one, other) => other.savedAt - one.savedAt);
}

/**
 * Gives the handle to save with next. If another tab has saved this draft meanwhile, the map becomes a new draft.
 * @param {DraftStorage} storage @param {DraftHandle} draft @param {MapDocument} map @param {number} savedAt
 * @returns {DraftHandle}
 * @throws If the storage is full.
 */
export function saveDraft(storage, draft, { name, mode, places, columns, ...map }, savedAt) {
  const isTaken =
    storage.getItem(KEY_PREFIX + draft.id) !== null && loadDraft(storage, draft.id)?.revision !== draft.revision;
  const [id, revision] = [isTaken ? randomId() : draft.id, randomId()];
  const [floor, objects, heights] = [map.floor, map.objects, map.heights].map((layer) => splitRows(layer, columns));
  const stored = { version: VERSION, revision, savedAt, name, mode, places, floor, objects, heights };
  storage.setItem(KEY_PREFIX + id, JSON.stringify(stored));
  return { id, revision };
}

/** @param {DraftStorage} storage @param {string} id */
export function deleteDraft(storage, id) {
  storage.removeItem(KEY_PREFIX + id);
}
