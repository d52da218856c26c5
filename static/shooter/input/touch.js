// The two sticks and the buttons of a touch screen.
import { display, div, element, show, span } from '../../shared/dom.js';
import { icon } from '../hud/icons.js';
import { abilitySpec, wholeSeconds } from '../hud/logic/facts.js';
import { weaponSpec } from '../net/units.js';
import { ABILITY_KEYS } from './actions.js';
import { DEAD_ZONE, FIRE_RING, Sticks } from './sticks.js';
import sheet from './touch.css' with { type: 'css' };

/** @import { AbilitySlot } from '../net/records.js' */
/** @import { Scene } from '../scene.js' */
/** @import { Action } from './bindings.js' */
/** @import { Actions } from './actions.js' */
/** @import { Tilt } from './sticks.js' */
/**
 * @typedef {object} Gesture
 * @property {(event: PointerEvent) => void} start
 * @property {(drag: Tilt) => void} [drag]
 * @property {(cancelled: boolean) => void} [end]
 */

/** In CSS pixels, from where a thumb lands to the rim. */
const STICK_RADIUS = 56;
const THROW_RADIUS = 84;

/** @type {Partial<Record<string, string>>} */
const INTERACTIONS = { plant: 'Plant', defuse: 'Defuse', orb: 'Orb' };

export class Touch {
  #hands;
  #thumbs;
  #layer = div('touch');
  /** Ends each gesture that is under way. @type {Set<(cancelled: boolean) => void>} */
  #underWay = new Set();
  /** @type {((scene: Scene) => void)[]} */
  #updates = [];

  /**
   * @param {HTMLElement} stage
   * @param {Actions} hands
   */
  constructor(stage, hands) {
    const thumbs = (this.#thumbs = new Sticks(hands));
    this.#hands = hands;
    document.adoptedStyleSheets.push(sheet);
    this.#layer.style.setProperty('--stick-radius', `${STICK_RADIUS}px`);
    this.#layer.style.setProperty('--throw-radius', `${THROW_RADIUS}px`);
    this.#layer.style.setProperty('--fire-ring', String(FIRE_RING));
    this.#stick('move', (stick) => thumbs.move(stick));
    const aim = this.#stick('aim', (stick) => thumbs.aim(stick));
    this.#updates.push(() => aim.classList.toggle('firing', thumbs.firing));

    const swap = this.#button('swap', () => 'Swap');
    this.#follow(swap, { start: () => hands.nextWeapon(1) });
    this.#actionButton('reload', ({ view }) => view.me.slot !== 'knife' && 'Reload');
    this.#actionButton('interact', ({ view }) => INTERACTIONS[view.me.interaction ?? view.me.action]);
    this.#actionButton('pickUp', ({ view }) => view.me.pick_up && 'Take');
    this.#actionButton(
      'drop',
      ({ view: { me, spike } }) => (me.slot !== 'knife' || spike.carrier === me.seat) && 'Drop',
    );
    const zoom = this.#actionButton(
      'zoom',
      ({ rules, view }) => weaponSpec(rules, view.me.weapon).zoom_percent > 100 && 'Zoom',
    );
    this.#updates.push(() => zoom.classList.toggle('on', hands.intent.zoom));
    for (const action of /** @type {Action[]} */ (Object.keys(ABILITY_KEYS))) this.#abilityButton(action);

    this.#layer.hidden = true;
    stage.append(this.#layer);
  }

  /** @param {Scene | null} scene Null when there is nothing to steer by touch. */
  update(scene) {
    const alive = scene && scene.view.link.control !== 'dead' && scene.view.me.action !== 'dead';
    show(this.#layer, alive);
    if (!alive) return this.releaseAll();
    this.#thumbs.update(scene);
    for (const update of this.#updates) update(scene);
  }

  releaseAll() {
    for (const end of this.#underWay) end(true);
  }

  /**
   * Gives `node` to the first finger that lands on it, until that finger leaves.
   * @param {HTMLElement} node
   * @param {Gesture} gesture
   */
  #follow(node, { start, drag, end }, radius = STICK_RADIUS) {
    /** @type {PointerEvent | null} */
    let landing = null;
    /** @param {boolean} cancelled */
    const finish = (cancelled) => {
      landing = null;
      this.#underWay.delete(finish);
      node.classList.remove('held');
      for (const name of ['--across', '--down']) node.style.removeProperty(name);
      end?.(cancelled);
    };
    node.addEventListener('pointerdown', (event) => {
      if (landing || event.pointerType === 'mouse') return;
      landing = event;
      this.#underWay.add(finish);
      node.classList.add('held');
      start(event);
    });
    // On the window, since a button may be hidden while it is held.
    addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (pointerId !== landing?.pointerId || !drag) return;
      const [across, down] = [clientX - landing.clientX, clientY - landing.clientY];
      const [angle, tilt] = [Math.atan2(down, across), Math.min(1, Math.hypot(across, down) / radius)];
      node.style.setProperty('--across', `${Math.cos(angle) * tilt * radius}px`);
      node.style.setProperty('--down', `${Math.sin(angle) * tilt * radius}px`);
      drag({ angle, tilt });
    });
    addEventListener('pointerup', ({ pointerId }) => pointerId === landing?.pointerId && finish(false));
    addEventListener('pointercancel', ({ pointerId }) => pointerId === landing?.pointerId && finish(true));
  }

  /**
   * A stick that centres itself wherever a thumb lands in its half of the screen.
   * @param {'move' | 'aim'} name
   * @param {(stick: Tilt | null) => void} report
   */
  #stick(name, report) {
    const stick = div('stick', div('knob'));
    const half = this.#layer.appendChild(div(`half ${name}`, stick));
    this.#follow(half, {
      start({ clientX, clientY }) {
        const { x, y, width, height } = stick.getBoundingClientRect();
        stick.style.translate = `${clientX - x - width / 2}px ${clientY - y - height / 2}px`;
      },
      drag: report,
      end() {
        stick.style.translate = '';
        report(null);
      },
    });
    return half;
  }

  /** @param {string} name */
  #pad(name) {
    return this.#layer.appendChild(element('button', { class: 'pad', 'data-action': name, tabindex: -1 }));
  }

  /**
   * @param {string} name
   * @param {(scene: Scene) => string | false | null | undefined} label The button shows only while it has one.
   */
  #button(name, label) {
    const pad = this.#pad(name);
    const draw = display(pad, (/** @type {string} */ text) => [text]);
    this.#updates.push((scene) => draw(label(scene)));
    return pad;
  }

  /**
   * @param {Action} action
   * @param {(scene: Scene) => string | false | null | undefined} label
   */
  #actionButton(action, label) {
    const pad = this.#button(action, label);
    this.#follow(pad, { start: () => this.#hands.press(action), end: () => this.#hands.lift(action) });
    return pad;
  }

  /**
   * A tap casts straight ahead. A drag aims, and dragging back to the button calls it off.
   * @param {Action} action
   */
  #abilityButton(action) {
    const pad = this.#pad(action);
    let [dragged, calledOff] = [false, false];
    /** @type {Gesture} */
    const gesture = {
      start: () => {
        dragged = calledOff = false;
        this.#hands.press(action);
      },
      drag: (drag) => {
        dragged ||= drag.tilt > 2 * DEAD_ZONE;
        calledOff = dragged && drag.tilt <= DEAD_ZONE;
        pad.classList.toggle('called-off', calledOff);
        if (dragged) this.#thumbs.throw(drag);
      },
      end: (cancelled) => {
        if (cancelled || calledOff) this.#hands.cancelAim();
        pad.classList.remove('called-off');
        this.#thumbs.throw(null);
        this.#hands.lift(action);
      },
    };
    this.#follow(pad, gesture, THROW_RADIUS);

    const draw = display(
      pad,
      (/** @type {AbilitySlot & { name: string }} */ { ability, name, ready, held, cooldown }) => {
        pad.setAttribute('aria-label', name);
        pad.setAttribute('aria-disabled', String(!ready));
        return [icon(ability), span('caption', name), span('count', ready || !cooldown ? held : `${cooldown}s`)];
      },
    );
    this.#updates.push(({ view, rules }) => {
      const charge = view.kit.find(({ key }) => key === ABILITY_KEYS[action]);
      if (!charge) return draw(null);
      const { name } = abilitySpec(rules, charge.ability);
      draw({ ...charge, name, cooldown: wholeSeconds(rules, charge.cooldown) });
    });
  }
}
