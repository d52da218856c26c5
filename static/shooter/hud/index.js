// The HUD: everything over the game's canvas. Each widget is given the frame's state, and redraws only what changed.
import baseSheet from '../../shared/base.css' with { type: 'css' };
import { cssOf } from '../draw/colour.js';
import { AGENT_COLOURS } from '../draw/objects/colours.js';
import { div, show, whenChanged } from '../../shared/dom.js';
import { keyLabel } from '../input/bindings.js';
import { relabelKeys } from './key-caps.js';
import { ctrlHint } from './logic/prompt.js';
import { byMode, noWidget } from './modes.js';
import { abilities } from './play/abilities.js';
import { inventory } from './play/inventory.js';
import { banner } from './play/banner.js';
import { casting } from './play/casting.js';
import { connectionWarning } from './play/connection-warning.js';
import { directionIndicators } from './play/direction-indicators.js';
import { crosshair } from './play/crosshair.js';
import { killFeed } from './play/kill-feed.js';
import { lessonOffer } from './play/lesson-offer.js';
import { callouts, minimap } from './play/minimap.js';
import { progress } from './play/progress.js';
import { performanceStats } from './play/performance-stats.js';
import { prompt, tip } from './play/prompts.js';
import { recap } from './play/recap.js';
import { Toast } from './play/toast.js';
import { contextButtons, toolbar } from './play/toolbar.js';
import { topBar } from './play/top-bar.js';
import { TouchControls } from './play/touch-controls.js';
import { statusEffects, vitals } from './play/vitals.js';
import { connection } from './screens/connection.js';
import { Menu } from './screens/menu.js';
import { mapScreen } from './screens/map-screen.js';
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
import touchSheet from './style/touch.css' with { type: 'css' };
import touchControlsSheet from './style/touch-controls.css' with { type: 'css' };
import touchLayoutSheet from './style/touch-layout.css' with { type: 'css' };
import voteSheet from './style/vote.css' with { type: 'css' };
import pingsSheet from './style/pings.css' with { type: 'css' };
import playersSheet from './style/players.css' with { type: 'css' };
import socialSheet from './style/social.css' with { type: 'css' };

/** @import { Frame } from '../scene.js' */
/** @import { Drawing, ModeSlot, Widget, Services, State } from './state.js' */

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
  voteSheet,
  pingsSheet,
  playersSheet,
  socialSheet,
  touchSheet,
  touchControlsSheet,
  touchLayoutSheet,
];
/** Key caps are refreshed this often, since the browser reports the keyboard layout late, or only as keys are pressed. */
const RELABEL_MILLISECONDS = 1000;

/** @type {(name: string, ...widgets: Widget[]) => Widget} */
const group = (name, ...widgets) => ({
  node: div(name, ...widgets.map(({ node }) => node)),
  update: (state) => widgets.forEach((widget) => widget.update(state)),
});

/**
 * Keeps widgets in the middle of the screen, or centred on the player in the top-down view.
 * @type {(...widgets: Widget[]) => Widget}
 */
function aimPoint(...widgets) {
  const { node, update } = group('centre', ...widgets);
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
  /** Every widget that needs a match to show. */
  #live;
  /** @type {State | null} */
  #state = null;
  #firstPaint = document.getElementById('first-paint');
  #relabelledAt = 0;
  #setDataAttributes = whenChanged((/** @type {Record<string, string>} */ data) =>
    Object.assign(this.#root.dataset, data),
  );

  /**
   * @param {HTMLElement} root
   * @param {Services} services
   */
  constructor(root, services) {
    const { controls, settings, session } = services;
    this.#root = root;
    this.#services = services;
    document.adoptedStyleSheets.push(...SHEETS);

    const toast = new Toast(services);
    /** @type {(name: ModeSlot, standard: Widget) => Widget} */
    const slot = (name, standard) => byMode(standard, (hud) => hud[name]?.(services, toast));
    const shop = slot('shop', new Shop(services, toast));
    const name = (this.#name = new Name(services));
    const menu = (this.#menu = new Menu(services, name));
    const { buttons, chat, panel } = social(services, name, toast);
    const fullMap = mapScreen(services);
    this.#connection = connection(services);
    this.#touchControls = new TouchControls(services, toast);
    controls.stage.append(this.#touchControls.node);
    // The maps update first: they measure their canvases, which forces a layout once anything else has changed.
    this.#live = group(
      'live',
      group(
        'region top-left',
        minimap(services),
        lessonOffer(services),
        connectionWarning(),
        callouts(),
        performanceStats(services),
      ),
      fullMap,
      pings(services),
      aimPoint(directionIndicators(), crosshair(services)),
      slot('topBar', topBar()),
      group(
        'region top-right',
        group('buttons', toolbar(services, fullMap.toggle), buttons),
        killFeed(),
        slot('recap', recap()),
      ),
      group('region bottom-left', vitals()),
      group('region bottom-right', inventory(services)),
      group(
        'region bottom',
        slot('banner', banner()),
        progress(),
        group(
          'messages',
          toast,
          slot('tip', tip(services)),
          casting(services, toast),
          slot('prompt', prompt(services)),
          statusEffects(),
        ),
        slot('contextButtons', contextButtons(services)),
        slot('abilities', abilities(services)),
      ),
      spectator(services),
      slot('result', result(services)),
      slot('extra', noWidget()),
      group('chat-area', chat),
      shop,
      panel,
    );
    show(this.#live.node, false);
    root.append(this.#live.node, this.#connection.node, menu.node);

    controls.onAction((action, down) => {
      if (!down || controls.suspended || shop.onAction?.(action)) return;
      const isFollowing = this.#state?.mode === 'spike' && this.#state.scene?.view.link.control === 'dead';
      if (action === 'watchNext' && isFollowing) session.request({ type: 'watch' });
      else if (action === 'takeOver' && isFollowing) session.request({ type: 'take_over' });
      else menu.openFor(action);
    });
    controls.ctrl.onUnavailable = () => toast.showInfo(ctrlHint(keyLabel('crouch', settings)));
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
        refusals: this.#name.filterRefusals(frame.refusals),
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
      this.#setDataAttributes({
        role: scene ? 'player' : 'spectator',
        control: scene?.view.link.control ?? 'none',
        mode: frame.mode,
        phase: board.round.phase,
        connection: frame.connection,
      });
    }
    this.#connection.update(frame);
    if (frame.now - this.#relabelledAt > RELABEL_MILLISECONDS) {
      this.#relabelledAt = frame.now;
      relabelKeys(this.#root, settings);
    }
  }

  #applySettings() {
    const { settings } = this.#services;
    this.#root.style.setProperty('--enemy', settings.values.enemyColour);
    this.#root.classList.toggle('reduced-motion', settings.values.reducedMotion);
    relabelKeys(this.#root, settings);
  }
}
