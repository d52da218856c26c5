// Draws other players in first person. Teams differ in shape as well as colour: an enemy has a coloured rim, and a
// teammate a chevron overhead.
import { NEAR } from '../camera.js';
import { packed } from '../colour.js';
import { SUN_X, SUN_Y } from '../world/sunlight.js';
import { FRIEND, INK, enemyRgb } from './colours.js';
import { ease } from './easing.js';
import { CHEVRON } from './models/gear.js';
import { WEAPONS } from './models/weapons.js';
import { drawGlow, isOnScreen, drawBlobShadow } from '../rasteriser/shadows-and-glows.js';
import { Transform } from '../rasteriser/transform.js';
import { FALL_MILLISECONDS, MUZZLE_FLASH_MILLISECONDS, HEAD_HEIGHT, Rig, eyeHeightOf } from './rig.js';

/** @typedef {import('../surface.js').Surface} Surface */
/** @typedef {import('../surface.js').Camera} Camera */
/** @typedef {import('../../scene.js').SceneBody} SceneBody */
/** @typedef {import('../../scene.js').DrawOptions} DrawOptions */

/** Nothing of a body, standing or lying, is further than this from its centre. */
const BOUNDING_RADIUS = 24;
/** A teammate being walked through fills the screen, so is drawn at no more than this vertical resolution. */
const MAX_FADED_ROWS = 540;
/** Above the eyes. */
const CHEVRON_RISE = 5.5;
const SHADOW_YAW = Math.atan2(-SUN_Y, -SUN_X);
/** How far the sun moves a shadow for each unit of height. */
const SHADOW_SLANT = 1;
/** The shadow under a body is half as dark when the body is this far above it. */
const SHADOW_FADE_HEIGHT = 60;
/** Spawn protection bleaches a body. */
const PROTECTED = { light: 1, haze: 0.55, hazeColour: packed('#f4fbff') };
const UNLIT = { light: 0, haze: 0, hazeColour: 0 };

export class Bodies {
  #renderer;
  #rig;
  #floor = new Transform();
  #scratch = new Transform();
  /** @type {import('./rig.js').Pose} */
  #outlinePose = {
    seat: 0,
    agent: 'ember',
    weapon: 'classic',
    action: 'idle',
    blind: false,
    yaw: 0,
    pitch: 0,
    crouch: 0,
    airborne: false,
    speed: 0,
    heading: 0,
    walked: 0,
    actionAge: Infinity,
    shotAge: Infinity,
    landedAge: Infinity,
  };

  /** @param {import('../rasteriser/mesh-renderer.js').MeshRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    this.#rig = new Rig(renderer);
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {SceneBody} body
   * @param {import('../surface.js').Shade} shade @param {DrawOptions} options
   * @param {number} altitude The height of its feet above the ground.
   */
  draw(surface, camera, body, shade, options, altitude) {
    const renderer = this.#renderer;
    const floor = this.#floor.placeInWorld(camera, body.x, body.y, body.z, body.yaw);
    const alive = body.action !== 'dead';
    const solid = body.friendly && alive ? proximityFade(floor) : 1;
    const opacity = body.opacity * solid;
    const shows = opacity > 0 && isOnScreen(surface, camera, floor, BOUNDING_RADIUS, !body.hidden);
    if ((shows || altitude > 0) && !body.hidden)
      this.#castShadow(surface, camera, body, altitude, shade.light, opacity * (1 - shade.haze));
    if (shows) {
      renderer.begin(
        surface,
        camera,
        body.protected ? PROTECTED : shade,
        solid < 1 ? Math.ceil(surface.height / MAX_FADED_ROWS) : 1,
      );
      renderer.opacity = opacity * (body.hidden ? 0.75 : 1);
      renderer.hiddenByWalls = !body.hidden;
      renderer.foot = alive ? floor.matrix[11] : Infinity;
      renderer.fillMode = body.hidden ? 'flat' : 'lit';
      renderer.rimColour = body.friendly ? FRIEND : enemyRgb(options);
      renderer.rim = alive && !body.friendly ? rimWidth(surface, camera, floor) : 0;
      this.#rig.add(body, floor, altitude);
      renderer.finish(surface);
      if (body.shotAge < MUZZLE_FLASH_MILLISECONDS)
        drawGlow(surface, camera, this.#rig.muzzle, 7 * WEAPONS[body.weapon].flash, 0xffe2a0, 0.8);
    }
    if (body.friendly && alive) this.#drawChevron(surface, camera, eyeHeightOf(body.crouch) + CHEVRON_RISE);
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {import('../../scene.js').Outline} outline
   * @param {DrawOptions} options
   */
  outline(surface, camera, outline, options) {
    const renderer = this.#renderer;
    const floor = this.#floor.placeInWorld(camera, outline.x, outline.y, outline.z, outline.yaw);
    if (!isOnScreen(surface, camera, floor, BOUNDING_RADIUS, false)) return;
    renderer.begin(surface, camera, UNLIT);
    renderer.opacity = Math.sqrt(outline.opacity);
    renderer.hiddenByWalls = false;
    renderer.fillMode = 'hollow';
    renderer.rimColour = enemyRgb(options);
    renderer.rim = rimWidth(surface, camera, floor);
    this.#outlinePose.seat = outline.seat;
    this.#outlinePose.agent = outline.agent;
    this.#outlinePose.pitch = outline.pitch;
    this.#outlinePose.crouch = outline.crouch;
    this.#outlinePose.airborne = outline.airborne;
    this.#rig.add(this.#outlinePose, floor, Infinity);
    renderer.finish(surface);
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {SceneBody} body
   * @param {number} altitude @param {number} sun @param {number} strength
   */
  #castShadow(surface, camera, body, altitude, sun, strength) {
    const fallen = body.action === 'dead' ? ease(body.actionAge / FALL_MILLISECONDS) : 0;
    const under = this.#scratch.from(this.#floor).move(0, 0, -altitude);
    drawBlobShadow(surface, camera, under, 9 + 14 * fallen, 9, (0.42 * strength) / (1 + altitude / SHADOW_FADE_HEIGHT));
    if (sun * (1 - fallen) < 0.1) return;
    const halfLength = (SHADOW_SLANT * eyeHeightOf(body.crouch)) / 2;
    const cast = this.#scratch
      .placeInWorld(camera, body.x, body.y, body.z - altitude, SHADOW_YAW)
      .move(halfLength + SHADOW_SLANT * altitude, 0, 0);
    drawBlobShadow(surface, camera, cast, halfLength + 7, 6.5, 0.3 * strength * sun * (1 - fallen));
  }

  /** @param {Surface} surface @param {Camera} camera @param {number} height Above the feet. */
  #drawChevron(surface, camera, height) {
    const renderer = this.#renderer;
    const { matrix } = this.#floor;
    if (matrix[9] < NEAR) return;
    const screenSize = surface.height * Math.min(0.016, 0.0085 + 1 / matrix[9]);
    renderer.begin(surface, camera, UNLIT);
    renderer.hiddenByWalls = false;
    renderer.rim = 1;
    renderer.rimColour = INK;
    renderer.add(
      CHEVRON,
      this.#scratch
        .reset()
        .move(matrix[9], matrix[10], matrix[11] + height)
        .scale((screenSize * matrix[9]) / camera.focal),
      FRIEND,
    );
    renderer.finish(surface);
  }
}

/**
 * The opacity of something that can be walked through: it fades out close up, so as not to block the view.
 * @param {Transform} floor
 */
export function proximityFade({ matrix }) {
  const aboveOrBelow = Math.max(0, Math.abs(matrix[11] + HEAD_HEIGHT / 2) - HEAD_HEIGHT);
  return ease((Math.sqrt(matrix[9] ** 2 + matrix[10] ** 2 + aboveOrBelow ** 2) - 8) / 14);
}

/**
 * At least one pixel, so that the rim shows at any range.
 * @param {Surface} surface @param {Camera} camera @param {Transform} floor
 */
export function rimWidth(surface, camera, { matrix }) {
  return Math.max(
    1,
    surface.height / 500,
    Math.min(surface.height / 240, (0.6 * camera.focal) / Math.max(NEAR, matrix[9])),
  );
}
