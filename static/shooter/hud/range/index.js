// The range's HUD.
import { promptLine } from '../logic/prompt.js';
import { richText } from '../logic/text.js';
import { noWidget } from '../modes.js';
import { prompt } from '../play/prompts.js';
import { activeDrill } from './actions.js';
import { drillBanner } from './drill-banner.js';
import { labels } from './labels.js';
import { lessonCard } from './lesson.js';
import { LoadoutMenu } from './loadout-menu.js';
import { PersonalBests } from './personal-bests.js';
import { sprayCard } from './spray-card.js';
import { topBar } from './top-bar.js';
import sheet from './range.css' with { type: 'css' };

/** @import { ModeHud, State } from '../state.js' */

document.adoptedStyleSheets.push(sheet);

const bests = new PersonalBests();

/** @param {State} state */
function rangePrompt(state) {
  if (state.scene?.view.link.control === 'dead') return richText`You died · back in a moment`;
  if (activeDrill(state.practice)?.off_line) return richText`Go back to the firing line: kills from here do not count`;
  return promptLine(state);
}

/** @type {ModeHud} */
export const hud = {
  topBar: (services) => topBar(services, bests),
  banner: (services) => drillBanner(services, bests),
  shop: (services) => new LoadoutMenu(services, bests),
  prompt: (services) => prompt(services, rangePrompt),
  tip: lessonCard,
  recap: sprayCard,
  extra: labels,
  contextButtons: noWidget,
  result: noWidget,
  scoreboard: noWidget,
  helpLines: { buy: ['Loadout, drills', 'buy', 'ready', 'rebuy'] },
  basics: () => [
    ['cart', 'Everything is free', 'Take any gun or agent from the loadout. The dummies report each hit.'],
    [
      'headShot',
      'Learn the recoil',
      'Hold the trigger at the spray wall, left of the firing line, and pull against the climb.',
    ],
    ['time', 'Beat your best', 'A drill scores 100 for a kill, 50 more for a headshot, and takes 10 for a miss.'],
  ],
};
