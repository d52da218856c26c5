// The dialog that makes a link to another device, and waits for it to be used.
import { requestJson } from '../shared/api.js';
import { fill, show } from '../shared/dom.js';
import { uploadLocalRecord } from '../shared/record.js';
import { packSettings } from './carried-settings.js';
import { find, onPress } from './controls.js';

const TRANSFER = '/api/me/transfer';
const POLL_MILLISECONDS = 2000;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const LOOPBACK_NOTE =
  'This link works only on this computer. For another device, put the server’s network address in place of its start.';

export function setUpMoveAway() {
  /** @type {HTMLDialogElement} */
  const dialog = find('#move');
  /** @type {HTMLInputElement} */
  const address = find('#move input');
  const [status, problem, copy] = [find('#move .status'), find('#move .problem'), find('#move .copy')];
  /** When the link that is shown expires, or 0 with none. */
  let expiresAt = 0;

  /** @param {number} until @param {string} words */
  function setLink(until, words) {
    expiresAt = until;
    for (const part of ['.link', '.cancel']) show(find(`#move ${part}`), until);
    fill(status, words);
  }

  onPress(find('#open-move'), problem, async () => {
    dialog.showModal();
    // A new link would replace one that has already been sent.
    if (Date.now() < expiresAt) return;
    setLink(0, '');
    await uploadLocalRecord();
    const { url, qr_svg, expires_in_seconds } = await requestJson(TRANSFER, 'POST', { settings: packSettings() });
    find('#move img').setAttribute('src', `data:image/svg+xml,${encodeURIComponent(qr_svg)}`);
    address.value = url;
    fill(copy, 'Copy');
    setLink(Date.now() + 1000 * expires_in_seconds, LOOPBACK.test(new URL(url).hostname) ? LOOPBACK_NOTE : '');
  });

  onPress(find('#move .cancel'), problem, async () => {
    await requestJson(TRANSFER, 'DELETE');
    setLink(0, 'The link no longer works.');
  });

  copy.addEventListener('click', () => {
    address.select();
    // Unlike `navigator.clipboard`, this works on plain HTTP, as on a home network.
    if (document.execCommand('copy')) fill(copy, 'Copied');
  });

  setInterval(async () => {
    if (!expiresAt || document.hidden) return;
    const answer = await requestJson(TRANSFER).catch(() => null);
    if (answer && !answer.has_record) {
      setLink(0, 'Your record has moved to the other device.');
      dialog.addEventListener('close', () => location.replace('/me'));
      if (!dialog.open) dialog.showModal();
    } else if (expiresAt && Date.now() >= expiresAt) {
      setLink(0, 'The link has expired. Close this, and make another.');
    }
  }, POLL_MILLISECONDS);
}
