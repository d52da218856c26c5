// Giving a key to an action.
import { actionOf, codesOf } from '../../input/bindings.js';

/**
 * Puts `code` in one of an action's places; null empties the place. An action that loses its only key to this is
 * given the key that was replaced, so that the two swap.
 * @param {import('../../input/bindings.js').BindingSettings & { values: { bindings: Record<string, string[]> } }} settings
 * @param {string} action
 * @param {number} place
 * @param {string | null} code
 * @returns {{ bindings: Record<string, string[]>, displaced: string | undefined }}
 */
export function rebind(settings, action, place, code) {
  const codes = codesOf(action, settings);
  const replaced = codes.splice(place, 1, ...(code ? [code] : []));
  const bindings = { ...settings.values.bindings, [action]: [...new Set(codes)] };
  const owner = code ? actionOf(code, settings) : undefined;
  if (!owner || owner === action) return { bindings, displaced: undefined };
  const left = codesOf(owner, settings).filter((other) => other !== code);
  return { bindings: { ...bindings, [owner]: left.length ? left : replaced }, displaced: owner };
}
