// Pings in the world: making one, and marking the team's over either view. The maps draw their own.
import { clamp } from '../../numbers.js';
import { actionOf } from '../../input/bindings.js';
import { terrainOf } from '../../net/terrain.js';
import { div, show, span, whenChanged } from '../../../shared/dom.js';
import { nameOf } from '../logic/match-info.js';
import { aimedSpot, clampToBounds, eyeTowards, labelOffsets, markerOver } from './ping-geometry.js';

/** @import { Minimap } from '../../draw/topdown/minimap.js' */
/** @import { Point } from '../../net/messages.js' */
/** @import { Ping } from '../../net/records.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Widget, Services, State } from '../state.js' */

/** The share of the way to each edge of the screen at which markers stop, to keep clear of the bars. */
const BOUNDS = { side: 0.9, bottom: 0.75, top: 0.58, topOnTouch: 0.4 };
/** Nearer than this to the edge of the top-down view, there is no room for a marker. */
const EDGE_UNITS = 60;
/** A finger that slides further than `slide` is aiming, and not tapping. */
const DOUBLE_TAP = { milliseconds: 350, pixels: 24, slide: 5 };

/** @type {(services: Services, scene: Scene, spot: Point) => void} */
function ping({ session }, { map, rules }, { x, y }) {
  const onMap = (/** @type {number} */ length, /** @type {number} */ tiles) =>
    clamp(Math.round(length * rules.unit), 0, tiles * rules.physics.tile - 1);
  session.request({ type: 'ping', x: onMap(x, map.rows[0].length), y: onMap(y, map.rows.length) });
}

/**
 * Makes a click or a tap on a map a ping.
 * @type {(services: Services, canvas: HTMLCanvasElement, chart: Minimap) => void}
 */
export function pingOnClick(services, canvas, chart) {
  canvas.addEventListener('click', (event) => {
    event.stopPropagation();
    if (chart.scene) ping(services, chart.scene, chart.pointAt(event.offsetX, event.offsetY));
  });
}

/**
 * A single tap would ping by accident, since thumbs touch the whole screen to steer.
 * @type {(node: HTMLElement, listener: (event: PointerEvent) => void) => void}
 */
function onDoubleTap(node, listener) {
  /** The last four times that a finger landed or left, oldest first. @type {PointerEvent[]} */
  let touches = [];
  const record = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === 'mouse' || (event.target instanceof Element && event.target.closest('button'))) return;
    const isNear = (/** @type {PointerEvent} */ { x, y }) => Math.hypot(event.x - x, event.y - y) < DOUBLE_TAP.pixels;
    const last = touches.at(-1);
    const slid =
      last && event.type === 'pointerup' && Math.hypot(event.x - last.x, event.y - last.y) > DOUBLE_TAP.slide;
    const follows =
      last && !slid && event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds && touches.every(isNear);
    touches = follows ? [...touches, event] : event.type === 'pointerdown' ? [event] : [];
    if (touches.length < 4) return;
    touches = [];
    listener(event);
  };
  node.addEventListener('pointerdown', record);
  node.addEventListener('pointerup', record);
}

function marker() {
  const [name, distance] = [span('name'), span('distance')];
  const stem = div('stem');
  const reachDown = whenChanged((/** @type {number} */ pixels) => {
    stem.style.height = `${pixels}px`;
    show(stem, pixels > 0);
  });
  const words = div('words', name, distance);
  const node = div('ping', stem, words, div('pointer'), div('gem'));
  const label = whenChanged((/** @type {string} */ who, /** @type {number} */ metres) => {
    name.textContent = who;
    distance.textContent = `${metres} m`;
  });
  const move = whenChanged((/** @type {number} */ x, /** @type {number} */ y, /** @type {number | null} */ angle) => {
    node.style.translate = `${x}px ${y}px`;
    node.style.setProperty('--angle', `${angle ?? Math.PI / 2}rad`);
    node.classList.toggle('beyond', angle !== null);
  });
  return {
    node,
    lift: whenChanged((/** @type {number} */ pixels) => (words.style.marginBottom = `${pixels}px`)),
    /** Returns its position on the screen. @type {(state: State, scene: Scene, ping: Ping) => Point} */
    draw(state, { eye, map, rules }, { x, y, seat }) {
      const ground = terrainOf(map).heightAt(x / rules.unit, y / rules.unit);
      // A ping on a building has no ground to lie on.
      const spot = { x: x / rules.unit, y: y / rules.unit, z: ground === Infinity ? eye.feet : ground };
      const { viewport } = state;
      const top = state.touch ? BOUNDS.topOnTouch : BOUNDS.top;
      const point = viewport
        ? { x: viewport.screenX(spot) - viewport.width / 2, y: viewport.screenY(spot) - viewport.height / 2, stem: 0 }
        : markerOver(eye, state.focal, spot, -(innerHeight / 2) * top);
      const verticalBound = point.y > 0 ? BOUNDS.bottom : top;
      const reach = { x: (innerWidth / 2) * BOUNDS.side, y: (innerHeight / 2) * verticalBound };
      // From above, moving the marker of a visible spot would make it point at the wrong place.
      const place = viewport?.shows(spot, -EDGE_UNITS) ? { ...point, angle: null } : clampToBounds(point, reach);
      move(Math.round(place.x), Math.round(place.y), place.angle);
      reachDown(place.angle === null ? Math.round(Math.min(point.stem, innerHeight)) : 0);
      const metres = Math.round((Math.hypot(spot.x - eye.x, spot.y - eye.y) * rules.unit) / rules.metre);
      label(seat === state.seat ? '' : nameOf(state, seat), metres);
      return place;
    },
  };
}

/** @type {(services: Services) => Widget} */
export function pings(services) {
  const { controls, settings } = services;
  const node = div('centre pings');
  /** @type {Map<string, ReturnType<typeof marker>>} */
  const markers = new Map();
  /** @type {State | undefined} */
  let latest;

  const pingUnder = (/** @type {{ x: number, y: number }} */ { x, y }) => {
    if (!latest?.scene) return;
    const { scene, viewport, focal } = latest;
    if (viewport) return ping(services, scene, viewport.pointAt(x, y));
    const eye = eyeTowards(scene.eye, focal, { x: x - innerWidth / 2, y: y - innerHeight / 2 });
    ping(services, scene, aimedSpot({ ...scene, eye }, false));
  };
  controls.onAction((action, down) => {
    if (action !== 'ping' || !down || !latest?.scene) return;
    if (controls.aimsWithCursor && controls.cursor) pingUnder(controls.cursor);
    else ping(services, latest.scene, aimedSpot(latest.scene, latest.topDown));
  });
  // A free mouse presses no action, so its ping is read here.
  controls.stage.addEventListener('mousedown', (event) => {
    if (controls.captured || controls.aimsWithCursor || actionOf(`Mouse${event.button}`, settings) !== 'ping') return;
    event.preventDefault();
    pingUnder(event);
  });
  // The dead tap to follow the next teammate.
  onDoubleTap(controls.stage, (event) => latest?.scene?.view.link.control !== 'dead' && pingUnder(event));

  return {
    node,
    update(state) {
      latest = state;
      const { scene } = state;
      const current = new Map(
        scene?.view.pings.map((teamPing) => [`${teamPing.seat} ${teamPing.x} ${teamPing.y}`, teamPing]),
      );
      for (const [key, shown] of markers) if (!current.has(key) && markers.delete(key)) shown.node.remove();
      if (!scene) return;
      const drawn = [...current].map(([key, teamPing]) => {
        const shown = markers.get(key) ?? marker();
        if (!markers.has(key)) node.append(shown.node);
        markers.set(key, shown);
        return { shown, place: shown.draw(state, scene, teamPing) };
      });
      labelOffsets(drawn.map(({ place }) => place)).forEach((pixels, index) =>
        drawn[index].shown.lift(Math.round(pixels)),
      );
    },
  };
}
