// The menu's Campaign tab: the missions with their medals, and the chosen one's briefing.
import { div, element, fill, span } from '../../shared/dom.js';
import medalStyles from '../../shared/medal.css' with { type: 'css' };
import { fetchCampaign } from '../net/api.js';
import { choice, group } from '../screens/controls.js';
import { thumbnail } from '../screens/thumbnail.js';
import { briefing, medalIcon, medalList, objectiveMarks, startMission } from './parts.js';
import styles from './campaign.css' with { type: 'css' };
/** @import { ListedMission } from '../net/messages.js' */
/** @import { Menu } from '../screens/context.js' */

document.adoptedStyleSheets.push(medalStyles, styles);

/** @param {ListedMission} mission */
function missionTile({ key, number, name, earned, position }) {
  const tile = choice('mission', key, thumbnail(position), medalIcon(earned, number), span('name', name));
  tile.children[0].ariaLabel = `${number}. ${name}, ${earned ? `${earned} medal` : 'not won yet'}`;
  return tile;
}

/** @param {ListedMission[]} missions */
function tally(missions) {
  const won = missions.filter(({ earned }) => earned).length;
  const gold = missions.filter(({ earned }) => earned === 'gold').length;
  return won ? `${won} of ${missions.length} won · ${gold} gold` : `${missions.length} missions`;
}

/** @param {Menu} menu */
export async function menuTab(menu) {
  const { missions, suggested, record_unavailable } = await fetchCampaign();
  const details = div('mission-details');
  const node = div('campaign', group(tally(missions), div('missions', ...missions.map(missionTile))), details);

  /** @param {ListedMission} mission */
  function choose({ key, number, name, teaches, briefing: lines, objective, medals, earned, position }) {
    for (const radio of node.querySelectorAll('input')) radio.checked = radio.value === key;
    fill(details, briefing(lines, objective), medalList(medals, earned));
    menu.preview(position, element('h2', '', `${number}. ${name}`), span('', teaches));
    menu.mark(objectiveMarks(objective));
    menu.setStart(earned ? 'Play again' : 'Start', () => startMission(key));
  }

  /** @param {string} wanted */
  const find = (wanted) => missions.find(({ key }) => key === wanted);
  node.addEventListener('change', ({ target }) => {
    const mission = target instanceof HTMLInputElement && find(target.value);
    if (mission) choose(mission);
  });
  choose(find(location.hash.slice(1)) ?? find(suggested) ?? missions[0]);
  if (record_unavailable) menu.showError('Your medals cannot be read just now. They are not lost.');
  return node;
}
