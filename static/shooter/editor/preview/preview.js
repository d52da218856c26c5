// The first-person preview, on the game's own renderer. It draws a frame only when something in it has changed.
import { button, div, element, show } from '../../../shared/dom.js';
import { FirstPerson } from '../../draw/first-person.js';
import { tickMilliseconds } from '../../net/units.js';
import { clearOfBuildings, isAtRest, standingAt, turned, walk } from '../model/camera.js';
import { icon } from '../panels/icons.js';
import { sceneOf } from './scene.js';
import { steering } from './steering.js';
/** @import { GameMap, Rules } from '../../net/messages.js' */
/** @import { Motion } from '../../net/movement.js' */
/** @import { Camera, Editor } from '../editor.js' */

const OPTIONS = { fieldOfView: 95, enemyColour: '#f3efe6', reducedMotion: true, darkFlash: false };
const TURN_RADIANS_PER_TICK = 0.035;
const MAX_TICKS_PER_FRAME = 8;

/** @param {Editor} editor @param {Rules} rules */
export function preview(editor, rules) {
  const { state, update } = editor;
  const canvas = element('canvas', '');
  const picture = div({ class: 'picture', tabindex: 0, role: 'application', 'aria-label': 'Preview' }, canvas);
  const notice = div('notice');
  const { held, buttons } = steering(editor, picture);
  const enlarge = button(
    {
      class: 'icon-button enlarge',
      'aria-label': 'Swap the preview and the plan',
      title: 'Swap the preview and the plan',
    },
    () => update(() => (state.isPreviewLarge = !state.isPreviewLarge)),
    icon('swap'),
  );
  const hint = div('hint', 'Drag to look · WASD to walk · Space to jump');
  const node = element('section', 'preview', picture, notice, hint, buttons, enlarge);
  // One worker, since each would rebuild the map's lighting after every edit.
  const firstPerson = new FirstPerson(canvas, 1);
  /** While walking: the body, the spot that it gave the camera, and the time that it has reached. @type {{ motion: Motion, x: number, y: number, at: number } | null} */
  let walker = null;
  /** What the last frame showed. @type {unknown[]} */
  let drawn = [];
  let size = '';

  new ResizeObserver(() => {
    size = canvas.clientWidth > 0 ? `${canvas.clientWidth} ${canvas.clientHeight}` : '';
    update();
  }).observe(canvas);

  /** Walks on to the present. @param {Camera} camera @param {GameMap} map @param {number} now */
  function advance(camera, map, now) {
    const tick = tickMilliseconds(rules);
    const isElsewhere = walker?.x !== camera.x || walker.y !== camera.y;
    let { motion, at } = !walker || isElsewhere ? { motion: standingAt(camera, map, rules), at: now - tick } : walker;
    /** @type {(one: import('./steering.js').Move, other: import('./steering.js').Move) => number} */
    const axis = (one, other) => Number(held.has(one)) - Number(held.has(other));
    const keys = { forward: axis('forward', 'back'), right: axis('right', 'left') };
    for (at = Math.max(at, now - MAX_TICKS_PER_FRAME * tick); at + tick <= now; at += tick) {
      camera = turned(camera, axis('turn-right', 'turn-left') * TURN_RADIANS_PER_TICK, 0);
      motion = walk(motion, camera.yaw, { ...keys, jump: held.has('jump'), crouch: held.has('crouch') }, map, rules);
    }
    const spot = { x: motion.position.x / rules.physics.tile, y: motion.position.y / rules.physics.tile };
    walker = held.size === 0 && isAtRest(motion) ? null : { motion, ...spot, at };
    update(() => (state.camera = { ...camera, ...spot }));
    return motion;
  }

  /** @param {number} now */
  function draw(now) {
    const map = state.check?.preview;
    const camera = map && state.camera && clearOfBuildings(state.camera, map);
    const isBroken = firstPerson.state === 'unavailable';
    show(notice, isBroken || (state.check && !camera));
    notice.textContent = isBroken ? 'The preview did not load.' : 'Paint some floor, and it shows here.';
    if (!map || !camera || !size) return;
    const isWalking = walker || held.size > 0;
    const wanted = [map, state.camera, size];
    if (!isWalking && wanted.every((value, index) => value === drawn[index])) return;
    drawn = wanted;
    const motion = isWalking ? advance(camera, map, now) : standingAt(camera, map, rules);
    firstPerson.draw(sceneOf(state.map, map, rules, camera, motion), OPTIONS);
  }

  return { node, draw };
}
