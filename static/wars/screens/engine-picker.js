// The menu's choice of a computer player: the ladder's levels, and a list of the other engines.
import { div, element, fill, show } from '../../shared/dom.js';
import { engineName } from '../text.js';
import { choice, group, icon } from './controls.js';
/** @import { EngineInfo } from '../net/messages.js' */

/**
 * The level above the highest that has been beaten, or the top one.
 * @param {EngineInfo[]} engines @param {number[]} beaten
 */
export function suggestedLevel(engines, beaten) {
  const ladder = engines.filter(({ level }) => level);
  return ladder[Math.min(Math.max(0, ...beaten), ladder.length - 1)].name;
}

/** @param {'ai' | 'rival'} name @param {EngineInfo[]} engines */
export function enginePicker(name, engines) {
  const ladder = engines.filter(({ level }) => level);
  const others = engines.filter(({ level }) => !level);
  const tiles = ladder.map((engine) => choice(name, engine.name, engine.level, icon('check')));
  const select = element(
    'select',
    { name, 'aria-label': 'Other engines' },
    element('option', { hidden: true }, 'Other…'),
    ...others.map((engine) => element('option', { value: engine.name }, engineName(engine.name))),
  );
  const about = element('p', 'muted');
  const node = group('', div('ladder', ...tiles), div('choices engine-about', about, select));

  /** @param {string | false} legend None hides it. @param {string} chosen @param {number[]} beaten */
  function update(legend, chosen, beaten) {
    show(node, legend);
    fill(node.children[0], legend);
    /** @param {EngineInfo} engine */
    const isBeaten = ({ level }) => level !== null && beaten.includes(level);
    /** @param {EngineInfo} engine */
    const label = (engine) => engineName(engine.name) + (isBeaten(engine) ? ', beaten' : '');
    ladder.forEach((engine, index) => {
      tiles[index].classList.toggle('beaten', isBeaten(engine));
      tiles[index].title = `${label(engine)}: ${engine.about}`;
      tiles[index].children[0].ariaLabel = label(engine);
    });
    select.selectedIndex = others.findIndex((engine) => engine.name === chosen) + 1;
    select.classList.toggle('chosen', select.selectedIndex > 0);
    const engine = engines.find((each) => each.name === chosen);
    if (engine) fill(about, element('b', '', `${label(engine)}. `), `${engine.about}.`);
  }
  return { node, update };
}
