// "Forget me": asks first, and then deletes the record and this browser's own traces of it.
import { requestJson } from '../shared/api.js';
import { show } from '../shared/dom.js';
import { clearLocalRecord } from '../shared/record.js';
import { settings } from '../shared/settings.js';
import { StoredObject } from '../shared/storage.js';
import { find, onPress } from './controls.js';

export function setUpForget() {
  /** @type {HTMLDialogElement} */
  const dialog = find('#forget');
  find('#open-forget').addEventListener('click', () => dialog.showModal());
  onPress(find('#forget .confirm'), find('#forget .problem'), async () => {
    await requestJson('/api/me', 'DELETE');
    clearLocalRecord();
    new StoredObject('val.history').write({ lastPrivateMatch: undefined });
    settings.set('name', '');
    location.replace('/me?forgotten');
  });
  if (location.search === '?forgotten') {
    show(find('#forgotten'), true);
    history.replaceState(null, '', '/me');
  }
}
