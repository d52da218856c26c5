// Binding a key to an action, without leaving another action unbound.
import { actionsOf, codesOf, conflicts, defaultCodesOf } from '../../input/bindings.js';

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
  const others = code ? actionsOf(code, settings).filter((other) => conflicts(action, other)) : [];
  const [displaced] = others;
  for (const other of others) {
    bindings[other] = codesOf(other, settings).filter((kept) => kept !== code);
    if (bindings[other].length > 0) continue;

    const isFree = (/** @type {string} */ candidate) =>
      actionsOf(candidate, settings).every((owner) => owner === action || !conflicts(other, owner));
    const replaced = before.slice(slot, slot + 1);
    const exchanged = [...replaced, ...before, ...[other, action].flatMap(defaultCodesOf)].find(
      (candidate) => candidate !== code && isFree(candidate),
    );
    if (!exchanged) return { bindings: null, displaced: other };
    bindings[other] = [exchanged];
    bindings[action] = bindings[action].filter((kept) => kept !== exchanged);
  }
  return { bindings, displaced };
}
