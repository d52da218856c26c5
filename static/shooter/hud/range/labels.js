// Labels over the world, in either view: each dummy's distance and damage, and signs for the spray wall and the site.
import { display, div, meter, show, span, whenChanged } from '../../../shared/dom.js';
import { terrainOf } from '../../net/terrain.js';
import { projectPoint } from '../social/ping-geometry.js';
import { activeDrill, activeLesson } from './actions.js';
import { SPRAY_WALL_THEME } from './spray.js';
import { damageReport } from './wording.js';

/** @import { DummyKind, DummyStatus, Point } from '../../net/messages.js' */
/** @import { Point3 } from '../../net/terrain.js' */
/** @import { Scene } from '../../scene.js' */
/** @import { Services, State, Widget } from '../state.js' */

/** @type {Partial<Record<DummyKind, string>>} */
const NOTES = { high_ground: 'High ground', low_cover: 'Low cover', behind_wood: 'Behind wood', teammate: 'Teammate' };
/** In world units above the ground: clear of a head, of a tall crate, and of a spray on the wall. */
const HEIGHTS = { dummy: 42, behindWood: 56, sign: 90 };
/** From above, a label is this many world units up the screen from its body. */
const TOP_DOWN_LIFT = 14;
const DAMAGE_MILLISECONDS = 800;

/**
 * CSS pixels from the middle of the screen, or null if the point cannot be seen.
 * @type {(state: State, scene: Scene, point: Point3) => Point | null}
 */
function onScreen({ viewport, focal }, { eye, map, view }, point) {
  if (view.me.blind > 0) return null;
  if (!viewport) return terrainOf(map).isClear(eye, point) ? projectPoint(eye, focal, point) : null;
  const y = viewport.screenY(point) - TOP_DOWN_LIFT * viewport.scale;
  return { x: viewport.screenX(point) - viewport.width / 2, y: y - viewport.height / 2 };
}

/** @param {HTMLElement[]} children */
function anchor(...children) {
  const node = div('world-label', ...children);
  const move = whenChanged(
    (/** @type {number} */ x, /** @type {number} */ y) => (node.style.translate = `${x}px ${y}px`),
  );
  return {
    node,
    /** @param {Point | null} point */
    place(point) {
      show(node, point);
      if (point) move(Math.round(point.x), Math.round(point.y));
    },
  };
}

/** @param {Services} services */
function dummyLabel({ settings }) {
  const tag = div('tag');
  const { node, place } = anchor(tag);
  const draw = display(tag, (/** @type {{ metres: number, note?: string, report: string, share: number }} */ model) => [
    model.note && span('note', model.note),
    span('distance', `${model.metres} m`),
    model.report && span('report', model.report),
    model.share < 1 && meter(model.share),
  ]);
  let last = { hits: Infinity, damage: 0 };
  let fullStrength = 1;

  /** @param {DummyStatus} dummy */
  function showDamage({ damage, last_zone }) {
    const number = node.appendChild(
      span({ class: 'damage-number', 'data-zone': last_zone ?? '' }, damage - last.damage),
    );
    const translate = settings.values.reducedMotion ? ['0 0', '0 0'] : ['0 0', '1.2rem -2.4rem'];
    number.animate({ translate, opacity: [1, 1, 0] }, DAMAGE_MILLISECONDS).onfinish = () => number.remove();
  }

  return {
    node,
    /** @type {(state: State, scene: Scene, dummy: DummyStatus | undefined) => void} */
    update(state, scene, dummy) {
      if (!dummy) {
        last = { hits: 0, damage: 0 };
        return place(null);
      }
      const { rules, eye } = scene;
      const { seat, kind, position, health, shield, hits, damage } = dummy;
      if (hits > last.hits) showDamage(dummy);
      if (hits === 0) fullStrength = health + shield;
      last = dummy;
      const post = { x: position.x / rules.unit, y: position.y / rules.unit, z: dummy.z / rules.unit };
      const { x, y, z } = scene.bodies.find((body) => body.seat === seat) ?? post;
      place(onScreen(state, scene, { x, y, z: z + (kind === 'behind_wood' ? HEIGHTS.behindWood : HEIGHTS.dummy) }));
      // A drill's targets have to be spotted, so nothing marks them.
      if (kind === 'target') return draw(null);
      draw({
        metres: Math.round((Math.hypot(x - eye.x, y - eye.y) * rules.unit) / rules.metre),
        note: NOTES[kind],
        report: hits > 0 ? damageReport(hits, damage, dummy.damage_ticks / rules.ticks_per_second) : '',
        share: hits > 0 ? Math.min(1, (health + shield) / fullStrength) : 1,
      });
    },
  };
}

/** @param {Scene} scene */
function signs({ map, rules }) {
  const signed = map.places.filter(({ role, theme }) => role === 'site' || theme === SPRAY_WALL_THEME);
  return signed.map(({ role, name, centre }) => {
    const [x, y] = [centre.x / rules.unit, centre.y / rules.unit];
    const label = anchor(div('tag sign label', role === 'site' ? 'Plant and defuse' : name));
    return { ...label, point: { x, y, z: terrainOf(map).heightAt(x, y) + HEIGHTS.sign } };
  });
}

/** @type {(services: Services) => Widget} */
export function labels(services) {
  const node = div({ class: 'centre world-labels', 'aria-hidden': true });
  /** By seat. @type {ReturnType<typeof dummyLabel>[]} */
  let dummies = [];
  /** @type {ReturnType<typeof signs>} */
  let placeSigns = [];
  return {
    node,
    update(state) {
      const { scene, practice } = state;
      show(node, scene && practice);
      if (!scene || !practice) return;
      if (dummies.length === 0) {
        [dummies, placeSigns] = [scene.view.players.map(() => dummyLabel(services)), signs(scene)];
        node.append(...[...dummies, ...placeSigns].map((label) => label.node));
      }
      for (const [seat, label] of dummies.entries()) {
        label.update(
          state,
          scene,
          practice.dummies.find((dummy) => dummy.seat === seat),
        );
      }
      const isBusy = activeDrill(practice) || activeLesson(practice);
      for (const { place, point } of placeSigns) place(isBusy ? null : onScreen(state, scene, point));
    },
  };
}
