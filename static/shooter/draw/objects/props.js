// Draws the spike, dropped guns, orbs, projectiles and devices in first person.
import { beepsSoFar } from '../../fuse.js';
import { terrainOf } from '../../net/terrain.js';
import { rimWidth, proximityFade } from './bodies.js';
import { FRIEND, GOLD, PAPER, abilityRgb, enemyRgb } from './colours.js';
import { clamp01, ease } from './easing.js';
import {
  DART,
  DEVICE_RADIUS,
  GEM,
  LOCKDOWN,
  PLINTH,
  SENTRY_HEAD,
  SENTRY_HEAD_HEIGHT,
  SENTRY_STAND,
  SHARDS,
  SPIKE,
  SPIKE_CORE_HEIGHT,
} from './models/gear.js';
import { WEAPONS, addWeapon } from './models/weapons.js';
import { drawGlow, isOnScreen, drawBlobShadow } from '../rasteriser/shadows-and-glows.js';
import { Transform } from '../rasteriser/transform.js';
import { WEAPON_SCALE } from './rig.js';

/** @typedef {import('../surface.js').Surface} Surface */
/** @typedef {import('../surface.js').Camera} Camera */
/** @typedef {import('../surface.js').Shade} Shade */
/** @typedef {import('../../scene.js').WorldScene} WorldScene */

const BOUNDING_RADIUS = 16;
const ORB = 0xb9a2ff;
const ALARM = 0xff5040;

export class Props {
  #renderer;
  #floor = new Transform();
  #centre = new Transform();
  #part = new Transform();

  /** @param {import('../rasteriser/mesh-renderer.js').MeshRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {import('../../scene.js').SceneEntity} entity
   * @param {Shade} shade @param {WorldScene} scene @param {import('../../scene.js').DrawOptions} options
   */
  draw(surface, camera, entity, shade, scene, options) {
    const renderer = this.#renderer;
    const floor = this.#floor.placeInWorld(camera, entity.x, entity.y, entity.z, entity.yaw);
    if (entity.kind === 'projectile' && !entity.preview) this.#castFlyingShadow(surface, camera, entity, shade, scene);
    if (!isOnScreen(surface, camera, floor, BOUNDING_RADIUS)) return;
    const centre = this.#centre.from(floor);
    const part = this.#part;
    const teamColour = entity.friendly ? FRIEND : enemyRgb(options);
    const seconds = scene.now / 1000;
    const progress = entity.life > 0 ? clamp01(entity.age / entity.life) : 0;
    let glow = teamColour;
    let glowRadius = 0;
    renderer.begin(surface, camera, shade);
    renderer.opacity = (entity.preview ? 0.5 : 1) * proximityFade(floor);
    renderer.rimColour = teamColour;
    renderer.rim = entity.friendly && !entity.preview ? 0 : rimWidth(surface, camera, floor);

    switch (entity.kind) {
      case 'gun': {
        if (!entity.weapon) return;
        const weapon = WEAPONS[entity.weapon];
        renderer.rim = 1;
        renderer.rimColour = PAPER;
        centre
          .yaw(entity.id * 2.4)
          .move(0, 0, 2.2)
          .roll(0.9)
          .scale(WEAPON_SCALE * 1.35)
          .move(-weapon.muzzle[0] / 3, 0, 0);
        addWeapon(renderer, weapon, centre);
        break;
      }
      case 'orb':
        renderer.rim = 0;
        glow = ORB;
        glowRadius = 15;
        renderer.add(PLINTH, floor, ORB);
        renderer.add(
          GEM,
          centre
            .move(0, 0, 17 + Math.sin(seconds * 2))
            .yaw(seconds)
            .scale(3.6),
          ORB,
        );
        renderer.add(
          SHARDS,
          part
            .from(centre)
            .roll(0.35)
            .yaw(-2.5 * seconds),
          PAPER,
        );
        break;
      case 'projectile':
        glow = abilityRgb(entity.ability);
        glowRadius = Math.max(11, floor.matrix[9] / 45);
        if (entity.effect === 'recon') renderer.add(DART, centre.pitch(entity.pitch), glow);
        else {
          renderer.add(
            GEM,
            centre
              .pitch(-9 * seconds)
              .roll(0.6)
              .scale(2.2),
            glow,
          );
          renderer.add(SHARDS, centre, glow);
        }
        break;
      case 'sentry':
        renderer.add(SENTRY_STAND, floor, teamColour);
        renderer.add(
          SENTRY_HEAD,
          centre
            .move(0, 0, SENTRY_HEAD_HEIGHT - (entity.preview ? 0 : 4 * (1 - ease(entity.age / 400))))
            .pitch(entity.pitch),
          teamColour,
        );
        break;
      case 'dart':
        glowRadius = 10 + 3 * Math.sin(seconds * 9);
        renderer.add(
          DART,
          centre
            .move(0, 0, DEVICE_RADIUS - 1.5)
            .pitch(-1.2)
            .roll(3 * seconds),
          teamColour,
        );
        break;
      case 'lockdown':
        glowRadius = 8 + 16 * progress;
        renderer.add(LOCKDOWN, floor, teamColour);
        renderer.add(
          GEM,
          centre
            .move(0, 0, DEVICE_RADIUS + 3.5)
            .yaw(40 * progress * progress)
            .scale(2.4 + progress),
          teamColour,
        );
        renderer.add(SHARDS, centre, PAPER);
        break;
      default:
        return;
    }
    if (!entity.preview && entity.kind !== 'projectile')
      drawBlobShadow(surface, camera, floor, 9, 9, 0.35 * (1 - shade.haze));
    if (glowRadius) drawGlow(surface, camera, centre, glowRadius, glow, 0.75 * renderer.opacity);
    renderer.finish(surface);
  }

  /**
   * @param {Surface} surface @param {Camera} camera @param {import('../../scene.js').SceneEntity} projectile
   * @param {Shade} shade @param {WorldScene} scene
   */
  #castFlyingShadow(surface, camera, { x, y, z }, shade, scene) {
    const ground = Math.min(z, terrainOf(scene.map).heightAt(x, y));
    drawBlobShadow(surface, camera, this.#part.placeInWorld(camera, x, y, ground, 0), 6, 6, 0.25 * (1 - shade.haze));
  }

  /** @param {Surface} surface @param {Camera} camera @param {WorldScene} scene @param {Shade} shade */
  spike(surface, camera, { view: { spike, round }, rules }, shade) {
    const { state } = spike;
    if (state !== 'dropped' && state !== 'planted' && state !== 'defused') return;
    const renderer = this.#renderer;
    const { unit } = rules;
    const floor = this.#floor.placeInWorld(camera, spike.x / unit, spike.y / unit, spike.z / unit, 0.5);
    if (!isOnScreen(surface, camera, floor, BOUNDING_RADIUS)) return;

    const ticking = state === 'planted' && round.phase === 'planted';
    const blink = ticking ? (1 - (beepsSoFar(round, rules) % 1)) ** 2 : 0;
    const core = state === 'defused' ? 0x4d6a78 : blink > 0.5 ? 0xfff4e0 : state === 'planted' ? ALARM : GOLD;
    drawBlobShadow(surface, camera, floor, 10, 10, 0.45 * (1 - shade.haze));
    if (state === 'dropped') floor.move(6, 0, 3.8).pitch(1.65);
    else floor.scale(1.25);
    renderer.begin(surface, camera, shade);
    renderer.rim = state === 'defused' ? 0 : 1;
    renderer.rimColour = GOLD;
    renderer.add(SPIKE, floor, core);
    renderer.finish(surface);
    drawGlow(surface, camera, floor.move(0, 0, SPIKE_CORE_HEIGHT), 22, ALARM, 0.8 * blink);
  }
}
