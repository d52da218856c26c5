// A room's link, to copy, share or scan.
import { button, div, element, fill } from '../../../shared/dom.js';
import { icon } from '../icons.js';

const INVITATION = 'Anyone with this link can join: up to 50 people, the bench included.';
const LOCAL_ONLY = 'This link works only on this computer. For others, open val by its network address.';

/**
 * Returns whether it worked.
 * @param {HTMLInputElement} box
 */
async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Plain http has no `clipboard`.
    return document.execCommand('copy');
  }
}

/** @param {string} url @param {string} label */
export function copyableLink(url, label) {
  const box = element('input', { type: 'text', readonly: true, 'aria-label': label, value: url });
  box.addEventListener('focus', () => box.select());

  const resetLabel = () => fill(copyButton, icon('copy'), 'Copy link');
  const copyButton = button({ class: 'button primary copy', 'aria-live': 'polite' }, async () => {
    const copied = await copy(box);
    copyButton.focus();
    fill(copyButton, copied && icon('tick'), copied ? 'Copied' : 'Copy it by hand');
  });
  copyButton.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && resetLabel());
  copyButton.addEventListener('blur', resetLabel);
  resetLabel();
  // The promise is rejected when the player cancels.
  const share = () => navigator.share({ url }).catch(() => {});
  return div('link', box, copyButton, 'share' in navigator && button('button touch-only', share, 'Share'));
}

/** Only for a room's page. */
export function invitation() {
  const url = location.origin + location.pathname.replace(/\/$/, '');
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return div(
    'invitation',
    element('img', { class: 'qr', src: `${url}/qr.svg`, alt: 'The link as a QR code' }),
    element('h3', '', 'Invite your friends'),
    element('p', 'muted', isLocal ? LOCAL_ONLY : INVITATION),
    copyableLink(url, 'The room’s link'),
  );
}
