// The interface: everything over the world's canvas. Each part is handed the frame, and redraws only what changed.
import baseSheet from '../../shared/base.css' with { type: 'css' };
import { cssOf } from '../draw/colour.js';
import { AGENT_COLOURS } from '../draw/objects/colours.js';
import { div, show, whenChanged } from '../../shared/dom.js';
import { relabelKeys } from './keys.js';
import { abilities } from './play/abilities.js';
import { arsenal } from './play/arsenal.js';
import { casting } from './play/casting.js';
import { compass } from './play/compass.js';
import { crosshair } from './play/crosshair.js';
import { feed } from './play/feed.js';
import { Notice, banner, lesson, prompt } from './play/messages.js';
import { callouts, minimap } from './play/minimap.js';
import { progress } from './play/progress.js';
import { readout } from './play/readout.js';
import { recap } from './play/recap.js';
import { offers, toolbar } from './play/toolbar.js';
import { topBar } from './play/top-bar.js';
import { TouchControls } from './play/touch-controls.js';
import { conditions, vitals } from './play/vitals.js';
import { connection } from './screens/connection.js';
import { Menu } from './screens/menu.js';
import { overview } from './screens/overview.js';
import { result } from './screens/result.js';
import { Shop } from './screens/shop.js';
import { spectator } from './screens/spectator.js';
import { social } from './social/index.js';
import { Name } from './social/name.js';
import { pings } from './social/pings.js';
import commonSheet from './style/common.css' with { type: 'css' };
import aimSheet from './style/aim.css' with { type: 'css' };
import playSheet from './style/play.css' with { type: 'css' };
import messagesSheet from './style/messages.css' with { type: 'css' };
import screensSheet from './style/screens.css' with { type: 'css' };
import menuSheet from './style/menu.css' with { type: 'css' };
import shopSheet from './style/shop.css' with { type: 'css' };
import compactSheet from './style/compact.css' with { type: 'css' };
import touchControlsSheet from './style/touch-controls.css' with { type: 'css' };
import touchLayoutSheet from './style/touch-layout.css' with { type: 'css' };
import socialSheet from './style/social.css' with { type: 'css' };

/** @import { Frame } from '../scene.js' */
/** @import { Drawing, Part, Services, State } from './state.js' */

for (const [agent, colour] of Object.entries(AGENT_COLOURS)) {
  commonSheet.insertRule(`[data-agent='${agent}'] { --agent: ${cssOf(colour)} }`);
}

const SHEETS = [
  baseSheet,
  commonSheet,
  aimSheet,
  playSheet,
  messagesSheet,
  screensSheet,
  menuSheet,
  shopSheet,
  compactSheet,
  socialSheet,
  touchControlsSheet,
  touchLayoutSheet,
];
/** The browser tells what is printed on the keys late, and sometimes only as they are pressed. */
const RELABEL_MILLISECONDS = 1000;

/** @type {(name: string, ...parts: Part[]) => Part} */
const group = (name, ...parts) => ({
  node: div(name, ...parts.map(({ node }) => node)),
  update: (state) => parts.forEach((part) => part.update(state)),
});

/**
 * Keeps parts in the middle of the screen, or round the player's body when that is seen from above.
 * @type {(...parts: Part[]) => Part}
 */
function aimPoint(...parts) {
  const { node, update } = group('centre', ...parts);
  const move = whenChanged(
    (/** @type {number} */ x, /** @type {number} */ y) => (node.style.translate = `${x}px ${y}px`),
  );
  return {
    node,
    update(state) {
      const { x, y } = state.viewport?.eyeOffset ?? { x: 0, y: 0 };
      move(Math.round(x), Math.round(y));
      update(state);
    },
  };
}

export class Hud {
  #root;
  #services;
  #connection;
  #menu;
  #name;
  #touchControls;
  /** Holds all that needs a match to show. */
  #live;
  /** @type {State | null} */
  #state = null;
  #firstPaint = document.getElementById('first-paint');
  #relabelled = 0;
  #markScreen = whenChanged((/** @type {Record<string, string>} */ marks) => Object.assign(this.#root.dataset, marks));

  /**
   * @param {HTMLElement} root
   * @param {Services} services
   */
  constructor(root, services) {
    const { controls, settings, session } = services;
    this.#root = root;
    this.#services = services;
    document.adoptedStyleSheets.push(...SHEETS);

    const notice = new Notice(services);
    const shop = new Shop(services, notice);
    const name = (this.#name = new Name(services));
    const menu = (this.#menu = new Menu(services, name));
    const { buttons, chat, panel } = social(services, name, notice);
    const bigMap = overview(services);
    this.#connection = connection(services);
    this.#touchControls = new TouchControls(services);
    controls.stage.append(this.#touchControls.node);
    // The maps come first: they measure their canvases, which is free only while nothing else has been touched.
    this.#live = group(
      'live',
      group('region top-left', minimap(services), callouts(), readout(services)),
      bigMap,
      pings(services),
      aimPoint(compass(), crosshair(services)),
      topBar(),
      group('region top-right', group('buttons', toolbar(services, bigMap.toggle), buttons), feed(), recap()),
      group('region bottom-left', vitals()),
      group('region bottom-right', arsenal(services)),
      group(
        'region bottom',
        banner(),
        progress(),
        group('words-stack', notice, lesson(services), casting(services, notice), prompt(services), conditions()),
        offers(services),
        abilities(services),
      ),
      spectator(services),
      result(services),
      group('chat-area', chat),
      shop,
      panel,
    );
    show(this.#live.node, false);
    root.append(this.#live.node, this.#connection.node, menu.node);

    controls.onAction((action, down) => {
      if (!down || controls.suspended) return;
      const link = this.#state?.scene?.view.link;
      if (action === 'buy') shop.open();
      else if (action === 'rebuy') shop.rebuy();
      else if (action === 'ready') shop.toggleReady();
      else if (action === 'watchNext' && link?.control === 'dead') session.request({ type: 'watch' });
      else if (action === 'takeOver' && link?.control === 'dead') session.request({ type: 'take_over' });
      else menu.openFor(action);
    });
    settings.subscribe(() => this.#applySettings());
    this.#applySettings();
  }

  /**
   * @param {Frame} frame
   * @param {Drawing} drawing
   */
  update(frame, drawing) {
    const { controls, settings } = this.#services;
    const { scene, spectating, rules } = frame;
    const board = scene?.view ?? spectating?.frame;
    if (board && rules) {
      if (!drawing.blank) this.#firstPaint?.remove();
      const touch = controls.mode === 'touch';
      const state = {
        ...frame,
        ...drawing,
        rules,
        board,
        refusals: this.#name.sift(frame.refusals),
        seat: scene?.seat ?? null,
        touch,
        captured: controls.captured,
        northUp: controls.northUp,
      };
      this.#state = state;
      show(this.#live.node, !this.#firstPaint?.isConnected);
      this.#live.update(state);
      this.#touchControls.update(state);
      this.#menu.update(state);
      this.#markScreen({
        role: scene ? 'player' : 'spectator',
        control: scene?.view.link.control ?? 'none',
        phase: board.round.phase,
        connection: frame.connection,
      });
    }
    this.#connection.update(frame);
    if (frame.now - this.#relabelled > RELABEL_MILLISECONDS) {
      this.#relabelled = frame.now;
      relabelKeys(this.#root, settings);
    }
  }

  #applySettings() {
    const { settings } = this.#services;
    this.#root.style.setProperty('--foe', settings.values.enemyColour);
    this.#root.classList.toggle('still', settings.values.reducedMotion);
    relabelKeys(this.#root, settings);
  }
}
