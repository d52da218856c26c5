// Binding a key to an action, without leaving another action unbound.
import { actionOf, codesOf, defaultCodesOf } from '../../input/bindings.js';

/** @typedef {Record<string, string[]>} Bindings */

/**
 * Puts `code` in one of an action's slots; null clears the slot. An action that loses its only key to this gets one in
 * exchange: the key that was replaced, or else the action's other key, or else a default key that is free.
 * @param {{ values: { bindings: Bindings } }} settings
 * @param {string} action
 * @param {number} slot
 * @param {string | null} code
 * @returns {{ bindings: Bindings | null, displaced: string | undefined }} `displaced` is the action that had `code`.
 *   `bindings` is null when there is no key to give it in exchange.
 */
export function rebind(settings, action, slot, code) {
  const before = codesOf(action, settings);
  const after = [...before];
  after.splice(slot, 1, ...(code ? [code] : []));
  const bindings = { ...settings.values.bindings, [action]: [...new Set(after)] };
  const displaced = code ? actionOf(code, settings) : undefined;
  if (!displaced || displaced === action) return { bindings, displaced: undefined };

  bindings[displaced] = codesOf(displaced, settings).filter((other) => other !== code);
  if (bindings[displaced].length > 0) return { bindings, displaced };

  const freeDefaults = [displaced, action].flatMap(defaultCodesOf).filter((other) => !actionOf(other, settings));
  const exchanged = before[slot] ?? before[0] ?? freeDefaults[0];
  if (!exchanged) return { bindings: null, displaced };
  bindings[displaced] = [exchanged];
  bindings[action] = bindings[action].filter((other) => other !== exchanged);
  return { bindings, displaced };
}
