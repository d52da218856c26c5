// The main menu's frame: the tabs, the start button, and the board that previews what it would start.
import { button, div, element, fill, show, span } from '../../shared/dom.js';
import { unitTable } from '../net/api.js';
import { helpDialog } from './help.js';
import { recentGames } from './recent-games.js';
/** @import { Board } from '../board/index.js' */
/** @import { Catalogue } from '../net/messages.js' */
/** @import { Menu, MenuTab } from './context.js' */

/** A preview with no heights is drawn with these, by terrain letter. @type {Record<string, number>} */
const PREVIEW_HEIGHTS = { w: 0, s: 60, g: 90, f: 110, m: 190 };

/**
 * @param {MenuTab[]} tabs The first is the default.
 * @param {Catalogue} catalogue @param {Board} board @param {string} linkError Why a link's set-up was refused.
 */
export function openMenu(tabs, catalogue, board, linkError) {
  const help = helpDialog();
  help.setRules(catalogue.advanced_rules);
  const [content, caption] = [div('options'), div({ class: 'caption', hidden: true })];
  const problem = element('p', { class: 'error', role: 'alert' });
  const start = element('button', 'button primary start');
  const links = tabs.map(({ path, title }) => element('a', { href: path }, title));
  const form = element(
    'form',
    'menu',
    element(
      'header',
      '',
      element('h1', '', 'Vibe', span('', 'Wars')),
      element('p', 'muted', 'Turn-based tactics on ground that can be shelled into the sea.'),
      element('nav', { class: 'tabs', 'aria-label': 'Ways to play' }, ...links),
    ),
    content,
    element(
      'footer',
      '',
      problem,
      start,
      button('text-link', () => help.showModal(), 'How to play'),
      element('a', { class: 'text-link', href: '/me' }, 'Your record'),
      element('a', { class: 'text-link', href: '/' }, 'Play val, the shooter'),
    ),
  );
  /** What the open tab was given. A tab that has been left may still be loading, and is ignored. @type {Menu} */
  let current;
  /** @type {(() => Promise<string>) | null} */
  let createGame = null;

  async function openTab() {
    const tab = tabs.find(({ path }) => path === location.pathname.toLowerCase().replace(/\/$/, '')) ?? tabs[0];
    links.forEach((link, index) => (link.ariaCurrent = tabs[index] === tab ? 'page' : null));
    /** @type {Menu} */
    const menu = {
      catalogue,
      preview(position, ...words) {
        if (menu !== current) return;
        const heights = position.heights ?? position.rows.map((row) => [...row].map((hex) => PREVIEW_HEIGHTS[hex]));
        board.show({ ...position, heights });
        fill(caption, ...words);
        show(caption, words.length);
      },
      setStart(label, create) {
        if (menu !== current) return;
        fill(start, label);
        createGame = create;
        start.disabled = !create;
      },
      mark: (marks) => void (menu === current && board.mark(marks, 'menu')),
      showError: (message) => void (menu === current && fill(problem, message)),
    };
    current = menu;
    fill(content);
    menu.mark({});
    menu.showError('');
    menu.setStart('Loading', null);
    try {
      const node = await (await tab.load()).menuTab(menu);
      if (menu === current) fill(content, node);
    } catch (error) {
      menu.showError(`${tab.title} did not load. ${/** @type {Error} */ (error).message}`);
      menu.setStart('Try again', async () => tab.path);
    }
  }

  for (const link of links) {
    link.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (link.ariaCurrent) return;
      history.pushState(null, '', link.href);
      openTab();
    });
  }
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    start.disabled = true;
    createGame?.().then(
      (path) => location.assign(path),
      (error) => {
        fill(problem, error.message);
        start.disabled = !createGame;
      },
    );
  });
  addEventListener('popstate', openTab);
  // The Back button may bring the menu back as it was before a game, with old progress and Start disabled.
  addEventListener('pageshow', ({ persisted }) => persisted && openTab());

  document.body.append(form, div('preview', caption, recentGames()));
  board.configure({ stats: unitTable(catalogue.units), grid: false, keys: false });
  openTab();
  fill(problem, linkError);
}
