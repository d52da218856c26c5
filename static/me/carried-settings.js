// The parts of local storage that go with a record to another device.
import { StoredObject } from '../shared/storage.js';

/** @typedef {Record<string, Record<string, unknown> | undefined>} CarriedSettings */

/** The name and settings, the last loadout bought, and the preferences in VibeWars. Each is checked when it is read. */
const KEYS = ['val.settings', 'val.loadout', 'val.wars'];

/** @returns {CarriedSettings} */
export const packSettings = () => Object.fromEntries(KEYS.map((key) => [key, new StoredObject(key).read()]));

/** A setting that the other device never changed stays as it is here. @param {CarriedSettings} carried */
export function unpackSettings(carried) {
  // `games` is the list that VibeWars once kept, and this browser's own must not be overwritten.
  for (const key of KEYS) {
    const { games: _, ...fields } = carried[key] ?? {};
    new StoredObject(key).write(fields);
  }
}
