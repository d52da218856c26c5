// Keeps the map being edited and its stored draft in step.
import { loadDraft, saveDraft } from './drafts.js';
import { commit } from './history.js';
/** @import { EditorState } from '../editor.js' */
/** @import { DraftStorage } from './drafts.js' */

/** Whether the map has changes that storage refused. @param {EditorState} state */
export const isUnsaved = ({ saving }) => saving === 'full' || saving === 'blocked';

/**
 * Returns true if the map became a new draft, because another tab had changed the old one.
 * @param {EditorState} state @param {DraftStorage | null} storage Null where the browser blocks it.
 * @param {number} now
 */
export function save(state, storage, now) {
  const { id } = state.draft;
  try {
    if (storage) state.draft = saveDraft(storage, state.draft, state.map, now);
    state.saving = storage ? 'saved' : 'blocked';
  } catch {
    state.saving = 'full';
  }
  return state.draft.id !== id;
}

/**
 * Takes up what another tab has saved, as a step that can be undone. Returns whether there was any.
 * @param {EditorState} state @param {DraftStorage} storage
 */
export function catchUp(state, storage) {
  const stored = loadDraft(storage, state.draft.id);
  if (!stored || stored.revision === state.draft.revision || isUnsaved(state) || state.gesture) return false;
  state.draft = { id: stored.id, revision: stored.revision };
  state.saving = 'saved';
  commit(state, stored.map);
  return true;
}
