// Keeps the list of matches current. The server draws it, so the page works without this too.

const REFRESH_MILLISECONDS = 3000;

const list = /** @type {HTMLElement} */ (document.getElementById('rooms'));
let shown = '';

/** @param {string} html */
function showList(html) {
  const focusedPath = list.querySelector(':focus')?.getAttribute('href');
  list.innerHTML = shown = html;
  const focused = [...list.querySelectorAll('a')].find((link) => link.getAttribute('href') === focusedPath);
  focused?.focus({ preventScroll: true });
}

async function refresh() {
  try {
    const response = await fetch('/play/rooms', { signal: AbortSignal.timeout(REFRESH_MILLISECONDS) });
    const html = await response.text();
    list.classList.toggle('stale', !response.ok);
    // Replacing a link between the press and the release would lose the click.
    if (response.ok && html !== shown && !list.querySelector(':active')) showList(html);
  } catch {
    list.classList.add('stale');
  }
}

const refreshIfVisible = () => document.hidden || refresh();
setInterval(refreshIfVisible, REFRESH_MILLISECONDS);
document.addEventListener('visibilitychange', refreshIfVisible);
