// The page that a link from another device opens. Only a press of its button uses the link up.
import { requestJson } from '../shared/api.js';
import { fill, show } from '../shared/dom.js';
import { unpackSettings } from './carried-settings.js';
import { find, onPress } from './controls.js';

/** @import { CarriedSettings } from './carried-settings.js' */

/** @param {{ matches: number, games: number, settings: CarriedSettings }} transfer */
function describe({ matches, games, settings }) {
  const name = settings['val.settings']?.name;
  const parts = [`${matches} ${matches === 1 ? 'match' : 'matches'}`];
  if (games) parts.push(`${games} VibeWars ${games === 1 ? 'game' : 'games'}`);
  return `${name && typeof name === 'string' ? `${name}’s record` : 'A record'}: ${parts.join(' and ')}`;
}

export async function setUpMoveHere() {
  const token = location.hash.slice(1);
  const problem = find('.problem');
  // Opening a second link in this tab changes only the fragment.
  addEventListener('hashchange', () => location.reload());
  onPress(find('.accept'), problem, async () => {
    const { settings } = await requestJson('/api/me/transfer/accept', 'POST', { token });
    unpackSettings(settings);
    show(find('.accept'), false);
    location.replace('/me');
  });
  try {
    fill(find('.contents'), describe(await requestJson('/api/me/transfer/preview', 'POST', { token })));
    for (const part of ['.offer', '.accept']) show(find(part), true);
  } catch (error) {
    fill(problem, /** @type {Error} */ (error).message);
  }
}
