// The menu's pages of settings.
import { RANGES, RESOLUTIONS } from '../../../shared/settings.js';
import { div, show } from '../../../shared/dom.js';
import { reticle } from '../play/crosshair.js';
import { bindTo, dropDown, slider, swatches, toggle } from './fields.js';

/** @import { Crosshair, Settings, Values } from '../../../shared/settings.js' */
/** @import { Binding } from './fields.js' */

const ENEMY_COLOURS = { Red: '#ff4655', Yellow: '#ffee33', Magenta: '#f04dff', Orange: '#ff7a1a' };
const CROSSHAIR_COLOURS = { White: '#ffffff', Green: '#4dff5a', Cyan: '#33f0ff', Yellow: '#ffee33', Pink: '#ff6ad5' };

/** @param {Settings} settings */
export function generalPage(settings) {
  /** @type {<Name extends keyof Values>(name: Name) => Binding<Values[Name]>} */
  const value = (name) => ({
    get: () => settings.values[name],
    set: (next) => settings.set(name, next),
    subscribe: (listener) => settings.subscribe(listener),
  });
  const volume = value('volume');
  /** @type {Binding<number>} */
  const percent = { ...volume, get: () => Math.round(volume.get() * 100), set: (next) => volume.set(next / 100) };
  const firstPersonByTouch = div('', slider('Look sensitivity', value('touchSensitivity'), RANGES.touchSensitivity));
  const firstPerson = div(
    '',
    slider('Scoped sensitivity', value('scopedSensitivity'), {
      ...RANGES.scopedSensitivity,
      note: 'At 1, the picture moves as fast zoomed as not',
    }),
    slider('Field of view', value('fieldOfView'), { ...RANGES.fieldOfView, note: 'Degrees across, at 16:9' }),
    toggle('Invert look', value('invertLook'), 'Up looks down'),
  );
  bindTo(value('touchFirstPerson'), (on) => {
    show(firstPersonByTouch, on);
    firstPerson.classList.toggle('mouse-only', !on);
  });
  return div(
    '',
    div(
      'mouse-only',
      slider('Sensitivity', value('sensitivity'), { ...RANGES.sensitivity, note: '1 turns you 0.07° a mouse count' }),
    ),
    div(
      'touch-only',
      toggle('First-person view', value('touchFirstPerson'), 'Drag to look, with buttons to fire, jump and crouch'),
      firstPersonByTouch,
    ),
    firstPerson,
    div('mouse-only', toggle('Toggle crouch', value('toggleCrouch'), 'Press to crouch, and again to stand')),
    dropDown(
      'Resolution',
      value('resolution'),
      RESOLUTIONS.map((rows) => [rows, rows === 0 ? 'Automatic' : `${rows}p`]),
      'Automatic is as sharp as stays smooth',
    ),
    slider('Volume', percent, { min: 0, max: 100, step: 5 }),
    swatches('Enemy colour', value('enemyColour'), ENEMY_COLOURS),
    toggle('Reduced motion', value('reducedMotion'), 'Less sway, shake and animation'),
    toggle('Dark flash', value('darkFlash'), 'Flashes blind with black, not white'),
  );
}

/** @param {Settings} settings */
export function crosshairPage(settings) {
  /** @type {<Name extends keyof Crosshair>(name: Name) => Binding<Crosshair[Name]>} */
  const value = (name) => ({
    get: () => settings.values.crosshair[name],
    set: (next) => settings.update('crosshair', (crosshair) => ({ ...crosshair, [name]: next })),
    subscribe: (listener) => settings.subscribe(listener),
  });
  const previews = [reticle(), reticle(), reticle()];
  const draw = () => previews.forEach((preview) => preview.draw(settings.values.crosshair, 0));
  draw();
  settings.subscribe(draw);
  return div(
    '',
    div('previews', ...previews.map(({ node }) => div('', div('centre', node)))),
    swatches('Colour', value('colour'), CROSSHAIR_COLOURS),
    slider('Length', value('length'), RANGES.length),
    slider('Thickness', value('thickness'), RANGES.thickness),
    slider('Gap', value('gap'), RANGES.gap),
    toggle('Centre dot', value('dot')),
    toggle('Opens with spread', value('dynamic')),
  );
}
