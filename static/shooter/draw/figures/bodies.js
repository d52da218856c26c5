// Bodies in the world. Friend and foe differ in shape as well as colour: a foe has a rim, and a friend a chevron.
import { NEAR } from '../camera.js';
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { FRIEND, INK, foePaint } from './colours.js';
import { ease } from './easing.js';
import { CHEVRON } from './models/gear.js';
import { WEAPONS } from './models/weapons.js';
import { halo, inSight, shadow } from './polygons/soft.js';
import { Transform } from './polygons/transform.js';
import { FALL_MS, FLASH_MS, HEAD_HEIGHT, Rig } from './rig.js';

/** @typedef {import('../surface.js').Surface} Surface */
/** @typedef {import('../surface.js').Camera} Camera */
/** @typedef {import('../../scene.js').SceneBody} SceneBody */
/** @typedef {import('../../scene.js').DrawOptions} DrawOptions */

/** Nothing of a body, standing or lying, is further than this from its centre. */
const REACH = 24;
/** A friend who is being walked through fills the screen, so is painted no finer than a screen of this many rows. */
const MAX_ROWS_IN_PASSING = 540;
const CHEVRON_HEIGHT = 38.5;
const SHADOW_YAW = Math.atan2(-SUN_Y, -SUN_X);
const UNLIT = { light: 0, haze: 0, hazeColour: 0 };

export class Bodies {
  #painter;
  #rig;
  #floor = new Transform();
  #spot = new Transform();
  /** @type {import('./rig.js').Pose} */
  #remembered = {
    seat: 0,
    agent: 'ember',
    weapon: 'classic',
    action: 'idle',
    blind: false,
    yaw: 0,
    speed: 0,
    heading: 0,
    walked: 0,
    actionAge: Infinity,
    shotAge: Infinity,
  };

  /** @param {import('./polygons/painter.js').Painter} painter */
  constructor(painter) {
    this.#painter = painter;
    this.#rig = new Rig(painter);
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {SceneBody} body
   * @param {import('../surface.js').Shade} shade @param {DrawOptions} options
   */
  draw(surface, camera, body, shade, options) {
    const painter = this.#painter;
    const floor = this.#floor.stand(camera, body.x, body.y, body.yaw);
    const alive = body.action !== 'dead';
    const solid = body.friendly && alive ? solidity(floor) : 1;
    const presence = body.opacity * solid;
    if (presence > 0 && inSight(surface, camera, floor, REACH, !body.hidden)) {
      if (!body.hidden) this.#castShadow(surface, camera, body, shade.light, presence * (1 - shade.haze));
      painter.begin(surface, camera, shade, solid < 1 ? Math.ceil(surface.height / MAX_ROWS_IN_PASSING) : 1);
      painter.opacity = presence * (body.hidden ? 0.75 : 1);
      painter.walled = !body.hidden;
      painter.filling = body.hidden ? 'flat' : 'lit';
      painter.rimPaint = body.friendly ? FRIEND : foePaint(options);
      painter.rim = alive && !body.friendly ? rimWidth(surface, camera, floor) : 0;
      this.#rig.add(body, this.#spot.from(floor).move(0, 0, HEAD_HEIGHT).scale(body.scale).move(0, 0, -HEAD_HEIGHT));
      painter.finish(surface);
      if (body.shotAge < FLASH_MS)
        halo(surface, camera, this.#rig.muzzle, 7 * WEAPONS[body.weapon].flash, 0xffe2a0, 0.8);
    }
    if (body.friendly && alive) this.#drawChevron(surface, camera);
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {import('../../scene.js').Outline} outline
   * @param {DrawOptions} options
   */
  outline(surface, camera, outline, options) {
    const painter = this.#painter;
    const floor = this.#floor.stand(camera, outline.x, outline.y, outline.yaw);
    if (!inSight(surface, camera, floor, REACH, false)) return;
    painter.begin(surface, camera, UNLIT);
    painter.opacity = Math.sqrt(outline.opacity);
    painter.walled = false;
    painter.filling = 'hollow';
    painter.rimPaint = foePaint(options);
    painter.rim = rimWidth(surface, camera, floor);
    this.#remembered.seat = outline.seat;
    this.#remembered.agent = outline.agent;
    this.#rig.add(this.#remembered, floor);
    painter.finish(surface);
  }

  /** @param {Surface} surface @param {Camera} camera @param {SceneBody} body @param {number} sun @param {number} strength */
  #castShadow(surface, camera, body, sun, strength) {
    const fallen = body.action === 'dead' ? ease(body.actionAge / FALL_MS) : 0;
    shadow(surface, camera, this.#floor, 9 + 14 * fallen, 9, 0.42 * strength);
    if (sun * (1 - fallen) < 0.1) return;
    const cast = this.#spot.stand(camera, body.x, body.y, SHADOW_YAW).move(17, 0, 0);
    shadow(surface, camera, cast, 23, 6.5, 0.3 * strength * sun * (1 - fallen));
  }

  /** @param {Surface} surface @param {Camera} camera */
  #drawChevron(surface, camera) {
    const painter = this.#painter;
    const { m } = this.#floor;
    if (m[9] < NEAR) return;
    const pixels = surface.height * Math.min(0.016, 0.0085 + 1 / m[9]);
    painter.begin(surface, camera, UNLIT);
    painter.walled = false;
    painter.rim = 1;
    painter.rimPaint = INK;
    painter.add(
      CHEVRON,
      this.#spot
        .reset()
        .move(m[9], m[10], m[11] + CHEVRON_HEIGHT)
        .scale((pixels * m[9]) / camera.focal),
      FRIEND,
    );
    painter.finish(surface);
  }
}

/** What can be walked through fades as the eye nears it, so as not to fill the screen. @param {Transform} floor */
export function solidity({ m }) {
  return ease((Math.sqrt(m[9] ** 2 + m[10] ** 2) - 8) / 14);
}

/** Never under a pixel, so that it shows at any range. @param {Surface} surface @param {Camera} camera @param {Transform} floor */
export function rimWidth(surface, camera, { m }) {
  return Math.max(1, surface.height / 500, Math.min(surface.height / 240, (0.6 * camera.focal) / Math.max(NEAR, m[9])));
}
