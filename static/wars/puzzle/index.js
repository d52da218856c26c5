// The menu's Puzzle tab.
import { element } from '../../shared/dom.js';
/** @import { Menu } from '../screens/context.js' */

/** @param {Menu} menu */
export function menuTab(menu) {
  menu.setStart('Start', null);
  return element('p', 'muted', 'There is nothing here yet.');
}
