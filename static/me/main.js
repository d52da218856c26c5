// The record's pages. The server draws them, and this adds what only the browser knows or can do.
import { fill } from '../shared/dom.js';
import { uploadLocalRecord } from '../shared/record.js';
import { settings } from '../shared/settings.js';
import { setUpForget } from './forget.js';
import { setUpMoveAway } from './move-away.js';
import { setUpMoveHere } from './move-here.js';

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;

/** The server writes times in UTC. @param {HTMLTimeElement} node */
function showLocalTime(node) {
  const date = new Date(node.dateTime);
  const isToday = date.toDateString() === new Date().toDateString();
  const year = Date.now() - date.getTime() > 300 * DAY_MILLISECONDS ? 'numeric' : undefined;
  const day = isToday ? 'Today' : date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year });
  fill(node, year ? day : `${day}, ${date.toLocaleTimeString([], { timeStyle: 'short' })}`);
}

/** It reloads only once, since storage that cannot be written would have the same to send every time. */
async function showLocalRecord() {
  if (!(await uploadLocalRecord()) || history.state === 'uploaded') return;
  history.replaceState('uploaded', '');
  location.reload();
}

document.querySelectorAll('time').forEach(showLocalTime);
const heading = document.getElementById('player-name');
if (heading && settings.values.name) fill(heading, settings.values.name);
// Without the pictures, their places keep their colours.
if (document.querySelector('.picture')) import('./pictures.js').catch(() => {});
for (const form of document.querySelectorAll('form')) {
  const question = form.dataset.confirm;
  if (question) form.addEventListener('submit', (event) => confirm(question) || event.preventDefault());
}

if (document.getElementById('move-here')) setUpMoveHere();
if (document.getElementById('move')) {
  setUpMoveAway();
  setUpForget();
  showLocalRecord();
}
// The back button must not show a record that has since been moved or forgotten.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
