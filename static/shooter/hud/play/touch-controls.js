// The two sticks and the buttons of a touch screen. input/sticks.js decides what the sticks do.
import { display, div, element, show, span } from '../../../shared/dom.js';
import { ABILITY_KEYS } from '../../input/actions.js';
import { DEAD_ZONE, FIRE_TILT } from '../../input/sticks.js';
import { weaponSpec } from '../../net/units.js';
import { icon } from '../icons.js';
import { abilitySpec, livingScene, wholeSeconds } from '../logic/match-info.js';
import { Gestures, STICK_RADIUS } from './touch-gestures.js';

/** @import { Action } from '../../input/bindings.js' */
/** @import { StickPosition } from '../../input/sticks.js' */
/** @import { AbilitySlot } from '../../net/records.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Services, State } from '../state.js' */
/** @import { Toast } from './toast.js' */
/** @import { Gesture } from './touch-gestures.js' */
/** @typedef {(scene: Scene) => string | false | null | undefined} ButtonLabel The button shows only while it has one. */

/** In CSS pixels, from an ability's button to its full range. */
const ABILITY_DRAG_RADIUS = 84;

/** @type {Partial<Record<string, string>>} */
const INTERACTION_LABELS = { plant: 'Plant', defuse: 'Defuse', orb: 'Orb' };

/** Its node goes on the stage, under the rest of the HUD, so that touches on it reach the stage's listeners too. */
export class TouchControls {
  node = div({ class: 'touch', hidden: true });
  gestures = new Gestures();
  #controls;
  /** The loading of the first-person controls, once they have been wanted. @type {Promise<void> | null} */
  #firstPerson = null;
  /** @type {((scene: Scene) => void)[]} */
  #updates = [];

  /** @param {Services} services @param {Toast} toast */
  constructor({ controls, settings }, toast) {
    const { actions, sticks } = controls;
    this.#controls = controls;
    this.node.style.setProperty('--stick-radius', `${STICK_RADIUS}px`);
    this.node.style.setProperty('--drag-radius', `${ABILITY_DRAG_RADIUS}px`);
    this.node.style.setProperty('--fire-tilt', String(FIRE_TILT));
    this.#addStick('move', (position) => sticks.move(position));
    const aim = this.#addStick('aim', (position) => sticks.aim(position));
    this.#updates.push(() => aim.classList.toggle('firing', sticks.firing));

    const swap = this.#addLabelledButton('swap', () => 'Swap');
    this.gestures.track(swap, { start: () => actions.nextWeapon(1) });
    this.#addActionButton('reload', ({ view }) => view.me.slot !== 'knife' && 'Reload');
    this.#addActionButton('interact', ({ view }) => INTERACTION_LABELS[view.me.interaction ?? view.me.action]);
    this.#addActionButton('pickUp', ({ view }) => view.me.pick_up && 'Take');
    this.#addActionButton('drop', ({ view: { me, spike } }) => {
      return (me.slot !== 'knife' || spike.carrier === me.seat) && 'Drop';
    });
    const zoom = this.#addActionButton('zoom', ({ rules, view }) => {
      return weaponSpec(rules, view.me.weapon).zoom_percent > 100 && 'Zoom';
    });
    this.#updates.push(() => zoom.classList.toggle('on', actions.intent.zoom));
    const crouch = this.addButton('crouch');
    crouch.ariaLabel = 'Crouch';
    crouch.append(icon('crouch'));
    this.gestures.track(crouch, { start: () => actions.tap('crouch') });
    this.#updates.push(() => crouch.classList.toggle('on', actions.intent.crouch));
    for (const action of /** @type {Action[]} */ (Object.keys(ABILITY_KEYS))) this.#addAbilityButton(action);

    addEventListener('blur', () => this.gestures.cancelAll());

    const followSetting = () =>
      this.#chooseView(settings).catch(() => {
        this.#firstPerson = null;
        controls.dragsToLook = false;
        toast.showError('The first-person controls could not be loaded. Reload the page to try again.');
      });
    settings.subscribe(followSetting);
    followSetting();
  }

  /** @param {Services['settings']} settings */
  async #chooseView({ values }) {
    this.#controls.dragsToLook = values.touchFirstPerson;
    if (values.touchFirstPerson) {
      await (this.#firstPerson ??= import('./touch-first-person.js').then(({ addFirstPersonControls }) => {
        this.#updates.push(addFirstPersonControls(this, this.#controls));
      }));
    }
    this.node.classList.toggle('first-person', values.touchFirstPerson);
  }

  /** @param {State} state */
  update(state) {
    const scene = livingScene(state);
    const usable = scene && state.touch && !this.#controls.suspended && scene.view.link.control !== 'dead';
    show(this.node, usable);
    if (!usable) return this.gestures.cancelAll();
    for (const update of this.#updates) update(scene);
  }

  /**
   * A floating stick: it centres itself wherever a finger lands in its half of the screen.
   * @param {'move' | 'aim'} name
   * @param {(position: StickPosition | null) => void} onChange
   */
  #addStick(name, onChange) {
    const stick = div('stick', div('knob'));
    const half = this.node.appendChild(div(`half ${name}`, stick));
    this.gestures.track(half, {
      start({ clientX, clientY }) {
        const { x, y, width, height } = stick.getBoundingClientRect();
        stick.style.translate = `${clientX - x - width / 2}px ${clientY - y - height / 2}px`;
      },
      drag: onChange,
      end() {
        stick.style.translate = '';
        onChange(null);
      },
    });
    return half;
  }

  /** @param {string} name */
  addButton(name) {
    return this.node.appendChild(element('button', { class: 'touch-button', 'data-action': name, tabindex: -1 }));
  }

  /**
   * @param {string} name
   * @param {ButtonLabel} label
   */
  #addLabelledButton(name, label) {
    const button = this.addButton(name);
    const draw = display(button, (/** @type {string} */ text) => [text]);
    this.#updates.push((scene) => draw(label(scene)));
    return button;
  }

  /**
   * @param {Action} action
   * @param {ButtonLabel} label
   */
  #addActionButton(action, label) {
    const { actions } = this.#controls;
    const button = this.#addLabelledButton(action, label);
    this.gestures.track(button, { start: () => actions.press(action), end: () => actions.release(action) });
    return button;
  }

  /**
   * A tap casts straight ahead. From above a drag aims, and dragging back to the button cancels. In first person it looks.
   * @param {Action} action
   */
  #addAbilityButton(action) {
    const { actions, sticks } = this.#controls;
    const button = this.addButton(action);
    let dragged = false;
    let draggedBack = false;
    /** @type {Gesture} */
    const gesture = {
      start() {
        dragged = draggedBack = false;
        actions.press(action);
      },
      move: (deltaX, deltaY) => this.#controls.dragsToLook && sticks.look(deltaX, deltaY),
      drag: (position) => {
        if (this.#controls.dragsToLook) return;
        dragged ||= position.tilt > 2 * DEAD_ZONE;
        draggedBack = dragged && position.tilt <= DEAD_ZONE;
        button.classList.toggle('cancelling', draggedBack);
        if (dragged) sticks.aimAbility(position);
      },
      end(cancelled) {
        if (cancelled || draggedBack) actions.cancelAim();
        button.classList.remove('cancelling');
        sticks.aimAbility(null);
        actions.release(action);
      },
    };
    this.gestures.track(button, gesture, ABILITY_DRAG_RADIUS);

    const draw = display(button, (/** @type {AbilitySlot & { name: string }} */ slot) => {
      const { ability, name, ready, held, cooldown } = slot;
      button.setAttribute('aria-label', name);
      button.setAttribute('aria-disabled', String(!ready));
      return [icon(ability), span('caption', name), span('count', ready || !cooldown ? held : `${cooldown}s`)];
    });
    this.#updates.push(({ view, rules }) => {
      const slot = view.kit.find(({ key }) => key === ABILITY_KEYS[action]);
      if (!slot) return draw(null);
      const { name } = abilitySpec(rules, slot.ability);
      draw({ ...slot, name, cooldown: wholeSeconds(rules, slot.cooldown) });
    });
  }
}
