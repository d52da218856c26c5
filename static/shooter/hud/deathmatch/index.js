// The deathmatch HUD, which also serves a room's warm-up.
import { noWidget } from '../modes.js';
import { promptLine } from '../logic/prompt.js';
import { richText } from '../logic/text.js';
import { prompt } from '../play/prompts.js';
import { result } from '../screens/result.js';
import { banner } from './banner.js';
import { GunPicker, nextGunButton } from './gun-picker.js';
import { scoreboard } from './scoreboard.js';
import { resultSummary } from './standings.js';
import { topBar } from './top-bar.js';
import sheet from './deathmatch.css' with { type: 'css' };

/** @import { ModeHud, State } from '../state.js' */

document.adoptedStyleSheets.push(sheet);

/** @param {State} state */
function deathmatchPrompt(state) {
  const outcome = resultSummary(state)?.outcome;
  if (outcome) return richText`${outcome.title} · ${outcome.detail}`;
  // The death card says all that there is to say.
  return state.scene?.view.link.control === 'dead' ? null : promptLine(state);
}

/** @type {ModeHud} */
export const hud = {
  topBar,
  banner,
  scoreboard,
  recap: noWidget,
  contextButtons: noWidget,
  abilities: nextGunButton,
  shop: (services, toast) => new GunPicker(services, toast),
  prompt: (services) => prompt(services, deathmatchPrompt),
  result: (services) => result(services, resultSummary),
  helpLines: { abilityC: null, interact: null, buy: ['Choose a gun', 'buy'] },
  basics: ({ kills_to_win }) => [
    ['kill_limit', 'Deathmatch', `First to ${kills_to_win} kills. You respawn at once, out of every enemy’s sight.`],
    ['headShot', 'Stop to shoot', 'Shots scatter while you run. A kill refills your health and your magazine.'],
    ['cart', 'Any gun, free', 'Choose one at any time, and you respawn with it. There are no abilities.'],
  ],
};
